"""Changing one sheet. Each edit names the revision that its author saw, and is stored before it is answered."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from flask import Blueprint, request
from werkzeug import Response

from scorer import referee
from scorer.board import Outline
from scorer.classroom.room import board_of
from scorer.rules import GAMES
from scorer.sheet import Correction, Sheet
from scorer.web import answers, fields
from scorer.web.site import room

routes = Blueprint("edits", __name__, url_prefix="/sheets/<id>")


def _saved(change: Callable[[Sheet], Sheet]) -> Callable[[str], Response]:
    """Makes a route of a function from a sheet to the changed sheet."""

    @wraps(change)
    def view(id: str) -> Response:
        revision = fields.revision()
        sheet = board_of(room().current(id, revision))  # The form's places and indices mean that revision's.
        return answers.done(room().save(id, revision, change(sheet)))

    return view


@routes.post("/place")
@_saved
def place(sheet: Sheet) -> Sheet:
    return sheet.with_marks({fields.places("at")[0]: request.form["symbol"]})


@routes.post("/doubt")
@_saved
def doubt(sheet: Sheet) -> Sheet:
    settle = Correction.accepting if fields.flag("other") else Correction.rejecting
    return sheet.corrected(settle(fields.item("doubt", referee.judge(sheet).doubts).doubt))


@routes.post("/draw")
@_saved
def draw(sheet: Sheet) -> Sheet:
    places = fields.places("outline")
    if len(places) > 1 and places[0] == places[-1]:  # A stroke ends where it began; an outline closes by itself.
        places = places[:-1]
    return sheet.corrected(Correction(add=(Outline(request.form["player"], places),)))


@routes.post("/erase")
@_saved
def erase(sheet: Sheet) -> Sheet:
    return sheet.corrected(Correction(drop=(fields.item("outline", referee.judge(sheet).rulings).outline,)))


@routes.post("/undo")
@_saved
def undo(sheet: Sheet) -> Sheet:
    return sheet.undone()


@routes.post("/rules")
@_saved
def rules(sheet: Sheet) -> Sheet:
    return replace(sheet, named=fields.rules().over(sheet.named))


@routes.post("/mark")
def mark(id: str) -> Response:
    accepted, excluded = fields.flag("accepted"), fields.flag("excluded")
    return answers.done(room().mark(id, fields.revision(), accepted, excluded, fields.round_name(request.form)))


@routes.post("/reread")
def reread(id: str) -> Response:
    game = request.form.get("game")
    options = referee.Options(game=game if game in GAMES else None, size=fields.size(), corners=fields.corners())
    return answers.done(room().reread(id, fields.revision(), options))


@routes.post("/delete")
def delete(id: str) -> Response:
    room().delete(id, fields.revision())
    return answers.done()
