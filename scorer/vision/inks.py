"""Group the marks' colours into inks, with no palette fixed beforehand, and name them."""

import colorsys
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

STRENGTH_WEIGHT = 0.2
"""Pressure changes an ink's strength from mark to mark, so strength counts for less than hue."""

SAME_INK = 0.09
"""Groups nearer than this are one ink in different light. Navy and black lie 0.16 apart, blue and red 0.6."""

SAME_PLAYER = 0.22
"""Groups of one name nearer than this are one player who changed pens, if two players are left."""

VALLEY = 2.0
"""Groups are apart when their distance is this many times their spreads. One even smear cut in two gives 1.7."""

CLEAR_VALLEY = 3.0
LEAST_SPREAD = 0.018
MOST_INKS = 8

# Where each name's hues end, in degrees.
_HUES = ((14, "red"), (44, "orange"), (68, "yellow"), (178, "green"), (256, "blue"), (316, "purple"), (338, "pink"))


@dataclass(frozen=True)
class Inks:
    absorbances: Floats
    """Inks × RGB."""
    centres: Floats
    spread: float
    separate: bool
    """False when the marks could as well be grouped into other inks."""

    def chances(self, absorbances: Floats) -> Floats:
        """Marks × inks. A colour far from every ink is sure of none."""
        apart = np.linalg.norm(_features(absorbances)[:, None] - self.centres, axis=2) / self.spread
        likelihood = (1 + apart**2 / 6) ** -4.5
        return np.asarray(likelihood / likelihood.sum(axis=1, keepdims=True))


def _features(absorbances: Floats) -> Floats:
    strength = np.maximum(np.linalg.norm(absorbances, axis=1, keepdims=True), 0.05)
    return np.hstack([absorbances / strength, STRENGTH_WEIGHT * np.log(strength)])


def group(absorbances: Floats, players: int | None) -> Inks:
    """Split the colours too finely, then join the groups that nothing divides. `players` is the number expected."""
    features = _features(absorbances)
    groups = _split(features)
    separate = True

    def gap(pair: tuple[int, int]) -> tuple[float, float]:
        """The distance between two groups, and that distance in spreads."""
        one, other = (features[groups[i]] for i in pair)
        axis = one.mean(axis=0) - other.mean(axis=0)
        distance = float(np.linalg.norm(axis)) + 1e-9
        spreads = sum(max(float((marks @ axis).std()) / distance, LEAST_SPREAD) for marks in (one, other))
        return distance, distance / spreads

    while len(groups) > 1:
        gaps = {pair: gap(pair) for pair in combinations(range(len(groups)), 2)}
        names = [name(absorbances[members].mean(axis=0)) for members in groups]
        spare = len(groups) > 2
        strays = [spare and len(members) <= max(2, 0.025 * len(features)) for members in groups]
        for (i, j), (distance, valley) in sorted(gaps.items(), key=lambda item: item[1]):
            alike = spare and names[i] == names[j] and distance < SAME_PLAYER * (1.5 if players else 1)
            if distance < SAME_INK or (valley < VALLEY and (spare or distance < SAME_PLAYER)) or alike or strays[i] or strays[j]:
                solid = min(len(groups[i]), len(groups[j])) > 0.1 * len(features)
                separate &= not (solid and not players and distance > 1.5 * SAME_INK and valley > CLEAR_VALLEY)
                groups[i] = np.concatenate([groups[i], groups.pop(j)])
                break
        else:
            separate &= min(valley for _, valley in gaps.values()) > VALLEY
            break

    centres = np.array([np.median(features[members], axis=0) for members in groups])
    misses = np.concatenate([features[members] - centre for members, centre in zip(groups, centres, strict=True)])
    spread = max(float(np.median(np.linalg.norm(misses, axis=1))) / 1.3, LEAST_SPREAD)
    return Inks(np.array([np.median(absorbances[members], axis=0) for members in groups]), centres, spread, separate)


def _split(features: Floats) -> list[NDArray[np.intp]]:
    """K-means from the farthest points, so that a sheet gets the same groups on every run."""
    centres = features[[np.linalg.norm(features - features.mean(axis=0), axis=1).argmin()]]
    for _ in range(MOST_INKS - 1):
        apart = np.linalg.norm(features[:, None] - centres, axis=2).min(axis=1)
        centres = np.vstack([centres, features[apart.argmax()]])
    for _ in range(6):
        nearest = np.linalg.norm(features[:, None] - centres, axis=2).argmin(axis=1)
        groups = [np.flatnonzero(nearest == i) for i in range(len(centres)) if (nearest == i).any()]
        centres = np.array([features[members].mean(axis=0) for members in groups])
    return groups


def name(absorbance: Floats) -> str:
    """What people would call the ink."""
    strongest = max(float(absorbance.max()), 0.05)
    hue, _, chroma = colorsys.rgb_to_hsv(*np.clip(1 - absorbance / strongest, 0, 1))
    if chroma < 0.17:
        return "black" if strongest > 0.68 else "grey"
    found = next((label for end, label in _HUES if hue * 360 < end), "red")
    if found == "orange" and chroma < 0.55:
        return "brown"
    return "red" if found == "pink" and strongest > 0.68 else found


def colour(absorbance: Floats) -> str:
    """The ink as `#rrggbb`, pressed hard enough to show on a screen."""
    full = absorbance * max(1, 0.7 / max(float(absorbance.max()), 0.05))
    return "#" + "".join(f"{round(255 * float(np.clip(1 - share, 0, 1))):02x}" for share in full)
