"""Changing one sheet. Each edit names the revision that its author saw, and is stored before it is answered."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from flask import Blueprint, abort, request

from scorer import referee
from scorer.board import Outline
from scorer.classroom import StaleEdit
from scorer.errors import ScorerError
from scorer.rules import GAMES
from scorer.sheet import Correction, Sheet
from scorer.web import fields
from scorer.web.site import site

DONE = "", 204

routes = Blueprint("edits", __name__, url_prefix="/sheets/<id>")


def _saved(change: Callable[[Sheet], Sheet]) -> Callable[[str], tuple[str, int]]:
    """Makes a route of a function from a sheet to the changed sheet."""

    @wraps(change)
    def view(id: str) -> tuple[str, int]:
        room, revision = site().room, fields.revision()
        sheet = room.sheet(id)
        if room.entry(id).revision != revision:  # Now, because the form's places and indices mean that revision's.
            raise StaleEdit("stale", "classroom.error.stale")
        room.save(id, revision, change(sheet or abort(400)))
        return DONE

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


@routes.post("/names")
def names(id: str) -> tuple[str, int]:
    room = site().room
    people = {side.symbol: request.form.get(f"name-{side.symbol}") for side in room.entry(id).sides}
    room.assign(id, fields.revision(), people)
    return DONE


@routes.post("/mark")
def mark(id: str) -> tuple[str, int]:
    round = request.form.get("round") or None
    site().room.mark(
        id, fields.revision(), accepted=fields.flag("accepted"), excluded=fields.flag("excluded"), round=round
    )
    return DONE


@routes.post("/reread")
def reread(id: str) -> tuple[str, int]:
    room, revision, form = site().room, fields.revision(), request.form
    across, down = form.get("across", ""), form.get("down", "")
    if bool(across) != bool(down):
        raise ScorerError("usage", "web.error.half-size")
    options = referee.Options(
        game=form["game"] if form.get("game") in GAMES else None,
        size=(fields.number(across), fields.number(down)) if across else None,
        corners=fields.corners(),
    )
    site().in_turn(lambda: room.reread(id, revision, options))
    return DONE


@routes.post("/delete")
def delete(id: str) -> tuple[str, int]:
    site().room.delete(id, fields.revision())
    return DONE
