"""What people would call each player: by the ink if the inks differ, and else by the shape of the marks."""

import colorsys
from collections.abc import Mapping
from string import ascii_uppercase

import numpy as np

from scorer.board import Player
from scorer.vision.ink.network import SHAPES, Map

FAINTEST_INK = 0.05
"""The colour of an ink that absorbs less than this is mostly noise, and is not magnified any further."""

GREY_CHROMA = 0.17
BROWN_CHROMA = 0.55
"""An ink with less colour than these is grey rather than any hue, and brown rather than orange."""

DARK = 0.68
"""An ink that absorbs more of some light than this is black rather than grey, and red rather than pink."""

ONE_PEN = 0.1
"""A thin ring and a thick blot of one pen may differ in hue by this much, which can cross from one name to the next."""

DARKER = 1.25
"""Of two inks with one name and marks of one shape, one that absorbs this many times as much is the dark one."""

_HUES = ((18, "red"), (44, "orange"), (68, "yellow"), (188, "green"), (256, "blue"), (316, "purple"), (338, "pink"))
"""Where each name's hues end, in degrees."""

_LETTERS = {
    "black": "K",
    "brown": "N",
    "grey": "GA",
    "filled": "XD",
    "hollow": "O",
    "crosses": "X",
    "first": "A",
    "second": "B",
}
_FIRST_CHOICE = ("blue", "red", "green", "purple", "crosses")
"""These keep their letters when another name wants the same one."""


def name_players(inks: Map, shapes: Map, symbols: Mapping[int, str]) -> list[Player]:
    """A player for each row of `inks` (absorbed RGB) and `shapes` (the chance of each of `SHAPES`).

    `symbols` are those that a person has chosen already, by row. The others get the first free letter of their names.
    """
    names = _names(inks, shapes)
    chosen = dict(symbols)
    for i in sorted(range(len(names)), key=lambda i: (names[i].split()[-1] not in _FIRST_CHOICE, names[i])):
        letters = _LETTERS.get(names[i], names[i].split()[-1][0].upper() + names[i].upper()) + ascii_uppercase
        if i not in chosen:
            chosen[i] = next(letter for letter in letters if letter.isalpha() and letter not in chosen.values())
    return [Player(chosen[i], name, colour(ink)) for i, (name, ink) in enumerate(zip(names, inks, strict=True))]


def _names(inks: Map, shapes: Map) -> list[str]:
    names = [ink_name(ink) for ink in inks]
    forms = [SHAPES[row.argmax()] if row.max() > 0.5 else None for row in shapes]
    families = [name.replace("grey", "black") for name in names]
    if len(names) == 2 and forms[0] != forms[1] and np.linalg.norm(np.subtract(*hues(inks))) < ONE_PEN:
        families[1] = families[0]
    for family in sorted(set(families)):
        twins = sorted((i for i, other in enumerate(families) if other == family), key=lambda i: inks[i].sum())
        if len(twins) == 1:
            continue
        pale, deep = twins[0], twins[-1]
        if forms[pale] and forms[deep] and forms[pale] != forms[deep]:
            names[pale], names[deep] = str(forms[pale]), str(forms[deep])
        elif forms[pale] == forms[deep] and inks[deep].sum() > DARKER * inks[pale].sum():
            names[pale], names[deep] = ("grey", "black") if family == "black" else (f"light {family}", f"dark {family}")
        else:
            names[pale], names[deep] = "second", "first"
    return names


def hues(inks: Map) -> Map:
    """Each ink (a row of absorbed RGB) as a unit vector, which is the same however hard the pen was pressed."""
    return np.asarray(inks / np.maximum(np.linalg.norm(inks, axis=1, keepdims=True), FAINTEST_INK), np.float32)


def ink_name(absorbance: Map) -> str:
    strongest = max(float(absorbance.max()), FAINTEST_INK)
    hue, _, chroma = colorsys.rgb_to_hsv(*np.clip(1 - absorbance / strongest, 0, 1))
    if chroma < GREY_CHROMA:
        return "black" if strongest > DARK else "grey"
    found = next((label for end, label in _HUES if hue * 360 < end), "red")
    if found == "orange" and chroma < BROWN_CHROMA:
        return "brown"
    return "red" if found == "pink" and strongest > DARK else found


def colour(absorbance: Map) -> str:
    """The ink as `#rrggbb`, pressed hard enough to show on a screen."""
    full = absorbance * max(1, 0.7 / max(float(absorbance.max()), FAINTEST_INK))
    return "#" + "".join(f"{round(255 * float(np.clip(1 - share, 0, 1))):02x}" for share in full)
