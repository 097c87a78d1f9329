"""Propose the sets of cells that may be circled on a sheet of Crystals. They guide a search, and rule on nothing."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.board import Board, Doubt, Outline, Place
from scorer.vision.ink.network import Map
from scorer.vision.outlines.circled import FAINTEST, Circling, Proposal, Region, choose, likely_regions

SYMMETRIC_COST, LOPSIDED_COST = 0.0, 2.5
"""In log odds: players mostly circle symmetrical shapes."""

LEAST_FILLED = 0.5
"""A region is a claim when one colour has this share of it."""

LARGEST_TEMPLATE = 9
"""Cells across. Larger shapes are rare, and are found by their lines alone."""

LEAST_DRAWN = 2 / 3
"""A lopsided region may be the visible part of a symmetrical shape if it is at least this share of it."""

OwnerMap = NDArray[np.uint8]
"""Rows × columns: a number for each cell's player, 0 where it is empty."""


def read_crystals(circling: Circling, board: Board) -> tuple[list[Outline], list[Doubt]]:
    """The circled shapes and their doubts, chosen from the regions seen, their near misses and the usual shapes."""
    owners, propose = _owners(board), cache(partial(_proposal, board=board))
    seen = {one.region for one in map(propose, likely_regions(circling.odds, owners)) if one}
    near = {other for region in seen for other in _nearly(region, circling.circled, board)}
    return choose({*seen, *near, *_usual(owners, circling.circled)}, propose, circling)


def with_its_outline(doubt: Doubt, outlines: Sequence[Outline], circling: Circling) -> Doubt:
    """A doubt about a circled cell, whose second reading now also adds the cell to that player's outline beside it."""
    ((x, y),) = doubt.at
    beside = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
    for outline in outlines if circling.circled[y - 1, x - 1] > FAINTEST / 2 else ():
        if outline.player == doubt.other and (x, y) not in outline.places and not beside.isdisjoint(outline.places):
            grown = Outline(outline.player, tuple(sorted([*outline.places, (x, y)])))
            return replace(doubt, drop=(outline,), add=(grown,))
    return doubt


def _proposal(region: Region, board: Board) -> Proposal | None:
    """A ring's crystal is the cells of its main colour."""
    owners = Counter(board.marks[place] for place in sorted(region) if place in board.marks).most_common(1)
    if not owners or owners[0][1] < max(LEAST_FILLED * len(region), 2):
        return None
    player = owners[0][0]
    whole = _filled(frozenset(place for place in region if board.marks.get(place) == player))
    cells = tuple(sorted(place for place in whole if board.marks.get(place) == player))
    return Proposal(Outline(player, cells), whole, whole, SYMMETRIC_COST if _symmetric(cells) else LOPSIDED_COST)


def _filled(region: Region) -> Region:
    """The cells, with any that they shut in."""
    row_starts = [y for x, y in region if (x - 1, y) not in region]
    if len(row_starts) == len(set(row_starts)):  # No row has a gap.
        return region
    xs, ys = np.array(list(region)).T
    mask = np.zeros((ys.max() + 2, xs.max() + 2), np.uint8)
    mask[ys, xs] = 1
    cv2.floodFill(mask, None, (0, 0), 2)
    return frozenset((x, y) for y, x in np.argwhere(mask < 2).tolist())


def _nearly(region: Region, circled: Map, board: Board) -> Iterator[Region]:
    """The region with one unsure cell more or less, and the symmetrical shapes that it could be most of."""
    around = {(x + dx, y + dy) for x, y in region for dx, dy in ((0, 0), (1, 0), (0, 1), (-1, 0), (0, -1))}
    for x, y in around & board.marks.keys():
        if abs(circled[y - 1, x - 1]) < -FAINTEST / 2:
            yield region ^ {(x, y)}
    if not _symmetric(region):
        yield from _completions(region, board)


def _owners(board: Board) -> OwnerMap:
    owners = np.zeros(board.size[::-1], np.uint8)
    for (x, y), symbol in board.marks.items():
        owners[y - 1, x - 1] = ord(symbol)
    return owners


def _usual(owners: OwnerMap, circled: Map) -> Iterator[Region]:
    """Each square, diamond, octagon and cross that one colour fills, and whose cells may all be circled."""
    owners = owners * (circled > FAINTEST)
    for side in range(2, min(LARGEST_TEMPLATE, *owners.shape) + 1):
        inward = np.minimum(np.arange(side), np.arange(side)[::-1])
        rounded = [inward[:, None] + inward >= cut for cut in range((side + 1) // 2)]
        crosses = [np.maximum(inward[:, None], inward) >= cut for cut in range(2, (side + 1) // 2)]
        for mask in np.array(rounded + crosses, np.uint8):
            least, most = cv2.erode(owners, mask, anchor=(0, 0)), cv2.dilate(owners, mask, anchor=(0, 0))
            filled = ((least == most) & (least > 0))[: len(owners) - side + 1, : owners.shape[1] - side + 1]
            for corner in np.argwhere(filled):
                yield frozenset((x, y) for y, x in (np.argwhere(mask) + corner + 1).tolist())


def _symmetric(places: Collection[Place]) -> bool:
    """Whether the cells map to themselves across the upright axis and a diagonal, and so across all four."""
    cells, xs, top = set(places), [x for x, _ in places], min(y for _, y in places)
    left, right = min(xs), max(xs)
    return len(cells) > 1 and all({(left + right - x, y), (left + y - top, top + x - left)} <= cells for x, y in cells)


def _completions(region: Region, board: Board) -> Iterator[Region]:
    """The region reflected in all four axes of each square that just holds it, where one colour fills the result."""
    xs, ys = zip(*region, strict=True)
    least = max(max(xs) - min(xs), max(ys) - min(ys))
    for span in (least, least + 1):
        for left, top in product(range(max(xs) - span, min(xs) + 1), range(max(ys) - span, min(ys) + 1)):
            folded = {(min(x - left, left + span - x), min(y - top, top + span - y)) for x, y in region}
            cells = frozenset(
                (left + x, top + y)
                for u, v in folded | {(v, u) for u, v in folded}
                for x, y in product((u, span - u), (v, span - v))
            )
            if len(region) >= LEAST_DRAWN * len(cells) and len({board.marks.get(cell) for cell in cells}) == 1:
                yield cells
