"""Follow the ruling outwards from a seed, crossing by crossing, over bends and under ink."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.vision import surface
from scorer.vision.ruling import Pyramid, Seed, seeds
from scorer.vision.surface import Floats

SAMPLES = 12
"""Pixels to a cell while lines are being located."""

CLEAR_LINE = 0.3
"""The agreement of nine neighbours on where a line runs. Clean ruling reaches 0.7, and noise about 0.2."""

REACH = 4
"""Cells past the known crossings that are tried in one round: the guess there is still within a quarter cell."""

LARGEST_STEP = 0.3
"""A line further than this from its guessed place may be the next line, which would slip the lattice by a cell."""

MOST_CROSSINGS = 125
"""Across or down. Two facing pages of a large exercise book have 84."""

FEWEST_SEEN = 20
MARGIN = 3

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Lattice:
    points: Floats
    """Rows × columns × (x, y): each crossing in the photo's pixels."""
    seen: Mask
    """Where the ruling was found, rather than bridged."""

    @cached_property
    def pitch(self) -> float:
        return float(np.median(_pitches(self.points)[self.seen] if self.seen.any() else _pitches(self.points)))

    def part(self, rows: slice, columns: slice) -> "Lattice":
        return Lattice(self.points[rows, columns], self.seen[rows, columns])

    def transposed(self) -> "Lattice":
        return Lattice(self.points.swapaxes(0, 1), self.seen.T)

    def widened(self, cells: int) -> "Lattice":
        return Lattice(_continued(self.points, cells), np.pad(self.seen, cells))

    def finer(self, times: int) -> "Lattice":
        rows, columns = ((side - 1) * times + 1 for side in self.seen.shape)
        seen = self.seen[np.arange(rows) // times][:, np.arange(columns) // times]
        return Lattice(between(self.points, times, (rows, columns)).astype(float), seen)

    def nearest(self, pixel: Floats) -> tuple[int, int]:
        """The column and row of the crossing nearest to a pixel."""
        row, column = np.unravel_index(np.linalg.norm(self.points - pixel, axis=2).argmin(), self.seen.shape)
        return int(column), int(row)


def between(points: Floats, times: int, shape: tuple[int, int]) -> NDArray[np.float32]:
    """Points `times` as dense, starting at the first one."""
    down, across = (np.maximum(1 - np.abs(np.arange(n)[:, None] / times - np.arange(m)), 0).astype(np.float32) for n, m in zip(shape, points.shape, strict=False))
    return np.asarray(cv2.merge([down @ points[..., i].astype(np.float32) @ across.T for i in (0, 1)]), np.float32)


def in_frame(points: Floats, shape: tuple[int, ...]) -> Mask:
    x, y = points[..., 0], points[..., 1]
    return (x >= 0) & (x <= shape[1] - 1) & (y >= 0) & (y <= shape[0] - 1)


def lattices(pyramid: Pyramid) -> Iterator[Lattice]:
    """Each distinct ruling in the photo, the likeliest first."""
    found: list[Lattice] = []
    for thorough in (False, True):
        for seed in seeds(pyramid, thorough)[:12]:
            if any(_explains(lattice, seed) for lattice in found):
                continue
            if lattice := grow(pyramid, seed):
                found.append(lattice)
                yield lattice


def _explains(lattice: Lattice, seed: Seed) -> bool:
    column, row = lattice.nearest(seed.at)
    return bool(lattice.seen[row, column] and 0.8 < _pitches(lattice.points)[row, column] / seed.pitch < 1.25)


def _continued(points: Floats, cells: int) -> Floats:
    return np.pad(points, ((cells, cells), (cells, cells), (0, 0)), "reflect", reflect_type="odd")


def _pitches(points: Floats) -> Floats:
    down, across = np.gradient(points, axis=(0, 1))
    return np.asarray(np.sqrt(np.abs(across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0])))


