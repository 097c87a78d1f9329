"""What happens between the paper and the file: the desk, a finger, lamps, shadows, the lens and the phone's JPEG."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tools.render.pens import Floats, noise, turned
from tools.render.scene import Scene

Image = NDArray[np.float32]


def desk(rng: Generator, shape: tuple[int, ...], pitch: float) -> Image:
    """Wood, a chequered cloth, keys, or something plain."""
    height, width = shape[0] // 2 + 1, shape[1] // 2 + 1
    kind, colour = rng.integers(4), rng.uniform(0.05, 0.8, 3) if rng.random() < 0.5 else np.ones(3) * rng.random()
    y, x = np.mgrid[:height, :width]
    u, v = np.moveaxis(turned(np.stack([x, y], axis=-1) / (pitch * rng.uniform(0.4, 2)), rng.uniform(0, 3)), -1, 0)
    if kind == 0:
        streaks = cv2.resize(noise(rng, (height, max(width // 20, 2)), 3), (width, height))
        pixels = np.array([0.55, 0.36, 0.2]) * rng.uniform(0.4, 1.4) * (1 + 0.15 * streaks[..., None])
    elif kind == 1:
        pixels = 0.85 + (colour - 0.85) * ((np.floor(u) % 2 + np.floor(v) % 2) / 2)[..., None]
    elif kind == 2:
        pixels = colour * (0.25 + 0.75 * ((u % 1 > 0.15) & (v % 1 > 0.15)))[..., None]
    else:
        pixels = colour * (1 + 0.06 * noise(rng, (height, width), rng.uniform(1, 30))[..., None])
    return np.asarray(cv2.resize(pixels.astype(np.float32), (shape[1], shape[0])), np.float32)


def finger(rng: Generator, pixels: Image, tip: Floats, away: Floats, pitch: float) -> NDArray[np.uint8]:
    """Lay a finger on the picture from `tip` in the direction `away`. Returns where it lies."""
    mask = np.zeros(pixels.shape[:2], np.uint8)
    ends = [(int(x), int(y)) for x, y in (tip, tip + away / np.linalg.norm(away) * pitch * 40)]
    cv2.line(mask, ends[0], ends[1], 255, int(pitch * rng.uniform(2.4, 4.5)), cv2.LINE_AA)
    soft = cv2.blur(mask, (int(pitch * 1.2),) * 2).astype(np.float32) / 255
    skin = np.array([0.88, rng.uniform(0.58, 0.7), rng.uniform(0.48, 0.6)], np.float32) * rng.uniform(0.5, 1.05)
    rounded = (0.45 + 0.55 * soft + 0.03 * noise(rng, mask.shape, pitch / 2))[..., None] * skin
    pixels *= (1 - 0.4 * soft)[..., None]
    pixels += (rounded - pixels) * (mask[..., None] / np.float32(255))
    return mask


def lit(rng: Generator, pixels: Image, scene: Scene, pitch: float) -> Image:
    """Uneven, tinted light, with the phone's shadow and a lamp's glare."""
    height, width = small = pixels.shape[0] // 4 + 1, pixels.shape[1] // 4 + 1
    cell = pitch / 4
    warmth = rng.choice(
        [rng.normal(0.05, 0.08), rng.uniform(-0.25, 0.55), rng.uniform(0.5, 1.3)],
        p=[0.4, 0.4, 0.2] if scene.harsh_light else [0.85, 0.15, 0],
    )
    tint = np.exp(np.array([0, -0.4, -1.2]) * warmth + rng.normal(0, 0.025, 3))
    light = (
        np.exp(noise(rng, small, cell * rng.uniform(10, 40)) * rng.uniform(0.02, 0.16))[..., None] * tint / tint.max()
    )
    light *= np.exp(noise(rng, small, cell * 20)[..., None] * np.array([1, 0, -1]) * rng.uniform(0, 0.05))
    if scene.shadow:
        shade = np.zeros(small, np.float32)
        middle, angle, size = rng.uniform(0.15, 0.85, 2) * (width, height), rng.uniform(0, 7), rng.uniform(3, 9) * cell
        for box in ((-1, -0.8, 1, 0.8), (0, -0.45, 9, 0.45)):
            corners = np.array([box[:2], (box[2], box[1]), box[2:], (box[0], box[3])]) * size
            cv2.fillPoly(shade, [(middle + turned(corners, angle)).astype(np.int32)], 1, cv2.LINE_AA)
        soft = cv2.GaussianBlur(shade, (0, 0), cell * np.exp(rng.uniform(-2.6, 0.2)))
        light *= 1 - soft[..., None] * rng.uniform(0.2, 0.66) * (1 + np.array([1, 0, -1]) * rng.uniform(-0.06, 0.14))
    light *= rng.choice(
        [rng.uniform(0.55, 1), rng.uniform(1, 1.18), rng.uniform(0.3, 0.55)],
        p=[0.4, 0.2, 0.4] if scene.harsh_light else [0.9, 0.1, 0],
    )
    pixels = pixels * cv2.resize(light.astype(np.float32), pixels.shape[1::-1])
    if scene.glare:
        y, x = np.ogrid[:height, :width]
        spot = ((x - rng.uniform(0, width)) ** 2 + (y - rng.uniform(0, height)) ** 2) / (cell * rng.uniform(2, 7)) ** 2
        veil = cv2.resize((np.exp(-spot) * rng.uniform(0.25, 0.6)).astype(np.float32), pixels.shape[1::-1])
        pixels += (1.03 - pixels) * veil[..., None]
    return pixels


def scanned(rng: Generator, photo: NDArray[np.uint8], kind: str | None, pitch: float) -> NDArray[np.uint8]:
    """The photo through a scanner app's filter, if `kind` names one."""
    if kind == "grey":
        return np.asarray(cv2.cvtColor(cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB), np.uint8)
    if kind != "whitened":
        return photo
    step = max(int(pitch / 2), 1)
    paper = cv2.morphologyEx(cv2.blur(photo, (3, 3))[::step, ::step], cv2.MORPH_CLOSE, np.ones((17, 17), np.uint8))
    share = photo / np.maximum(cv2.resize(cv2.blur(paper, (5, 5)), photo.shape[1::-1]), np.float32(8))
    boost, black, white = rng.uniform(1, 1.8), rng.uniform(0, 0.25), rng.uniform(0.72, 0.88)
    share = cv2.transform(np.minimum((share - black) / (white - black), 1), np.eye(3) * boost + (1 - boost) / 3)
    return np.asarray(np.clip(share * 255, 0, 255), np.uint8)


