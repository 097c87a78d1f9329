"""The first screen, and the files that people send. A file is the request's whole body, one to a request."""

from collections import Counter
from typing import IO, Any

from flask import Blueprint, render_template, request, url_for

from scorer.classroom import Entry
from scorer.errors import ScorerError
from scorer.files import MAX_FILE_BYTES
from scorer.formats import photos
from scorer.web import fields
from scorer.web.access import is_teacher, own_sheets, pupils_too, remember_own
from scorer.web.language import language, text, without_options
from scorer.web.site import site

MAX_PUPILS_BYTES = 64 * 2**20
"""One photo from any phone. The teacher may also send a scanner's PDF or a ZIP."""

MAX_PUPILS_UPLOADS = 500
"""In one run of the server: several days of lessons, and too few for a joker to fill the disk."""

MAX_FILE_NAME = 255
"""What file systems allow."""

RECENT = 5
"""Sheets listed on the first screen. The class's screen lists them all."""

routes = Blueprint("uploads", __name__)


@routes.get("/")
@pupils_too
def home() -> str:
    entries = [entry for entry in site().room.entries() if is_teacher() or entry.id in own_sheets()]
    return render_template("home.html", recent=sorted(entries, key=lambda entry: -entry.number)[:RECENT])


@routes.post("/sheets")
@pupils_too
def add() -> dict[str, Any]:
    room, body, name, teacher = site().room, _body(), _file_name(), is_teacher()
    round = request.args.get("round") if teacher else None
    if not teacher and next(site().pupils_uploads) > MAX_PUPILS_UPLOADS:
        raise ScorerError("limit", "web.error.too-many-uploads")

    def read() -> list[Entry]:
        data = body.read()
        if not teacher and not (photos.is_picture(data) and photos.count_pages(data) in (None, 1)):
            raise ScorerError("unreadable", "web.error.one-photo")
        return room.add(data, name, round, casual=teacher and round is None)

    known = room.entries_by_id()
    entries = site().in_turn(read)
    if not teacher:
        remember_own(entries[0].id)
    receipt = _receipt(entries)
    if all(entry.id in known and not entry.failure for entry in entries):
        receipt["message"] = text("upload.known")
    return receipt


@routes.post("/sheets/<id>/replace")
def replace(id: str) -> dict[str, Any]:
    room, body, name, revision = site().room, _body(), _file_name(), fields.revision()
    return _receipt([site().in_turn(lambda: room.replace(id, revision, body.read(), name))])


def limit() -> int:
    return MAX_FILE_BYTES if is_teacher() else MAX_PUPILS_BYTES


def _body() -> IO[bytes]:
    """The file as a stream, not yet in memory."""
    if (request.content_length or 0) > limit():
        raise ScorerError("too-big", "web.upload.too-big", limit=limit() // 2**20)
    request.max_content_length = limit()
    return request.stream


def _file_name() -> str:
    return request.args.get("name", "")[-MAX_FILE_NAME:].strip() or text("upload.unnamed")


def _receipt(entries: list[Entry]) -> dict[str, Any]:
    """Where to see what came of a file, and that in a line."""
    if len(entries) != 1:
        counts = Counter(entry.status for entry in entries)
        message = " · ".join(f"{text(f'status.{status}')}: {n}" for status, n in counts.items())
        return {"url": url_for("classes.show"), "message": message, "failed": "failed" in counts}
    (entry,) = entries
    scores = ", ".join(f"{side.name(language())} {side.score}" for side in entry.sides)
    message = entry.failure.messages[language()] if entry.failure else f"{text(f'status.{entry.status}')}: {scores}"
    return {
        "url": url_for("sheets.show", id=entry.id),
        "message": without_options(message),
        "failed": bool(entry.failure),
    }
