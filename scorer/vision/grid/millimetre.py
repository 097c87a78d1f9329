"""Millimetre paper has three rulings, and any of them may be the game's cell. List those that a paper offers."""

from itertools import product

import cv2
import numpy as np

from scorer.vision.grid import surface
from scorer.vision.grid.lattice import Lattice, grow
from scorer.vision.grid.pyramid import Pyramid
from scorer.vision.grid.seeds import Seed
from scorer.vision.grid.surface import ONE_MAP

HEAVIER = 1.18
"""Every fifth or second line is a ruling of its own when it is this much darker than the rest."""

FAINT_RULING, GRAIN = 1.5, 0.004
"""A finer ruling is this many times as dark as the paper between its lines, and darker still by the paper's grain."""

FINEST_PITCH = 10
"""Pixels. Marks in smaller cells cannot be read."""


def rulings(pyramid: Pyramid, lattice: Lattice) -> list[Lattice]:
    """The lattice with its coarser and finer rulings, coarsest first. Ordinary paper has only the one."""
    found = [lattice]
    for times in (5, 2):
        if coarser := _coarser(pyramid, found[0], times):
            found.insert(0, coarser)
    if len(found) < 3:
        finer = [
            lattice.finer(times)
            for times in (2, 5)
            if lattice.pitch / times >= FINEST_PITCH and _ruled_within(pyramid, lattice, times)
        ]
        found += finer
    return found


def _coarser(pyramid: Pyramid, lattice: Lattice, times: int) -> Lattice | None:
    if min(lattice.seen.shape) < 5 * times:
        return None
    starts = []
    for turned in (lattice.transposed(), lattice):
        darkness = _darkness(pyramid, turned, 0)
        by_phase = np.array([np.median(darkness[phase::times]) for phase in range(times)])
        if not by_phase.max() > HEAVIER * np.sort(by_phase)[-2]:
            return None
        starts.append(int(by_phase.argmax()))
    coarse = lattice.part(np.s_[starts[0] :: times], np.s_[starts[1] :: times])
    if times == 2:
        return coarse

    # A lattice of millimetres is too small to hold the page, so the heavier ruling is followed afresh.
    column, row = coarse.nearest(np.median(coarse.points[coarse.seen], axis=0)) if coarse.seen.any() else (0, 0)
    down, across = (step[row, column] for step in surface.steps(coarse.points))
    return grow(pyramid, Seed(coarse.points[row, column], np.array([across, down]), 1)) or coarse


def _ruled_within(pyramid: Pyramid, lattice: Lattice, times: int) -> bool:
    """Whether fainter lines divide each cell into `times` parts, both ways."""
    for turned, part in product((lattice, lattice.transposed()), range(1, times // 2 + 1)):
        on, beside = (np.median(_darkness(pyramid, turned, at / times)) for at in (part, part - 0.5))
        if not on > FAINT_RULING * beside + GRAIN:
            return False
    return True


def _darkness(pyramid: Pyramid, lattice: Lattice, shift: float) -> surface.Floats:
    """How dark each upright line is, `shift` cells to the right of the lattice's. Ink is rare enough to be outvoted."""
    points = lattice.points[:, :-1] * (1 - shift) + lattice.points[:, 1:] * shift
    where = (points[:-1] * 0.65 + points[1:] * 0.35).astype(np.float32)
    level = pyramid.level_for(lattice.pitch / 1.5)
    samples = cv2.remap(pyramid.lines(level), where / 2**level, ONE_MAP, cv2.INTER_LINEAR)
    seen = lattice.seen[:-1, :-1]
    counts = seen.sum(axis=0)
    medians = np.sort(np.where(seen, samples, np.inf), axis=0)[(counts - 1) // 2, np.arange(len(counts))]
    return np.asarray(np.where(counts > 2, medians, np.median(samples)), float)
