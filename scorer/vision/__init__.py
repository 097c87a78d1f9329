"""From a photo to a Reading. Nothing here knows a rule or a score.

ruling, lattice, surface, millimetre    where the paper's crossings are
flatten, density, network               what is drawn at each crossing, edge and cell
search, field, styles                   which game it is, and where
marks, inks                             whose each mark is
contours, faces, rings, fences          what was traced or circled
misgivings                              doubts about the whole sheet
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scorer.board import Board, Doubt, Picture, Pixel, Reading
from scorer.errors import ScorerError
from scorer.vision.flatten import Photo
from scorer.vision.marks import read_marks
from scorer.vision.misgivings import another_game, misgivings
from scorer.vision.search import FEWEST_MARKS, Sighting, search
from scorer.vision.styles import STYLES

PICTURE_SIDE = 900
"""About how many pixels the straightened field gets along its longer side."""

PICTURE_MARGIN = 1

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
    photo = Photo(pixels)
    sightings = search(photo, [style for style in STYLES if game in (None, style.game)], size, corners)
    vouched = bool(game or size or corners)
    if not sightings or not (vouched or (sightings[0].marks >= FEWEST_MARKS and sightings[0].clarity > GAME_AT_ALL)):
        raise ScorerError("no-game", "vision.no-field" if size or corners else "vision.no-game")
    sighting = sightings[0]
    style, field, places = sighting.style, sighting.field, sighting.places

    marks = read_marks(places, style.players)
    board = Board((places.taken.shape[1], places.taken.shape[0]), marks.owners, field.bordered)
    outlines, outline_doubts = style.outlines(sighting.evidence, field, board)
    doubts = [*misgivings(sighting, sightings[1] if len(sightings) > 1 else None), *marks.doubts, *outline_doubts]
    if not game and len(marks.players) == 1:
        doubts.append(Doubt("one-ink"))
    if not game and style.players and len(marks.players) > style.players:
        doubts.append(Doubt("many-inks"))

    at = sighting.lattice.points[
        [field.top, field.top, field.bottom, field.bottom], [field.left, field.right, field.right, field.left]
    ]
    notes = ("another-game",) if another_game(sightings) else ()
    reading = Reading(
        style.game, board, marks.players, outlines, tuple(doubts), notes, tuple((x, y) for x, y in at.tolist())
    )
    return reading, _picture(photo, sighting)


def _picture(photo: Photo, sighting: Sighting) -> Picture:
    field, margin = sighting.field, PICTURE_MARGIN + (not sighting.field.bordered)
    window = np.s_[field.top : field.bottom + 2 * margin + 1], np.s_[field.left : field.right + 2 * margin + 1]
    lattice = sighting.lattice.widened(margin).part(*window)
    pitch = int(np.clip(PICTURE_SIDE // max(lattice.seen.shape), 28, 64))
    origin = pitch * (margin + sighting.style.in_cells / 2)
    return Picture(photo.flat(lattice, pitch), pitch, (origin, origin))
