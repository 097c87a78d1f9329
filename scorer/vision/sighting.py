"""A field of one game as it is seen on one lattice, and how believable it is."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scorer.vision.field import Field
from scorer.vision.grid.lattice import Lattice, Mask
from scorer.vision.ink.marks import CLEAR, Places
from scorer.vision.ink.network import Evidence
from scorer.vision.styles import Style

FEWEST_MARKS = 6
"""The smallest capture takes five dots, and its game a few more. Homework suggests three or four at the most."""

FAINT = 0.2
"""A place with this chance has something on it."""


@dataclass(frozen=True)
class Sighting:
    style: Style
    lattice: Lattice
    evidence: Evidence
    visible: Mask
    """The crossings that are in the photo."""
    field: Field

    def window(self, margin: int = 0) -> tuple[slice, slice]:
        return self.field.places(self.style.in_cells, margin)

    @cached_property
    def places(self) -> Places:
        return self.style.places(self.evidence).part(self.window())

    @property
    def marks(self) -> int:
        return int((self.places.taken > CLEAR).sum())

    @property
    def clarity(self) -> float:
        """The share of the marks that are clear: nearly all in a game, and few of those that writing suggests."""
        return self.marks / max(int((self.places.taken > FAINT).sum()), 1)

    @property
    def fit(self) -> float:
        """The share of the field's ink that sits on the lattice."""
        misfit = self.evidence.misfit[self.window()]
        return 1 - float(misfit.sum() / max(np.minimum(self.places.taken + misfit, 1).sum(), 1))

    @cached_property
    def astray(self) -> Mask:
        """Where on the page the lattice may be wrong: the marks miss it, or it is squeezed or stretched."""
        return patches(self.evidence.misfit > 0.5) | (self.lattice.strained()[:-1, :-1] & self.visible)

    @property
    def slipped(self) -> bool:
        """With no border, play may go on past the last mark, so the lattice must hold there too."""
        return bool(self.astray[self.window(0 if self.field.bordered else 2)].any())

    @cached_property
    def cut_off(self) -> Mask:
        """The field's places that are out of view or, with no border, its marks at the edge of the view."""
        before, after = (0, self.style.in_cells) if self.field.bordered else (1, 1 + self.style.in_cells)
        unseen = np.pad(~self.visible, 1, constant_values=True).astype(np.uint8)
        near = cv2.dilate(unseen, np.ones((before + after + 1,) * 2, np.uint8), anchor=(before, before))
        return np.asarray((near[1:-1, 1:-1] > 0)[self.window()] & (self.field.bordered | self.places.marked))

    @property
    def merit(self) -> float:
        """Roughly, how much of the photo it explains."""
        return self.marks * self.clarity * self.fit**2 * self.lattice.pitch * (0.8 if self.slipped else 1)


def patches(cells: Mask) -> Mask:
    """The cells that lie in a block of two by two or more: a single one is noise."""
    block = np.ones((2, 2), np.uint8)
    cores = cv2.erode(cells.astype(np.uint8), block, anchor=(0, 0), borderValue=(0,))
    return np.asarray(cv2.dilate(cores, block, anchor=(1, 1)) > 0)
