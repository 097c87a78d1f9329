"""Find the crystals that are circled with a loose ring.

A clean ring shuts a round area in. Rings that cross, or fade in the shading, do not: those are found by trying the
usual shapes. Any long stroke that is left over is a doubt.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.board import Board, Doubt, Outline, Place
from scorer.vision.field import Field
from scorer.vision.ink.network import Map
from scorer.vision.outlines import shapes

SAMPLES = 4
"""The ring map's samples to a cell. Lengths here are in samples."""

MARGIN = 2
"""Cells around the field that a ring may stray into."""

# A ring is sought as drawn, then with ever wider gaps closed: the least chance of a line, the samples added each
# side of it, and the confidence that a ring found only so deserves.
ATTEMPTS = ((0.5, 0, 1.0), (0.2, 0, 1.0), (0.2, 1, 1.0), (0.08, 2, 0.7))

ROUND = 0.86
"""A ring's inside fills this share of its convex hull. The pocket between several rings seldom does."""

LEAST_FILLED = 0.35
"""A ring is a claim when one colour has this share of the cells in it. A plus has five of nine."""

CLOSE_CALL = 0.4
"""A cell whose middle is this near to a ring may be on either side of it."""

# The share of the way round a usual shape that must be drawn, for a ring and for a doubt.
CIRCLED = 0.85
MAYBE_CIRCLED = 0.5

# A ring's mean chance along its path. A fainter one may be just the rim of thick shading; a plain one is sure.
FAINT = 0.6
PLAIN = 0.7

BORROWED = 0.8
"""An area with this share of its rim on other rings is a pocket between them."""

HEMMED_IN = 0.55
"""With this share, it may be one."""

LONG_STROKE = 30
"""Samples in a stroke that goes about two thirds of the way round the smallest crystal."""

_RAYS = np.stack([np.cos(np.linspace(0, 2 * np.pi, 32, False)), np.sin(np.linspace(0, 2 * np.pi, 32, False))], axis=1)
_GAPS = np.arange(-0.5, 3)

Points = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Ring:
    outline: Outline
    path: Points
    confidence: float
    borderline: tuple[Place, ...] = ()

    @property
    def symmetric(self) -> bool:
        return shapes.symmetric(self.outline.places)

    def along(self, values: cv2.typing.MatLike | NDArray[np.bool_]) -> float:
        """The mean of a map along the ring."""
        return float(values[self.path[:, 1], self.path[:, 0]].mean())


def read_rings(page: Map, field: Field, board: Board) -> tuple[list[Outline], list[Doubt]]:
    left, top = SAMPLES * field.left, SAMPLES * field.top
    width, height = (SAMPLES * (side + 2 * MARGIN) for side in board.size)
    chances = np.pad(page, SAMPLES * MARGIN)[top : top + height, left : left + width]
    if (chances > 0.3).sum() < LONG_STROKE / 2:
        return [], []
    rings, doubts = _with_usual(list(_closed(chances, board)), list(_usual(chances, board)))
    strokes = {ring: _drawn([ring], chances.shape) * ring.symmetric for ring in rings}
    regular = sum(strokes.values(), np.zeros(chances.shape, np.uint8))
    borrowed = {ring: ring.along(regular > strokes[ring]) for ring in rings}
    rings = [ring for ring in rings if ring.symmetric or borrowed[ring] < BORROWED]

    outlines, nearby = [], cv2.dilate(chances, np.ones((SAMPLES + 1,) * 2, np.uint8))
    for ring in rings:
        if (strength := ring.along(nearby)) < FAINT or borrowed[ring] >= BORROWED:
            doubts.append(Doubt("outline", ring.outline.places, 1 - strength / 2, add=(ring.outline,)))
        else:
            outlines.append(ring.outline)
            doubts += _doubts(ring, min(ring.confidence, strength / PLAIN, 1 + HEMMED_IN - borrowed[ring]))

    doubted = {place for doubt in doubts for place in doubt.at}
    for stroke in _contours((chances > 0.5) & ~_drawn(rings, chances.shape)):
        other = _ring(stroke, board, slack=-1, confidence=0.7) if len(stroke) > LONG_STROKE else None
        if other and doubted.isdisjoint(other.outline.places):
            doubts.append(Doubt("outline", other.outline.places, other.confidence, add=(other.outline,)))
    return outlines, doubts


