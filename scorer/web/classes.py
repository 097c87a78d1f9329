"""The class: its sheets and standings, its rules, results with no photo, and the files to hand out."""

from io import BytesIO

from flask import Blueprint, abort, render_template, request, send_file
from werkzeug import Response

from scorer.classroom.folder import PUBLISHED
from scorer.errors import ScorerError
from scorer.rules import GAMES
from scorer.sheet import CHOICES
from scorer.web import fields
from scorer.web.edits import DONE
from scorer.web.language import language
from scorer.web.site import site

routes = Blueprint("classes", __name__, url_prefix="/class")


@routes.get("")
def show() -> str:
    chosen = {option: values[0] for option, values in CHOICES.items()} | site().room.rules.to_dict()
    return render_template("class.html", games=GAMES, choices=CHOICES, chosen=chosen)


@routes.get("/<name>")
def download(name: str) -> Response:
    data = site().published(name, language()) if name in PUBLISHED else abort(404)
    return send_file(BytesIO(data), as_attachment=True, download_name=name)


@routes.post("/rules")
def rules() -> tuple[str, int]:
    room = site().room
    room.set_rules(fields.rules().over(room.rules))
    return DONE


@routes.post("/results")
def enter() -> tuple[str, int]:
    form = request.form
    rows = zip(map(str.strip, form.getlist("name")), form.getlist("score"), strict=False)
    filled = [(name, score) for name, score in rows if name or score]
    sides = [(name, fields.number(score)) for name, score in filled if name and score]
    if len(sides) < max(2, len(filled)):
        raise ScorerError("usage", "web.error.two-players")
    site().room.enter(form["game"], sides, form.get("round"))
    return DONE
