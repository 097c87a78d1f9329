"""Text, which the browser draws in its own sans-serif: OpenCV.js cannot open a font."""

from collections.abc import Sequence

import numpy as np

from scorer.browser import host

from .typing import MatLike


class FontFace:
    def __init__(self, name: str) -> None:
        pass


def getTextSize(
    imgsize: Sequence[int], text: str, org: Sequence[int], fface: FontFace, size: int, weight: int = 400
) -> tuple[int, int, int, int]:
    """The text's left, top, width and height, when its baseline begins at `org`."""
    return org[0], org[1] - size, host.shell().textWidth(text, size, weight), size


def putText(
    img: MatLike, text: str, org: Sequence[int], color: Sequence[int], fface: FontFace, size: int, weight: int = 400
) -> None:
    drawn = host.shell().drawText(text, size, weight)
    cover = np.frombuffer(drawn.rgba.to_bytes(), np.uint8).reshape(drawn.height, drawn.width, 4)[..., 3:] / 255
    left, top = org[0] - drawn.left, org[1] - drawn.baseline
    patch = img[max(top, 0) : max(top + drawn.height, 0), max(left, 0) : max(left + drawn.width, 0)]
    cover = cover[max(-top, 0) :, max(-left, 0) :][: patch.shape[0], : patch.shape[1]]
    patch[...] = np.round(patch + cover * (np.array(color, float) - patch))
