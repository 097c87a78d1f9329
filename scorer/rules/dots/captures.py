"""Which rings have captured, and what each is worth, under home and classic rules."""

from collections.abc import Iterable, Sequence

from scorer.board import Doubt, Place
from scorer.rules.dots.contours import crossing, ring_of
from scorer.rules.dots.rings import Dots, Grid, Ring, area_of, by_size, closed_rings, opposing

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
    return prizes


def outermost_prizes(rings: Iterable[Ring], dots: Dots) -> list[Prize]:
    """Classic rules: a ring cancels those inside it."""
    outermost: list[Ring] = []
    for ring in reversed(by_size(rings)):
        if not any(outer.holds(ring) for outer in outermost):
            outermost.append(ring)
    return [(ring, ring.inside & opposing(dots, ring.player)) for ring in outermost]


def living(rings: Iterable[Ring], dots: Dots) -> dict[str, int]:
    dead = 0
    for _, captured in outermost_prizes(rings, dots):
        dead |= captured
    return {player: bits & ~dead for player, bits in dots.items()}


def classic_rings(grid: Grid, dots: Dots, traced: Sequence[Ring]) -> tuple[list[Ring], list[Doubt]]:
    """The traced rings and those that live dots close besides, with a doubt wherever two of the latter cross.

    Only the order of moves can decide a crossing. The first reading gives it to the smaller ring, which takes
    fewer moves to close.
    """
    rings = list(traced)
    disputes = []
    while found := [ring for ring in every_ring(grid, living(rings, dots), True) if ring not in rings]:
        closed: list[Ring] = []
        for ring in found:
            if rival := next((other for other in closed if other.crosses(ring)), None):
                disputes.append((rival, ring))
            else:
                closed.append(ring)
        rings += closed
    doubts = [
        Doubt("crossing", crossing(grid, first, second), drop=(first.outline,), add=(second.outline,))
        for first, second in disputes
        if not any(_settles(ring, first, second) for ring in rings)
    ]
    return rings, doubts


def _settles(ring: Ring, first: Ring, second: Ring) -> bool:
    """A ring around both rivals scores the same whichever of them closed first."""
    return ring.holds(first) and ring.holds(second)


def late_dots(grid: Grid, dots: Dots, rings: Sequence[Ring]) -> list[Place]:
    """Dots that must be held back for `rings` to close before the rings that cross them, in the order to play them."""
    inside, walls = area_of(rings), {point for ring in rings for point in ring.points}
    late: list[Place] = []
    while True:
        closed, crossings = classic_rings(grid, dots, ())
        disputed = [ring_of(grid, outline) for doubt in crossings for outline in (*doubt.drop, *doubt.add)]
        rivals = [ring for ring in (*closed, *disputed) if any(ring.crosses(own) for own in rings)]
        spare = [point for ring in rivals for point in ring.points if not grid.bit(point) & inside]
        if not spare:
            return late[::-1]
        late.append(min(spare, key=lambda point: point in walls))
        dots = {player: bits & ~grid.bit(late[-1]) for player, bits in dots.items()}
