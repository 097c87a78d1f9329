"""The small network that says what is drawn at each crossing, edge and cell of a flattened page."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.vision.ink.density import PITCH, cell_tones, density

WEIGHTS = Path(__file__).with_name("network.onnx")

FACTS = ("dot", "hollow", "spoilt", "shade", "line", "falling", "rising", "covered", "misfit")
"""The first outputs, given at every half cell. Four quarter-cell samples of `ring` follow, then four of ink."""

Map = NDArray[np.float32]


@dataclass(frozen=True)
class Evidence:
    """Chances from 0 to 1, indexed by row and column. A cell or an edge goes by its top left crossing."""

    dot: Map
    hollow: Map
    spoilt_dot: Map
    """Crossed out or drawn over."""
    shade: Map
    spoilt_cell: Map
    across: Map
    """A pen line to the next crossing on the right."""
    down: Map
    falling: Map
    """A pen line over the cell from its top left corner to its bottom right."""
    rising: Map
    covered: Map
    """The cell is not paper: it is the desk, or a finger."""
    misfit: Map
    """The marks about this cell do not sit on the lattice."""
    ring: Map
    """A loose ring, at every quarter cell."""
    dot_ink: Map
    """The share of red, green and blue light that the ink absorbs, and how far off that hue is likely to be."""
    cell_ink: Map
    cell_tone: Map
    """Not the network's word, but the plain density that most of the cell has, over the paper near it."""


_one_at_a_time = Lock()


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer(WEIGHTS.read_bytes(), np.uint8))


def look(flat: NDArray[np.uint8]) -> Evidence:
    """Read a page of whole cells, `PITCH` pixels each, whose first crossing is its first pixel."""
    assert flat.shape[0] % PITCH == flat.shape[1] % PITCH == 0
    densities = density(flat)
    blob = np.ascontiguousarray(densities.transpose(2, 0, 1)[None])
    with _one_at_a_time:
        _network().setInput(blob)
        out = _network().forward()[0].copy()
    chances = 1 / (1 + np.exp(-np.clip(out[:-4], -30, 30)))
    fact = dict(zip(FACTS, chances, strict=False))
    _, rows, columns = out.shape
    ink = np.dstack([*out[-4:-1], np.exp(np.clip(out[-1], -6, 0))])
    crossings, cells = np.s_[::2, ::2], np.s_[1::2, 1::2]
    return Evidence(
        dot=fact["dot"][crossings],
        hollow=fact["hollow"][crossings],
        spoilt_dot=fact["spoilt"][crossings],
        shade=fact["shade"][cells],
        spoilt_cell=fact["spoilt"][cells],
        across=fact["line"][::2, 1::2],
        down=fact["line"][1::2, ::2],
        falling=fact["falling"][cells],
        rising=fact["rising"][cells],
        covered=fact["covered"][cells],
        misfit=fact["misfit"][cells],
        ring=chances[-4:].reshape(2, 2, rows, columns).transpose(2, 0, 3, 1).reshape(2 * rows, 2 * columns),
        dot_ink=ink[crossings],
        cell_ink=ink[cells],
        cell_tone=cell_tones(densities, (1 - fact["shade"][cells]) * (1 - fact["covered"][cells]) > 0.9),
    )
