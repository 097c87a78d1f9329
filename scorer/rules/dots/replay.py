"""A record played through, move by move."""

from collections.abc import Sequence

from scorer.rules.dots.captures import living
from scorer.rules.dots.rings import Dots, Grid, Ring, area_of, closed_rings
from scorer.sheet import Move


class Replay:
    """The rings in the order that they closed, starting from a set-up position and the rings in it."""

    def __init__(self, grid: Grid, set_up: Dots, rings: Sequence[Ring], moves: Sequence[Move], diagonals: bool) -> None:
        self.rings = list(rings)
        self.illegal: int | None = None
        """The first move into a captured area. Its dot just lies there, so that a corrected record still scores."""
        dots, alive, closed_off = dict(set_up), living(rings, set_up), area_of(rings)
        for index, (player, place) in enumerate(moves):
            bit = grid.bit(place)
            dots[player] = dots.get(player, 0) | bit
            if bit & closed_off:
                self.illegal = index if self.illegal is None else self.illegal
                continue
            alive[player] = alive.get(player, 0) | bit
            # The mover captures first; only a move that captures nothing can fall into an empty ring.
            for captor in sorted(alive, key=lambda symbol: symbol != player):
                if closed := list(closed_rings(grid, alive, captor, diagonals)):
                    self.rings += closed
                    alive = living(self.rings, dots)
                    closed_off |= area_of(closed)
                    break
