"""Find the crystals that are outlined along their cells' edges.

Dark seams in the shading look like such lines, and real lines vanish in it. So no single edge decides: whole shapes
are proposed, and those are kept that explain the lines best.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import exp

import cv2
import numpy as np

from scorer.board import Board, Doubt, Outline, Place
from scorer.vision.field import Field
from scorer.vision.ink.network import Evidence, Map
from scorer.vision.outlines import shapes
from scorer.vision.outlines.faces import Edge, sides

EDGE_ODDS = (-3.0, 4.0)
"""The most that one edge can say against a shape and for it, in log odds: lines vanish more often than appear."""

# The evidence that a shape needs, in log odds. Players mostly circle symmetrical shapes.
SYMMETRIC_COST = 2.5
LOPSIDED_COST = 7.0

WELL_DRAWN = 2.0
"""Mean log odds along a fence. Of such shapes the smaller go first: together they may look like a large one."""

SURE_FENCE = 0.93
"""A shape, or its absence, with a smaller chance than this is a doubt."""

FRAGMENT = 0.3
"""This share of a fence, and four edges or more, is too much for chance: dark shading may hide the rest."""

LOPSIDED_FRAGMENT = 0.5
"""Seams outline some lopsided patch far more easily."""

LEAST_FILLED = 0.6
"""A fenced area is a claim when one colour has this share of it."""


@dataclass(frozen=True)
class Shape:
    outline: Outline
    fence: frozenset[Edge]
    cost: float


@dataclass(frozen=True)
class Swap:
    gain: float
    """In log odds."""
    shape: Shape
    dropped: list[Shape]
    added: list[Shape]


def read_fences(evidence: Evidence, field: Field, board: Board) -> tuple[list[Outline], list[Doubt]]:
    width, height = board.size
    across = np.pad(evidence.across, (0, 1))[field.top : field.bottom + 1, field.left : field.right]
    down = np.pad(evidence.down, (0, 1))[field.top : field.bottom, field.left : field.right + 1]
    if (across[1:-1] > 0.5).sum() + (down[:, 1:-1] > 0.5).sum() < 2:
        return [], []
    odds: dict[Edge, float] = {}
    for chances, (dx, dy) in ((across, (1, 0)), (down, (0, 1))):
        logs = np.clip(np.log((chances + 1e-6) / (1 - chances + 1e-6)), *EDGE_ODDS).tolist()
        for y, x in np.ndindex(chances.shape):
            on_border = board.bordered and (y in (0, height) if dx else x in (0, width))
            odds[(x, y), (x + dx, y + dy)] = 0 if on_border else logs[y][x]

    proposed = set(filter(None, (_shape(region, board) for region in _regions(across, down, board))))
    lopsided = {shape.outline for shape in proposed if shape.cost == LOPSIDED_COST}
    whole = {cells for outline in lopsided for cells in shapes.completions(outline, board)}
    proposed.update(filter(None, (_shape(cells, board) for cells in whole)))
    drawn = {shape: sum(odds[side] for side in shape.fence) / len(shape.fence) for shape in proposed}
    likely = sorted(
        (shape for shape in drawn if drawn[shape] > 0),
        key=lambda shape: (
            shape.cost,
            drawn[shape] < WELL_DRAWN,
            len(shape.fence),
            shape.outline.places,
            sorted(shape.fence),
        ),
    )
    chosen = _choose(likely, odds)
    swaps = list(_swaps(likely, chosen, odds))
    while better := max((swap for swap in swaps if swap.gain > 0.01), key=lambda swap: swap.gain, default=None):
        chosen = [shape for shape in chosen if shape not in better.dropped] + better.added
        swaps = list(_swaps(likely, chosen, odds))
    doubts = [*_doubts(swaps), *_fragments(proposed.difference(chosen), chosen, odds)]
    return [shape.outline for shape in chosen], doubts


def _fragments(unlikely: set[Shape], chosen: list[Shape], odds: dict[Edge, float]) -> Iterator[Doubt]:
    """A doubt for each shape that has part of a fence which nothing else explains."""
    spare = {side for side, odd in odds.items() if odd > 0}.difference(*(shape.fence for shape in chosen))
    taken = {place for shape in chosen for place in shape.outline.places}
    for shape in sorted(
        unlikely, key=lambda shape: (-len(shape.fence & spare), shape.outline.places, len(shape.fence))
    ):
        share = FRAGMENT if shape.cost == SYMMETRIC_COST else LOPSIDED_FRAGMENT
        if len(shape.fence & spare) >= max(share * len(shape.fence), 4) and taken.isdisjoint(shape.outline.places):
            spare -= shape.fence
            yield Doubt("outline", shape.outline.places, 0.7, add=(shape.outline,))


def _swaps(likely: list[Shape], chosen: list[Shape], odds: dict[Edge, float]) -> Iterator[Swap]:
    """Leaving out each chosen shape, and taking each other one in place of those that it overlaps."""
    uses = Counter(side for shape in chosen for side in shape.fence)
    for shape in likely:
        cells = set(shape.outline.places)
        rivals = [other for other in chosen if not cells.isdisjoint(other.outline.places)]
        added = [] if shape in chosen else [shape]
        if not rivals and all(uses[side] or not odds[side] for side in shape.fence):
            continue  # A pocket.
        change = Counter(side for one in added for side in one.fence)
        change.subtract(side for rival in rivals for side in rival.fence)
        gain = sum(odds[side] * ((uses[side] + by > 0) - (uses[side] > 0)) for side, by in change.items())
        yield Swap(gain + sum(rival.cost for rival in rivals) - sum(one.cost for one in added), shape, rivals, added)


def _doubts(swaps: list[Swap]) -> Iterator[Doubt]:
    for swap in swaps:
        if (confidence := 1 / (1 + exp(min(swap.gain, 0)))) < SURE_FENCE:
            drop, add = (tuple(one.outline for one in group) for group in (swap.dropped, swap.added))
            yield Doubt("outline", swap.shape.outline.places, confidence, drop=drop, add=add)


def _choose(likely: list[Shape], odds: dict[Edge, float]) -> list[Shape]:
    """Take each shape that explains new lines, then drop those that their neighbours' lines explain as well."""
    chosen: list[Shape] = []
    uses: Counter[Edge] = Counter()
    for shape in likely:
        if sum(odds[side] for side in shape.fence if not uses[side] or odds[side] < 0) > shape.cost:
            chosen.append(shape)
            uses.update(shape.fence)
    for shape in sorted(chosen, key=lambda shape: (-shape.cost, -len(shape.fence))):
        if sum(odds[side] for side in shape.fence if uses[side] == 1 or odds[side] < 0) <= shape.cost:
            chosen.remove(shape)
            uses.subtract(shape.fence)
    return chosen


