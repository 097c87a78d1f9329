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

PRESSURE = 0.14
"""Groups of one name nearer than this are one pencil, pressed harder and more lightly."""

SAME_PLAYER = 0.22
"""Groups of one name nearer than this are one player who changed pens, if two players are left."""

VALLEY = 2.0
"""Groups are apart when their distance is this many times their spreads. One even smear cut in two gives 1.7."""

CLEAR_VALLEY = 2.6
"""Groups this well apart may be two players even if their inks have one name. A third player must be."""

# Shares of the marks. A stray group is never an ink, one of few may not be, and a solid one could be a player.
STRAY = 0.02
FEW = 0.15
SOLID = 0.1

BLURRED = 4.0
"""A small group within this many of its own expected errors of another group is part of it."""

FAR = 7
"""Spreads. Further off than this, one ink is as unlikely as another: the mark may be drawn over."""

LEAST_SPREAD = 0.018
"""No ink is steadier than this, however few its marks."""

WEAK_TINT = 0.12
"""A tint weaker than this, in density, has little direction: it is nearly grey. Dark inks need more."""

TINT_WEIGHT = 0.6
"""With a tint, it and the network's colour each get this weight, so that together they stray no more than one."""

MOST_INKS = 8
"""Twice the players that a game has, so that the first split is always too fine."""

_TINT_AXES = np.array([[1, -1, 0], [1, 1, -2]]).T / np.sqrt([2, 6])

# Where each name's hues end, in degrees.
_HUES = ((18, "red"), (44, "orange"), (68, "yellow"), (188, "green"), (256, "blue"), (316, "purple"), (338, "pink"))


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
        spreads = np.maximum(colours[:, 3:4] * self.spreads, LEAST_SPREAD)
        apart = np.linalg.norm(_features(colours)[:, None] - self.centres, axis=2) / spreads
        likelihood = (1 + apart**2 / 5) ** -4 / self.spreads**2 + (1 + FAR**2 / 5) ** -4
        return np.asarray(likelihood / likelihood.sum(axis=1, keepdims=True))


def _features(colours: Floats) -> Floats:
    strength = np.maximum(np.linalg.norm(colours[:, :3], axis=1, keepdims=True), 0.05)
    told = np.hstack([colours[:, :3] / strength, STRENGTH_WEIGHT * np.log(strength)])
    return np.hstack([TINT_WEIGHT * told, TINT_WEIGHT * colours[:, 4:]]) if colours.shape[1] > 4 else told


def with_tints(colours: Floats, tones: Floats) -> Floats:
    """Add what each mark's plain tone (RGB density) says: on a whole cell, that is steadier than the network.

    Only the tone's tint counts, since a shadow darkens all three channels alike.
    """
    tints = tones @ _TINT_AXES
    weak = WEAK_TINT * (1 + np.maximum(tones.mean(axis=1, keepdims=True), 0))
    return np.hstack([colours, tints / (np.linalg.norm(tints, axis=1, keepdims=True) + weak)])


def group(colours: Floats, players: int | None) -> Inks:
    """Split the colours too finely, then join the groups that nothing divides.

    A colour is an absorbance in RGB, its expected error, and perhaps a tint.
    `players` is the number expected, if the game fixes it.
    """
    features = _features(colours)
    groups, separate = _split(features), True
    while len(groups) > 1:
        sizes = np.array([len(members) for members in groups])
        means = np.array([colours[members].sum(axis=0) for members in groups]) / sizes[:, None]
        names = [kin(mean[:3]) for mean in means]
        distances, valleys = _gaps([features[members] for members in groups])

        # No ink of its own: a mark or two, or a few that another ink's line has blurred.
        blurred = (sizes < FEW * len(features)) & (distances.min(axis=1) < BLURRED * means[:, 3])
        strays = blurred | (sizes <= max(2, STRAY * len(features)))
        for i, j in sorted(combinations(range(len(groups)), 2), key=lambda pair: distances[pair]):
            distance, valley = distances[i, j], valleys[i, j]
            noise = (means[i, 3] + means[j, 3]) * (1.3 if len(groups) > 2 else 1)
            one_ink = distance < max(SAME_INK, min(noise, SAME_PLAYER)) or (valley < VALLEY and distance < SAME_PLAYER)
            one_ink |= names[i] == names[j] and distance < PRESSURE
            one_player = names[i] == names[j] and distance < SAME_PLAYER * (1.5 if players else 1)
            nearest = (strays[i] and distance == distances[i].min()) or (strays[j] and distance == distances[j].min())
            if one_ink or (len(groups) > 2 and (valley < VALLEY or one_player or nearest)):
                solid = min(sizes[i], sizes[j]) > SOLID * len(features)
                apart = distance > SAME_PLAYER or (distance > 2 * SAME_INK and valley > CLEAR_VALLEY)
                both_players = len(groups) == 2 and distance > SAME_INK and valley > VALLEY
                separate &= not (solid and (both_players or (apart and not players)))
                groups[i] = np.concatenate([groups[i], groups.pop(j)])
                break
        else:
            separate &= bool(valleys.min() > (CLEAR_VALLEY if len(groups) > 2 and not players else VALLEY))
            break

    centres = np.array([np.median(features[members], axis=0) for members in groups])
    misses = [
        np.linalg.norm(features[m] - centre, axis=1) / colours[m, 3] for m, centre in zip(groups, centres, strict=True)
    ]
    spreads = np.array([np.clip(np.median(miss) / 1.3, 0.5, 2) for miss in misses])
    return Inks(np.array([np.median(colours[members, :3], axis=0) for members in groups]), centres, spreads, separate)


def _gaps(groups: list[Floats]) -> tuple[Floats, Floats]:
    """The distance between each two groups, and that distance in their spreads along it."""
    means = np.array([marks.sum(axis=0) / len(marks) for marks in groups])
    scatter = np.array(
        [(marks - mean).T @ (marks - mean) / len(marks) for marks, mean in zip(groups, means, strict=True)]
    )
    axes = means[:, None] - means
    distances = np.linalg.norm(axes, axis=2) + 1e-9
    np.fill_diagonal(distances, np.inf)
    spreads = np.maximum(np.sqrt(np.abs(np.einsum("ijk,ikl,ijl->ij", axes, scatter, axes))) / distances, LEAST_SPREAD)
    return distances, distances / (spreads + spreads.T)


def _split(features: Floats) -> list[Members]:
    """K-means from the farthest points, so that a sheet gets the same groups on every run."""
    centres, apart = [], np.linalg.norm(features - features[0], axis=1)
    for i in range(MOST_INKS):
        centres.append(features[apart.argmax()])
        apart = np.minimum(apart if i else np.inf, np.linalg.norm(features - centres[-1], axis=1))
    means = np.array(centres)
    for _ in range(6):
        nearest = ((means**2).sum(axis=1) - 2 * features @ means.T).argmin(axis=1)
        belongs = nearest == np.unique(nearest)[:, None]
        means = belongs @ features / belongs.sum(axis=1, keepdims=True)
    return [np.flatnonzero(row) for row in belongs]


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


def kin(absorbance: Floats) -> str:
    """The name that an ink keeps however hard it is pressed."""
    return name(absorbance).replace("grey", "black")


def colour(absorbance: Floats) -> str:
    """The ink as `#rrggbb`, pressed hard enough to show on a screen."""
    full = absorbance * max(1, 0.7 / max(float(absorbance.max()), 0.05))
    return "#" + "".join(f"{round(255 * float(np.clip(1 - share, 0, 1))):02x}" for share in full)
