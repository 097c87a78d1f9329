"""Straighten the photo along its lattice."""

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.vision.grid.lattice import Lattice, between

Image = NDArray[np.uint8]

SHRINK_ABOVE = 2.2
"""A photo is halved first while it has this many pixels to each one wanted, so that no thin line falls between."""

MOST_GAIN = 3
"""A photo brightened more than this shows mostly noise."""


class Flattener:
    """Holds the photo, and its halvings as they are needed."""

    def __init__(self, pixels: Image) -> None:
        self.pixels, self.shape = pixels, pixels.shape
        self._levels = [pixels]

    def flat(self, lattice: Lattice, pitch: int) -> Image:
        """The lattice's cells at `pitch` pixels each, from its first crossing. Beyond the frame is blank paper."""
        level = max(int(np.ceil(np.log2(lattice.pitch / pitch / SHRINK_ABOVE))), 0)
        while len(self._levels) <= level:
            self._levels.append(np.asarray(cv2.pyrDown(self._levels[-1]), np.uint8))
        rows, columns = lattice.seen.shape
        x, y = between(lattice.points / 2**level, pitch, ((rows - 1) * pitch, (columns - 1) * pitch))
        source, middles = self._levels[level], np.s_[pitch // 2 :: pitch, pitch // 2 :: pitch]
        rough = cv2.remap(source, x[middles], y[middles], cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        flat = cv2.resize(cv2.blur(cv2.dilate(rough, np.ones((3, 3), np.uint8)), (5, 5)), x.shape[::-1])
        return np.asarray(cv2.remap(source, x, y, cv2.INTER_LINEAR, flat, cv2.BORDER_TRANSPARENT), np.uint8)


def whitened(flat: Image) -> Image:
    """The page for people to look at: as if the lamp had been bright and white."""
    ranked = np.sort(flat[::11, ::11].reshape(-1, 3), axis=0)
    paper = np.maximum(ranked[-len(ranked) // 20], 1)
    return np.asarray(cv2.transform(flat, np.diag(np.minimum(240 / paper, MOST_GAIN))), np.uint8)
