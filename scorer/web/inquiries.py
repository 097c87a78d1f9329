"""What a person asks about a sheet, by a tap or a trace, and what the referee says."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import request

from scorer import referee
from scorer.board import Outline, Place
from scorer.errors import ScorerError
from scorer.report import words
from scorer.rules.game import Decision
from scorer.web import fields
from scorer.web.language import language


@dataclass(frozen=True)
class Inquiry:
    at: Place | None
    """The tapped place; None for a traced outline."""
    answers: Sequence[str]
    check: referee.Check | None = None
    """None if the referee could not rule; a tapped place can be corrected all the same."""
    rules: Sequence[str] = ()
    """The names of the rules that are broken."""
    is_drawn: bool = False
    """Whether the traced outline is on the sheet already."""

    @property
    def decision(self) -> Decision | None:
        """The one to draw."""
        return self.check.shown.decision if self.check else None


def asked(result: referee.Judgement) -> Inquiry | None:
    """The one in this request's address, if any."""
    at = fields.tapped()
    if not at and "outline" not in request.args:
        return None
    try:
        return _about_place(result, at) if at else _about_outline(result, fields.places("outline"))
    except ScorerError as error:
        return Inquiry(at, [error.message(language())])


def _about_place(result: referee.Judgement, at: Place) -> Inquiry:
    try:
        check = referee.check(result, referee.Dispute(at=at))
    except ScorerError:  # A fault may lie off the field, where no place can be ruled on.
        if (faulty := referee.fault_near(result, at)) is None:
            raise
        check = faulty
    return Inquiry(at, words.answers(check), check, words.rules_behind(check))


def _about_outline(result: referee.Judgement, traced: tuple[Place, ...]) -> Inquiry:
    check = referee.check(result, referee.Dispute(cells=traced) if result.game.in_cells else referee.Dispute(traced))
    is_drawn = result.has_drawn(Outline(check.decision.player, traced))
    return Inquiry(None, [words.answer(check)], check, words.rules_behind(check), is_drawn)
