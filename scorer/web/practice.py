"""The practice screen: a child taps the missing move before it is shown. Nothing is stored."""

from flask import Blueprint, abort, render_template, request

from scorer import referee
from scorer.referee.practice import exercises
from scorer.web import fields, sheets
from scorer.web.access import pupils_too
from scorer.web.language import language
from scorer.web.site import room

routes = Blueprint("practice", __name__, url_prefix="/sheets/<id>")


@routes.get("/practice")
@pupils_too
def show(id: str) -> str:
    scored = room().sheets.scored(id)
    result = referee.judge(scored.sheet() or abort(404), fields.rules(), lang=language())
    found, at = exercises(result), fields.tapped()
    number = min(max(request.args.get("n", 1, type=int), 1), len(found))
    exercise = found[number - 1] if found else None
    if exercise and "reveal" in request.args:
        outcome, at = "shown", min(exercise.solutions)
    elif exercise and at:
        outcome = "right" if at in exercise.solutions else "taken" if at in result.board.marks else "wrong"
    else:
        outcome = None
    return render_template(
        "practice.html",
        **sheets.picture_of(scored.entry, result),
        exercise=exercise,
        number=number,
        total=len(found),
        at=at,
        outcome=outcome,
    )
