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

CONTEXT = 2
"""Cells around a part of the page that the network needs in order to read that part."""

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


class Look:
    """The network's view of a page of whole cells, `PITCH` pixels each, whose first crossing is its first pixel."""

    def __init__(self, flat: NDArray[np.uint8]) -> None:
        self._densities = density(flat)
        self._halves, self._rings = _run(self._densities)

    def again(self, rows: slice, columns: slice) -> None:
        """Look at these cells in a mirror too, and average: the two views seldom make the same mistake."""
        top, left = max(rows.start - CONTEXT, 0), max(columns.start - CONTEXT, 0)
        seen = self._densities[
            top * PITCH : (rows.stop + CONTEXT) * PITCH, left * PITCH : (columns.stop + CONTEXT) * PITCH
        ]
        for first, second, n in zip((self._halves, self._rings), _run(_mirrored(seen)), (2, 4), strict=True):
            ours = first[rows.start * n : rows.stop * n, columns.start * n : columns.stop * n]
            ours += _mirrored(second)[(rows.start - top) * n :, (columns.start - left) * n :][
                : len(ours), : ours.shape[1]
            ]
            ours /= 2

    def evidence(self) -> Evidence:
        fact = dict(zip(FACTS, _chances(self._halves).transpose(2, 0, 1), strict=False))
        ink = np.dstack([self._halves[..., -4:-1], np.exp(np.clip(self._halves[..., -1], -6, 0))])
        crossings, cells = np.s_[::2, ::2], np.s_[1::2, 1::2]
        blank = (1 - fact["shade"][cells]) * (1 - fact["covered"][cells]) > 0.9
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
            ring=_chances(self._rings),
            dot_ink=ink[crossings],
            cell_ink=ink[cells],
            cell_tone=cell_tones(self._densities, blank),
        )


_one_at_a_time = Lock()


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer(WEIGHTS.read_bytes(), np.uint8))


def _run(densities: Map) -> tuple[Map, Map]:
    """The outputs at each half cell, and the log odds of a ring at each quarter cell."""
    with _one_at_a_time:
        _network().setInput(np.ascontiguousarray(densities.transpose(2, 0, 1)[None]))
        out = _network().forward()[0].transpose(1, 2, 0).copy()
    rows, columns, _ = out.shape
    return out, out[..., -8:-4].reshape(rows, columns, 2, 2).swapaxes(1, 2).reshape(2 * rows, 2 * columns)


def _mirrored(page: Map) -> Map:
    """Reflected in its rising diagonal, which leaves each kind of line the same kind, with a crossing first again."""
    whole = np.pad(page, [(0, 1), (0, 1), (0, 0)][: page.ndim], "edge")
    return whole[:0:-1, :0:-1].swapaxes(0, 1)


def _chances(log_odds: Map) -> Map:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))), np.float32)
