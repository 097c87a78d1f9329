"""Doubts about a whole sheet, which no second reading of one place would settle."""

from collections.abc import Iterator, Sequence

import numpy as np

from scorer.board import Doubt, Place
from scorer.vision.field import largest_crowd
from scorer.vision.grid.lattice import Mask
from scorer.vision.ink.marks import CLEAR, SURE
from scorer.vision.sighting import FEWEST_MARKS, Sighting, patches

RULING_SEEN = 0.2
"""With fewer of a field's crossings seen than this, its lattice is a guess. Even a full field shows a third."""

MOST_UNSURE = 0.08
"""When more of the marks than this are doubtful, the confident ones cannot be trusted either."""

MOST_LINED = 0.55
"""With pen lines on more of the edges than this, the ruling itself is being taken for them."""

STRAY_MARKS = 2
"""Writing next to the border may pass for this many marks. More, and the border may be misplaced."""

ANOTHER_GAME = 12
"""This many clear marks together, outside the field, are a second game."""


def misgivings(sighting: Sighting, others: Sequence[Sighting]) -> Iterator[Doubt]:
    """`others` are what the other games' styles see on the same lattice."""
    field, window, places = sighting.field, sighting.window(), sighting.places
    if sighting.cut_off.any():
        yield Doubt("cut-off", _places(sighting.cut_off))

    covered = patches(sighting.evidence.covered > 0.7)
    if covered[field.places(True, 0 if field.bordered else 1)].any():
        yield Doubt("hidden", _places(covered[window]))

    if sighting.slipped or sighting.lattice.seen[field.places(False, 2)].mean() < RULING_SEEN:
        yield Doubt("lattice", _places(sighting.astray[window]))

    unsure = ((places.taken > 1 - SURE) & (places.taken < SURE)).sum() > MOST_UNSURE * sighting.marks + 3
    lines = (sighting.evidence.across + sighting.evidence.down)[sighting.window(1)] / 2
    if unsure or lines.mean() > MOST_LINED:
        yield Doubt("unclear")

    if _outside(sighting, sighting, 0)[sighting.window(1)].sum() > STRAY_MARKS:
        yield Doubt("field")

    for other in others:
        if other.style.places(other.evidence).marked[window].sum() > max(FEWEST_MARKS, sighting.marks / 2):
            yield Doubt("game")


def another_game(sighting: Sighting, others: Sequence[Sighting]) -> bool:
    return any(largest_crowd(_outside(one, sighting, 1)).sum() >= ANOTHER_GAME for one in (sighting, *others))


def _outside(sighting: Sighting, main: Sighting, margin: int) -> Mask:
    """The clear marks of `sighting`'s game that lie outside the main field."""
    marks = (sighting.style.places(sighting.evidence).taken > CLEAR) & sighting.visible
    marks[main.field.places(sighting.style.in_cells, margin)] = False
    return marks


def _places(mask: Mask) -> tuple[Place, ...]:
    return tuple((x + 1, y + 1) for y, x in np.argwhere(mask).tolist())
