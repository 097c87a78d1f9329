"""Guess the ruling's spacing and direction from small tiles of the photo."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.vision.grid.pyramid import Pyramid, thin_lines
from scorer.vision.grid.surface import ONE_MAP

TILE = 192
"""Pixels. Small enough for the ruling to be straight in it, large enough for several cells."""

PERIODS = (9, 66)
"""The spacings sought in a tile: wider than JPEG's 8-pixel blocks, and three to a tile. Halvings see the rest."""

LEAST_REPEAT = 0.12
"""Lines whose autocorrelation at their spacing is lower than this are noise."""

LEAST_SQUARENESS = 0.56
"""A cell's short side over its long one, times the sine of its corner: a square seen at 55 degrees."""

NEAR_AND_FAR = 1.25
"""Two spacings that differ by less than this may be one ruling, in perspective."""

NEARLY_BEST = 0.8
"""Lines repeat at every multiple of their spacing, so the shortest that repeats this share as well as any is it."""

_DEGREES = 180
_WINDOW = np.outer(*[np.hanning(TILE) ** 0.5] * 2).astype(np.float32)
_TURNS, _RADII = np.radians(np.arange(_DEGREES))[:, None], np.arange(TILE // 2)
_RAYS = np.dstack([np.cos(_TURNS) * _RADII, np.sin(_TURNS) * _RADII]).astype(np.float32)


@dataclass(frozen=True)
class Seed:
    """The ruling about one spot, in the photo's pixels."""

    at: NDArray[np.float64]
    steps: NDArray[np.float64]
    """Two rows: from a crossing to its two neighbours."""
    quality: float

    @property
    def pitch(self) -> float:
        return float(np.sqrt(abs(np.linalg.det(self.steps))))


def alike(pitch: float, other: float) -> bool:
    return 1 / NEAR_AND_FAR < pitch / other < NEAR_AND_FAR


def seeds(
    pyramid: Pyramid, tiles: int, levels: Sequence[int] = (), known: NDArray[np.bool_] | None = None
) -> list[Seed]:
    """Guesses from up to `tiles` × `tiles` spots at each size of the photo, the most promising first.

    Only the halvings in `levels` are tried, if any are given, and no spot that a small map of the photo has as `known`.
    """
    found = []
    for level in levels or range(len(pyramid.greys)):
        grey = pyramid.greys[level]
        for top, left in product(*(_starts(side, tiles) for side in grey.shape)):
            tile = grey[top : top + TILE, left : left + TILE]
            middle = np.array([left + tile.shape[1] / 2, top + tile.shape[0] / 2])
            if known is not None and known[tuple((middle[::-1] * known.shape / grey.shape).astype(int))]:
                continue
            if guess := _guess(thin_lines(tile)):
                found.append(Seed(middle * 2**level, guess[0] * 2**level, guess[1]))
    votes = [(seed.pitch, seed.quality) for seed in found]

    def promise(seed: Seed) -> float:
        """A true spacing shows in many tiles; hatching or a tablecloth, in few. The game is usually in the middle."""
        own = seed.pitch
        support = sum(quality for pitch, quality in votes if alike(pitch, own))
        off_centre = np.linalg.norm(seed.at / pyramid.greys[0].shape[::-1] - 0.5)
        return float(seed.quality * support**0.5 * (1 - off_centre))

    return sorted(found, key=promise, reverse=True)


def _starts(side: int, most: int) -> list[int]:
    count = min(max(side // TILE, 1), most)
    return [max((i + 1) * side // (count + 1) - TILE // 2, 0) for i in range(count)]


def _guess(lines: NDArray[np.float32]) -> tuple[NDArray[np.float64], float] | None:
    """The ruling's two steps (2 × 2, in pixels) and its quality from 0 to 1, by the tile's Fourier transform."""
    ranked = np.sort(lines[::3, ::3], axis=None)
    clipped = np.minimum(lines, max(float(ranked[-len(ranked) // 8]), 0.01))  # Ink counts as much as ruling, no more.
    tile = np.zeros((TILE, TILE), np.float32)
    tile[: lines.shape[0], : lines.shape[1]] = clipped - clipped.mean()
    spectrum = cv2.dft(tile * _WINDOW, flags=cv2.DFT_COMPLEX_OUTPUT)
    power = spectrum[..., 0] ** 2 + spectrum[..., 1] ** 2
    rays = cv2.remap(power, _RAYS, ONE_MAP, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    rays[:, :2] = 0

    # Parallel lines put their power on one ray of the spectrum, and that ray's transform repeats at their spacing.
    strength = rays @ np.sqrt(_RADII) + 1e-12
    strongest = np.argsort(-strength)[:30]
    peaks = strongest[strength[strongest] == strength[(strongest[:, None] + np.arange(-8, 9)) % _DEGREES].max(axis=1)]
    families = []
    for angle in peaks[:4]:
        around = np.arange(angle - 2, angle + 3)
        weights = strength[around % _DEGREES] - strength[around % _DEGREES].min() + 1e-9
        if spacing := _spacing(rays[around[1:-1] % _DEGREES].sum(axis=0)):
            turn = np.radians(around @ weights / weights.sum())
            families.append((turn, spacing[0], spacing[1] * (strength[angle] / strength[peaks[0]]) ** 0.25))

    best = None
    for (turn, period, repeat), (other_turn, other_period, other_repeat) in combinations(families, 2):
        squareness = abs(np.sin(turn - other_turn)) * min(period / other_period, other_period / period)
        quality = min(repeat, other_repeat) * squareness
        if squareness > LEAST_SQUARENESS and (best is None or quality > best[1]):
            waves = [np.array([np.cos(t), np.sin(t)]) / p for t, p in ((turn, period), (other_turn, other_period))]
            best = np.linalg.inv(waves).T, float(quality)
    return best


def _spacing(power: NDArray[np.float32]) -> tuple[float, float] | None:
    """From one ray of the power spectrum: its lines' spacing in pixels, and their autocorrelation at it."""
    repeat = np.fft.irfft(power, 2 * TILE)[: 2 * PERIODS[1] + 2]  # In half pixels.
    repeat /= repeat[0] + 1e-12
    lags = np.flatnonzero((repeat[1:-1] > repeat[:-2]) & (repeat[1:-1] >= repeat[2:])) + 1
    lags = lags[(lags >= 2 * PERIODS[0]) & (repeat[lags] > LEAST_REPEAT)]
    if not len(lags):
        return None
    lag = lags[repeat[lags] >= NEARLY_BEST * repeat[lags].max()][0]
    before, top, after = repeat[lag - 1 : lag + 2]
    return float(lag + (before - after) / (2 * (before - 2 * top + after))) / 2, float(top)
