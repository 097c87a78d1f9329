"""Doubts about a whole sheet, which no second reading of one place would settle."""

from collections.abc import Iterator

import cv2
import numpy as np

from scorer.board import Doubt, Place
from scorer.vision.field import Mask, largest_crowd
from scorer.vision.marks import SURE
from scorer.vision.search import FEWEST_MARKS, Sighting

RULING_SEEN = 0.1
"""With less of a field's ruling seen than this, its lattice is a guess. A full field of Crystals shows about 0.2."""

MOST_UNSURE = 0.06
"""When more of the marks than this are doubtful, the confident ones cannot be trusted either."""

ANOTHER_GAME = 12
"""This many clear marks together, outside the field, are a second game."""


def misgivings(sighting: Sighting, rival: Sighting | None) -> Iterator[Doubt]:
    field, in_cells, window = sighting.field, sighting.style.in_cells, sighting.window
    evidence, places = sighting.evidence, sighting.places

    # With no border, play may go on past the last mark, so there must be empty paper in view around the marks.
    unseen = np.pad(~sighting.visible, 1, constant_values=True).astype(np.uint8)
    reach = np.ones((2, 2) if field.bordered else (3 + in_cells,) * 2, np.uint8)
    beyond = (
        cv2.dilate(unseen, reach, anchor=(0, 0) if field.bordered else (1, 1))
        if in_cells or not field.bordered
        else unseen
    )
    cut = (beyond[1:-1, 1:-1] > 0)[window] & (field.bordered | places.marked)
    if cut.any():
        yield Doubt("cut-off", _places(cut))

    hidden = _patches(evidence.covered > 0.7)[field.places(in_cells, 0 if field.bordered else 1)]
    if hidden.any():
        yield Doubt("hidden", _places(_patches(evidence.covered > 0.7)[window]))

    astray = _patches(evidence.misfit > 0.5)[field.places(in_cells, 0 if field.bordered else 2)]
    if astray.any() or sighting.lattice.seen[field.places(False, 2)].mean() < RULING_SEEN:
        yield Doubt("lattice", _places(_patches(evidence.misfit > 0.5)[window]))

    unsure = (places.taken > 1 - SURE) & (places.taken < SURE)
    if unsure.sum() > MOST_UNSURE * sighting.marks + 3:
        yield Doubt("unclear")

    outside = sighting.style.places(evidence).taken > 0.9
    outside[window] = False
    if outside[field.places(in_cells, 1)].sum() > 2:
        yield Doubt("field")

    if (
        rival
        and rival.marks > max(FEWEST_MARKS, 0.5 * sighting.marks)
        and rival.style.places(evidence).marked[window].sum() > rival.marks / 2
    ):
        yield Doubt("game")


def another_game(sightings: list[Sighting]) -> bool:
    main = sightings[0]
    for sighting in sightings:
        outside = (sighting.style.places(main.evidence).taken > 0.9) & main.visible
        outside[main.field.places(sighting.style.in_cells, 1)] = False
        if largest_crowd(outside).sum() >= ANOTHER_GAME:
            return True
    return False


def _patches(cells: Mask) -> Mask:
    """The cells that lie in a block of two by two or more: a single one is noise."""
    return np.asarray(cv2.morphologyEx(cells.astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)) > 0)


def _places(mask: Mask) -> tuple[Place, ...]:
    return tuple((x + 1, y + 1) for y, x in np.argwhere(mask).tolist())
