"""Find the game on a page: the drawn border with the most marks in it, or else the extent of its marks."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.vision.grid.masks import Mask, spread
from scorer.vision.ink import clusters
from scorer.vision.ink.marks import CLEAR
from scorer.vision.ink.network import Evidence, Map

SIDE_DRAWN = 0.7
"""The share of each side of a border that must be seen: shading and rings hide the rest."""

FAINT_LINE = 0.3
"""A line with this chance counts towards a border, whose other stretches vouch for it."""

SMALLEST_FIELD = 4
"""Cells each way. Anything smaller is a capture or a crystal."""

MOST_LINES = 30
"""Lines that may be a border's sides, each way: every four of them are tried."""

LINED = 0.9
"""A rectangle with marks at this share of its rim may be a capture or a crystal."""

STRAYS = 0.04
"""Writing just outside a border may pass for this share of the marks within it."""

SIDE_WORTH = 20
"""Among borders, a whole drawn side counts for this many marks, and a cell less of size for this part of one."""

PLENTY = 30
"""Clear marks enough to show how far a game with no border reaches."""

NEIGHBOURLY = 5
"""Marks this many cells apart are one crowd."""

CLEAR_ALONE = 0.98
"""The chance that a mark needs to belong to a game from afar: writing seldom passes for such a one."""

ANOTHER_GAME = 12
"""This many clear marks together, with no border, may be a game of their own."""


@dataclass(frozen=True)
class Field:
    """The crossings at the corners, as columns and rows of the lattice."""

    left: int
    top: int
    right: int
    bottom: int
    bordered: bool

    def places(self, in_cells: bool, margin: int = 0) -> tuple[slice, slice]:
        """The field's rows and columns in a map of cells, or of crossings."""
        extra = margin + (not in_cells)
        return np.s_[max(self.top - margin, 0) : self.bottom + extra, max(self.left - margin, 0) : self.right + extra]

    def size(self, in_cells: bool) -> tuple[int, int]:
        """Places across and down."""
        return self.right - self.left + (not in_cells), self.bottom - self.top + (not in_cells)


def find_field(evidence: Evidence, in_cells: bool, visible: Mask) -> Field | None:
    """Find the playing field among the `visible` places of a page, or None if they have no marks.

    A drawn border wins unless a larger crowd of marks lies outside it. With no border, the field is the bounding box of
    the largest crowd and of every clear mark, however far off, that looks like one of the crowd's.
    """
    places = evidence.places(in_cells)
    marks, clear = places.marked & visible, (places.taken > CLEAR) & visible
    if not marks.any():
        return None
    if border := _border(evidence, clear, in_cells, visible):
        within = marks[border.places(in_cells)].sum()
        marks[border.places(in_cells)] = False
        if within >= max(map(np.count_nonzero, crowds(marks)), default=0):
            return border
    crowd = crowds(marks)[0]
    if (crowd & clear).sum() >= PLENTY:  # Then an unclear mark by itself, beyond them all, is the tally or a title.
        crowd &= spread(crowd & clear)
    kinds = clusters.cluster(places.look[crowd])
    familiar = clusters.distances(places.look, kinds).min(axis=2) < (clusters.APART if len(kinds) > 1 else np.inf)
    crowd |= marks & familiar & (places.taken > CLEAR_ALONE)
    left, top, width, height = cv2.boundingRect(crowd.astype(np.uint8))
    return Field(left, top, left + width - (not in_cells), top + height - (not in_cells), bordered=False)


def sized_field(evidence: Evidence, marks: Mask, in_cells: bool, size: tuple[int, int]) -> Field | None:
    """The field of a given size that holds the most marks and, after that, the most drawn border."""
    width, height = (side - (not in_cells) for side in size)
    top, left = np.ogrid[: max(marks.shape[0] - size[1] + 1, 0), : max(marks.shape[1] - size[0] + 1, 0)]
    if not top.size or not left.size:
        return None
    bottom, right = np.minimum(top + height, marks.shape[0] - 1), np.minimum(left + width, marks.shape[1] - 1)
    across, down = _running(evidence.across), _running(evidence.down.T)
    drawn = sum(across[y, right] - across[y, left] for y in (top, bottom))
    drawn = drawn + sum(down[x, bottom] - down[x, top] for x in (left, right))
    fitness = _count(marks, left, top, left + size[0], top + size[1]) + drawn / 2
    row, column = np.unravel_index(fitness.argmax(), fitness.shape)
    return Field(int(column), int(row), int(column) + width, int(row) + height, bordered=True)


