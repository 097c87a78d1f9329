"""Find the crystals that are circled with a loose ring."""

from collections import Counter

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.board import Board, Doubt, Outline, Place
from scorer.vision.field import Field
from scorer.vision.ink.network import Map

SAMPLES = 4
"""The ring map's samples to a cell."""

HALF_WIDTH = 0.75
"""Samples from the edge of a ring on that map to its middle."""

# A ring is sought as drawn, then with ever wider gaps closed: the least chance of a line, samples added each side
# of it, and the confidence that a ring found only so deserves.
ATTEMPTS = ((0.5, 0, 1.0), (0.2, 0, 0.97), (0.2, 1, 0.93), (0.08, 2, 0.7))

ROUND = 0.86
"""A ring's inside fills this share of its convex hull. The pocket between several rings does not."""

CLOSE_CALL = 0.4
"""A cell whose middle is within this many samples of a ring may be on either side of it."""

Contour = NDArray[np.int32]


def read_rings(ring: Map, field: Field, board: Board) -> tuple[list[Outline], list[Doubt]]:
    outlines: list[Outline] = []
    doubts = []
    found = np.zeros(ring.shape, bool)
    for least, widen, confidence in ATTEMPTS:
        wall = cv2.dilate(
            (ring > least).astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * widen + 1,) * 2)
        )
        for hole in _holes(np.asarray(wall, np.uint8)):
            region = cv2.fillPoly(np.zeros(ring.shape, np.uint8), [hole], 1) > 0
            hull = cv2.convexHull(hole)
            if (found & region).sum() > 0.5 * region.sum() or cv2.contourArea(hole) < ROUND * cv2.contourArea(hull):
                continue
            found |= region
            depths = _depths(np.asarray(hull, np.int32), field, board, HALF_WIDTH - 0.5 + widen)
            within = [place for place, depth in depths.items() if depth > 0]
            owners = Counter(board.marks[place] for place in within if place in board.marks)
            if not owners or owners.most_common(1)[0][1] < 0.35 * len(within):
                continue
            player = owners.most_common(1)[0][0]
            cells = {place for place in within if board.marks.get(place) == player}
            outline = Outline(player, tuple(sorted(cells)))
            outlines.append(outline)
            if confidence < 0.9:
                doubts.append(Doubt("outline", outline.places, confidence, drop=(outline,)))
            for place, depth in depths.items():
                if abs(depth) < CLOSE_CALL and board.marks.get(place) == player and cells != {place}:
                    other = Outline(player, tuple(sorted(cells ^ {place})))
                    doubts.append(Doubt("outline", (place,), 0.5 + abs(depth), drop=(outline,), add=(other,)))
    return outlines, doubts


def _holes(wall: NDArray[np.uint8]) -> list[Contour]:
    """What the wall shuts in, if it could hold a cell, the smallest first."""
    contours, tree = cv2.findContours(wall, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes = [
        np.asarray(contour, np.int32)
        for contour, links in zip(contours, np.reshape(tree, (-1, 4)) if contours else (), strict=True)
        if links[3] >= 0
    ]
    return sorted((hole for hole in holes if cv2.contourArea(hole) > SAMPLES**2), key=cv2.contourArea)


def _depths(hull: Contour, field: Field, board: Board, slack: float) -> dict[Place, float]:
    """How far inside the ring the middle of each cell near it lies, in samples."""
    left, top, width, height = cv2.boundingRect(hull)
    return {
        (x - field.left + 1, y - field.top + 1): cv2.pointPolygonTest(
            hull, ((x + 0.5) * SAMPLES, (y + 0.5) * SAMPLES), True
        )
        + slack
        for x in range(max(left // SAMPLES - 1, field.left), min((left + width) // SAMPLES + 1, field.right))
        for y in range(max(top // SAMPLES - 1, field.top), min((top + height) // SAMPLES + 1, field.bottom))
    }
