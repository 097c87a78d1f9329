"""Photograph a flat page: bend it, lay it on a desk, and look at it from an angle."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tools.render import light
from tools.render.mishaps import MISHAPS
from tools.render.pens import Floats, turned
from tools.render.scene import Scene

COARSE = 8
"""Rays are traced for every eighth pixel; the paper is smooth between them."""


class Camera:
    """A pinhole that looks at the `view` (left, top, right, bottom) of a page. Lengths are in cells."""

    def __init__(self, rng: Generator, scene: Scene, cells: Floats, view: Floats) -> None:
        self.scene, self.middle = scene, (view[:2] + view[2:]) / 2
        self.span = float((view[2:] - view[:2]).max())
        self.turn = np.radians(rng.normal(0, 6) if scene.turn is None else scene.turn)
        axis = turned(np.array([1.0, 0]), rng.uniform(0, 7)) * np.radians(scene.tilt * rng.uniform(0.5, 1))
        self.slant = cv2.Rodrigues(np.array([*axis, 0]))[0]
        self.distance = self.span * rng.uniform(1.4, 2.2)
        self.height, self.crease = rng.uniform(0.5, 1), self.middle + rng.uniform(-0.2, 0.2, 2) * self.span
        self.across, self.cells = turned(np.array([1.0, 0]), rng.uniform(0, 7)), cells
        self.zoom, self.shift = 1.0, np.zeros(2)
        seen = self.project(np.array([view[:2], view[[2, 1]], view[2:], view[[0, 3]]]))
        extent = np.ptp(seen, axis=0)
        self.size = np.array([3, 4] if extent[0] < 1.15 * extent[1] else [4, 3]) * scene.pixels // 4
        self.zoom = float((self.size / extent).min())
        self.shift = self.size / 2 - (seen.min(axis=0) + extent / 2) * self.zoom

    def lift(self, points: Floats) -> Floats:
        """How far the paper stands off the desk."""
        along = (points - self.crease) @ self.across / self.span
        if self.scene.bend == "curl":
            return np.asarray(self.height * self.span * (0.3 * np.clip(along, 0, 1) ** 2 + 0.012 * np.sin(8 * along)))
        if self.scene.bend == "fold":
            return np.asarray(self.height * self.span * 0.14 * np.abs(along))
        if self.scene.bend == "spine":
            return np.asarray(-self.height * 2.5 * np.exp(-np.abs(points[..., 0]) / 4))
        return np.asarray(self.height * self.span * 0.004 * np.sin(5 * along))

    def project(self, points: Floats) -> Floats:
        space = np.concatenate([turned(points - self.middle, self.turn), -self.lift(points)[..., None]], axis=-1)
        space = space @ self.slant.T
        return np.asarray(space[..., :2] / (1 + space[..., 2:] / self.distance) * self.zoom + self.shift)

    def rays(self) -> NDArray[np.float32]:
        """The point of the page that each pixel sees."""
        width, height = self.size
        y, x = np.mgrid[: height // COARSE + 1, : width // COARSE + 1]
        pixels = np.stack([(x + 0.5) * width / x.shape[1], (y + 0.5) * height / x.shape[0]], axis=-1) - 0.5
        eye = np.array([0, 0, -self.distance]) @ self.slant
        ahead = np.concatenate([(pixels - self.shift) / self.zoom, np.full((*x.shape, 1), self.distance)], axis=-1)
        ahead = ahead @ self.slant
        lift = np.zeros(x.shape)
        for _ in range(12):
            flat = eye[:2] + ahead[..., :2] * ((-lift - eye[2]) / np.maximum(ahead[..., 2], 1e-3))[..., None]
            points = turned(flat, -self.turn) + self.middle
            lift = self.lift(np.clip(points, -self.cells, self.cells))
        return np.asarray(cv2.resize(points.astype(np.float32), (int(width), int(height))), np.float32)


def photograph(
    rng: Generator, flat: NDArray[np.float32], pitch: float, scene: Scene, view: Floats, corners: Floats
) -> tuple[NDArray[np.uint8], Floats]:
    """The photo of a page with `pitch` pixels to a cell, and where the field's `corners` fall in it."""
    camera = Camera(rng, scene, np.array(flat.shape[1::-1]) / pitch, view)
    rays = camera.rays() * np.float32(pitch)
    if camera.zoom < pitch:
        flat = np.asarray(cv2.GaussianBlur(flat, (0, 0), 0.4 * pitch / camera.zoom), np.float32)
    pixels = light.desk(rng, rays.shape, camera.zoom)
    if scene.bend == "spine":  # The facing page: the first one's margin over again, ruled out of step.
        facing = np.stack([-rays[..., 0] % (2 * pitch), rays[..., 1] + np.float32(0.4 * pitch)], axis=-1)
        facing[rays[..., 0] > 0] = -9
        cv2.remap(flat, facing, None, cv2.INTER_LINEAR, pixels, cv2.BORDER_TRANSPARENT)
    cv2.remap(flat, rays, None, cv2.INTER_LINEAR, pixels, cv2.BORDER_TRANSPARENT)
    if scene.bend == "spine":
        pixels *= 1 - 0.55 * np.exp(-np.abs(rays[..., :1]) / np.float32(pitch))
    seen = camera.project(corners)
    if scene.finger:
        tip = camera.project(corners[2] - 1.5)
        light.finger(rng, pixels, tip, seen[2] - seen[0], camera.zoom)
    pixels = light.lit(rng, pixels, scene, camera.zoom)
    if scene.mishap:
        MISHAPS[scene.mishap](rng, pixels, camera.project(rng.uniform(corners[0], corners[2])), camera.zoom)
    return light.scanned(rng, light.develop(rng, pixels, scene.blur * camera.zoom), scene.scan, camera.zoom), seen