def crowds(marks: Mask) -> list[Mask]:
    """The groups of marks that stand near each other, the largest first."""
    joined = spread(marks, NEIGHBOURLY // 2).astype(np.uint8)
    labels = np.asarray(cv2.connectedComponents(joined)[1], np.intp)
    return sorted((marks & (labels == label) for label in np.unique(labels[marks])), key=np.count_nonzero, reverse=True)


def _running(lines: Map | Mask) -> NDArray[np.float64]:
    """Running sums along each row, from 0, so that any stretch's sum is a difference of two."""
    return np.pad(np.cumsum(lines, axis=1, dtype=float), ((0, 0), (1, 0)))


def _count(marks: Mask, *sides: NDArray[np.intp]) -> NDArray[np.int32]:
    """The marks in each box: from `left` and `top` up to, but without, `right` and `bottom`."""
    table = np.asarray(cv2.integral(marks.astype(np.uint8)), np.int32)
    left, top, right, bottom = (np.clip(side, 0, marks.shape[1 - i % 2]) for i, side in enumerate(sides))
    return np.asarray(table[bottom, right] - table[top, right] - table[bottom, left] + table[top, left])


def _sides(lines: Map, visible: Mask) -> NDArray[np.float64]:
    """For each row, and each first and last column: the share of its visible stretch that is drawn."""
    drawn, seen = _running((lines > FAINT_LINE) & visible), _running(visible)
    length = np.arange(drawn.shape[1]) - np.arange(drawn.shape[1])[:, None]
    share = (drawn[:, None] - drawn[:, :, None]) / np.maximum(
        seen[:, None] - seen[:, :, None], np.maximum(length / 2, 1)
    )
    return np.asarray(share * (length >= SMALLEST_FIELD))


def _longest(sides: NDArray[np.float64]) -> NDArray[np.intp]:
    """The rows with the longest drawn stretches, in order."""
    stretches = (sides > SIDE_DRAWN).sum(axis=(1, 2))
    longest = np.argsort(-stretches, kind="stable")[:MOST_LINES]
    return np.sort(longest[stretches[longest] > 0])


def _border(evidence: Evidence, marks: Mask, in_cells: bool, visible: Mask) -> Field | None:
    """Of all rectangles with four mostly drawn sides, the one with the most marks inside, less those just outside."""
    across, down = _sides(evidence.across, visible), _sides(evidence.down.T, visible.T)
    rows, columns = _longest(across), _longest(down)
    level, upright = across[np.ix_(rows, columns, columns)], down[np.ix_(columns, rows, rows)].transpose(1, 2, 0)
    wide, tall = level > SIDE_DRAWN, upright > SIDE_DRAWN
    t, b, l, r = np.nonzero(wide[:, None] & wide[None] & tall[..., None] & tall[..., None, :])  # noqa: E741
    drawn = level[t, l, r] + level[b, l, r] + upright[t, b, l] + upright[t, b, r]
    left, top, right, bottom = columns[l], rows[t], columns[r], rows[b]

    def within(margin: int) -> NDArray[np.int32]:
        extra = margin + (not in_cells)
        return _count(marks, left - margin, top - margin, right + extra, bottom + extra)

    # A capture or a crystal is a rectangle too, but marks line it, and others stand near it.
    inside = within(0)
    lined = inside - within(-1) >= LINED * 2 * (right - left + bottom - top - 2 * in_cells)
    small = np.minimum(right - left, bottom - top) < 2 * SMALLEST_FIELD
    near = np.where(lined & small, within(NEIGHBOURLY), within(2)) - inside
    alone = np.flatnonzero((inside > 0) & (near <= STRAYS * inside + 2 * ~lined))
    if not len(alone):
        return None
    fitness = inside - near + SIDE_WORTH * drawn - (right - left + bottom - top) / SIDE_WORTH
    best = alone[fitness[alone].argmax()]
    return Field(int(left[best]), int(top[best]), int(right[best]), int(bottom[best]), bordered=True)
