"""Where a bent sheet's crossings lie in a photo: a plane seen in perspective, plus a smooth bend."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

ONE_MAP: Any = None
"""The second map of `cv2.remap`, when the first holds both x and y. OpenCV 5.0's annotations lack this case."""

KNOT_SPACING = 4
"""Cells between the bend's knots: paper does not turn much faster."""

STIFFNESS = 0.15
"""How much the bend's curvature costs, against the squared misses at the crossings."""


def places(rows: int, columns: int) -> Floats:
    """Rows × columns × (column, row), counted from the middle."""
    grid = np.empty((rows, columns, 2))
    grid[..., 0], grid[..., 1] = np.arange(columns) - columns // 2, np.arange(rows)[:, None] - rows // 2
    return grid


def steps(points: Floats) -> tuple[Floats, Floats]:
    """At each crossing, the step to the next one down and to the next one across."""
    down, across = np.empty_like(points), np.empty_like(points)
    for step, along in ((down, points), (across.swapaxes(0, 1), points.swapaxes(0, 1))):
        step[1:-1], step[0], step[-1] = (along[2:] - along[:-2]) / 2, along[1] - along[0], along[-1] - along[-2]
    return down, across


def continued(points: Floats, cells: int) -> Floats:
    """The crossings with more on every side, straight on."""
    return np.pad(points, ((cells, cells), (cells, cells), (0, 0)), "reflect", reflect_type="odd")


def _project(homography: Floats, places: Floats) -> Floats:
    mapped = places @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / np.maximum(mapped[..., 2:], 0.05))


def fit(seen: Floats, weights: Floats) -> Floats:
    """Every crossing of a patch (rows × columns × 2), from where they were `seen` and how far to trust each.

    A homography is fitted first, and then what it misses, by penalised least squares over quadratic B-splines.
    """
    rows, columns = weights.shape
    grid = places(rows, columns)
    plane = _project(_homography(grid[weights > 0], seen[weights > 0]), grid)
    (down, down_pairs), (across, across_pairs) = _splines(rows), _splines(columns)
    m, n = down.shape[1], across.shape[1]
    normal = (down_pairs.T @ weights @ across_pairs).reshape(m, m, n, n).transpose(0, 2, 1, 3).reshape(m * n, -1)
    pulls = down.T @ ((seen - plane).transpose(2, 0, 1) * weights) @ across
    knots = np.linalg.solve(normal + _penalty(m, n), pulls.reshape(2, -1).T).T.reshape(2, m, n)
    return np.asarray(plane + (down @ knots @ across.T).transpose(1, 2, 0))


def _homography(places: Floats, seen: Floats) -> Floats:
    """Least squares, with a pull towards no perspective that only a handful of points will feel."""
    step = len(places) // 300 + 1
    places, seen = places[::step], seen[::step]
    middle, scale = seen.mean(axis=0), seen.std(axis=0).mean() / places.std(axis=0).mean()
    target = (seen - middle) / scale
    system = np.zeros((len(places), 2, 8))
    system[:, 0, :2] = system[:, 1, 3:5] = places
    system[:, 0, 2] = system[:, 1, 5] = 1
    system[..., 6:] = -target[..., None] * places[:, None]
    rows = system.reshape(-1, 8)
    solved = np.linalg.solve(rows.T @ rows + np.diag([1e-6] * 6 + [30] * 2), rows.T @ target.ravel())
    unscale = np.array([[scale, 0, middle[0]], [0, scale, middle[1]], [0, 0, 1]])
    return np.asarray(unscale @ np.append(solved, 1).reshape(3, 3))


@lru_cache(maxsize=256)
def _splines(count: int) -> tuple[Floats, Floats]:
    """Quadratic B-splines over `count` crossings, and the products of each pair of them."""
    spans = min(max(round((count - 1) / KNOT_SPACING), 1), 14)
    apart = np.abs(np.linspace(0, spans, count)[:, None] - np.arange(-0.5, spans + 1))
    basis = np.where(apart < 0.5, 0.75 - apart**2, np.clip(1.5 - apart, 0, None) ** 2 / 2)
    return basis, (basis[:, :, None] * basis[:, None]).reshape(count, -1)


@lru_cache(maxsize=16)
def _penalty(m: int, n: int) -> Floats:
    def roughness(count: int, order: int) -> Floats:
        differences = np.diff(np.eye(count), order, axis=0)
        return np.asarray(differences.T @ differences)

    bending = np.kron(roughness(m, 2), np.eye(n)) + np.kron(np.eye(m), roughness(n, 2))
    return np.asarray(STIFFNESS * (bending + 2 * np.kron(roughness(m, 1), roughness(n, 1))) + 1e-5 * np.eye(m * n))