def grow(pyramid: Pyramid, seed: Seed) -> Lattice | None:
    level = pyramid.level_for(seed.pitch)
    lines, shape = pyramid.lines(level), pyramid.greys[0].shape
    points = seed.at + surface.Patch(-3, -3, 7, 7).places() @ seed.steps
    offsets, _ = _locate(lines, points / 2**level)
    points += offsets[3, 3] @ seed.steps
    weights, stalled = np.zeros((7, 7)), 0
    weights[3, 3] = 1
    for round_ in range(40):
        offsets, clarity = _locate(lines, points / 2**level)
        reach = 2 * (REACH + 2 * stalled) + 1
        near = cv2.dilate((weights > 0).astype(np.uint8), np.ones((reach, reach), np.uint8)) > 0
        seen = near & (clarity > CLEAR_LINE) & (np.abs(offsets).max(axis=2) < LARGEST_STEP) & in_frame(points, shape)
        seen &= cv2.blur(seen.astype(np.float32), (3, 3)) > 0.5
        if seen.sum() < 9:
            return None
        down, across = np.gradient(points, axis=(0, 1))
        found = points + offsets[..., :1] * across + offsets[..., 1:] * down
        stalled = stalled + 1 if seen.sum() <= 1.01 * np.count_nonzero(weights) + 1 and round_ > 1 else 0
        weights = seen * clarity**2 * 4 / (1 + (np.abs(offsets).max(axis=2) / 0.15) ** 2)
        found, weights = _widen(found, weights, MARGIN if stalled == 2 else 1 + min(round_, REACH + 2 * stalled))
        points = surface.fit(found, weights)
        inside = _bounds(cv2.dilate(in_frame(points, shape).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0)
        points, weights = points[inside], weights[inside]
        if min(weights.shape) < 4:
            return None
        if stalled == 2:
            break
    return _upright(Lattice(points, weights > 0)) if np.count_nonzero(weights) >= FEWEST_SEEN else None


def _locate(lines: NDArray[np.float32], points: Floats) -> tuple[Floats, Floats]:
    """How far the ruling lies from each guessed crossing, in cells across and down, and how clearly."""
    rows, columns = points.shape[:2]
    padded = _continued(points, 1).astype(np.float32)
    where = cv2.resize(padded, None, fx=SAMPLES, fy=SAMPLES)[SAMPLES:-SAMPLES, SAMPLES:-SAMPLES]
    flat = cv2.sqrt(cv2.remap(lines, where, None, cv2.INTER_LINEAR) + np.float32(0.004))
    upright = cv2.resize(flat, (columns * SAMPLES, rows), interpolation=cv2.INTER_AREA).reshape(rows, columns, SAMPLES)
    level = cv2.resize(flat, (columns, rows * SAMPLES), interpolation=cv2.INTER_AREA).reshape(rows, SAMPLES, columns)
    (across, clear_across), (down, clear_down) = _peaks(upright), _peaks(level.transpose(0, 2, 1))
    return np.stack([across, down], axis=-1), np.minimum(clear_across, clear_down)


def _peaks(profiles: NDArray[np.float32]) -> tuple[Floats, Floats]:
    """Each cell has one vote on where the line is, however dark its ink; nine neighbours pool theirs."""
    profiles = profiles @ _SHARPEN
    profiles /= np.sqrt(np.einsum("ijk,ijk->ij", profiles, profiles) + 1e-5)[..., None]
    pooled = cv2.blur(profiles, (3, 3))
    best = pooled.argmax(axis=2)
    first = np.arange(best.size).reshape(best.shape) * SAMPLES
    before, top, after = (pooled.ravel()[first + (best + shift) % SAMPLES] for shift in (-1, 0, 1))
    exact = best + (before - after) / (2 * (before - 2 * top + after) - 1e-9)
    return (exact + 0.5) / SAMPLES - 0.5, top.astype(float)


_SHARPEN = np.array([np.roll([2, 1, -0.5, -1, -0.5, 0, 0, 0, -0.5, -1, -0.5, 1], i) for i in range(SAMPLES)], np.float32)


def _bounds(mask: Mask) -> tuple[slice, slice]:
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return slice(top, top + height), slice(left, left + width)


def _widen(found: Floats, weights: Floats, margin: int) -> tuple[Floats, Floats]:
    """Cut the patch to its seen crossings, with a margin of unseen ones around."""
    known = _bounds(weights > 0)
    pads = [(int(np.clip((MOST_CROSSINGS - side) // 2, 0, margin)),) * 2 for side in weights[known].shape]
    return np.pad(found[known], [*pads, (0, 0)]), np.pad(weights[known], pads)


def _upright(lattice: Lattice) -> Lattice:
    """Number the rows and columns as they stand in the photo."""
    down, across = (step[lattice.seen].mean(axis=0) for step in np.gradient(lattice.points, axis=(0, 1)))
    if abs(across[0] * down[1]) < abs(across[1] * down[0]):
        lattice, down, across = lattice.transposed(), across, down
    return lattice.part(np.s_[:: 1 if down[1] > 0 else -1], np.s_[:: 1 if across[0] > 0 else -1])
