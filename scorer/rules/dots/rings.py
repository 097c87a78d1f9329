"""Closed chains of dots and what lies inside them.

A set of places is one integer with a bit for each place, so that a flood fill is a few shifts. That keeps a pass
over a whole page near a millisecond, and the referee makes one for every doubt.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from itertools import product
from math import gcd
from operator import or_

from scorer.board import Board, Outline, Place
from scorer.rules import work
from scorer.sheet import extent

AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""A point's neighbours, clockwise from the one above. The odd ones are diagonal."""

_TOP, _BOTTOM, _RIGHT = 2, 4, 8
"""Bits of a square's triangles in `Ring.cover`; the left one is 1."""

_TILE = 2
"""The side, in squares of the paper, of the tiles by which a `RingIndex` files rings: that of the smallest ring."""

Dots = Mapping[str, int]
"""Each player's dots, as bits."""


@dataclass(frozen=True)
class Grid:
    """A rectangle of points whose outermost frame holds no dot."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, board: Board) -> Grid:
        left, top, right, bottom = extent([(1, 1), board.size, *board.marks])
        return cls(left - 1, top - 1, right - left + 3, bottom - top + 3)

    @cached_property
    def everything(self) -> int:
        return (1 << self.width * self.height) - 1

    @cached_property
    def frame(self) -> int:
        inner_row = (1 << self.width - 1) - 2
        return self.everything - sum(inner_row << self.width * y for y in range(1, self.height - 1))

    @cached_property
    def sweep(self) -> float:
        """The steps of work that a few operations on a set of places take."""
        return 0.5 + self.width * self.height / 2500

    def bit(self, place: Place) -> int:
        x, y = place[0] - self.left, place[1] - self.top
        return 1 << y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else 0

    def places(self, bits: int) -> Iterator[Place]:
        """In reading order."""
        work.spend(bits.bit_count() * self.sweep)
        while bits:
            yield self.first(bits)
            bits &= bits - 1

    def first(self, bits: int) -> Place:
        y, x = divmod((bits & -bits).bit_length() - 1, self.width)
        return x + self.left, y + self.top

    def dots(self, marks: Mapping[Place, str]) -> dict[str, int]:
        """Each player's dots as bits. They are spelled out as binary digits, which is quicker than setting bits."""
        work.spend(len(marks) / 2 + 10 * self.sweep)
        digits = {player: bytearray(b"0" * self.width * self.height) for player in sorted(set(marks.values()))}
        width, corner, one = self.width, self.top * self.width + self.left, ord("1")
        for (x, y), player in marks.items():
            digits[player][y * width + x - corner] = one
        return {player: int(spelled[::-1], 2) for player, spelled in digits.items()}

    def flood(self, seed: int, free: int, diagonals: bool) -> int:
        """The free points that `seed` reaches. It slips between two dots on a diagonal, unless those join up."""
        before, rounds = 0, 0
        while seed != before:
            row = seed | seed << 1 | seed >> 1
            column = seed if diagonals else row
            before, seed, rounds = seed, (row | column << self.width | column >> self.width) & free, rounds + 1
        work.spend(rounds * self.sweep)
        return seed

    def outside(self, wall: int, diagonals: bool) -> int:
        """The points that the dots of `wall` do not surround, and are not among."""
        return self.flood(self.frame, self.everything & ~wall, diagonals)


