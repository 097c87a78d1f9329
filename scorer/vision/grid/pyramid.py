"""Make the paper's ruling visible, whatever the light, at full size and at each halving of the photo."""

import cv2
import numpy as np
from numpy.typing import NDArray

SMALLEST_SIDE = 125
"""Pixels. No halving is smaller: it would hold too few cells to show a spacing."""

WIDEST_LINE = 6
"""Pixels. Anything wider is shading or shadow."""


class Pyramid:
    def __init__(self, pixels: NDArray[np.uint8]) -> None:
        self.greys = [cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)]
        while min(self.greys[-1].shape) >= 2 * SMALLEST_SIDE:
            self.greys.append(cv2.pyrDown(self.greys[-1]))
        self._lines: dict[int, NDArray[np.float32]] = {}

    def level_for(self, pitch: float) -> int:
        """The halving at which a cell is 14 to 28 pixels wide."""
        return int(np.clip(np.log2(pitch / 14), 0, len(self.greys) - 1))

    def lines(self, level: int) -> NDArray[np.float32]:
        if level not in self._lines:
            self._lines[level] = thin_lines(self.greys[level])
        return self._lines[level]


def thin_lines(grey: cv2.typing.MatLike) -> NDArray[np.float32]:
    """How much darker each pixel is than the paper beside it, as a share of that paper."""
    grey = cv2.GaussianBlur(grey, (3, 3), 0.6)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((WIDEST_LINE + 1,) * 2, np.uint8))
    return np.asarray(cv2.divide(cv2.subtract(paper, grey), np.maximum(paper, 16), dtype=cv2.CV_32F), np.float32)
