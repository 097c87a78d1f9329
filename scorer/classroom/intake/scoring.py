"""One picture or typed board, from its bytes to all that the class stores of it. Runs in a worker; writes nothing."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from scorer import referee
from scorer.board import Picture
from scorer.classroom.intake.inputs import Item
from scorer.classroom.intake.workers import attempt
from scorer.classroom.store import pictures, seating, verdicts
from scorer.classroom.store.entry import Entry, Frame
from scorer.classroom.store.folder import OVERLAY, PHOTO, digest
from scorer.classroom.store.verdicts import Scored
from scorer.errors import ScorerError
from scorer.formats import photos
from scorer.sheet import Rules, Sheet

PHOTO_QUALITY = 85
"""Of the stored photo, which may be read again; its colours are already as coarse as a phone's JPEG made them."""


@dataclass(frozen=True)
class Job:
    item: Item
    entry: Entry
    """The sheet's place in the class, and its roster's names."""
    options: referee.Options
    lang: str
    replacing: Entry | None = None
    """The sheet whose pupils this one takes over."""
    for_report: bool = False
    """Whether the report's overlay is drawn at once. On the page a person is waiting, so it is drawn when wanted."""


def score(job: Job) -> list[Scored]:
    """A sheet for each game in the file. A photo with no field in it is kept, for a person to point the field out."""
    if job.item.error:
        raise job.item.error
    data = job.item.data()
    if not photos.is_picture(data):
        return _read(job, data)
    photo = photos.decode(data, job.entry.page)
    job, whole = replace(job, entry=replace(job.entry, photo_scale=photo.scale)), {PHOTO: _jpeg(photo)}
    answer = attempt(partial(_read, job), photo)
    sheets = [verdicts.failed(job.entry, answer, job.lang)] if isinstance(answer, ScorerError) else answer
    return [replace(scored, pictures=whole | scored.pictures) for scored in sheets]


def score_again(job: Job) -> list[Scored]:
    """Like `score`, for a job whose item is the class's own reduced copy of the photo."""
    pixels = pictures.from_jpeg(job.item.data())
    if pixels is None or job.entry.photo_scale is None:
        raise ScorerError("usage", "classroom.error.no-photo")
    return _read(job, photos.Photo(pixels, job.entry.photo_scale))


def games_in(source: photos.Photo | bytes, job: Job) -> list[tuple[Sheet, Picture | None]]:
    """Every game that the reader finds, in an order that is the same on every run."""
    options = replace(job.options, rules=Rules())
    return list(referee.read_all(source, options, page=job.entry.page, name=job.entry.source))


def rescue(options: referee.Options) -> str:
    """The options that change how a photo is read, as text to compare."""
    return " ".join(str(value) for value in (options.game, options.size, options.corners) if value)


def _hints(options: referee.Options) -> dict[str, object]:
    corners = options.corners and [list(corner) for corner in options.corners]
    given = {"game": options.game, "size": options.size and list(options.size), "corners": corners}
    return {name: value for name, value in given.items() if value}


def _read(job: Job, source: photos.Photo | bytes) -> list[Scored]:
    games, sheets = games_in(source, job), []
    for part, (sheet, picture) in enumerate(games, 1):
        entry = job.entry if part == 1 else _further(job.entry, part)
        entry = replace(entry, file_rules=sheet.named.to_dict(), rescue=rescue(job.options), hints=_hints(job.options))
        entry, named = _named(entry, sheet, source, job.replacing or job.entry)
        if len(games) > 1 and entry.printed:  # The names are the picture's, and nothing says which game is theirs.
            named = seating.with_tied(sheet, {}, doubtful=True)
        sheets.append(_judged(entry, named, picture, job))
    return sheets


def _further(first: Entry, part: int) -> Entry:
    """The entry of a picture's second or later game."""
    return Entry(
        digest(f"{first.id}/{part}".encode()),
        first.source,
        first.page,
        first.round,
        part=part,
        origin=first.id,
        casual=first.casual,
        from_pupil=first.from_pupil,
        photo_scale=first.photo_scale,
    )


def _named(entry: Entry, sheet: Sheet, source: photos.Photo | bytes, old: Entry) -> tuple[Entry, Sheet]:
    """Names come from a printed sheet's code, and over those from the roster or from the sheet that is replaced."""
    entry = replace(entry, printed=list(old.pupils.values()) if old.by_hand else old.printed or [*old.pupils.values()])
    if isinstance(source, photos.Photo):
        from scorer.classroom.intake.printed import read_names

        if printed := read_names(source.pixels, sheet.reading.players):
            entry = replace(entry, printed=printed.names, pairing=printed.pairing)
            sheet = seating.with_tied(sheet, printed.people, doubtful=not printed.sure)
    return entry, seating.with_pupils_of(sheet, old)


def _judged(entry: Entry, sheet: Sheet, picture: Picture | None, job: Job) -> Scored:
    from scorer.report import overlay

    result = referee.judge(sheet, job.options.rules, lang=job.lang)
    drawn = {OVERLAY: pictures.draw(result, picture)} if job.for_report else {}
    if picture:
        # A new name each time, so that a crash cannot pair the old pitch and origin with the new picture.
        frame = Frame(f"field-{entry.revision + 1}.jpg" if entry.frame else "field.jpg", picture.pitch, picture.origin)
        entry = replace(entry, frame=frame)
        drawn[frame.file] = overlay.encode(picture.pixels, ".jpg")
    return replace(verdicts.from_result(entry, result), pictures=drawn)


def _jpeg(photo: photos.Photo) -> bytes:
    from scorer.report import overlay

    return overlay.encode(photo.pixels, ".jpg", PHOTO_QUALITY)