@dataclass(frozen=True)
class Ring:
    player: str
    points: tuple[Place, ...]
    inside: int = field(compare=False)
    """The points strictly inside."""
    cover: int = field(compare=False)
    """The enclosed area: a bit for each of the four triangles into which diagonals cut a square of the paper."""

    @property
    def outline(self) -> Outline:
        return Outline(self.player, self.points)

    @cached_property
    def area(self) -> int:
        return self.cover.bit_count()

    @cached_property
    def tiles(self) -> list[Place]:
        """The tiles of a `RingIndex` that the rectangle around the ring reaches."""
        left, top, right, bottom = extent(self.points)
        across, down = range(left // _TILE, (right - 1) // _TILE + 1), range(top // _TILE, (bottom - 1) // _TILE + 1)
        return list(product(across, down))

    def holds(self, other: Ring) -> bool:
        return self.cover & other.cover == other.cover

    def crosses(self, other: Ring) -> bool:
        return self.cover & other.cover not in (0, self.cover, other.cover)


class RingIndex:
    """Rings filed by where they lie, so that a ring is compared with its neighbours and not with all the others."""

    def __init__(self, rings: Iterable[Ring] = ()) -> None:
        self.rings: list[Ring] = []
        self._by_tile: dict[Place, list[int]] = {}
        for ring in rings:
            self.add(ring)

    def add(self, ring: Ring) -> None:
        work.spend(4 + len(ring.tiles) / 3)
        for tile in ring.tiles:
            self._by_tile.setdefault(tile, []).append(len(self.rings))
        self.rings.append(ring)

    def near(self, ring: Ring) -> list[Ring]:
        """The rings whose areas may overlap this one's, in the order that they were added."""
        filed = [self._by_tile.get(tile, ()) for tile in ring.tiles]
        numbers = sorted(set().union(*filed))
        looking = 6 + len(filed) / 4 + sum(map(len, filed)) / 30
        work.spend(looking + len(numbers) * (0.5 + ring.cover.bit_length() / 20_000))
        return [self.rings[number] for number in numbers]


def opposing(dots: Dots, player: str) -> int:
    return sum(bits for owner, bits in dots.items() if owner != player)


def steps(points: Sequence[Place]) -> list[tuple[Place, Place]]:
    """Each point with the next one, and the last with the first."""
    return list(zip(points, [*points[1:], *points[:1]], strict=True))


def on_step(start: Place, end: Place) -> list[Place]:
    """The points that lie exactly on a straight line, from its start to just before its end."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    parts = gcd(dx, dy) or 1
    return [(start[0] + dx * i // parts, start[1] + dy * i // parts) for i in range(parts)]


@lru_cache(maxsize=1024)
def ring_through(grid: Grid, player: str, points: tuple[Place, ...]) -> Ring:
    """Any closed line as a ring: wherever it crosses a row, inside and outside swap for the rest of that row."""
    # The bits are counted from the ring's own top row, and moved into place once: a small ring costs little.
    top = max(min(y for _, y in points), grid.top)
    inside = cover = line = 0
    for step in steps(points):
        (x0, y0), (x1, y1) = sorted(step, key=lambda point: point[1])
        work.spend((1 + y1 - y0 + gcd(x1 - x0, y1 - y0) / 2) * (2 + grid.sweep / 2))
        for y in range(max(y0, top), min(y1, grid.top + grid.height)):
            x = x0 - grid.left + (x1 - x0) * (y - y0) // (y1 - y0)
            inside ^= _rest_of_row(x + 1, y - top, grid.width)
            cover ^= _rest_of_row(4 * (x + (x1 > x0)), y - top, 4 * grid.width)
            if x1 != x0 and 0 < x < grid.width:
                square = (y - top) * grid.width + x - (x1 < x0)
                cover ^= (_RIGHT | (_TOP if x1 > x0 else _BOTTOM)) << 4 * square
        for point in on_step(*step):
            line |= grid.bit(point)
    offset = (top - grid.top) * grid.width
    return Ring(player, points, inside << offset & ~line, cover << 4 * offset)


def _rest_of_row(start: int, row: int, width: int) -> int:
    return (1 << width) - (1 << min(max(start, 0), width)) << row * width


def closed_rings(grid: Grid, dots: Dots, player: str, diagonals: bool) -> Iterator[Ring]:
    """The smallest ring of a player's dots around each opposing dot that is surrounded."""
    wall = dots[player]
    free = grid.everything & ~wall
    prey = opposing(dots, player) & ~grid.outside(wall, diagonals)
    while prey:
        pocket = grid.flood(prey & -prey, free, diagonals)
        prey &= ~pocket
        x, y = grid.first(pocket)
        yield ring_through(grid, player, _walk_round(grid, wall, (x, y - 1), diagonals))


def _walk_round(grid: Grid, wall: int, start: Place, diagonals: bool) -> tuple[Place, ...]:
    """Follows a pocket's wall clockwise from the dot above its top, and cuts off the spurs and islands on the way."""
    turn = 1 if diagonals else 2
    path = {start: None}  # A list that tells at once whether it holds a point.
    (x, y), back, walked = start, AROUND.index((0, 1)), 0
    while True:
        walked += 1
        way = (back - turn) % 8
        while not wall & grid.bit((x + AROUND[way][0], y + AROUND[way][1])):
            way = (way - turn) % 8
        x, y, back = x + AROUND[way][0], y + AROUND[way][1], (way + 4) % 8
        if (x, y) == start and AROUND[back] != (1, 1):  # From there it has only come back along a spur.
            work.spend(15 + walked * (3 + grid.sweep / 2))
            return tuple(path)
        while (x, y) in path:
            path.popitem()
        path[x, y] = None


def by_size(rings: Iterable[Ring]) -> list[Ring]:
    return sorted(rings, key=lambda ring: ring.area)


def area_of(rings: Iterable[Ring]) -> int:
    """The points inside any of the rings, where nobody may play."""
    return reduce(or_, (ring.inside for ring in rings), 0)
