"""Reading a photo again with a person's help: which game it is, and where its field lies."""

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from scorer import referee
from scorer.board import Pixel
from scorer.classroom.store.verdicts import Scored
from scorer.errors import ScorerError
from scorer.rules import GAMES
from scorer.sheet import MAX_SIDE
from scorer.web import answers, fields, sheets
from scorer.web.site import room

routes = Blueprint("rescue", __name__, url_prefix="/sheets/<id>")


@routes.get("/corners")
def corners(id: str) -> str:
    """The whole photo with four handles, in the original's pixels: on the field if it was found."""
    scored = room().sheets.scored(id)
    width, height = sheets.photo_size(scored.entry) or abort(404)
    return render_template(
        "corners.html",
        entry=scored.entry,
        width=width,
        height=height,
        corners=" ".join(f"{x},{y}" for x, y in _handles(scored)),
        hints=scored.entry.options,
        games=GAMES,
        max_side=MAX_SIDE,
    )


@routes.post("/reread")
def reread(id: str) -> Response:
    revision, game, size = fields.revision(), request.form.get("game"), fields.size()
    corners = _marked(room().current(id, revision), fields.corners(), size) if "corners" in request.form else None
    try:
        return answers.done(room().reread(id, revision, referee.Options(game or None, size=size, corners=corners)))
    except ScorerError as error:
        if corners and not size and error.kind in ("no-grid", "no-game"):
            raise ScorerError(error.kind, "web.corners.needs-size") from None
        raise


def _handles(scored: Scored) -> list[Pixel]:
    """Where the four handles start."""
    (width, height), sheet = sheets.photo_size(scored.entry) or (0, 0), scored.sheet()
    guess = [(width * x / 4, height * y / 4) for x, y in ((1, 1), (3, 1), (3, 3), (1, 3))]
    found = sheet.reading.corners if sheet else None
    return [(round(min(max(x, 0), width), 1), round(min(max(y, 0), height), 1)) for x, y in found or guess]


def _marked(scored: Scored, handles: tuple[Pixel, ...], size: tuple[int, int] | None) -> tuple[Pixel, ...] | None:
    """The corners, if the person means them. Handles that nobody has moved say nothing about the field."""
    unmoved = sum(handle in _handles(scored) for handle in handles)
    if scored.entry.verdict:  # They start on the field that was found, or that was marked before.
        return handles if unmoved < len(handles) or size or scored.entry.options.corners else None
    if 0 < unmoved < len(handles):
        raise ScorerError("usage", "web.corners.all-four")
    return None if unmoved else handles
