"""Outlines along the cells' edges, when the network has missed some lines and imagined others."""

from types import SimpleNamespace

import numpy as np

from scorer.board import Board
from scorer.vision.field import Field
from scorer.vision.outlines.fences import read_fences

SIDE = 9
CROSS = {(5, y) for y in range(3, 8)} | {(x, 5) for x in range(3, 8)}
BLOCK = {(x, y) for x in range(3, 7) for y in range(3, 7)}


def read(*fenced, across=(), down=()):
    """A field full of one colour with these shapes outlined; `across` and `down` give other chances to some edges."""
    lines = SimpleNamespace(across=np.full((SIDE + 1,) * 2, 0.001), down=np.full((SIDE + 1,) * 2, 0.001))
    for cells in fenced:
        mask = np.zeros((SIDE + 2,) * 2, bool)
        mask[[y for _, y in cells], [x for x, _ in cells]] = True
        lines.across[mask[:-1, 1:] != mask[1:, 1:]] = lines.down[mask[1:, :-1] != mask[1:, 1:]] = 0.999
    for chances, changes in ((lines.across, across), (lines.down, down)):
        for (x, y), chance in dict(changes).items():
            chances[y, x] = chance
    board = Board((SIDE, SIDE), {(x + 1, y + 1): "B" for x, y in np.ndindex(SIDE, SIDE)})
    outlines, doubts = read_fences(lines, Field(0, 0, SIDE, SIDE, True), board)
    return [set(outline.places) for outline in outlines], doubts


def test_a_seam_does_not_cut_the_arm_off_a_thin_cross():
    assert read(CROSS, across={(4, 3): 0.9})[0] == [CROSS]


def test_a_lopsided_shape_is_found_though_two_of_its_edges_are_faint():
    corner = {(4, 4), (4, 5), (5, 5)}
    assert read(corner, across={(3, 5): 0.1}, down={(3, 4): 0.1})[0] == [corner]


def test_less_than_half_a_fence_is_a_doubt():
    lost = {(x, 6): 0.001 for x in range(2, 6)}, {(x, y): 0.001 for x in (2, 6) for y in range(3, 6)}
    outlines, (doubt,) = read(BLOCK, across=lost[0], down=lost[1])
    assert (outlines, set(doubt.add[0].places)) == ([], BLOCK)


def test_a_pocket_between_outlines_is_no_claim():
    blocks = [{(x + dx, y + dy) for dx in (0, 1) for dy in (0, 1)} for x, y in ((4, 2), (2, 4), (6, 4), (4, 6))]
    outlines, doubts = read(*blocks)
    assert (sorted(map(sorted, outlines)), doubts) == (sorted(map(sorted, blocks)), [])
