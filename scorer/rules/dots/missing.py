"""The fewest new dots that would surround some opposing ones: a minimum cut between them and the edge.

The cut is found by pushing flow from those dots to the edge (Ford and Fulkerson). The network is never built: each path
is sought towards the nearest edge, so the work grows with the contour and not with the board. A graph library takes ten
times as long to build the network as this takes to cut it.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush

from scorer.board import Board, Place
from scorer.rules import work
from scorer.rules.dots.bits import AROUND, BitGrid

_DOT_COST = 1000
"""A new dot's cost. One on the claimed line costs 1 less, which breaks ties and can never outweigh a whole dot."""

_STEPS_A_NODE = 4
"""The work of looking at a node's ways out."""

_IN, _OUT = 0, 1
_Node = tuple[int, int, int]
"""A place is two nodes, and cutting the link from its way in to its way out is putting a dot there."""


def fewest_dots(
    board: Board,
    wall: Collection[Place],
    barred: Collection[Place],
    targets: Collection[Place],
    line: Collection[Place],
    diagonals: bool,
) -> tuple[Place, ...] | None:
    """Empty places, none of them `barred`, that together with `wall` shut in all the opposing dots at `targets`.

    Of equally few, those on the claimed `line` win, and then those nearest to the targets. `diagonals` lets the contour
    take slanted steps. None if no dots would do.
    """
    grid, margin = BitGrid.around(board), int(board.bordered)
    xs = range(grid.left + margin, grid.left + grid.width - margin)
    ys = range(grid.top + margin, grid.top + grid.height - margin)
    network = _FlowNetwork(xs, ys, wall, {*board.marks, *barred}, line, AROUND[:: 2 if diagonals else 1])
    starts = [(x, y, _IN) for x, y in targets]
    for least in (math.inf, _DOT_COST / 2, 1):  # The widest paths first, so that they are few.
        while (found := network.search(starts, least))[1]:
            if least == math.inf:
                return None
            network.push(*found)
    within = found[0]
    return tuple(sorted((x, y) for x, y, _ in within if (x, y, _OUT) not in within and (x, y) not in wall))


@dataclass
class _FlowNetwork:
    """The places in `xs` × `ys` as a residual network. No flow passes a `wall` dot, and no `taken` place can be cut."""

    xs: range
    ys: range
    wall: Collection[Place]
    taken: Collection[Place]
    line: Collection[Place]
    steps: Collection[tuple[int, int]]
    inflow: dict[_Node, dict[_Node, float]] = field(default_factory=lambda: defaultdict(dict))
    """How much flows into a node from each other one."""

    def search(self, starts: list[_Node], least: float) -> tuple[dict[_Node, _Node | None], _Node | None]:
        """The nodes reached by links with room for `least`, each with the one before it; and one beyond the edge."""
        before: dict[_Node, _Node | None] = dict.fromkeys(starts)
        waiting = [(self._to_edge(node), node) for node in starts]
        heapify(waiting)
        while waiting:
            work.spend(_STEPS_A_NODE)
            distance, node = heappop(waiting)
            if distance < 0:
                return before, node
            for other, room in self._ways_out(node):
                if room >= least and other not in before:
                    before[other] = node
                    heappush(waiting, (self._to_edge(other), other))
        return before, None

    def push(self, before: dict[_Node, _Node | None], end: _Node | None) -> None:
        """Sends all that fits along the path that `search` has found."""
        path = []
        while end and (start := before[end]):
            path.append((start, end))
            end = start
        work.spend(_STEPS_A_NODE * len(path))
        amount = min(dict(self._ways_out(start))[end] for start, end in path)
        for start, end in path:
            if end in self.inflow[start]:
                self.inflow[start][end] -= amount
            else:
                self.inflow[end][start] = self.inflow[end].get(start, 0) + amount

    def _ways_out(self, node: _Node) -> Iterator[tuple[_Node, float]]:
        """Each neighbour, with the room that is left on the way to it. A flow can also be sent back."""
        x, y, side = node
        yield from self.inflow.get(node, {}).items()
        if side == _OUT:
            yield from (((x + dx, y + dy, _IN), math.inf) for dx, dy in self.steps)
        elif (x, y) not in self.wall:
            cost = math.inf if (x, y) in self.taken else _DOT_COST - ((x, y) in self.line)
            yield (x, y, _OUT), cost - self.inflow.get((x, y, _OUT), {}).get(node, 0)

    def _to_edge(self, node: _Node) -> int:
        """How many places lie between a node and the nearest edge; negative beyond it."""
        x, y, _ = node
        return min(x - self.xs[0], self.xs[-1] - x, y - self.ys[0], self.ys[-1] - y)
