"""One sheet from its bytes to all that the class stores of it. This runs in a worker, and writes nothing."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from scorer import referee
from scorer.board import Picture
from scorer.classroom import names
from scorer.classroom.entry import Entry, Failure, Frame, Side, Verdict
from scorer.classroom.folder import OVERLAY, PHOTO
from scorer.classroom.inputs import Item
from scorer.errors import ScorerError
from scorer.formats import photos
from scorer.report import words
from scorer.sheet import Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

PHOTO_QUALITY = 85
"""Of the stored photo, which may be read again; its colours are already as coarse as a phone's JPEG made them."""


@dataclass(frozen=True)
class Job:
    item: Item
    entry: Entry
    """The sheet's place in the class, and its roster's names."""
    options: referee.Options
    lang: str


@dataclass(frozen=True)
class Scored:
    entry: Entry
    result: dict[str, Any]
    pictures: dict[str, bytes] = field(default_factory=dict)
    """By how their files' names end."""
    error: ScorerError | None = None


def score(job: Job) -> Scored:
    """A failure is an answer too. A photo with no field in it is kept, so that a person can point the field out."""
    entry, pictures = job.entry, {}
    try:
        if job.item.error:
            raise job.item.error
        data = job.item.data()
        photo = photos.decode(data, entry.page) if photos.is_picture(data) else None
        if photo:
            entry, pictures = replace(entry, photo_scale=photo.scale), {PHOTO: _jpeg(photo)}
        scored = read(entry, photo or data, job.options, job.lang)
    except ScorerError as error:
        scored = failed(entry, error, job.lang)
    except Exception:  # A fault of ours on one sheet must not stop the rest. `scorer score` on it shows the cause.
        scored = failed(entry, ScorerError("unreadable", "classroom.error.crashed"), job.lang)
    return replace(scored, pictures=pictures | scored.pictures)


def read(entry: Entry, source: photos.Photo | bytes, options: referee.Options, lang: str) -> Scored:
    from scorer.report import overlay

    sheet, picture = referee.read(source, replace(options, rules=Rules()), page=entry.page, name=entry.source)
    entry = replace(entry, file_rules=sheet.named.to_dict(), rescue=rescue(options), accepted=False)
    if isinstance(source, photos.Photo):
        from scorer.classroom.blank.reading import read_names

        if printed := read_names(source.pixels, sheet.reading.players):
            entry = replace(entry, printed=printed.names)
            sheet = names.with_tied(sheet, printed.people, doubtful=not printed.sure)
    if entry.pupils:
        entry = replace(entry, printed=entry.printed or list(entry.pupils.values()))
        sheet = names.with_listed(sheet, entry.pupils)
    result = referee.judge(sheet, options.rules, lang=lang)
    pictures = {OVERLAY: draw(result, picture)}
    if picture:
        # A new name each time, so that a crash cannot pair the old pitch and origin with the new picture.
        frame = Frame(f"field-{entry.revision + 1}.jpg" if entry.frame else "field.jpg", picture.pitch, picture.origin)
        entry = replace(entry, frame=frame)
        pictures[frame.file] = overlay.encode(picture.pixels, ".jpg")
    return replace(judged(entry, result), pictures=pictures)


def judged(entry: Entry, result: referee.Result) -> Scored:
    saved = result.to_dict()
    doubts = [doubt for doubt in saved["doubts"] if doubt["matters"]]
    verdict = Verdict(
        game=saved["game"],
        sides=[Side(p.symbol, p.name, p.colour, p.person, result.scores[p.symbol]) for p in result.players],
        winner=result.winner,
        lang=result.lang,
        headline=words.headline(result),
        rules=saved["rules"],
        rules_line=words.rules_line(result),
        sure=result.status == "ok",
        confidence=min((doubt["confidence"] for doubt in doubts), default=1.0),
        corrected=bool(saved["corrections"]),
        board=saved["board"],
        notes=[remark["message"] for remark in (*doubts, *saved["notes"])],
        sections=[(section.title, section.lines) for section in words.explain(result)],
    )
    return Scored(replace(entry, verdict=verdict, failure=None), saved)


def failed(entry: Entry, error: ScorerError, lang: str) -> Scored:
    entry = replace(entry, verdict=None, failure=Failure.of(error))
    return Scored(entry, referee.failure(entry.source, error, lang, entry.page), error=error)


def draw(result: referee.Result, picture: Picture | None) -> bytes:
    from scorer.report import overlay

    return overlay.small_jpeg(overlay.draw(result, picture))


def rescue(options: referee.Options) -> str:
    """The options that change how a photo is read, as text to compare."""
    return " ".join(str(value) for value in (options.game, options.size, options.corners) if value)


def from_jpeg(data: bytes) -> NDArray[np.uint8]:
    """A stored picture at its full size, which `photos.decode` would bring down."""
    import cv2
    import numpy as np

    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB)
    if pixels is None:
        raise ScorerError("unreadable", "photos.damaged", format="JPEG")
    return np.asarray(pixels, np.uint8)


def _jpeg(photo: photos.Photo) -> bytes:
    import cv2

    pixels = cv2.cvtColor(photo.pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, PHOTO_QUALITY])[1].tobytes()
