"""Find the lattice that the marks themselves stand on, when the paper shows no ruling.

Dots and signs put ink at regular steps, and shaded cells put their edges there. Either makes a wave with the lattice's
spacing. Its phase, pooled over several cells, says how far a guessed crossing is off, as `locate` does with lines.
"""

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.vision.grid import surface
from scorer.vision.grid.lattice import Lattice, upright
from scorer.vision.grid.locate import LARGEST_STEP
from scorer.vision.grid.masks import Mask
from scorer.vision.grid.pyramid import Pyramid
from scorer.vision.grid.seeds import Seed
from scorer.vision.grid.surface import ONE_MAP, Floats

InkMap = NDArray[np.float32]
Wave = NDArray[np.float32]
"""Pixels × 3: an amount, then that amount times the cosine and sine of twice the angle that it faces, if any."""

WORKING_SIDE = 900
"""The photo is shrunk until it is no longer than this, in pixels."""

PITCHES = (9, 80)
"""The spacings sought at that size."""

SAMPLES = 8
"""Pixels to a cell while the phase is measured."""

POOL = 1.6
"""Cells over which the phase is pooled, as the sigma of a Gaussian."""

IN_STEP = 0.15
"""The share of the ink that must keep step with the lattice. Dots reach 0.7, shaded cells 0.3 and writing 0.1."""

LEAST_IN_STEP = 0.03
"""The same over the whole photo, where there is a desk and writing too."""

FEWEST_PIXELS = 64

TILE = 512
"""Pixels of the spectrum's window: a dozen cells or more."""

SQUARE = 0.72
"""Two waves make cells if these fill this share of a square."""

TRUST = 0.5
"""Against the ruling's lines. Marks stray, so the lattice bends less to follow them."""

MOST_ROUNDS = 12
MOST_GUESSES = 3
MARGIN = 3
"""Cells that are tried past the known ones in one round."""