def _with_usual(rings: list[Ring], usual: list[Ring]) -> tuple[list[Ring], list[Doubt]]:
    """Let the usual shapes stand where no ring was found, or only pieces of one."""
    doubts = []
    doubted: set[Place] = set()
    for ring in sorted(usual, key=lambda ring: -ring.confidence):
        cells, circled = set(ring.outline.places), ring.confidence > CIRCLED
        rivals = [other for other in rings if not cells.isdisjoint(other.outline.places)]
        pieces = all(cells > set(other.outline.places) and not other.symmetric for other in rivals)
        if circled and (pieces or all(other.outline == ring.outline and other.confidence < 1 for other in rivals)):
            rings = [*(other for other in rings if other not in rivals), replace(ring, confidence=1)]
        elif (pieces or circled) and doubted.isdisjoint(cells) and not any(other.symmetric for other in rivals):
            confidence = 0.5 + max(CIRCLED - ring.confidence, 0)
            drop = tuple(other.outline for other in rivals)
            doubts.append(Doubt("outline", ring.outline.places, confidence, drop=drop, add=(ring.outline,)))
            doubted |= cells
    return rings, doubts


def _closed(chances: Map, board: Board) -> Iterator[Ring]:
    found = np.zeros(chances.shape, bool)
    for least, widen, confidence in ATTEMPTS:
        brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * widen + 1,) * 2)
        holes = _contours(cv2.dilate((chances > least).astype(np.uint8), brush) > 0, holes=True)
        for hole in sorted(holes, key=cv2.contourArea):
            if cv2.contourArea(hole) < max(SAMPLES**2, ROUND * cv2.contourArea(cv2.convexHull(hole))):
                continue
            area = cv2.fillPoly(np.zeros(chances.shape, np.uint8), [hole], 1) > 0
            if found[area].mean() < 0.5:
                found |= area
                if ring := _ring(hole, board, 0.25 + widen, confidence):
                    yield ring


def _contours(mask: NDArray[np.bool_], holes: bool = False) -> list[Points]:
    """Every point round each patch of the mask, or round each hole in one."""
    contours, tree = cv2.findContours(mask.astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    return [
        np.asarray(points, np.int32).reshape(-1, 2)
        for i, points in enumerate(contours)
        if (tree.reshape(-1, 4)[i, 3] >= 0) == holes
    ]


def _ring(path: Points, board: Board, slack: float, confidence: float) -> Ring | None:
    """The ring that runs `slack` outside a path's convex hull."""
    hull = cv2.convexHull(path)
    (left, top), (right, bottom) = path.min(axis=0) // SAMPLES - MARGIN, path.max(axis=0) // SAMPLES - MARGIN + 2
    depths = {
        (x, y): cv2.pointPolygonTest(hull, ((x + MARGIN - 0.5) * SAMPLES, (y + MARGIN - 0.5) * SAMPLES), True) + slack
        for x in range(left, right + 1)
        for y in range(top, bottom + 1)
    }
    outline = shapes.claim([place for place, depth in depths.items() if depth > 0], board, LEAST_FILLED)
    if not outline:
        return None
    near = (place for place, depth in depths.items() if abs(depth) < CLOSE_CALL)
    return Ring(outline, path, confidence, tuple(place for place in near if board.marks.get(place) == outline.player))


def _usual(chances: Map, board: Board) -> Iterator[Ring]:
    """Each usual shape that has a ring round a good part of it. The confidence is that part."""
    for mask, corners in shapes.templates(shapes.owners_of(board)):
        support = ((np.argwhere(mask) + 0.5 - len(mask) / 2) @ _RAYS.T).max(axis=0) + np.abs(_RAYS).sum(axis=1) / 2
        hull = (support / np.maximum(_RAYS @ _RAYS.T, 1e-3)).min(axis=1) * SAMPLES
        band = np.rint((hull[:, None] + _GAPS)[..., None] * _RAYS[:, None] + (len(mask) / 2 + MARGIN) * SAMPLES)
        points = (band + SAMPLES * corners[:, None, None]).astype(np.int32)
        seen = chances[points[..., 1], points[..., 0]]
        shares = np.minimum(1.5 * seen.max(axis=2), 1).mean(axis=1)
        for i in np.flatnonzero(shares > MAYBE_CIRCLED):
            if outline := shapes.claim(shapes.cells_of(mask, corners[i]), board, 1):
                yield Ring(outline, points[i, np.arange(len(_RAYS)), seen[i].argmax(axis=1)], float(shares[i]))


def _drawn(rings: list[Ring], shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """The strokes that these rings account for."""
    return np.asarray(cv2.polylines(np.zeros(shape, np.uint8), [ring.path for ring in rings], True, 1, SAMPLES) > 0)


def _doubts(ring: Ring, confidence: float) -> Iterator[Doubt]:
    outline = ring.outline
    if confidence < 1:
        yield Doubt("outline", outline.places, confidence, drop=(outline,))
    for place in ring.borderline:
        if cells := set(outline.places) ^ {place}:
            yield Doubt("outline", (place,), 0.7, drop=(outline,), add=(Outline(outline.player, tuple(sorted(cells))),))
