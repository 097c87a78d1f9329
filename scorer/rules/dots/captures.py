"""Which contours have captured, and what each is worth, under home and classic rules."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from scorer.board import Doubt, Place
from scorer.rules import work
from scorer.rules.dots.bits import BitGrid, DotBits, opposing
from scorer.rules.dots.contours import Contour, ContourIndex, by_size, closed_contours, inside_any
from scorer.rules.dots.traced import contour_of, crossing

Capture = tuple[Contour, int]
"""A contour and the dots that it scores."""


def every_contour(grid: BitGrid, dots: DotBits, diagonals: bool) -> list[Contour]:
    """Each player's smallest contour around each surrounded opposing dot, smallest first."""
    return by_size(contour for player in dots for contour in closed_contours(grid, dots, player, diagonals))


def innermost_captures(contours: Iterable[Contour], dots: DotBits) -> list[Capture]:
    """Home rules: a dot belongs to the innermost contour around it, for good."""
    captures, taken = [], 0
    for contour in by_size(contours):
        captures.append((contour, contour.inside & ~taken & opposing(dots, contour.player)))
        taken |= contour.inside
        work.spend(5)
    return captures


def outermost_captures(contours: Iterable[Contour], dots: DotBits) -> list[Capture]:
    """Classic rules: a contour cancels those inside it."""
    outermost = ContourIndex()
    for contour in reversed(by_size(contours)):
        if not any(outer.holds(contour) for outer in outermost.near(contour)):
            outermost.add(contour)
    return [(contour, contour.inside & opposing(dots, contour.player)) for contour in outermost.contours]


def living(contours: Iterable[Contour], dots: DotBits) -> dict[str, int]:
    """Classic rules: each player's dots that none of these contours has captured."""
    dead = 0
    for _, captured in outermost_captures(contours, dots):
        dead |= captured
    return {player: bits & ~dead for player, bits in dots.items()}


def classic_contours(
    grid: BitGrid, dots: DotBits, traced: Sequence[Contour]
) -> tuple[Sequence[Contour], Sequence[Doubt]]:
    """The traced contours and those that live dots close besides, with a doubt wherever two of the latter cross.

    Only the order of moves can decide a crossing. The first reading gives it to the smaller contour, which takes
    fewer moves to close.
    """
    return _classic_contours(grid, tuple(dots.items()), tuple(traced))


@lru_cache(maxsize=2)  # A verdict, its alternatives and a claim all ask about the same position.
def _classic_contours(
    grid: BitGrid, owners: tuple[tuple[str, int], ...], traced: tuple[Contour, ...]
) -> tuple[Sequence[Contour], Sequence[Doubt]]:
    """Closes contours in waves, since dots that one wave kills can be in no contour of the next."""
    dots = dict(owners)
    contours, known, disputes = ContourIndex(traced), set(traced), []
    while found := [one for one in every_contour(grid, living(contours.contours, dots), True) if one not in known]:
        closed = ContourIndex()
        for contour in found:
            if rival := next((other for other in closed.near(contour) if other.crosses(contour)), None):
                disputes.append((rival, contour))
            else:
                closed.add(contour)
                contours.add(contour)
                known.add(contour)
    doubts = [
        Doubt("crossing", crossing(grid, first, second), drop=(first.outline,), add=(second.outline,))
        for first, second in disputes
        if not any(_encloses_both(contour, first, second) for contour in contours.near(first))
    ]
    return contours.contours, doubts


def _encloses_both(contour: Contour, first: Contour, second: Contour) -> bool:
    """A contour around both rivals scores the same whichever of them closed first."""
    return contour.holds(first) and contour.holds(second)


def late_dots(grid: BitGrid, dots: DotBits, contours: Sequence[Contour]) -> list[Place]:
    """The dots to play last, in order, so that a record comes to these contours and not to those that cross them.

    While any rival contour can close, one of its dots is held back, if possible one that no wanted contour needs.
    """
    inside, walls = inside_any(contours), {point for contour in contours for point in contour.points}
    wanted = ContourIndex(contours)
    late: list[Place] = []
    while True:
        closed, crossings = classic_contours(grid, dots, ())
        disputed = [contour_of(grid, outline) for doubt in crossings for outline in (*doubt.drop, *doubt.add)]
        rivals = [one for one in (*closed, *disputed) if any(one.crosses(own) for own in wanted.near(one))]
        spare = [point for contour in rivals for point in contour.points if not grid.bit(point) & inside]
        if not spare:
            return late[::-1]
        late.append(min(spare, key=lambda point: point in walls))
        dots = {player: bits & ~grid.bit(late[-1]) for player, bits in dots.items()}
