"""People's own sheets as pages to learn from, from the folders that `scorer export` writes."""

from pathlib import Path

import click
import cv2
import numpy as np

from scorer.formats.photos import Photo, decode
from scorer.vision.ink.density import PITCH
from tools.labels import Label, labelled
from tools.train.batches import CROP
from tools.train.examples import TRUTHS, Example, levels

MARGIN = 1
"""Cells about the field, as many as an exported picture has."""


def labelled_pages(folder: Path) -> list[Example]:
    sheets = [(path, label) for path, label in labelled(folder) if label["game"] and label.get("corners")]
    if not sheets:
        raise click.UsageError(f"{folder} has no confirmed sheet whose label gives its corners.")
    return [page(decode(path.read_bytes()), label) for path, label in sheets]


def page(photo: Photo, label: Label) -> Example:
    """The field, stretched flat between its corners. All that is known of it is whose mark stands at each place.

    People correct the marks that change a score, and seldom the lines, so those are left unknown.
    """
    in_cells = label["game"] == "crystals"
    width, height = (side - (not in_cells) for side in label["size"])
    columns, rows = (max(side + 2 * MARGIN, CROP) for side in (width, height))
    square = (np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) + MARGIN) * PITCH
    corners = np.array(label["corners"], np.float32) / photo.scale
    shrink = np.linalg.norm(corners[2] - corners[0]) / np.linalg.norm(square[2] - square[0])
    flat = cv2.warpPerspective(
        cv2.GaussianBlur(photo.pixels, (0, 0), shrink / 3),
        cv2.getPerspectiveTransform(corners, square),
        (columns * PITCH + 1, rows * PITCH + 1),
        borderValue=np.percentile(photo.pixels, 75, axis=(0, 1)).tolist(),
    )

    symbols = [".", *(player["symbol"] for player in label["players"])]
    owners = np.array([[symbols.index(symbol) for symbol in row] for row in label["board"]])
    truth = np.full((2 * rows + 1, 2 * columns + 1, len(TRUTHS)), np.nan, np.float16)
    first = 2 * MARGIN + in_cells
    places = truth[first::2, first::2][: owners.shape[0], : owners.shape[1]]
    places[..., TRUTHS.index("shade" if in_cells else "dot")] = owners > 0
    places[..., TRUTHS.index("owner")] = owners
    return Example(levels(flat), truth, np.full((4 * rows + 1, 4 * columns + 1), np.nan, np.float16))