def develop(rng: Generator, pixels: Image, blur: float) -> NDArray[np.uint8]:
    """Blur by `blur` pixels, then add a phone's noise, tone curve, sharpening and compression."""
    kernel = cv2.getGaussianKernel(2 * int(3 * blur + 1) + 1, max(blur, 0.3))
    narrow = cv2.getGaussianKernel(len(kernel), max(blur * rng.uniform(0.5, 1), 0.3))
    across, down = (kernel, narrow) if rng.random() < 0.5 else (narrow, kernel)
    pixels = np.asarray(cv2.sepFilter2D(pixels, -1, across, down), np.float32)
    pixels += rng.standard_normal((*pixels.shape[:2], 1), dtype=np.float32) * np.float32(rng.uniform(0.002, 0.02))
    if rng.random() < 0.4:
        pixels += (pixels - cv2.GaussianBlur(pixels, (0, 0), rng.uniform(1, 2.5))) * np.float32(rng.uniform(0.2, 1))
    saturation = rng.uniform(0.75, 1.15)
    mixed = cv2.transform(pixels, np.eye(3) * saturation + (1 - saturation) / 3)
    black = rng.uniform(-0.04, 0.04)
    curve = np.clip(black + (1 - black) * np.linspace(0, 1, 256) ** rng.uniform(0.85, 1.2), 0, 1) * 255
    photo = cv2.LUT(np.clip(mixed * 255, 0, 255).astype(np.uint8), curve.astype(np.uint8))
    data = cv2.imencode(".jpg", photo[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 96))])[1]
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR_RGB), np.uint8)
