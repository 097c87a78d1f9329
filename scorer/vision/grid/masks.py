"""Maps that say yes or no of each place on a lattice."""

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


def spread(mask: Mask, reach: int = 1) -> Mask:
    """These places, and all within `reach` of them across, down and diagonally: a dilation by a square."""
    return np.asarray(cv2.dilate(mask.astype(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8)) > 0)


def patches(cells: Mask) -> Mask:
    """The cells that lie in a block of two by two or more: a single one is noise."""
    block = np.ones((2, 2), np.uint8)
    cores = cv2.erode(cells.astype(np.uint8), block, anchor=(0, 0), borderValue=(0,))
    return np.asarray(cv2.dilate(cores, block, anchor=(1, 1)) > 0)
