"""Pens and pencils, and the unsteady hand that holds them. Lengths are in cells."""

from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

INKS = {
    "blue": [(35, 50, 150), (25, 80, 165), (30, 35, 100), (55, 55, 160), (50, 110, 200), (20, 70, 135)],
    "red": [(200, 35, 50), (215, 50, 40), (165, 25, 40)],
    "green": [(25, 130, 65), (20, 120, 95), (20, 135, 85), (65, 160, 60), (20, 90, 50)],
    "black": [(28, 28, 32), (45, 42, 42)],
    "grey": [(95, 95, 100), (120, 118, 118), (75, 75, 78)],
    "orange": [(240, 135, 30), (235, 150, 45)],
    "purple": [(120, 40, 145), (140, 50, 140), (115, 55, 165)],
    "yellow": [(240, 210, 40)],
    "pink": [(240, 100, 170)],
    "brown": [(125, 75, 40)],
}

# The least and most width, and the least and most of the paper's tooth that shows through.
TOOLS = {
    "ballpoint": (0.045, 0.1, 0.05, 0.35),
    "gel": (0.07, 0.15, 0.0, 0.15),
    "felt": (0.12, 0.24, 0.0, 0.15),
    "pencil": (0.06, 0.15, 0.2, 0.8),
}


@dataclass(frozen=True)
class Pen:
    name: str
    tool: str
    colour: tuple[float, ...]
    """The share of red, green and blue light that full ink lets through."""
    width: float
    grain: float
    pressure: float
    opacity: float
    """How far the ink hides what lies under it, rather than tinting it."""

    @property
    def absorbance(self) -> Floats:
        return (1 - np.array(self.colour)) * self.pressure * (1 - self.grain / 3)


def pick_pen(rng: Generator, name: str | None = None, tool: str | None = None) -> Pen:
    name = name or str(rng.choice([*INKS, "blue", "blue", "blue", "black", "grey", "red"]))
    tool = tool or ("pencil" if name == "grey" else str(rng.choice(list(TOOLS), p=[0.35, 0.3, 0.17, 0.18])))
    thin, thick, smooth, rough = TOOLS[tool]
    shade = np.array(INKS[name][rng.integers(len(INKS[name]))]) + rng.normal(
        0, 3 if name in ("black", "grey") else 7, 3
    )
    colour = tuple(
        np.clip(shade / 255, 0.04, 0.98) ** rng.choice([1, 1.2, 1.8] if name != "grey" else [1, 1.2]) ** rng.random()
    )
    pressure = min(rng.uniform(0.6, 1.15) if tool == "pencil" else rng.uniform(0.85, 1.2), 1)
    opacity = rng.uniform(0, 0.7) * (rng.random() < 0.4)
    return Pen(name, tool, colour, rng.uniform(thin, thick), rng.uniform(smooth, rough), pressure, opacity)


def line_pen(rng: Generator, pen: Pen) -> Pen:
    """The same pen pressed hard, as for a border or a ring; a blunt one draws wide."""
    return replace(pen, pressure=1, grain=pen.grain * rng.random() ** 2, width=max(pen.width, rng.uniform(0.03, 0.26)))


def spare_pen(rng: Generator, pen: Pen) -> Pen:
    """Another pen of much the same colour, for when the first runs dry."""
    colour = tuple(np.clip(np.array(pen.colour) + rng.normal(0, 0.04, 3), 0.04, 0.98))
    return replace(pick_pen(rng, pen.name), colour=colour)


def noise(rng: Generator, shape: tuple[int, ...], scale: float) -> NDArray[np.float32]:
    """Smooth noise of about unit size, whose features are `scale` pixels across."""
    coarse = rng.standard_normal((int(shape[0] / scale) + 2, int(shape[1] / scale) + 2), dtype=np.float32)
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC), np.float32)


def smooth(points: Floats, rounds: int = 2) -> Floats:
    """Cut a path's corners, as a moving pen does."""
    for _ in range(rounds):
        cut = np.stack([points[:-1] * 0.75 + points[1:] * 0.25, points[:-1] * 0.25 + points[1:] * 0.75], axis=1)
        points = np.vstack([points[:1], cut.reshape(-1, 2), points[-1:]])
    return points


def shaky(rng: Generator, points: Floats, tremor: float) -> Floats:
    """The path as a hand draws it: straying by about `tremor`, slowly."""
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1))])
    at = np.union1d(along, np.arange(0, along[-1], 0.25))
    knots = np.linspace(0, along[-1], int(along[-1] / rng.uniform(0.6, 2)) + 2)
    stray = np.clip(rng.normal(0, tremor, (2, len(knots))), -2 * tremor, 2 * tremor)
    return np.stack([np.interp(at, along, points[:, i]) + np.interp(at, knots, stray[i]) for i in (0, 1)], axis=1)


def turned(points: Floats, angle: float) -> Floats:
    return np.asarray(points @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]))


def loop(rng: Generator, radius: float, turns: float = 1, inward: float = 0) -> Floats:
    """A lopsided circle around 0,0, which may spiral `inward` by that share of its radius."""
    t = np.linspace(0, 1, int(14 * turns) + 2)
    angle = t * turns * 2 * np.pi + rng.uniform(0, 7)
    reach = radius * (1 - inward * t) * (1 + rng.uniform(0, 0.1) * np.sin(3 * angle + rng.uniform(0, 7)))
    squash = rng.uniform(1, 1.22)
    return turned(np.stack([reach * np.cos(angle) * squash, reach * np.sin(angle) / squash], axis=1), rng.uniform(0, 7))


def zigzag(rng: Generator, half: Floats, angle: float, step: float, ragged: float) -> Floats:
    """Strokes to and fro across the box of ±`half`, as pairs of ends: strokes × 2 × 2."""
    along, across = np.array([np.cos(angle), np.sin(angle)]) + 1e-6, np.array([-np.sin(angle), np.cos(angle)])
    reach = float(np.abs(across) @ half)
    offsets = np.arange(-reach + step * rng.uniform(0.2, 0.8), reach, step)
    middles = (offsets + rng.normal(0, step * 0.18, len(offsets)))[:, None] * across
    walls = np.sort(np.stack([(-half - middles) / along, (half - middles) / along]), axis=0)
    spans = np.stack([walls[0].max(axis=1), walls[1].min(axis=1)], axis=1)
    spans += rng.normal(0, ragged, spans.shape)
    return np.asarray(middles[:, None] + spans[..., None] * along + rng.normal(0, step * 0.12, (len(spans), 2, 2)))
