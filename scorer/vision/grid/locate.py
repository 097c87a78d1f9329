"""Measure how far the paper's lines lie from a guess at its crossings, all crossings at once."""

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.vision.grid import surface
from scorer.vision.grid.surface import ONE_MAP, Floats

SAMPLES = 12
"""Pixels to a cell while lines are being located."""

CLEAR_LINE = 0.3
"""The agreement of nine neighbours on where a line runs. Clean ruling reaches 0.7, and noise about 0.2."""

CLEAR_SEAM = 0.24
"""The same for the edges of shaded cells, which are broader and so never score as high."""

LARGEST_STEP = 0.3
"""A line further than this from its guessed place may be the next line, which would slip the lattice by a cell."""

Profiles = NDArray[np.float32]
"""Rows × columns × `SAMPLES`: a cut across the line that runs through each crossing."""


def _circular(taps: list[float]) -> NDArray[np.float32]:
    """The matrix that filters a profile with these taps, given from the middle outwards."""
    return np.array([np.roll(taps + taps[-2:0:-1], i) for i in range(SAMPLES)], np.float32)


_THIN = _circular([2, 1, -0.5, -1, -0.5, 0, 0])
_BROAD = _circular([1.4, 1.1, 0.3, -0.4, -0.6, -0.5, -0.4])


def locate(
    lines: NDArray[np.float32], grey: cv2.typing.MatLike | None, points: Floats, largest_step: float = LARGEST_STEP
) -> tuple[Floats, Floats]:
    """Each crossing's offset, in cells across and down, and how far to trust it: 0 where nothing was found.

    With `grey`, the edges of shaded cells stand in where the ruling is hidden.
    """
    padded = surface.continued(points, 1).astype(np.float32)
    where = cv2.resize(padded, None, fx=SAMPLES, fy=SAMPLES)[SAMPLES:-SAMPLES, SAMPLES:-SAMPLES]
    flat = cv2.sqrt(cv2.remap(lines, where, ONE_MAP, cv2.INTER_LINEAR) + np.float32(0.004))
    found = [_peaks(profiles @ _THIN, 1e-5, CLEAR_LINE, largest_step) for profiles in _cuts(flat, flat)]
    if grey is not None:
        flat = cv2.log(
            cv2.remap(grey, where, ONE_MAP, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE) + np.float32(8)
        )
        across = np.abs(cv2.Sobel(cv2.blur(flat, (1, 5)), -1, 1, 0, ksize=1))
        down = np.abs(cv2.Sobel(cv2.blur(flat, (5, 1)), -1, 0, 1, ksize=1))
        for (offset, trust), profiles in zip(found, _cuts(across, down), strict=True):
            seam, seam_trust = _peaks(profiles @ _BROAD, 0.05, CLEAR_SEAM, largest_step)
            hidden = trust < seam_trust / 2
            offset[hidden], trust[hidden] = seam[hidden], seam_trust[hidden] / 2
    offsets = np.stack([found[0][0], found[1][0]], axis=-1)
    return offsets, np.minimum(found[0][1], found[1][1])


def _cuts(for_upright: cv2.typing.MatLike, for_level: cv2.typing.MatLike) -> tuple[Profiles, Profiles]:
    rows, columns = (side // SAMPLES for side in for_upright.shape)
    ones = np.full(SAMPLES, 1 / SAMPLES, np.float32)
    upright = (ones @ for_upright.reshape(rows, SAMPLES, -1)).reshape(rows, columns, SAMPLES)
    level = (for_level.reshape(-1, SAMPLES) @ ones).reshape(rows, SAMPLES, columns).transpose(0, 2, 1)
    return np.asarray(upright, np.float32), np.asarray(level, np.float32)


def _peaks(profiles: Profiles, faint: float, clear: float, largest_step: float) -> tuple[Floats, Floats]:
    """Each cell that is not `faint` has one vote on the line's place, however dark its ink; nine pool theirs."""
    profiles /= np.sqrt(np.einsum("ijk,ijk->ij", profiles, profiles) + faint)[..., None]
    pooled = cv2.blur(profiles, (3, 3))
    best = pooled.argmax(axis=2)
    first = np.arange(best.size).reshape(best.shape) * SAMPLES
    before, top, after = (pooled.ravel()[first + (best + shift) % SAMPLES] for shift in (-1, 0, 1))
    offset = (best + (before - after) / (2 * (before - 2 * top + after) - 1e-9) + 0.5) / SAMPLES - 0.5
    trust = 4 * top**2 / (1 + (2 * offset / LARGEST_STEP) ** 2)
    return offset, np.where((top > clear) & (np.abs(offset) < largest_step), trust, 0)
