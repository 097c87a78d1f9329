"""The fewest new dots that would surround some opposing ones: a minimum cut between them and the edge."""

from collections.abc import Collection
from itertools import product

from scorer.board import Board, Place
from scorer.rules import work
from scorer.rules.dots.rings import AROUND, Grid

_DOT = 1000
"""A new dot's cost. One on the claimed line costs 1 less, which breaks ties and can never outweigh a whole dot."""

_NEVER = 10**8
"""The cost of a place where no dot can go: more than any real cut, and within the solver's 32 bits."""

_STEPS_A_PLACE = 30
"""The work of building the network and cutting it."""


def fewest_dots(
    board: Board,
    wall: Collection[Place],
    barred: Collection[Place],
    prey: Collection[Place],
    line: Collection[Place],
    diagonals: bool,
) -> tuple[Place, ...] | None:
    """Empty places, none of them `barred`, that together with `wall` shut in all of `prey`."""
    import numpy as np
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order, maximum_flow

    grid, margin = Grid.around(board), int(board.bordered)
    work.spend(_STEPS_A_PLACE * grid.width * grid.height)
    xs = range(grid.left + margin, grid.left + grid.width - margin)
    ys = range(grid.top + margin, grid.top + grid.height - margin)
    # A place is two nodes, 2i and 2i + 1, and cutting the edge between them is putting a dot there.
    index = {place: 2 * i for i, place in enumerate(product(xs, ys))}
    source, hub, sink = range(2 * len(index), 2 * len(index) + 3)
    edges = {(source, hub): _NEVER} | {(hub, index[place]): _NEVER for place in prey}
    for (x, y), node in index.items():
        if (x, y) not in wall:
            taken = (x, y) in board.marks or (x, y) in barred
            edges[node, node + 1] = _NEVER if taken else _DOT - ((x, y) in line)
            for dx, dy in AROUND[:: 2 if diagonals else 1]:
                edges[node + 1, index.get((x + dx, y + dy), sink)] = _NEVER
    starts, ends = np.array(list(edges), np.int32).T
    capacity = csr_array((np.array(list(edges.values()), np.int32), (starts, ends)), shape=(sink + 1, sink + 1))
    flow = maximum_flow(capacity, source, sink)
    if flow.flow_value >= _NEVER:
        return None
    within = set(breadth_first_order(capacity - flow.flow > 0, source, return_predecessors=False).tolist())
    return tuple(
        place for place, node in index.items() if node in within and node + 1 not in within and place not in wall
    )
