"""Results that have no photo: entering one, and changing it."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from scorer.errors import ScorerError
from scorer.web import answers, fields
from scorer.web.site import room

routes = Blueprint("by_hand", __name__)


@routes.get("/class/rounds/<number:round_id>/result")
def for_pair(round_id: int) -> str:
    """The form, filled in for the pair whose names are in the address."""
    filled = [(name, "") for name in request.args.getlist("name")]
    return render_template("by-hand.html", round=room().rounds.get(round_id), filled=filled)


@routes.post("/class/results")
def enter() -> Response:
    form = request.form
    room().enter(form["game"], _scores(), fields.round_name(form), form.get("token"))
    return answers.done()


@routes.post("/sheets/<id>/scores")
def change(id: str) -> Response:
    return answers.done(room().set_scores(id, fields.revision(), request.form["game"], _scores()))


def _scores() -> list[tuple[str, int]]:
    rows = zip(map(str.strip, request.form.getlist("name")), request.form.getlist("score"), strict=False)
    filled = [(name, score) for name, score in rows if name or score]
    sides = [(name, fields.number(score)) for name, score in filled if name and score]
    if len(sides) < max(2, len(filled)):
        raise ScorerError("usage", "web.error.two-players")
    return sides
