"""Blank paper: squared, millimetre, lined and plain."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tools.render.page import Page
from tools.render.pens import noise

RULING_COLOURS = [(70, 120, 190), (60, 150, 170), (110, 100, 170), (100, 100, 105), (70, 80, 120), (90, 140, 120)]
MILLIMETRE_COLOURS = [(225, 120, 50), (220, 80, 90), (50, 160, 110), (60, 140, 200), (110, 110, 110)]

# For each paper, its rulings: their spacing in game cells, and their weight.
RULINGS = {
    "squared": [(1, 1.0)],
    "fifths": [(1, 0.7), (5, 1.3)],
    "millimetre-1": [(1, 0.6), (5, 1.0), (10, 1.5)],
    "millimetre-5": [(0.2, 0.5), (1, 1.0), (2, 1.5)],
    "millimetre-10": [(0.1, 0.45), (0.5, 0.9), (1, 1.5)],
    "lined": [(1.6, 1.0)],
    "plain": [],
}


def blank(rng: Generator, page: Page, kind: str, faint: bool) -> NDArray[np.float32]:
    colours = MILLIMETRE_COLOURS if kind.startswith("millimetre") else RULING_COLOURS
    absorbs = 1 - np.array(colours[rng.integers(len(colours))], np.float32) / 255
    strength = rng.uniform(0.1, 0.22) if faint else rng.uniform(0.22, 0.9)
    width = np.exp(rng.uniform(-3.7, -2.45)) * (0.55 if kind == "millimetre-10" else 1)
    start = rng.integers(10, size=2) * (kind != "lined")
    down, across = (_ruling(rng, page.shape[i], page.pitch, kind, width, int(start[i])) for i in (0, 1))
    lines = np.maximum(down[:, None] * np.float32(rng.uniform(0.8, 1)), across[None] * (kind != "lined"))
    if rng.random() < 0.2:  # The other side's ruling shows through.
        lines = np.maximum(
            lines, np.roll(lines, rng.integers(page.pitch, size=2), (0, 1)) * np.float32(rng.uniform(0.1, 0.35))
        )
    lines *= np.clip(1 + noise(rng, page.shape, page.pitch * 3) * np.float32(rng.uniform(0, 0.25)), 0, 2)
    fibre = 0.96 + noise(rng, page.shape, page.pitch * rng.uniform(0.08, 0.4)) * np.float32(rng.exponential(0.008))
    pixels = np.stack([fibre * (1 - lines * np.float32(strength * share)) for share in absorbs], axis=-1)
    if kind == "squared" and rng.random() < 0.35:
        margin = rng.choice([rng.uniform(1, 5), page.cells[0] - rng.uniform(1, 5)])
        margin = round(margin) if rng.random() < 0.4 else margin
        line = np.clip(1.3 - np.abs(np.arange(page.shape[1]) / page.pitch - margin) / 0.04, 0, 1)
        pixels *= (1 - line[:, None] * np.array([0.1, 0.6, 0.5]) * rng.uniform(0.4, 1)).astype(np.float32)
    return np.asarray(np.clip(pixels, 0.02, 1), np.float32)


def _ruling(rng: Generator, pixels: int, pitch: int, kind: str, width: float, start: int) -> NDArray[np.float32]:
    """How dark the ruling is along one side of the page."""
    at = np.arange(pixels) / pitch + start
    dark = np.zeros(pixels)
    for spacing, weight in RULINGS[kind]:
        nearest = np.rint(at / spacing).astype(int)
        apart = np.abs(at - nearest * spacing) * pitch
        uneven = rng.uniform(0.8, 1.1, nearest.max() + 1)[nearest]
        dark = np.maximum(dark, np.clip(width * weight * pitch / 2 + 0.5 - apart, 0, 1) * min(weight, 1.2) * uneven)
    return dark.astype(np.float32)
