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
from numpy.typing import NDArray

from scorer.board import Board, Doubt, Outline, Place
from scorer.vision.field import Field
from scorer.vision.ink.network import Evidence
from scorer.vision.outlines.faces import Edge, edge

STRONGEST_EDGE = 4.0
"""The most that one edge can say for or against a shape, in log odds."""

# The evidence that a shape needs, in log odds. Players mostly circle symmetrical shapes.
SYMMETRIC_COST = 2.5
LOPSIDED_COST = 7.0

SURE_FENCE = 0.93
LARGEST_TEMPLATE = 8


@dataclass(frozen=True)
class Shape:
    outline: Outline
    fence: frozenset[Edge]
    cost: float


def read_fences(evidence: Evidence, field: Field, board: Board) -> tuple[list[Outline], list[Doubt]]:
    width, height = board.size
    across = np.pad(evidence.across, (0, 1))[field.top : field.bottom + 1, field.left : field.right]
    down = np.pad(evidence.down, (0, 1))[field.top : field.bottom, field.left : field.right + 1]
    if (across[1:-1] > 0.5).sum() + (down[:, 1:-1] > 0.5).sum() < 2:
        return [], []
    odds: dict[Edge, float] = {}
    for chances, (dx, dy) in ((across, (1, 0)), (down, (0, 1))):
        logs = np.clip(np.log((chances + 1e-6) / (1 - chances + 1e-6)), -STRONGEST_EDGE, STRONGEST_EDGE).tolist()
        for y, x in np.ndindex(chances.shape):
            on_border = board.bordered and (y in (0, height) if dx else x in (0, width))
            odds[(x, y), (x + dx, y + dy)] = 0 if on_border else logs[y][x]

    proposed = {_shape(region, board) for region in _regions(across, down, board)} - {None}
    shapes = [shape for shape in proposed if shape and sum(odds[side] for side in shape.fence) > 0]
    shapes.sort(
        key=lambda shape: (
            shape.cost,
            -sum(odds[side] for side in shape.fence) / len(shape.fence),
            shape.outline.places,
            sorted(shape.fence),
        )
    )
    chosen = _choose(shapes, odds)
    best = _merit(chosen, odds)

    doubts = []
    for shape in shapes:
        rivals = [other for other in chosen if set(other.outline.places) & set(shape.outline.places)]
        other = [kept for kept in chosen if kept not in rivals] + ([] if shape in chosen else [shape])
        confidence = 1 / (1 + exp(min(_merit(other, odds) - best, 0)))
        pocket = not rivals and shape.fence <= {side for kept in chosen for side in kept.fence} | {
            s for s in shape.fence if not odds[s]
        }
        if confidence < SURE_FENCE and not pocket:
            drop, add = tuple(rival.outline for rival in rivals), () if shape in chosen else (shape.outline,)
            doubts.append(Doubt("outline", shape.outline.places, confidence, drop=drop, add=add))
    return [shape.outline for shape in chosen], doubts


def _merit(shapes: list[Shape], odds: dict[Edge, float]) -> float:
    return sum(odds[side] for side in frozenset().union(*(s.fence for s in shapes))) - sum(s.cost for s in shapes)


def _choose(shapes: list[Shape], odds: dict[Edge, float]) -> list[Shape]:
    """Take each shape that explains new lines, then drop those that their neighbours' lines explain as well."""
    chosen: list[Shape] = []
    uses: Counter[Edge] = Counter()
    for shape in shapes:
        if sum(odds[side] for side in shape.fence if not uses[side] or odds[side] < 0) > shape.cost:
            chosen.append(shape)
            uses.update(shape.fence)
    for shape in sorted(chosen, key=lambda shape: (-shape.cost, -len(shape.fence))):
        if sum(odds[side] for side in shape.fence if uses[side] == 1 or odds[side] < 0) <= shape.cost:
            chosen.remove(shape)
            uses.subtract(shape.fence)
    return chosen


def _regions(across: NDArray[np.float32], down: NDArray[np.float32], board: Board) -> set[frozenset[Place]]:
    """Sets of cells that may be fenced in."""
    width, height = board.size
    owners = np.zeros((height, width), np.uint8)
    for (x, y), symbol in board.marks.items():
        owners[y - 1, x - 1] = ord(symbol)
    regions = set(_templates(owners, across, down))
    for least, by_colour in product((0.1, 0.5, 0.9), (False, True)):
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


def _templates(
    owners: NDArray[np.uint8], across: NDArray[np.float32], down: NDArray[np.float32]
) -> Iterator[frozenset[Place]]:
    """Each square, plus, diamond and octagon of one colour that has lines round half of it."""
    for side in range(2, min(LARGEST_TEMPLATE, *owners.shape) + 1):
        inward = np.minimum(np.arange(side), np.arange(side)[::-1])
        for cut in range((side + 1) // 2):
            mask = (inward[:, None] + inward >= cut).astype(np.uint8)
            solid = cv2.erode(owners, mask, anchor=(0, 0)) == cv2.dilate(owners, mask, anchor=(0, 0))
            for y, x in np.argwhere(solid[: len(owners) - side + 1, : owners.shape[1] - side + 1]).tolist():
                if (
                    owners[y + side // 2, x + side // 2]
                    and across[y : y + side + 1, x : x + side].sum() + down[y : y + side, x : x + side + 1].sum()
                    > 2 * side
                ):
                    yield frozenset((x + dx + 1, y + dy + 1) for dy, dx in np.argwhere(mask).tolist())


def _shape(region: frozenset[Place], board: Board) -> Shape | None:
    """The region's cells of its main colour, and the edges round its outside."""
    owners = Counter(board.marks[place] for place in region if place in board.marks)
    if not owners or owners.most_common(1)[0][1] < 0.6 * len(region):
        return None
    player = owners.most_common(1)[0][0]
    cells = {place for place in region if board.marks.get(place) == player}
    fence: set[Edge] = set()
    for x, y in _filled(region):
        corners = (x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)
        fence ^= {edge(corners[i - 1], corner) for i, corner in enumerate(corners)}
    (left, right), (top, _) = ((min(values), max(values)) for values in zip(*cells, strict=True))
    symmetric = len(cells) > 1 and all(
        {(left + right - x, y), (left + y - top, top + x - left)} <= cells for x, y in cells
    )
    return Shape(
        Outline(player, tuple(sorted(cells))), frozenset(fence), SYMMETRIC_COST if symmetric else LOPSIDED_COST
    )


def _filled(region: frozenset[Place]) -> frozenset[Place]:
    if len(region) < 7:  # Too few to shut a cell in.
        return region
    xs, ys = np.array(list(region)).T
    mask = np.zeros((ys.max() + 2, xs.max() + 2), np.uint8)
    mask[ys, xs] = 1
    cv2.floodFill(mask, None, (0, 0), 2)
    return frozenset((x, y) for y, x in np.argwhere(mask < 2).tolist())