def lattices(pyramid: Pyramid, known: Mask | None = None) -> Iterator[Lattice]:
    """The likeliest lattices, apart from where a small map of the photo is `known`.

    One that the ink's middles make comes twice: the marks may stand on its crossings or in its cells.
    """
    zoom = min(WORKING_SIDE / max(pyramid.greys[0].shape), 1)
    if min(pyramid.greys[0].shape) * zoom < FEWEST_PIXELS:
        return
    ink = _ink(cv2.resize(pyramid.greys[0], None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    if known is not None:
        ink *= cv2.resize(known.astype(np.uint8), ink.shape[::-1]) == 0
    waves = [_middles(ink), _edges(ink)]
    grown = [(*one, wave) for wave in waves for seed in _seeds(wave) if (one := _grow(wave, seed))]
    # Whatever keeps step with a lattice does with its halves too, so the coarser is preferred.
    grown.sort(key=lambda one: -one[0] * one[1].pitch ** 0.5)
    for share, lattice, wave in grown[:MOST_GUESSES]:
        if share > LEAST_IN_STEP:
            points = (lattice.points + 0.5) / zoom - 0.5
            yield Lattice(points, lattice.seen, ruled=False)
            if wave is waves[0]:
                yield Lattice((points[1:, 1:] + points[:-1, :-1]) / 2, lattice.seen[1:, 1:], ruled=False)


def _ink(grey: cv2.typing.MatLike) -> InkMap:
    """From 0 for paper to 1 for any ink, dark or pale."""
    small = cv2.resize(grey, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
    paper = cv2.resize(
        cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((19, 19), np.uint8)), (3, 3)), grey.shape[::-1]
    )
    darker = 1 - cv2.GaussianBlur(grey, (3, 3), 0.7) / np.maximum(paper, np.float32(16))
    return np.asarray(np.clip((darker - 0.08) / 0.4, 0, 1), np.float32)


def _middles(ink: InkMap) -> Wave:
    return np.dstack([ink, np.zeros_like(ink), np.zeros_like(ink)])


def _edges(ink: InkMap) -> Wave:
    """The edges of patches of ink, once the gaps in shading are closed and thin strokes are gone."""
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
    solid = cv2.GaussianBlur(
        cv2.morphologyEx(cv2.morphologyEx(ink, cv2.MORPH_CLOSE, brush), cv2.MORPH_OPEN, brush), (0, 0), 1.5
    )
    across, down = cv2.Sobel(solid, -1, 1, 0), cv2.Sobel(solid, -1, 0, 1)
    steep = cv2.magnitude(across, down) + np.float32(1e-3)
    return np.dstack([steep, (across**2 - down**2) / steep, 2 * across * down / steep])


def _facing(normals: NDArray[np.floating]) -> Floats:
    """The weights of a `Wave`'s channels for what faces along each of these directions (… × 2)."""
    angle = 2 * np.arctan2(normals[..., 1], normals[..., 0])
    return np.stack([np.ones_like(angle), np.cos(angle), np.sin(angle)], axis=-1)


def _seeds(wave: Wave) -> Iterator[Seed]:
    """The strongest pairs of crossing waves in the spectrum, about the place where the marks are thickest."""
    detail = wave - cv2.blur(wave, (41, 41))
    coarse = cv2.resize(np.abs(detail[..., 0]), None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
    thickness = cv2.GaussianBlur(coarse, (0, 0), max(coarse.shape) / 8, borderType=cv2.BORDER_CONSTANT)
    at = np.array(cv2.minMaxLoc(thickness)[3]) * 8.0
    window = np.outer(np.hanning(TILE), np.hanning(TILE))[..., None]
    tile = cv2.getRectSubPix(np.asarray(detail, np.float32), (TILE, TILE), tuple(at)) * window
    reach = TILE // PITCHES[0]
    steps = surface.places(2 * reach + 1, 2 * reach + 1).astype(int)
    spectrum = np.fft.fft2(tile.astype(np.float32), axes=(0, 1))[steps[..., 1], steps[..., 0]]
    power = cv2.GaussianBlur(np.abs((spectrum * _facing(steps)).sum(axis=2)), (3, 3), 0.7)
    cycles = np.linalg.norm(steps, axis=2)
    sought = (
        (power == cv2.dilate(power, np.ones((5, 5), np.uint8)))
        & (cycles > TILE / PITCHES[1])
        & (steps @ (1, 1.001) > 0)
    )
    strength = ((power - cv2.blur(power, (9, 9))) * np.sqrt(cycles))[sought]
    waves, pairs = steps[sought] / TILE, []
    for pair in map(list, combinations(np.argsort(-strength)[:20], 2)):
        if abs(np.linalg.det(waves[pair])) > SQUARE * np.square(waves[pair]).sum(axis=1).max():
            pairs.append(Seed(at, np.linalg.inv(waves[pair]).T, float(np.prod(strength[pair]))))
    yield from sorted(pairs, key=lambda seed: -seed.quality)[:4]


def _grow(wave: Wave, seed: Seed) -> tuple[float, Lattice] | None:
    """Widen a patch about the seed for as long as it gains. Also returns the share of the wave in step with it."""
    points = seed.at + surface.places(7, 7) @ seed.steps
    points += _phases(wave, points, seed)[0][3, 3] @ seed.steps
    best: tuple[float, Lattice] | None = None
    for round_ in range(MOST_ROUNDS):
        offsets, in_step, amount = _phases(wave, points, seed)
        seen = _largest(
            (in_step > IN_STEP) & (amount > amount.max() / 10) & (np.abs(offsets).max(axis=2) < LARGEST_STEP)
        )
        left, top, width, height = cv2.boundingRect(seen.astype(np.uint8))
        strength = float((seen * in_step * amount).sum() * seed.pitch**2 / (wave[..., 0].sum() + 1))
        if min(width, height) < 3 or (best and round_ > 2 and strength < 1.01 * best[0]):
            break
        down, across = surface.steps(points)
        found = points + offsets[..., :1] * across + offsets[..., 1:] * down
        window, pads = np.s_[top : top + height, left : left + width], ((MARGIN, MARGIN),) * 2
        weights = np.pad((seen * in_step * amount / amount.max())[window], pads)
        points = surface.fit(np.pad(found[window], (*pads, (0, 0))), weights * TRUST)
        best = strength, Lattice(points, weights > 0)
    return best and (best[0], upright(best[1].widened(1)))


def _phases(wave: Wave, points: Floats, seed: Seed) -> tuple[Floats, Floats, Floats]:
    """At each crossing: the wave's offset in cells across and down, the share of it that is in step, and its amount."""
    padded = surface.continued(points, 1).astype(np.float32)
    where = cv2.resize(padded, None, fx=SAMPLES, fy=SAMPLES)[SAMPLES:-SAMPLES, SAMPLES:-SAMPLES]
    flat = cv2.remap(wave, where, ONE_MAP, cv2.INTER_LINEAR) @ _facing(np.linalg.inv(seed.steps).T).T.astype(np.float32)
    cells = flat.reshape(len(points), SAMPLES, -1, SAMPLES, 2)
    profiles = np.stack([cells[..., 0].mean(axis=1), cells[..., 1].mean(axis=3).swapaxes(1, 2)], axis=2)
    turn = 2 * np.pi * ((np.arange(SAMPLES) + 0.5) / SAMPLES - 0.5)
    cosines, sines, amounts = (
        cv2.GaussianBlur(profiles @ basis / SAMPLES, (0, 0), POOL, borderType=cv2.BORDER_CONSTANT)
        for basis in (np.cos(turn), np.sin(turn), np.ones(SAMPLES))
    )
    in_step = np.hypot(cosines, sines) / (amounts + 1e-3)
    return np.arctan2(sines, cosines) / (2 * np.pi), in_step.min(axis=2), amounts.mean(axis=2) + 1e-6


def _largest(found: Mask) -> Mask:
    labels = np.asarray(cv2.connectedComponents(found.astype(np.uint8), connectivity=4)[1], np.intp)
    return np.asarray(found & (labels == np.bincount(labels[found], minlength=1).argmax()))
