"""Copy folders of labelled photos turned, halved, darkened, tinted and recompressed: the verdicts must not change."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
from numpy.typing import NDArray

from tools.labels import Label

Image = NDArray[np.uint8]

LOW_QUALITY = 35
"""Of a recompressed JPEG, out of 100."""


def _dimmed(*gains: float) -> Callable[[Image], Image]:
    """Multiplies red, green and blue by these gains."""
    return lambda pixels: (pixels * np.array(gains, np.float32)).astype(np.uint8)


def _halved(pixels: Image) -> Image:
    return np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)


def _recompressed(pixels: Image) -> Image:
    data = cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, LOW_QUALITY])[1]
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR_RGB), np.uint8)


# What each does to RGB pixels, and the quarter turns clockwise that it makes.
DISTORTIONS: dict[str, tuple[Callable[[Image], Image], int]] = {
    "turned-90": (lambda pixels: np.rot90(pixels, -1).copy(), 1),
    "turned-180": (lambda pixels: np.rot90(pixels, 2).copy(), 2),
    "halved": (_halved, 0),
    "darkened": (_dimmed(0.45, 0.45, 0.45), 0),
    "tinted": (_dimmed(1, 0.85, 0.62), 0),
    "recompressed": (_recompressed, 0),
}


def turned(label: Label) -> Label:
    """The label of the same sheet after a quarter turn clockwise."""
    if not label["game"]:
        return label
    rows = label["board"]

    def moved(key: str, value: Any) -> Any:
        if key in ("points", "cells"):
            return [moved("at", place) for place in value]
        return [len(rows) + 1 - value[1], value[0]] if key == "at" else value

    board = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    changed = {"board": board, "size": [len(rows), len(board)]}
    if "outlines" in label:
        changed["outlines"] = [{key: moved(key, value) for key, value in o.items()} for o in label["outlines"]]
    return label | changed


@click.command(help=__doc__)
@click.argument("out", type=click.Path(path_type=Path, file_okay=False))
@click.argument("folders", nargs=-1, type=click.Path(path_type=Path, exists=True, file_okay=False))
def main(out: Path, folders: tuple[Path, ...]) -> None:
    for photo in (photo for folder in folders for photo in sorted(folder.glob("*.jpg"))):
        pixels = np.asarray(cv2.imdecode(np.fromfile(photo, np.uint8), cv2.IMREAD_COLOR_RGB), np.uint8)
        for name, (distort, turns) in DISTORTIONS.items():
            label = json.loads(photo.with_suffix(".json").read_text())
            label.pop("corners", None)
            for _ in range(turns):
                label = turned(label)
            copy = out / photo.parent.name / f"{photo.stem}-{name}.jpg"
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(cv2.imencode(".jpg", distort(pixels)[..., ::-1])[1].tobytes())
            copy.with_suffix(".json").write_text(json.dumps(label))


if __name__ == "__main__":
    main()
