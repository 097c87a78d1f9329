"""What comes between a finished sheet and its reader: glare, things laid on it, and things drawn on its photo.

Each mishap changes the picture (RGB, 0 to 1) about the pixel `at`, and returns how much of each pixel it hides.
"""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from tools.render.light import Image
from tools.render.pens import Floats, loop, noise, smooth, turned


def _paint(pixels: Image, cover: Image, colour: Floats | float) -> Image:
    pixels += (np.asarray(colour, np.float32) - pixels) * cover[..., None]
    return cover


def _mask(pixels: Image, path: Floats, width: float | None = None) -> Image:
    """The path filled, or stroked with a pen of this width."""
    mask, points = np.zeros(pixels.shape[:2], np.uint8), [path.astype(np.int32)]
    if width:
        cv2.polylines(mask, points, False, 255, max(round(width), 1), cv2.LINE_AA)
    else:
        cv2.fillPoly(mask, points, 255, cv2.LINE_AA)
    return mask.astype(np.float32) / 255


def _vivid(rng: Generator) -> Floats:
    return rng.permutation([rng.uniform(0.8, 1), rng.uniform(0, 0.7), rng.uniform(0, 0.25)])


def flash(rng: Generator, pixels: Image, at: Floats, pitch: float) -> Image:
    y, x = np.ogrid[: pixels.shape[0], : pixels.shape[1]]
    reach = pitch * np.exp(rng.uniform(-0.3, 1.5)) * rng.uniform(0.8, 1.25, 2)
    spot = np.exp(-(((x - at[0]) / reach[0]) ** 2)) * np.exp(-(((y - at[1]) / reach[1]) ** 2))
    return _paint(pixels, np.minimum(spot * rng.uniform(1, 2.5), 1).astype(np.float32), 1.03)


def sleeve(rng: Generator, pixels: Image, at: Floats, pitch: float) -> Image:
    """The streak of light on a plastic sleeve."""
    wave = np.stack([np.linspace(-1, 1, 7) * rng.uniform(3, 9), rng.normal(0, 0.5, 7)], axis=1)
    streak = _mask(pixels, at + pitch * turned(smooth(wave), rng.uniform(0, 7)), pitch * rng.uniform(0.3, 1.1))
    soft = cv2.GaussianBlur(streak, (0, 0), pitch * rng.uniform(0.1, 0.35))
    return _paint(pixels, np.minimum(soft * np.float32(rng.uniform(1, 1.8)), 1), 1.03)


def stamp(rng: Generator, pixels: Image, at: Floats, pitch: float) -> Image:
    """A camera's date or a watermark."""
    text = "".join(rng.choice(list("0123456789012012/:. AISOHT"), rng.integers(8, 19)))
    size, letters = pitch * rng.uniform(0.5, 1.3), np.zeros(pixels.shape[:2], np.uint8)
    start = int(at[0] - size * len(text) / 3), int(at[1])
    cv2.putText(letters, text, start, 0, size / 22, 255, int(rng.integers(1, 4)), cv2.LINE_AA)
    letters = cv2.dilate(letters, np.ones((int(size * rng.uniform(0, 0.08)) + 1,) * 2, np.uint8))
    placing = cv2.getRotationMatrix2D((float(at[0]), float(at[1])), rng.normal(0, 6), 1)
    cover = cv2.warpAffine(letters, placing, letters.shape[::-1]).astype(np.float32) / 255
    return _paint(pixels, cover, [np.array([1, 0.55, 0.05]), _vivid(rng), rng.random()][rng.integers(3)])


def markup(rng: Generator, pixels: Image, at: Floats, pitch: float) -> Image:
    """An oval or a stroke drawn on the photo with a finger."""
    path = loop(rng, rng.uniform(1.5, 3.5), 1.1) if rng.random() < 0.6 else rng.normal(0, 2.5, (3, 2))
    return _paint(pixels, _mask(pixels, at + pitch * smooth(path), pitch * rng.uniform(0.12, 0.4)), _vivid(rng))


def feeder(rng: Generator, pixels: Image, at: Floats, pitch: float) -> Image:
    """The line that dust in a scanner draws down the whole page."""
    ends = at + turned(np.array([[0, -99.0], [0, 99]]), rng.normal(0, 0.08)) * pitch
    return _paint(pixels, _mask(pixels, ends, pitch * rng.uniform(0.03, 0.1)), _vivid(rng) * rng.uniform(0, 0.6))


def litter(rng: Generator, pixels: Image, at: Floats, pitch: float) -> Image:
    """A scrap of paper, a rubber, a coin or a pen."""
    box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * np.exp(rng.uniform((-1, -0.2), (0.7, 1.8)))
    shape = smooth(loop(rng, rng.uniform(0.6, 2.2))) if rng.random() < 0.4 else box
    cover = _mask(pixels, at + pitch * turned(shape, rng.uniform(0, 7)))
    paper = np.percentile(pixels[::16, ::16], 80, axis=(0, 1)) * rng.uniform(0.92, 1.08)
    colour = paper if rng.random() < 0.35 else _vivid(rng) * rng.random() + rng.uniform(0, 0.3)
    pixels *= 1 - cv2.blur(cover, (int(pitch * 0.3) + 1,) * 2)[..., None] * np.float32(rng.uniform(0, 0.4))
    return _paint(pixels, cover, colour * (1 + 0.03 * noise(rng, cover.shape, pitch)[..., None]))


MISHAPS: dict[str, Callable[[Generator, Image, Floats, float], Image]] = {
    mishap.__name__: mishap for mishap in (flash, sleeve, stamp, markup, feeder, litter)
}
