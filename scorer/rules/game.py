"""What the referee asks of a game, and the reasons that a game gives back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from scorer.board import Board, Doubt, Outline, Place
from scorer.sheet import Move, Rules

Scores = Mapping[str, int]
"""Points by symbol. A player with no points is left out, so equal totals compare equal."""


@dataclass(frozen=True)
class Position:
    board: Board
    outlines: tuple[Outline, ...] = ()
    moves: tuple[Move, ...] = ()
    """A record's moves; the board's other dots were set up before them."""


@dataclass(frozen=True)
class Fault:
    kind: str
    at: tuple[Place, ...]
    axes: tuple[str, ...] = ()
    """For `asymmetric`, the axes that fail."""


@dataclass(frozen=True)
class Ruling:
    """An outline and everything that is wrong with it."""

    outline: Outline
    faults: tuple[Fault, ...] = ()

    @property
    def valid(self) -> bool:
        return not self.faults


@dataclass(frozen=True)
class Scoring:
    """A capture or a crystal."""

    player: str
    places: tuple[Place, ...]
    """A capture's contour in order, or a crystal's cells."""
    counted: tuple[Place, ...]
    """The places that are worth a point each: captured dots, or the cells again."""
    drawn: bool

    @property
    def score(self) -> int:
        return len(self.counted)


@dataclass(frozen=True)
class Ambiguity:
    """Something that the position itself leaves open, with the totals if it went the other way."""

    doubt: Doubt
    scores: Scores


@dataclass(frozen=True)
class Verdict:
    scoring: tuple[Scoring, ...]
    rulings: tuple[Ruling, ...]
    """One for each of the position's outlines, in order."""
    ambiguities: tuple[Ambiguity, ...] = ()

    @property
    def scores(self) -> Scores:
        return totals(self.scoring)


@dataclass(frozen=True)
class Alternative:
    """The totals under other rules, where they differ."""

    rules: Rules
    scores: Scores
    note: str | None = None
    """The kind of note that this deserves, if any."""
    likely: bool = False
    """The sheet looks as if it was played by these rules, so a person must choose."""


@dataclass(frozen=True)
class Finding:
    """The answer to a claim about an outline or a place."""

    player: str
    valid: bool
    places: tuple[Place, ...]
    """The contour or cells in question; for a claim about a place, those that answer it, if any."""
    counted: tuple[Place, ...] = ()
    """The places that the claim scores, or would score once mended."""
    faults: tuple[Fault, ...] = ()
    missing: tuple[Place, ...] | None = ()
    """A smallest set of empty places that would make the claim good; None if no set would."""

    @property
    def score(self) -> int:
        return len(self.counted) if self.valid else 0


class Game(ABC):
    """A game's rules. A new game is a subclass, an entry in `scorer.rules.GAMES` and a catalogue of its name."""

    name: str
    in_cells: bool
    """Marks fill cells and an outline is a set of `cells`; otherwise they stand on intersections, joined in order."""

    @property
    def outline_key(self) -> str:
        return "cells" if self.in_cells else "points"

    @abstractmethod
    def settle(self, named: Rules) -> Rules:
        """The rules in force: defaults filled in, and options for other games left out."""

    @abstractmethod
    def judge(self, position: Position, rules: Rules) -> Verdict:
        """Scores a position under settled rules."""

    @abstractmethod
    def alternatives(self, position: Position, named: Rules, verdict: Verdict) -> list[Alternative]:
        """Other totals that the players should hear of."""

    @abstractmethod
    def check_outline(self, position: Position, rules: Rules, outline: Outline) -> Finding:
        """Rules on an outline as if it had been drawn. `missing` is left for `mend`."""

    @abstractmethod
    def check_place(self, position: Position, rules: Rules, place: Place, player: str | None) -> Finding:
        """Whether a place scores, for `player` or for whoever could score it. `missing` is left for `mend`."""

    @abstractmethod
    def mend(self, position: Position, rules: Rules, finding: Finding) -> Finding:
        """A failed claim with what is `missing`, which may take a search."""


def totals(scoring: Iterable[Scoring]) -> Scores:
    scores: dict[str, int] = {}
    for item in scoring:
        if item.score:
            scores[item.player] = scores.get(item.player, 0) + item.score
    return scores


def winner(scores: Scores) -> str | None:
    """The one player with the highest total; None for a draw."""
    top = [symbol for symbol, score in scores.items() if score == max(scores.values())]
    return top[0] if len(top) == 1 else None
