"""Group the marks' colours into inks, with no palette fixed beforehand, and name them."""

import colorsys
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Members = NDArray[np.intp]

STRENGTH_WEIGHT = 0.2
"""Pressure changes an ink's strength from mark to mark, so strength counts for less than hue."""

SAME_INK = 0.09
"""Groups nearer than this are one ink in different light. Navy and black lie 0.16 apart, blue and red 0.6."""

SAME_PLAYER = 0.22
"""Groups of one name nearer than this are one player who changed pens, if two players are left."""

VALLEY = 2.0
"""Groups are apart when their distance is this many times their spreads. One even smear cut in two gives 1.7."""

CLEAR_VALLEY = 3.0
"""Two large groups this well apart may be two players, even if their inks have one name."""

BLURRED = 4.0
"""A small group within this many of its own expected errors of another group is part of it."""

LEAST_SPREAD = 0.018
"""No ink is steadier than this, however few its marks."""

MOST_INKS = 8

# Where each name's hues end, in degrees.
_HUES = ((14, "red"), (44, "orange"), (68, "yellow"), (188, "green"), (256, "blue"), (316, "purple"), (338, "pink"))


@dataclass(frozen=True)
class Inks:
    absorbances: Floats
    """Inks × RGB."""
    centres: Floats
    spreads: Floats
    """How far each ink's marks stray from its centre, in the network's own expected errors."""
    separate: bool
    """False when the marks could as well be grouped into other inks."""

    def chances(self, colours: Floats) -> Floats:
        """Marks × inks. The tails are heavy, so that a colour far from every ink is sure of none."""
        spreads = np.maximum(colours[:, 3:] * self.spreads, LEAST_SPREAD)
        apart = np.linalg.norm(_features(colours)[:, None] - self.centres, axis=2) / spreads
        likelihood = (1 + apart**2 / 5) ** -4 / self.spreads**2
        return np.asarray(likelihood / likelihood.sum(axis=1, keepdims=True))


def _features(colours: Floats) -> Floats:
    strength = np.maximum(np.linalg.norm(colours[:, :3], axis=1, keepdims=True), 0.05)
    return np.hstack([colours[:, :3] / strength, STRENGTH_WEIGHT * np.log(strength)])


def group(colours: Floats, players: int | None) -> Inks:
    """Split the colours too finely, then join the groups that nothing divides.

    A colour is an absorbance in RGB and its expected error. `players` is the number expected, if the game fixes it.
    """
    features = _features(colours)
    groups, separate = _split(features), True
    while len(groups) > 1:
        gaps = sorted(
            (_gap(features[groups[i]], features[groups[j]]), i, j) for i, j in combinations(range(len(groups)), 2)
        )
        names = [name(np.median(colours[members, :3], axis=0)) for members in groups]
        strays = [_stray(members, groups, features, colours[:, 3]) for members in groups]
        for (distance, valley), i, j in gaps:
            one_ink = distance < SAME_INK or (valley < VALLEY and distance < SAME_PLAYER)
            one_player = names[i] == names[j] and distance < SAME_PLAYER * (1.5 if players else 1)
            if one_ink or (len(groups) > 2 and (valley < VALLEY or one_player or strays[i] or strays[j])):
                solid = min(len(groups[i]), len(groups[j])) > 0.1 * len(features)
                separate &= not (solid and not players and distance > 2 * SAME_INK and valley > CLEAR_VALLEY)
                groups[i] = np.concatenate([groups[i], groups.pop(j)])
                break
        else:
            separate &= min(valley for (_, valley), _, _ in gaps) > VALLEY
            break

    centres = np.array([np.median(features[members], axis=0) for members in groups])
    misses = [
        np.linalg.norm(features[m] - centre, axis=1) / colours[m, 3] for m, centre in zip(groups, centres, strict=True)
    ]
    spreads = np.array([np.clip(np.median(miss) / 1.3, 0.5, 2) for miss in misses])
    return Inks(np.array([np.median(colours[members, :3], axis=0) for members in groups]), centres, spreads, separate)


def _gap(one: Floats, other: Floats) -> tuple[float, float]:
    """The distance between two groups, and that distance in their spreads."""
    axis = one.mean(axis=0) - other.mean(axis=0)
    distance = float(np.linalg.norm(axis)) + 1e-9
    return distance, distance / sum(max(float((marks @ axis).std()) / distance, LEAST_SPREAD) for marks in (one, other))


def _stray(members: Members, groups: list[Members], features: Floats, errors: Floats) -> bool:
    """Whether a group is no ink of its own: a mark or two, or a few blurred by another ink's line."""
    if len(members) <= max(2, 0.02 * len(features)):
        return True
    middle = features[members].mean(axis=0)
    nearest = min(np.linalg.norm(features[other].mean(axis=0) - middle) for other in groups if other is not members)
    return bool(len(members) < 0.15 * len(features) and nearest < BLURRED * np.median(errors[members]))


def _split(features: Floats) -> list[Members]:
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
