"""Looking at one sheet: its verdict, its pictures, and the referee's answer to a tap or a trace. Nothing is changed."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from scorer import referee
from scorer.board import Picture, Place, Player
from scorer.classroom import Entry
from scorer.classroom.notes import remarks
from scorer.errors import ScorerError
from scorer.formats import photos
from scorer.players import players_for
from scorer.report import overlay, words
from scorer.rules import GAMES
from scorer.sheet import MAX_SIDE
from scorer.web import drawing, fields
from scorer.web.access import is_teacher, pupils_too
from scorer.web.language import language
from scorer.web.site import site

PICTURE_SECONDS = 3600
"""A picture's address changes with it, so a browser may keep it for a lesson."""

routes = Blueprint("sheets", __name__, url_prefix="/sheets/<id>")


@dataclass(frozen=True)
class Question:
    """A tapped place or a traced outline, and what the referee says of it."""

    at: Place | None
    traced: tuple[Place, ...]
    answer: str
    check: referee.Check | None = None
    """None if the referee could not rule. A tapped place can be corrected all the same."""


@routes.get("")
@pupils_too
def show(id: str) -> str:
    """Rules in the address are tried without being stored, which is all that a pupil can do."""
    room = site().room
    entry, sheet = room.entry(id), room.sheet(id)
    about = {
        "entry": entry,
        "remarks": remarks(entry, room.entries_by_id(), language()) if is_teacher() else [],
        "queue": _queue(entry) if is_teacher() and "review" in request.args else None,
    }
    if sheet is None:
        return render_template("no-board.html", **about)
    result = referee.judge(sheet, fields.rules(), lang=language())
    return render_template(
        "sheet.html",
        **about,
        result=result,
        status=_status(entry, result),
        players=_players(result),
        colours={player.symbol: player.colour for player in result.players},
        words=words,
        drawing=drawing,
        canvas=drawing.Canvas(result.board, _backdrop(id, result)),
        question=_question(result),
    )


@routes.get("/picture.jpg")
@pupils_too
def picture(id: str) -> Response:
    result = referee.judge(site().room.sheet(id) or abort(404))
    return _jpeg(overlay.encode(_backdrop(id, result).pixels, ".jpg"))


@routes.get("/photo.jpg")
@pupils_too
def photo(id: str) -> Response:
    return _jpeg(site().room.photo(id) or abort(404))


@routes.get("/corners")
def corners(id: str) -> str:
    """The whole photo with four handles, in the original's pixels: on the field if it was found."""
    room = site().room
    entry, sheet = room.entry(id), room.sheet(id)
    stored = photos.decode(room.photo(id) or abort(404))
    height, width = (side * stored.scale * (entry.photo_scale or 1) for side in stored.pixels.shape[:2])
    guess = [(width * x / 4, height * y / 4) for x, y in ((1, 1), (3, 1), (3, 3), (1, 3))]
    found = sheet.reading.corners if sheet else None
    return render_template(
        "corners.html",
        entry=entry,
        width=width,
        height=height,
        corners=" ".join(f"{min(max(x, 0), width):.1f},{min(max(y, 0), height):.1f}" for x, y in found or guess),
        games=GAMES,
        max_side=MAX_SIDE,
    )


def _backdrop(id: str, result: referee.Result) -> Picture:
    return overlay.backdrop(result, site().room.picture(id))


def _jpeg(data: bytes) -> Response:
    return Response(data, mimetype="image/jpeg", headers={"Cache-Control": f"private, max-age={PICTURE_SECONDS}"})


def _status(entry: Entry, result: referee.Result) -> str:
    """A pupil may be trying other rules, and has no need to know what else the class holds."""
    return entry.status if is_teacher() or entry.accepted else result.status


def _players(result: referee.Result) -> tuple[Player, ...]:
    """Whose marks a person may put. A sheet on which one ink was read is offered an opponent."""
    if len(result.players) > 1:
        return result.players
    spare = [symbol for symbol in "BR" if symbol not in result.scores]
    return (*result.players, *players_for(spare, result.players))[:2]


def _question(result: referee.Result) -> Question | None:
    at = fields.places("at")[0] if "at" in request.args else None
    traced = fields.places("outline") if "outline" in request.args and not at else ()
    if at:
        claim = referee.Claim(at=at)
    elif traced:
        claim = referee.Claim(cells=traced) if result.game.in_cells else referee.Claim(contour=traced)
    else:
        return None
    try:
        check = referee.check(result, claim)
    except ScorerError as error:
        return Question(at, traced, error.message(language()))
    return Question(at, traced, words.answer(check), check)


def _queue(entry: Entry) -> dict[str, Any]:
    """How many sheets wait, and this one's neighbours among them. A sheet that was just mended leads to the worst."""
    ids = [waiting.id for waiting in site().room.queue()]
    index = ids.index(entry.id) if entry.id in ids else 0
    others = [id for id in ids[index:] + ids[:index] if id != entry.id]
    return {"count": len(ids), "next": others[0] if others else None, "previous": others[-1] if others else None}
