"""Blank paper: squared, millimetre, dotted, lined, ruled by hand, and plain."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tools.render.page import Page
from tools.render.pens import Floats, noise, pick_pen, shaky

RULING_COLOURS = [(70, 120, 190), (60, 150, 170), (110, 100, 170), (100, 100, 105), (70, 80, 120), (90, 140, 120)]
MILLIMETRE_COLOURS = [(225, 120, 50), (220, 80, 90), (50, 160, 110), (60, 140, 200), (110, 110, 110)]

# For each paper, its rulings: their spacing in game cells, and their weight.
RULINGS = {
    "squared": [(1, 1.0)],
    "fifths": [(1, 0.7), (5, 1.3)],
    "millimetre-1": [(1, 0.6), (5, 1.0), (10, 1.5)],
    "millimetre-5": [(0.2, 0.5), (1, 1.0), (2, 1.5)],
    "millimetre-10": [(0.1, 0.45), (0.5, 0.9), (1, 1.5)],
    "black": [(1, 1.2)],
    "dotted": [(1, 1.2)],
    "dashed": [(1, 1.2)],
    "hand-ruled": [],
    "lined": [(1.6, 1.0)],
    "plain": [],
}


def blank(rng: Generator, page: Page, kind: str, faint: bool) -> NDArray[np.float32]:
    colours = MILLIMETRE_COLOURS if kind.startswith("millimetre") else RULING_COLOURS
    absorbs = 1 - np.array(colours[rng.integers(len(colours))], np.float32) / 255
    strength = rng.uniform(0.1, 0.22) if faint else rng.uniform(0.22, 0.9)
    width = np.exp(rng.uniform(-3.7, -2.45)) * (0.55 if kind == "millimetre-10" else 1)
    if kind in ("black", "dotted", "dashed"):
        absorbs = np.full(3, 0.9) if kind == "black" or rng.random() < 0.6 else absorbs
        strength = rng.uniform(0.7, 1) if kind == "black" else rng.uniform(0.35, 0.8)
        width = rng.uniform(0.06, 0.13) if kind == "dotted" else rng.uniform(0.03, 0.085)
    start = rng.integers(10, size=2) * (kind != "lined")
    down, across = (_ruling(rng, page.shape[i], page.pitch, kind, width, int(start[i])) for i in (0, 1))
    lines = np.maximum(down[:, None] * np.float32(rng.uniform(0.8, 1)), across[None] * (kind != "lined"))
    if kind == "dotted":
        lines = np.minimum(down[:, None], across[None])
    elif kind == "dashed":
        y, x = (np.cos(np.arange(side) / page.pitch * 2 * np.pi * (3 + start[0] // 2)) > 0 for side in page.shape)
        lines = np.maximum(down[:, None] * x, across * y[:, None])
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


def rule_by_hand(rng: Generator, page: Page, corners: Floats) -> None:
    """Rule the field alone, with a fine pen or a pencil."""
    pen = pick_pen(rng, str(rng.choice(["blue", "grey", "black"])), str(rng.choice(["ballpoint", "pencil"])))
    (left, top), (right, bottom) = corners[0].astype(int), corners[2].astype(int)
    upright = [((x, top), (x, bottom)) for x in range(left, right + 1)]
    level = [((left, y), (right, y)) for y in range(top, bottom + 1)]
    width, tremor = rng.uniform(0.03, 0.06), rng.uniform(0, 0.03)
    for ends in upright + level:
        path = shaky(rng, np.array(ends) + rng.normal(0, 0.04, (2, 2)), tremor)
        page.stroke(pen, path, force=rng.uniform(0.55, 0.9), coat=-2, width=width)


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
