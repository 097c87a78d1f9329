"""From a photo to a Reading. Nothing here knows a rule or a score.

`search` tries each lattice of `grid` in turn, has `ink` say what is drawn on it, and finds each game's `field`.
On the best `sighting`, the marks get their owners, `outlines` are read, and `misgivings` doubt the whole.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.board import Board, Doubt, Picture, Pixel, Reading
from scorer.errors import ScorerError
from scorer.vision.grid.flatten import Flattener, whitened
from scorer.vision.hints import Hints
from scorer.vision.ink.marks import read_marks
from scorer.vision.misgivings import another_game, misgivings
from scorer.vision.search import search
from scorer.vision.sighting import FEWEST_MARKS, Sighting
from scorer.vision.styles import STYLES

SMALL_PHOTO = 720
"""A photo with fewer pixels along its long side is doubled, so that its lines can be located between pixels."""

PICTURE_SIDE = 900
"""About how many pixels the straightened field gets along its longer side."""

PICTURE_MARGIN = 1
"""Cells around the field, for dots on the border and rings that cross it."""

GAME_AT_ALL = 0.6
"""With a smaller share of clear marks than this, they are writing or a drawing."""


def read(
    pixels: NDArray[np.uint8],
    *,
    game: str | None = None,
    size: tuple[int, int] | None = None,
    corners: Sequence[Pixel] | None = None,
) -> tuple[Reading, Picture]:
    """Read an upright RGB photo. `game`, `size` (in places) and `corners` (in pixels) are what a person has said."""
    zoom = 2 if max(pixels.shape) < SMALL_PHOTO else 1
    photo = Flattener(
        np.asarray(cv2.resize(pixels, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC), np.uint8)
        if zoom > 1
        else pixels
    )
    hints = Hints(size, corners and [(x * zoom, y * zoom) for x, y in corners])
    sightings = search(photo, [style for style in STYLES if game in (None, style.game)], hints)
    if not sightings or not (game or size or corners or _is_a_game(sightings[0])):
        raise ScorerError(
            "no-game", "vision.no-field" if size or corners else "vision.no-marks" if game else "vision.no-game"
        )
    sighting, *others = sightings
    style, field, places = sighting.style, sighting.field, sighting.places

    marks = read_marks(places, style.players)
    board = Board((places.taken.shape[1], places.taken.shape[0]), marks.owners, field.bordered)
    outlines, outline_doubts = style.outlines(sighting.evidence, field, board)
    doubts = [*misgivings(sighting, others), *marks.doubts, *outline_doubts]
    if not game and len(marks.players) == 1:
        doubts.append(Doubt("one-ink"))
    if not game and style.players and len(marks.players) > style.players:
        doubts.append(Doubt("many-inks"))

    notes = ("another-game",) if another_game(sighting, others) else ()
    reading = Reading(style.game, board, marks.players, outlines, tuple(doubts), notes, _corners(sighting, zoom))
    return reading, _picture(photo, sighting)


def _is_a_game(sighting: Sighting) -> bool:
    return sighting.marks >= FEWEST_MARKS and sighting.clarity > GAME_AT_ALL


def _corners(sighting: Sighting, zoom: int) -> tuple[Pixel, ...]:
    field, points = sighting.field, sighting.lattice.points / zoom
    crossings = (
        (field.left, field.top),
        (field.right, field.top),
        (field.right, field.bottom),
        (field.left, field.bottom),
    )
    return tuple((float(points[y, x, 0]), float(points[y, x, 1])) for x, y in crossings)


def _picture(photo: Flattener, sighting: Sighting) -> Picture:
    field, margin = sighting.field, PICTURE_MARGIN + (not sighting.field.bordered)
    window = np.s_[field.top : field.bottom + 2 * margin + 1], np.s_[field.left : field.right + 2 * margin + 1]
    lattice = sighting.lattice.widened(margin).part(*window)
    pitch = int(np.clip(PICTURE_SIDE // max(lattice.seen.shape), 28, 64))
    origin = pitch * (margin + sighting.style.in_cells / 2)
    return Picture(whitened(photo.flat(lattice, pitch)), pitch, (origin, origin))
