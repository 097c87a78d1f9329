"""Look over a photo's rulings until a game is seen on one of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.board import Pixel
from scorer.errors import ScorerError
from scorer.vision.density import PITCH
from scorer.vision.field import Field, Mask, find_field, sized_field
from scorer.vision.flatten import Photo
from scorer.vision.lattice import Lattice, in_frame, lattices
from scorer.vision.marks import Places
from scorer.vision.millimetre import rulings
from scorer.vision.network import Evidence, look
from scorer.vision.ruling import Pyramid
from scorer.vision.styles import Style

MOST_LATTICES = 4
"""Two facing pages, a tablecloth and some hatching."""

FEWEST_MARKS = 8
"""A capture needs nine dots, or five by classic rules, and two crystals need eight cells. Homework has fewer."""

FITS = 0.3
"""Marks whose mean chance of missing the lattice is under this sit on it."""

CLEAR_MARKS = 0.85
"""Nearly all of a game's marks are beyond doubt. Of those that writing happens to suggest, far fewer than this."""


@dataclass(frozen=True)
class Sighting:
    """A field of one game, on one lattice."""

    style: Style
    lattice: Lattice
    evidence: Evidence
    visible: Mask
    """The crossings that are in the photo."""
    field: Field

    @property
    def window(self) -> tuple[slice, slice]:
        return self.field.places(self.style.in_cells)

    @property
    def places(self) -> Places:
        return self.style.places(self.evidence).part(self.window)

    @property
    def marks(self) -> int:
        return int((self.places.taken > 0.9).sum())

    @property
    def clarity(self) -> float:
        return self.marks / max(int((self.places.taken > 0.2).sum()), 1)

    @property
    def misfit(self) -> float:
        inked = self.places.taken + self.evidence.misfit[self.window]
        return float(self.evidence.misfit[self.window].sum() / max(np.minimum(inked, 1).sum(), 1))

    @property
    def convincing(self) -> bool:
        return self.marks >= FEWEST_MARKS and self.misfit < FITS and self.clarity > CLEAR_MARKS


def search(
    photo: Photo, styles: Sequence[Style], size: tuple[int, int] | None, corners: Sequence[Pixel] | None
) -> list[Sighting]:
    """What each style sees on the best lattice, the likeliest first."""
    best: list[Sighting] = []
    ruled = False
    for lattice in _lattices(photo, styles, size, corners):
        ruled = True
        evidence, visible = look(photo.flat(lattice, PITCH)), in_frame(lattice.points, photo.shape)[:-1, :-1]
        fields = {style: _field(style, lattice, evidence, visible, size, corners) for style in styles}
        seen = [Sighting(style, lattice, evidence, visible, field) for style, field in fields.items() if field]
        seen = sorted((sighting for sighting in seen if sighting.places.marked.any()), key=_merit, reverse=True)
        if seen and seen[0].convincing and not _reaches_the_end(seen[0], photo):
            return seen if not best or _merit(seen[0]) * 2 > _merit(best[0]) else best
        if seen and (not best or _merit(seen[0]) > _merit(best[0])):
            best = seen
    if not ruled:
        raise ScorerError("no-grid", "vision.no-grid")
    return best


def _merit(sighting: Sighting) -> float:
    """Roughly, the area of the photo that its marks explain."""
    return sighting.marks * sighting.clarity * (1 - sighting.misfit) ** 2 * sighting.lattice.pitch


def _reaches_the_end(sighting: Sighting, photo: Photo) -> bool:
    """Whether the game may go on where this lattice stops, so that another might hold more of it."""
    field, (rows, columns) = sighting.field, sighting.visible.shape
    return not field.bordered and (
        min(field.left, field.top) < 2 or field.right > columns - 2 or field.bottom > rows - 2
    )


def _lattices(
    photo: Photo, styles: Sequence[Style], size: tuple[int, int] | None, corners: Sequence[Pixel] | None
) -> Iterator[Lattice]:
    pyramid = Pyramid(photo.pixels)
    for lattice in islice(lattices(pyramid), MOST_LATTICES):
        yield from rulings(pyramid, lattice)
    if size and corners:  # The ruling is no help: the corners alone must do.
        for style in styles:
            yield _stretched(np.array(corners, np.float32), *(side - (not style.in_cells) for side in size))


def _stretched(corners: NDArray[np.float32], width: int, height: int) -> Lattice:
    """A flat lattice between four corners, with two cells to spare around."""
    square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) + 2
    places = np.stack(np.meshgrid(np.arange(width + 5.0), np.arange(height + 5.0)), axis=-1)
    points = cv2.perspectiveTransform(places, cv2.getPerspectiveTransform(square, corners))
    return Lattice(np.asarray(points, float), np.ones(places.shape[:2], bool))


def _field(
    style: Style,
    lattice: Lattice,
    evidence: Evidence,
    visible: Mask,
    size: tuple[int, int] | None,
    corners: Sequence[Pixel] | None,
) -> Field | None:
    marks = style.places(evidence).marked & visible
    if corners:
        nearest = [lattice.nearest(np.array(corner)) for corner in corners]
        missed = max(np.linalg.norm(lattice.points[y, x] - at) for (x, y), at in zip(nearest, corners, strict=True))
        xs, ys = (sorted(values) for values in zip(*nearest, strict=True))
        field = Field(
            (xs[0] + xs[1]) // 2, (ys[0] + ys[1]) // 2, (xs[2] + xs[3] + 1) // 2, (ys[2] + ys[3] + 1) // 2, True
        )
        shape = marks[field.places(style.in_cells)].shape
        return field if missed < lattice.pitch and min(shape) > 1 and size in (None, shape[::-1]) else None
    if size:
        return sized_field(evidence, marks, style.in_cells, size)
    return find_field(evidence, marks, style.in_cells, visible)