def _regions(across: Map, down: Map, board: Board) -> set[frozenset[Place]]:
    """Sets of cells that may be fenced in."""
    width, height = board.size
    owners = shapes.owners_of(board)
    regions = set(_usual(owners, across, down))
    for least, by_colour in product((0.03, 0.15, 0.5, 0.9), (False, True)):
        open_ = np.zeros((2 * height - 1, 2 * width - 1), np.uint8)
        open_[::2, ::2] = 1
        open_[1::2, ::2] = (across[1:-1] < least) & ~(by_colour & (owners[1:] != owners[:-1]))
        open_[::2, 1::2] = (down[:, 1:-1] < least) & ~(by_colour & (owners[:, 1:] != owners[:, :-1]))
        count, labels = cv2.connectedComponents(open_, connectivity=4)
        cells = np.pad(np.asarray(labels[::2, ::2], np.intp), 1)
        drawn = np.zeros(count)
        for chances, one, other in (
            (across, cells[:-1, 1:-1], cells[1:, 1:-1]),
            (down, cells[1:-1, :-1], cells[1:-1, 1:]),
        ):
            votes = ((chances - 0.35) * (one != other)).ravel()
            drawn += np.bincount(one.ravel(), votes, count) + np.bincount(other.ravel(), votes, count)
        small = np.bincount(cells.ravel()) < width * height / 2
        for label in np.flatnonzero((drawn > 0)[1:] & small[1:]) + 1:
            regions.add(frozenset((x, y) for y, x in np.argwhere(cells == label).tolist()))
    return regions


def _usual(owners: shapes.Grid, across: Map, down: Map) -> Iterator[frozenset[Place]]:
    """Each usual shape that has lines round a part of it."""
    for mask, corners in shapes.templates(owners):
        drawn = np.zeros(len(corners))
        for axis, chances in enumerate((across, down)):
            ys, xs = np.nonzero(np.diff(mask, axis=axis, prepend=0, append=0))
            drawn += chances[corners[:, 1:] + ys, corners[:, :1] + xs].sum(axis=1)
        for corner in corners[drawn > FRAGMENT * 4 * len(mask)]:
            yield shapes.cells_of(mask, corner)


def _shape(region: frozenset[Place], board: Board) -> Shape | None:
    """What the region claims, and the edges round its outside."""
    outline = shapes.claim(region, board, LEAST_FILLED)
    if not outline:
        return None
    fence: set[Edge] = set()
    for x, y in _filled(region):
        fence ^= sides(((x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)))
    return Shape(outline, frozenset(fence), SYMMETRIC_COST if shapes.symmetric(outline.places) else LOPSIDED_COST)


def _filled(region: frozenset[Place]) -> frozenset[Place]:
    if len(region) < 7:  # Too few to shut a cell in.
        return region
    xs, ys = np.array(list(region)).T
    mask = np.zeros((ys.max() + 2, xs.max() + 2), np.uint8)
    mask[ys, xs] = 1
    cv2.floodFill(mask, None, (0, 0), 2)
    return frozenset((x, y) for y, x in np.argwhere(mask < 2).tolist())
