"""Turn a flattened page into ink density, so that the lamp's colour and strength no longer matter."""

import cv2
import numpy as np
from numpy.typing import NDArray

PITCH = 16
"""Pixels to a cell on the flattened page."""

PAPER_REACH = 9
"""The paper's brightness is taken from this many cells around: more than a large crystal is wide."""

BLANK_REACHES = (1.5, 6)
"""Cells. The paper's tint comes from close by where any is blank, and from further off inside a full field."""

_LOG = np.log((np.arange(256, dtype=np.float32) + 8) / 263)  # The 8 keeps noise in the blacks from counting as colour.


def density(flat: NDArray[np.uint8]) -> NDArray[np.float32]:
    """How much darker than the paper each pixel is, in red, green and blue, as a logarithm. Small shadows remain."""
    logs = cv2.LUT(flat, _LOG)
    coarse = cv2.blur(logs[::2, ::2], (3, 3))[:: PITCH // 4, :: PITCH // 4]
    window = np.ones((2 * PAPER_REACH + 1,) * 2, np.uint8)

    # Paper is what is brightest in its darkest channel; its colour there is the light's.
    darkest = coarse.min(axis=2)
    clean = (darkest > cv2.morphologyEx(darkest, cv2.MORPH_CLOSE, window) - 0.08) & (darkest >= np.median(darkest))
    samples = coarse[clean] if clean.any() else coarse.reshape(-1, 3)
    tint = np.median(samples - samples.mean(axis=1, keepdims=True), axis=0)

    bright = cv2.blur(cv2.morphologyEx((coarse - tint).mean(axis=2), cv2.MORPH_CLOSE, window), (5, 5))
    paper = cv2.resize(bright[..., None] + tint, flat.shape[1::-1])
    return np.asarray(cv2.subtract(paper, logs), np.float32)


def cell_tones(densities: NDArray[np.float32], blank: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Each cell's median density over nine spots, less that of the `blank` cells nearby: light varies over a page."""
    step = PITCH // 4
    spots = cv2.blur(densities, (step, step))[::step, ::step]
    tones = np.sort(np.stack([spots[y::4, x::4] for y in (1, 2, 3) for x in (1, 2, 3)], axis=-1), axis=-1)[..., 4]
    weighted = np.dstack([tones * blank[..., None], blank]).astype(np.float32)
    near, far = (cv2.GaussianBlur(weighted, (0, 0), reach) for reach in BLANK_REACHES)
    paper = near + far / 10
    return np.asarray(tones - paper[..., :3] / (paper[..., 3:] + 1e-3), np.float32)
