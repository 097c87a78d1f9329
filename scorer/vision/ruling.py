"""Make the paper's ruling visible, and guess its spacing and direction from small tiles of the photo."""

from dataclasses import dataclass
from itertools import combinations, product

import cv2
import numpy as np
from numpy.typing import NDArray

TILE = 192
"""Pixels. Small enough for the ruling to be straight in it, large enough for several cells."""

PERIODS = (9.0, 66.0)
"""The spacings sought in a tile: wider than JPEG's 8-pixel blocks, and three to a tile. Halved copies see the rest."""

LEAST_REPEAT = 0.12
"""Lines whose autocorrelation at their spacing is lower than this are noise."""

_LINE_WINDOW = np.ones((7, 7), np.uint8)
_ANGLES = 180
_WINDOW = np.outer(*[np.hanning(TILE) ** 0.5] * 2).astype(np.float32)
_RAYS = np.exp(1j * np.pi * np.arange(_ANGLES) / _ANGLES)[:, None] * np.arange(TILE // 2)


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


class Pyramid:
    """A photo's thin dark lines, whatever the light, at full size and at each halving."""

    def __init__(self, pixels: NDArray[np.uint8]) -> None:
        self.greys = [cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)]
        while min(self.greys[-1].shape) >= 1.3 * TILE:
            self.greys.append(cv2.pyrDown(self.greys[-1]))
        self._lines: dict[int, NDArray[np.float32]] = {}

    def level_for(self, pitch: float) -> int:
        """The halving at which a cell is 14 to 28 pixels wide."""
        return int(np.clip(np.log2(pitch / 14), 0, len(self.greys) - 1))

    def lines(self, level: int) -> NDArray[np.float32]:
        if level not in self._lines:
            self._lines[level] = _thin_lines(self.greys[level])
        return self._lines[level]


def _thin_lines(grey: cv2.typing.MatLike) -> NDArray[np.float32]:
    """How much darker each pixel is than the paper beside it, as a share of that paper."""
    grey = cv2.GaussianBlur(grey, (3, 3), 0.6)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _LINE_WINDOW)
    return np.asarray(cv2.divide(cv2.subtract(paper, grey), np.maximum(paper, 16), dtype=cv2.CV_32F), np.float32)


def seeds(pyramid: Pyramid, thorough: bool) -> list[Seed]:
    """Guesses from tiles over the photo, the most promising first."""
    found = []
    for level, grey in enumerate(pyramid.greys):
        height, width = grey.shape
        counts = [min(max(side // TILE, 1), 5 if thorough else 3) for side in (height, width)]
        for row, column in product(*map(range, counts)):
            top = max(int((row + 1) / (counts[0] + 1) * height - TILE / 2), 0)
            left = max(int((column + 1) / (counts[1] + 1) * width - TILE / 2), 0)
            if guess := _guess(_thin_lines(grey[top : top + TILE, left : left + TILE])):
                middle = np.minimum(
                    [left + TILE / 2, top + TILE / 2], [width * 0.75, height * 0.75] if min(counts) == 1 else np.inf
                )
                found.append(Seed(middle * 2**level, guess[0] * 2**level, guess[1]))

    def promise(seed: Seed) -> float:
        """A true spacing shows in many tiles; hatching or a tablecloth, in few."""
        support = sum(
            other.quality for other, pitch in zip(found, pitches, strict=True) if 0.8 < pitch / own[id(seed)] < 1.25
        )
        off_centre = np.linalg.norm(seed.at / pyramid.greys[0].shape[::-1] - 0.5)
        return float(seed.quality * support**0.5 * (1 - off_centre))

    pitches = [seed.pitch for seed in found]
    own = {id(seed): pitch for seed, pitch in zip(found, pitches, strict=True)}
    return sorted(found, key=promise, reverse=True)


def _guess(lines: NDArray[np.float32]) -> tuple[NDArray[np.float64], float] | None:
    """The two steps of the ruling in a tile, and how well it repeats."""
    tile = np.zeros((TILE, TILE), np.float32)
    clipped = np.minimum(
        lines, max(float(np.sort(lines[::3, ::3], axis=None)[-lines.size // 70]), 0.01)
    )  # Ink counts as ruling, no more.
    tile[: lines.shape[0], : lines.shape[1]] = clipped - clipped.mean()
    spectrum = cv2.dft(tile * _WINDOW, flags=cv2.DFT_COMPLEX_OUTPUT)
    power = spectrum[..., 0] ** 2 + spectrum[..., 1] ** 2
    rays = cv2.remap(power, _RAY_X, _RAY_Y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    rays[:, :2] = 0

    # Parallel lines put their power on one ray of the spectrum, and that ray's transform repeats at their spacing.
    strength = rays @ np.sqrt(np.arange(TILE // 2, dtype=np.float32))
    peaks = [a for a in np.argsort(-strength)[:30] if strength[a] == strength[np.arange(a - 8, a + 9) % _ANGLES].max()]
    families = []
    for angle in peaks[:4]:
        around = np.arange(angle - 2, angle + 3)
        weights = strength[around % _ANGLES] - strength[around % _ANGLES].min() + 1e-9
        for period, repeat in _periods(rays[around[1:-1] % _ANGLES].sum(axis=0)):
            turn = np.pi * (around @ weights / weights.sum()) / _ANGLES
            families.append((turn, period, repeat * (strength[angle] / strength[peaks[0]]) ** 0.25))

    best = None
    for (turn, period, repeat), (other_turn, other_period, other_repeat) in combinations(families, 2):
        squareness = abs(np.sin(turn - other_turn)) * min(period / other_period, other_period / period)
        quality = min(repeat, other_repeat) * squareness
        if squareness > 0.56 and (best is None or quality > best[1]):
            waves = [np.array([np.cos(t), np.sin(t)]) / p for t, p in ((turn, period), (other_turn, other_period))]
            best = np.linalg.inv(waves).T, float(quality)
    return best


def _periods(power: NDArray[np.float32]) -> list[tuple[float, float]]:
    """The spacing of one family of lines, and how well it repeats."""
    repeat = np.fft.irfft(power, 2 * TILE)[: int(2 * PERIODS[1]) + 2]  # In half pixels.
    repeat /= repeat[0] + 1e-12
    lags = np.flatnonzero((repeat[1:-1] > repeat[:-2]) & (repeat[1:-1] >= repeat[2:])) + 1
    lags = lags[(lags >= 2 * PERIODS[0]) & (repeat[lags] > LEAST_REPEAT)]
    if not len(lags):
        return []
    lag = lags[repeat[lags] >= 0.8 * repeat[lags].max()][0]
    before, top, after = repeat[lag - 1 : lag + 2]
    return [(float(lag + (before - after) / (2 * (before - 2 * top + after))) / 2, float(top))]


_RAY_X, _RAY_Y = _RAYS.real.astype(np.float32), _RAYS.imag.astype(np.float32)
