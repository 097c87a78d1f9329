"""Which rings have captured, and what each is worth, under home and classic rules."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from scorer.board import Doubt, Place
from scorer.rules import work
from scorer.rules.dots.contours import crossing, ring_of
from scorer.rules.dots.rings import Dots, Grid, Ring, RingIndex, area_of, by_size, closed_rings, opposing

Prize = tuple[Ring, int]
"""A ring and the dots that it scores."""


def every_ring(grid: Grid, dots: Dots, diagonals: bool) -> list[Ring]:
    return by_size(ring for player in dots for ring in closed_rings(grid, dots, player, diagonals))


def innermost_prizes(rings: Iterable[Ring], dots: Dots) -> list[Prize]:
    """Home rules: a dot belongs to the innermost ring around it, for good."""
    prizes, taken = [], 0
    for ring in by_size(rings):
        prizes.append((ring, ring.inside & ~taken & opposing(dots, ring.player)))
        taken |= ring.inside
        work.spend(5)
    return prizes


def outermost_prizes(rings: Iterable[Ring], dots: Dots) -> list[Prize]:
    """Classic rules: a ring cancels those inside it."""
    outermost = RingIndex()
    for ring in reversed(by_size(rings)):
        if not any(outer.holds(ring) for outer in outermost.near(ring)):
            outermost.add(ring)
    return [(ring, ring.inside & opposing(dots, ring.player)) for ring in outermost.rings]


def living(rings: Iterable[Ring], dots: Dots) -> dict[str, int]:
    dead = 0
    for _, captured in outermost_prizes(rings, dots):
        dead |= captured
    return {player: bits & ~dead for player, bits in dots.items()}


def classic_rings(grid: Grid, dots: Dots, traced: Sequence[Ring]) -> tuple[Sequence[Ring], Sequence[Doubt]]:
    """The traced rings and those that live dots close besides, with a doubt wherever two of the latter cross.

    Only the order of moves can decide a crossing. The first reading gives it to the smaller ring, which takes
    fewer moves to close.
    """
    return _classic_rings(grid, tuple(dots.items()), tuple(traced))


@lru_cache(maxsize=2)  # A verdict, its alternatives and a claim all ask about the same position.
def _classic_rings(
    grid: Grid, owners: tuple[tuple[str, int], ...], traced: tuple[Ring, ...]
) -> tuple[Sequence[Ring], Sequence[Doubt]]:
    dots = dict(owners)
    rings, known, disputes = RingIndex(traced), set(traced), []
    while found := [ring for ring in every_ring(grid, living(rings.rings, dots), True) if ring not in known]:
        closed = RingIndex()
        for ring in found:
            if rival := next((other for other in closed.near(ring) if other.crosses(ring)), None):
                disputes.append((rival, ring))
            else:
                closed.add(ring)
                rings.add(ring)
                known.add(ring)
    doubts = [
        Doubt("crossing", crossing(grid, first, second), drop=(first.outline,), add=(second.outline,))
        for first, second in disputes
        if not any(_settles(ring, first, second) for ring in rings.near(first))
    ]
    return rings.rings, doubts


def _settles(ring: Ring, first: Ring, second: Ring) -> bool:
    """A ring around both rivals scores the same whichever of them closed first."""
    return ring.holds(first) and ring.holds(second)


def late_dots(grid: Grid, dots: Dots, rings: Sequence[Ring]) -> list[Place]:
    """Dots that must be held back for `rings` to close before the rings that cross them, in the order to play them."""
    inside, walls = area_of(rings), {point for ring in rings for point in ring.points}
    wanted = RingIndex(rings)
    late: list[Place] = []
    while True:
        closed, crossings = classic_rings(grid, dots, ())
        disputed = [ring_of(grid, outline) for doubt in crossings for outline in (*doubt.drop, *doubt.add)]
        rivals = [ring for ring in (*closed, *disputed) if any(ring.crosses(own) for own in wanted.near(ring))]
        spare = [point for ring in rivals for point in ring.points if not grid.bit(point) & inside]
        if not spare:
            return late[::-1]
        late.append(min(spare, key=lambda point: point in walls))
        dots = {player: bits & ~grid.bit(late[-1]) for player, bits in dots.items()}
