"""Dots (Точки), by home and classic rules."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

from scorer.board import Board, Doubt, Outline, Place
from scorer.rules import work
from scorer.rules.dots import captures, contours
from scorer.rules.dots.missing import fewest_dots
from scorer.rules.dots.replay import Replay
from scorer.rules.dots.rings import Grid, Ring, area_of, on_step, opposing
from scorer.rules.game import Alternative, Fault, Finding, Game, Position, Scoring, Verdict, winner
from scorer.sheet import CHOICES, Rules

MIN_CLASSIC_CONTOURS = 2
"""One contour with a diagonal is a slip; this many, if they are most of the contours, are another set of rules."""


class Dots(Game):
    name = "dots"
    in_cells = False
    choices = MappingProxyType({"rules": CHOICES["rules"], "count": ("all", "drawn")})

    def judge(self, position: Position, rules: Rules) -> Verdict:
        return _Analysis(position, rules).verdict()

    def enclosed(self, board: Board, outline: Outline) -> tuple[Place, ...]:
        grid = Grid.around(board)
        return tuple(grid.places(contours.ring_of(grid, outline).inside))

    def illegal_move(self, position: Position, rules: Rules) -> int | None:
        return _Analysis(position, rules).replay()[0].illegal

    def last_moves(self, position: Position, rules: Rules) -> list[Place]:
        now = _Analysis(position, rules)
        return captures.late_dots(now.grid, now.dots, now.rings) if now.classic else []

    def alternatives(self, position: Position, named: Rules, verdict: Verdict) -> list[Alternative]:
        rules = self.settle(named)
        count = self.other_count(position, named, verdict)
        if rules.rules == "classic":
            return [count, self.alternative(position, replace(rules, rules="home"))]
        classic_rules = replace(rules, rules="classic")
        classic = self.judge(position, classic_rules)
        slanted = sum(new.valid and not old.valid for new, old in zip(classic.rulings, verdict.rulings, strict=True))
        likely = named.rules is None and slanted >= MIN_CLASSIC_CONTOURS and 2 * slanted > len(position.outlines)
        note = "classic" if not likely and winner(classic.scores) != winner(verdict.scores) else None
        return [count, Alternative(classic_rules, classic, note, likely)]

    def check_outline(self, position: Position, rules: Rules, outline: Outline) -> Finding:
        now = _Analysis(position, rules)
        grid, ring = now.grid, contours.ring_of(now.grid, outline)
        drawn = contours.rule_on(position.board, grid, now.dots, [*position.outlines, outline], now.classic)
        faults = drawn.rulings[-1].faults
        if not faults and position.moves:  # A record tells which of two crossing rings closed first.
            rivals = [other for other in now.rings if other.crosses(ring)]
            faults = tuple(Fault("crosses", contours.crossing(grid, ring, other)) for other in rivals)
        prey = now.worth(ring)
        if contours.is_open(outline) and not prey:  # The dot may lie right between the two ends.
            prey = sum(map(grid.bit, on_step(ring.points[-1], ring.points[0])[1:])) & opposing(now.dots, ring.player)
        rivalries = [*drawn.ties, *now.crossings] if all(fault.kind == "crosses" for fault in faults) else []
        undecided = [doubt for doubt in rivalries if now.concerns(doubt, ring)]
        counted = tuple(grid.places(prey))
        return Finding(outline.player, not faults, outline.places, counted, faults, ambiguities=tuple(undecided))

    def check_place(self, position: Position, rules: Rules, place: Place, players: Sequence[str]) -> Finding:
        for capture in self.judge(position, rules).scoring:
            if place in capture.counted:
                return Finding(capture.player, True, capture.places, capture.counted, at=place)
        owner = position.board.marks.get(place)
        captor = next((player for player in players if player != owner), None)
        if owner is None or captor is None:
            return Finding(players[0], False, (), faults=(Fault("empty", (place,)),), at=place)
        return Finding(captor, False, (), (place,), at=place)

    def mend(self, position: Position, rules: Rules, finding: Finding) -> Finding:
        now = _Analysis(position, replace(rules, count="all"))
        grid, player, prey = now.grid, finding.player, sum(map(now.grid.bit, finding.counted))
        won = sum(dots for ring, dots in now.prizes(now.rings) if ring.player == player)
        closed_off = area_of(now.rings)
        if not prey or (not now.classic and prey & closed_off & ~won):
            return replace(finding, missing=None)
        alive = captures.living(now.rings, now.dots) if now.classic else now.dots
        wall, barred = set(grid.places(alive.get(player, 0))), set(grid.places(closed_off))
        free = list(grid.places(prey & ~won))
        missing = fewest_dots(position.board, wall, barred, free, set(finding.places), now.classic) if free else ()
        return replace(finding, missing=missing)


class _Analysis:
    """A position's traced contours, and the rings that count under some rules."""

    def __init__(self, position: Position, rules: Rules) -> None:
        self.position = position
        self.classic = rules.rules == "classic"
        work.spend(50 + len(position.board.marks) / 4)
        self.grid = Grid.around(position.board)
        self.dots = self.grid.dots(position.board.marks)
        self.traced = contours.rule_on(position.board, self.grid, self.dots, position.outlines, self.classic)
        self.drawn: Sequence[Ring] = self.traced.rings
        self.rings: Sequence[Ring]
        self.crossings: Sequence[Doubt] = ()
        if position.moves and self.classic:
            replay, self.crossings = self.replay()
            self.rings = self.drawn = replay.rings
        elif rules.count == "drawn" and not position.moves:
            self.rings = list(self.drawn)
        elif self.classic:
            self.rings, self.crossings = captures.classic_rings(self.grid, self.dots, self.drawn)
        else:
            self.rings = captures.every_ring(self.grid, self.dots, diagonals=False)
            self.drawn = self.rings if position.moves else self.drawn

    def replay(self) -> tuple[Replay, Sequence[Doubt]]:
        board, moves = self.position.board, self.position.moves
        played = {place for _, place in moves}
        set_up = replace(board, marks={place: who for place, who in board.marks.items() if place not in played})
        start = _Analysis(Position(set_up, self.position.outlines), Rules("classic" if self.classic else "home"))
        return Replay(self.grid, start.dots, start.rings, moves, self.classic), start.crossings

    def prizes(self, rings: Sequence[Ring]) -> list[captures.Prize]:
        return (captures.outermost_prizes if self.classic else captures.innermost_prizes)(rings, self.dots)

    def verdict(self) -> Verdict:
        noticed = dict.fromkeys(self.dots, 0)
        for ring, dots in self.prizes(self.drawn):
            noticed[ring.player] |= dots
        scoring = [
            Scoring(ring.player, ring.points, tuple(self.grid.places(dots)), drawn=not dots & ~noticed[ring.player])
            for ring, dots in self.prizes(self.rings)
            if dots
        ]
        scoring.sort(key=lambda capture: capture.counted[0][::-1])
        return Verdict(tuple(scoring), self.traced.rulings, (*self.traced.ties, *self.crossings))

    def concerns(self, doubt: Doubt, claimed: Ring) -> bool:
        """Whether either of two crossing rings, if it closed first, would cut through a claimed one."""
        return any(contours.ring_of(self.grid, outline).crosses(claimed) for outline in (*doubt.drop, *doubt.add))

    def worth(self, claimed: Ring) -> int:
        """The dots that a ring would score by being drawn now."""
        prey = claimed.inside & opposing(self.dots, claimed.player)
        if self.classic:
            return prey
        is_smallest, chain = any(ring.cover == claimed.cover for ring in self.rings), set(claimed.points)
        for ring in self.rings:
            # A smaller ring of the same player that shares dots with the claim is the same capture, drawn tighter.
            same = not is_smallest and ring.player == claimed.player and not chain.isdisjoint(ring.points)
            if claimed.holds(ring) and ring.area < claimed.area and not same:
                prey &= ~ring.inside
        return prey
