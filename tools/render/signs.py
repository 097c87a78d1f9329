"""Signs invented at random, so that the network learns to tell marks apart instead of learning a list of them.

A sign is a figure that its player draws over and over, never quite alike. Lengths are in cells, except inside a
figure, which fills the box from -1 to 1.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.render.page import Page
from tools.render.pens import Floats, Pen, loop, smooth, turned, zigzag

DISTINCT = 0.33
"""Two signs in one pen must differ by this share of their ink, or of its directions: the players need to, too."""

Paths = Callable[[Generator], list[Floats]]
"""Draws a figure afresh each time it is called."""


@dataclass(frozen=True)
class Figure:
    paths: Paths
    filled: bool = False
    scale: float = 1


def _angle(rng: Generator) -> float:
    """People favour the diagonals, then the ruling's own directions."""
    return float(rng.choice([1, 3, 1, 3, 0, 2, rng.uniform(0, 4)]) * np.pi / 4 + rng.normal(0, 0.1))


def _star(rng: Generator, arms: int, angle: float) -> Figure:
    bars = [turned(np.array([[-1.0, 0], [1, 0]]), angle + i * np.pi / arms) for i in range(arms)]
    reach = rng.uniform(0.95, 1.35)
    return Figure(lambda _: [bar * reach for bar in bars])


def _cross(rng: Generator, _width: float) -> Figure:
    return _star(rng, 2, np.pi / 4 + rng.normal(0, 0.1))


def _strokes(rng: Generator, _width: float) -> Figure:
    """A slash, two slashes, or an asterisk."""
    if rng.random() < 0.2:
        angle = _angle(rng)
        return Figure(lambda _: [turned(np.array([[-0.9, side], [0.9, side]]), angle) for side in (-0.4, 0.4)])
    return _star(rng, int(rng.choice([1, 1, 3, 4])), _angle(rng))


def _letter(rng: Generator, _width: float) -> Figure:
    """Strokes through the points of a three by three grid: ticks, initials and hooks."""
    strokes = []
    for i in range(rng.integers(1, 4)):
        visited = rng.choice(9, rng.integers(2, 5) + (i == 0), replace=False)
        stroke = np.stack(np.divmod(visited, 3), axis=1) + rng.normal(0, 0.15, (len(visited), 2))
        strokes.append(smooth(stroke) if rng.random() < 0.4 else stroke)
    whole = np.vstack(strokes)
    middle, shape = (whole.min(axis=0) + whole.max(axis=0)) / 2, np.array([rng.uniform(0.6, 1), 1])
    return Figure(lambda _: [(stroke - middle) * shape for stroke in strokes])


def _polygon(rng: Generator) -> Paths:
    """A triangle, a box, a diamond or a star."""
    corners = int(rng.choice([3, 3, 4, 4, 5, 10]))
    steps = np.arange(corners + 1)
    reach = np.where((corners == 10) & (steps % 2 == 1), 0.5, 1.2)[:, None]
    around = steps * 2 * np.pi / corners + rng.integers(8) * np.pi / 4
    return lambda _: [reach * np.stack([np.cos(around), np.sin(around)], axis=1)]


def _ring(rng: Generator, _width: float) -> Figure:
    if rng.random() < 0.4:
        return Figure(_polygon(rng))
    turns = rng.choice([1.1, 1.1, 1.1, 1.1, 2])
    return Figure(lambda rng: [loop(rng, 1, turns + rng.uniform(-0.2, 0.2), rng.uniform(-0.1, 0.15))])


def _blot(rng: Generator, _width: float) -> Figure:
    return Figure(_polygon(rng) if rng.random() < 0.3 else lambda rng: [loop(rng, 1)], filled=True)


def _scribble(rng: Generator, width: float) -> Figure:
    if rng.random() < 0.4:
        bends = rng.integers(6, 16)
        return Figure(lambda rng: [smooth(rng.uniform(-1.15, 1.15, (bends, 2)), 1)])
    turns = float(np.clip(rng.uniform(0.4, 1.5) / width, 1.5, 6))
    return Figure(lambda rng: [loop(rng, 1, turns * rng.uniform(0.85, 1.15), 1)])


def _stripes(rng: Generator, width: float) -> Figure:
    step, ragged = float(np.clip(width * rng.uniform(1.8, 4), 0.3, 0.9)), rng.uniform(0.03, 0.15)
    angles = _angle(rng) + np.arange(1 + (rng.random() < 0.2)) * np.pi / 2
    return Figure(
        lambda rng: [bar for a in angles for bar in zigzag(rng, np.ones(2), rng.normal(a, 0.08), step, ragged)]
    )


def _stipple(rng: Generator, width: float) -> Figure:
    count = rng.integers(3, 10)
    return Figure(
        lambda rng: [at + loop(rng, max(0.8 * width, 0.14)) for at in rng.uniform(-0.8, 0.8, (count, 2))], True
    )


