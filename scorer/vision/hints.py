"""What a person says of a field that was not found: any of its game, its size and its corners."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scorer.board import Pixel
from scorer.vision.field import Field, find_field, sized_field
from scorer.vision.grid.lattice import Lattice
from scorer.vision.grid.masks import Mask
from scorer.vision.ink.network import Evidence
from scorer.vision.styles import STYLES, Style

SPARE_CELLS = 2
"""Around a field that is stretched between its corners, so that marks on its border are seen whole."""


@dataclass(frozen=True)
class Hints:
    game: str | None = None
    size: tuple[int, int] | None = None
    corners: Sequence[Pixel] | None = None

    @property
    def styles(self) -> list[Style]:
        return [style for style in STYLES if self.game in (None, style.game)]

    def field(self, style: Style, lattice: Lattice, evidence: Evidence, visible: Mask) -> Field | None:
        """The field on this lattice that agrees with the hints."""
        places = style.places(evidence)
        if not self.corners:
            if self.size:
                return sized_field(evidence, places.marked & visible, style.in_cells, self.size)
            return find_field(evidence, style.in_cells, visible)
        nearest = [lattice.nearest(np.array(corner)) for corner in self.corners]
        missed = np.linalg.norm([lattice.points[y, x] for x, y in nearest] - np.array(self.corners), axis=1).max()
        (left, right), (top, bottom) = (_sides(values) for values in zip(*nearest, strict=True))
        field = Field(left, top, right, bottom, bordered=True)
        size = places.taken[field.places(style.in_cells)].shape[::-1]
        return field if missed < lattice.pitch and min(size) > 1 and self.size in (None, size) else None

    def lattices(self) -> Iterator[Lattice]:
        """Flat lattices between the corners, for paper whose ruling is no help."""
        if not (self.size and self.corners):
            return
        corners = np.array(self.corners, np.float32)
        offsets = corners - corners.mean(axis=0)
        corners = corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]  # Clockwise from the top left.
        if not cv2.isContourConvex(corners) or cv2.contourArea(corners) < np.prod(self.size):
            return
        for style in self.styles:
            width, height = (max(side - (not style.in_cells), 1) for side in self.size)
            square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
            spans = (np.arange(-SPARE_CELLS, cells + SPARE_CELLS + 1.0) for cells in (width, height))
            places = np.stack(np.meshgrid(*spans), axis=-1)
            points = cv2.perspectiveTransform(places, cv2.getPerspectiveTransform(square, corners))
            yield Lattice(np.asarray(points, float), np.ones(places.shape[:2], bool))


NO_HINTS = Hints()


def _sides(values: Sequence[int]) -> tuple[int, int]:
    """The low and the high side that four corners mean, with a disagreement settled outwards."""
    lowest, low, high, highest = sorted(values)
    return (lowest + low) // 2, (high + highest + 1) // 2
