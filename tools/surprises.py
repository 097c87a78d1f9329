"""Write labelled sheets with habits and mishaps that training never draws, to see that none is silently wrong.

They are painted over rendered photos. One that is ever trained on must be replaced here by a new one.
"""

import json
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

import scorer
from tools.labels import Label
from tools.measure.compare import marks
from tools.render import sheet
from tools.render.label import typed


class Easel:
    """A photo of a flat sheet to paint on, at places of its field."""

    def __init__(self, rng: Generator, pixels: NDArray[np.uint8], label: Label) -> None:
        self.rng, self.pixels, self.label, self.pitch = rng, pixels.astype(np.float32), label, label["pitch"]
        rim = 0.5 * (label["game"] == "crystals")
        left, top, right, bottom = 1 - rim, 1 - rim, *np.add(label["size"], rim)
        field = np.float32([(left, top), (right, top), (right, bottom), (left, bottom)])
        self.to_photo = cv2.getPerspectiveTransform(field, np.float32(label["corners"]))
        self.scoring = scorer.score(typed(label).encode(), rules="home").scoring

    def at(self, places: object) -> NDArray[np.int32]:
        """The photo's pixels, as N × 2, at any array of places, which need not be whole."""
        return cv2.perspectiveTransform(np.float32(places).reshape(1, -1, 2), self.to_photo)[0].round().astype(np.int32)

    def target(self) -> NDArray[np.float64]:
        """A random place near something that scores, where harm is likeliest."""
        places = [place for item in self.scoring for place in item.places] or [(5, 5)]
        return places[self.rng.integers(len(places))] + self.rng.normal(0, 0.4, 2)

    def mask(self) -> NDArray[np.uint8]:
        return np.zeros(self.pixels.shape[:2], np.uint8)

    def paint(self, mask: NDArray[np.uint8], colour: tuple[int, int, int], opaque: bool = False) -> None:
        """Lays an RGB colour through a mask of 0 to 255. It tints what is there, or if `opaque`, hides it."""
        cover = cv2.GaussianBlur(mask, (0, 0), 0.03 * self.pitch)[..., None] / np.float32(255)
        beneath = np.percentile(self.pixels[::9, ::9], 80, axis=(0, 1)) if opaque else self.pixels
        self.pixels += cover * (beneath * np.float32(colour) / 255 - self.pixels)

    def line(self, mask: NDArray[np.uint8], places: object, width: float) -> None:
        """Draws a line through places onto a mask. `width` is in cells."""
        cv2.polylines(mask, [self.at(places)], False, 255, max(round(width * self.pitch), 1), cv2.LINE_AA)


def dashed_contours(easel: Easel) -> None:
    """Captures are traced with short dashes, and only those count."""
    mask = easel.mask()
    for item in easel.scoring:
        for start, end in pairwise(np.array([*item.places, item.places[0]], float)):
            for along in (0.2, 0.6):
                easel.line(mask, [start + (end - start) * share for share in (along, along + 0.2)], 0.07)
    easel.paint(mask, (40, 40, 60))
    easel.label |= {"options": ["--count", "drawn"]}


def highlighted(easel: Easel) -> None:
    """Whatever scores is gone over with a highlighter."""
    mask = easel.mask()
    for item in easel.scoring:
        easel.line(mask, [*item.places, item.places[0]], 0.8)
    easel.paint(mask, [(255, 250, 90), (255, 160, 210), (150, 255, 140)][easel.rng.integers(3)])


def numbered_moves(easel: Easel) -> None:
    """Each mark has its move's number in pencil beside it."""
    mask = easel.mask()
    for number, place in enumerate(easel.rng.permutation(list(marks(easel.label))), 1):
        corner = easel.at(np.add(place, (0.12, -0.15)))[0].tolist()
        cv2.putText(mask, str(number), corner, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, easel.pitch / 80, 255, 1, cv2.LINE_AA)
    easel.paint(mask, (90, 90, 90))


def tea_stain(easel: Easel) -> None:
    """A cup has stood on the field, and left a ring and a pool."""
    ring, pool, centre = easel.mask(), easel.mask(), easel.target()
    turns = np.linspace(0, easel.rng.uniform(4.5, 6.3), 60)
    easel.line(ring, centre + easel.rng.uniform(2, 5) * np.stack([np.cos(turns), np.sin(turns)], axis=1), 0.3)
    easel.line(pool, [centre, centre + easel.rng.normal(0, 0.7, 2)], easel.rng.uniform(1, 2.5))
    easel.paint(ring, (190, 140, 80))
    easel.paint(pool, (220, 180, 120))


def pencil_on_top(easel: Easel) -> None:
    """A coloured pencil lies across the field."""
    mask, centre, turn = easel.mask(), easel.target(), easel.rng.uniform(0, np.pi)
    easel.line(mask, [centre + reach * np.array([np.cos(turn), np.sin(turn)]) for reach in (-2, 20)], 1.3)
    easel.paint(mask, [(200, 40, 40), (40, 60, 170), (230, 190, 40)][easel.rng.integers(3)], opaque=True)


def paper_scrap(easel: Easel) -> None:
    """A torn scrap of plain paper lies on the field."""
    mask, turns = easel.mask(), np.sort(easel.rng.uniform(0, 2 * np.pi, 9))
    edge = easel.rng.uniform(0.8, 1.8, (9, 1)) * np.stack([np.cos(turns), np.sin(turns)], axis=1)
    cv2.fillPoly(mask, [easel.at(easel.target() + edge)], 255)
    easel.paint(mask, (255, 255, 255), opaque=True)


SURPRISES: tuple[Callable[[Easel], None], ...] = (
    dashed_contours, highlighted, numbered_moves, tea_stain, pencil_on_top, paper_scrap,
)  # fmt: skip


@click.command(help=__doc__)
@click.argument("out", type=click.Path(path_type=Path, file_okay=False))
@click.option("--seed", default=0, help="The first sheet's seed.")
@click.option("--count", default=12, help="Sheets for each surprise.")
def main(out: Path, seed: int, count: int) -> None:
    for surprise in SURPRISES:
        folder = out / surprise.__name__.replace("_", "-")
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(seed, seed + count):
            game = "crystals" if number % 2 and surprise is not dashed_contours else "dots"
            made = sheet(number, game=game, traced=surprise not in (dashed_contours, highlighted))
            easel = Easel(np.random.default_rng(number), made.pixels, made.label)
            surprise(easel)
            photo = np.clip(easel.pixels[..., ::-1], 0, 255).astype(np.uint8)
            (folder / f"{number}.jpg").write_bytes(cv2.imencode(".jpg", photo)[1].tobytes())
            (folder / f"{number}.json").write_text(json.dumps(easel.label))


if __name__ == "__main__":
    main()