# Each kind's maker, what people call it, and its share of the signs on crossings and in cells.
KINDS: dict[str, tuple[Callable[[Generator, float], Figure], str | None, float, float]] = {
    "cross": (_cross, "crosses", 0.2, 0.17),
    "strokes": (_strokes, None, 0.12, 0.1),
    "letter": (_letter, None, 0.13, 0.1),
    "ring": (_ring, "hollow", 0.24, 0.14),
    "blot": (_blot, "filled", 0.21, 0.13),
    "scribble": (_scribble, None, 0.07, 0.14),
    "stripes": (_stripes, "striped", 0.03, 0.19),
    "stipple": (_stipple, None, 0, 0.03),
}


@dataclass(frozen=True)
class Sign:
    name: str | None
    """`filled`, `hollow`, `crosses` or `striped`, if it is one of those."""
    figures: tuple[Figure, ...]
    radius: float
    unsteadiness: float
    """How much its size and slant, and the ends of its strokes, vary from mark to mark."""
    lightest: float

    def draw(self, rng: Generator, page: Page, pen: Pen, at: Floats, coat: int = 0) -> None:
        size = self.radius * np.exp(np.clip(rng.normal(0, self.unsteadiness, 2), -0.25, 0.25))
        slant, force = rng.normal(0, 1.4 * self.unsteadiness), self.lightest + rng.uniform(0, 0.4)
        for figure in self.figures:
            for path in figure.paths(rng):
                slips = rng.normal(0, self.unsteadiness * (0.7 if len(path) < 8 else 0.2), path.shape)
                points = at + turned((path + slips) * figure.scale * size, slant)
                (page.fill if figure.filled else page.stroke)(pen, points, force=force, coat=coat)


def invent(rng: Generator, pen: Pen, in_cells: bool, kind: str | None = None) -> Sign:
    """Any sign that this pen can draw on a crossing, or in a cell."""
    kind = kind or str(rng.choice(list(KINDS), p=[row[2 + in_cells] for row in KINDS.values()]))
    if kind == "blot":
        radius = rng.uniform(0.17, 0.45) if in_cells else max(np.exp(rng.uniform(-2.3, -1.05)), 1.1 * pen.width)
    elif in_cells:
        radius = rng.uniform(0.38, 0.5) if kind == "stripes" else rng.uniform(0.24, 0.42)
    else:
        radius = min(rng.uniform(0.15, 0.3) + pen.width / 2, 0.38)
    make, name = KINDS[kind][:2]
    figures = [make(rng, pen.width / radius)]
    if kind == "ring" and radius > 0.24 and rng.random() < 0.2:  # With a dot or a cross in it.
        inner, scale = (_blot, 0.35) if rng.random() < 0.5 else (_cross, 0.65)
        made = inner(rng, pen.width / radius)
        figures, name = [*figures, Figure(made.paths, made.filled, scale)], None
    unsteadiness = 0.03 if kind == "stripes" else rng.uniform(0.03, 0.12)
    return Sign(name, tuple(figures), float(radius), unsteadiness, rng.uniform(0.75, 1))


def invent_unlike(rng: Generator, pen: Pen, in_cells: bool, others: Sequence[Sign], kind: str | None = None) -> Sign:
    """A sign that shows beside a line through it, and cannot be taken for any of the `others` in the same pen."""
    rivals = [_appearance(rng, other, pen) for other in others]
    for _ in range(30):
        sign = invent(rng, pen, in_cells, kind)
        own = _appearance(rng, sign, pen)
        on_ruling = max(own[0][9:16].sum(), own[0][:, 9:16].sum()) > 0.8 * own[0].sum()
        shows = in_cells or sign.name == "filled" or not on_ruling
        if shows and all(max(map(_difference, own, rival)) > DISTINCT for rival in rivals):
            break
    return sign


def _appearance(rng: Generator, sign: Sign, pen: Pen) -> tuple[Floats, Floats]:
    """The mean of six drawings, 24 pixels square, and how much of their ink runs in each of four directions."""
    strip = Page(rng, (6, 1), 24)
    for i in range(6):
        sign.draw(rng, strip, pen, np.array([i + 0.5, 0.5]))
    ink = cv2.GaussianBlur(strip.layer(pen)[:-1, :-1].astype(np.float32), (0, 0), 1.2)
    down, across = np.gradient(ink)
    slopes = (across, down, (across + down) / 2**0.5, (across - down) / 2**0.5)
    return ink.reshape(24, 6, 24).mean(axis=1), np.array([np.square(slope).mean() for slope in slopes])


def _difference(one: Floats, other: Floats) -> float:
    return float(np.abs(one - other).sum() / (one.sum() + other.sum() + 1e-6))
