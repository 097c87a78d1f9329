"""The shapes that players usually circle. They guide the search for outlines, and rule on nothing."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.board import Board, Outline, Place

LARGEST_TEMPLATE = 9
"""Cells across. Larger shapes are rare, and are found by their lines alone."""

Grid = NDArray[np.uint8]


def owners_of(board: Board) -> Grid:
    """Rows × columns: a number for each cell's player, 0 where it is empty."""
    owners = np.zeros(board.size[::-1], np.uint8)
    for (x, y), symbol in board.marks.items():
        owners[y - 1, x - 1] = ord(symbol)
    return owners


def templates(owners: Grid) -> Iterator[tuple[Grid, NDArray[np.intp]]]:
    """Each square, diamond, octagon and cross, with the columns and rows of its box wherever one colour fills it."""
    for side in range(2, min(LARGEST_TEMPLATE, *owners.shape) + 1):
        inward = np.minimum(np.arange(side), np.arange(side)[::-1])
        rounded = [inward[:, None] + inward >= cut for cut in range((side + 1) // 2)]
        crosses = [np.maximum(inward[:, None], inward) >= cut for cut in range(2, (side + 1) // 2)]
        for mask in np.array(rounded + crosses, np.uint8):
            least, most = cv2.erode(owners, mask, anchor=(0, 0)), cv2.dilate(owners, mask, anchor=(0, 0))
            filled = ((least == most) & (least > 0))[: len(owners) - side + 1, : owners.shape[1] - side + 1]
            if filled.any():
                yield mask, np.argwhere(filled)[:, ::-1]


def cells_of(mask: Grid, corner: NDArray[np.intp]) -> frozenset[Place]:
    return frozenset((x, y) for x, y in (np.argwhere(mask)[:, ::-1] + corner + 1).tolist())


def claim(region: Collection[Place], board: Board, least_share: float) -> Outline | None:
    """The region's cells of its main colour, unless that colour fills too little of it."""
    owners = Counter(board.marks[place] for place in sorted(region) if place in board.marks).most_common(1)
    if not owners or owners[0][1] < least_share * len(region):
        return None
    player = owners[0][0]
    return Outline(player, tuple(sorted(place for place in region if board.marks.get(place) == player)))


def symmetric(places: Collection[Place]) -> bool:
    cells, xs, top = set(places), [x for x, _ in places], min(y for _, y in places)
    left, right = min(xs), max(xs)
    return len(cells) > 1 and all({(left + right - x, y), (left + y - top, top + x - left)} <= cells for x, y in cells)


def completions(outline: Outline, board: Board) -> Iterator[frozenset[Place]]:
    """The symmetrical shapes of one colour that a lopsided outline could be most of."""
    xs, ys = zip(*outline.places, strict=True)
    least = max(max(xs) - min(xs), max(ys) - min(ys))
    for span in (least, least + 1):
        for left, top in product(range(max(xs) - span, min(xs) + 1), range(max(ys) - span, min(ys) + 1)):
            folded = {(min(x - left, left + span - x), min(y - top, top + span - y)) for x, y in outline.places}
            cells = frozenset(
                (left + x, top + y)
                for u, v in folded | {(v, u) for u, v in folded}
                for x, y in product((u, span - u), (v, span - v))
            )
            if len(cells) <= 1.5 * len(xs) and all(board.marks.get(cell) == outline.player for cell in cells):
                yield cells
