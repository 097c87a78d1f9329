"""A sheet's stored pictures: the whole photo, the straightened field, and the field with the verdict drawn on it."""

from __future__ import annotations

import struct
from contextlib import suppress
from typing import TYPE_CHECKING

from scorer import referee
from scorer.board import Picture
from scorer.classroom.store.entry import Entry
from scorer.classroom.store.folder import OVERLAY, PHOTO
from scorer.classroom.store.store import Store
from scorer.errors import ScorerError
from scorer.formats.photos.jpeg_markers import read_layout

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def photo(store: Store, entry: Entry) -> bytes | None:
    """The upright, reduced photo as a JPEG with no metadata."""
    return store.folder.picture(entry.id, PHOTO)


def field(store: Store, entry: Entry) -> Picture | None:
    """None for a typed board, and for a picture that is lost or damaged: the board is then drawn on clean paper."""
    data = field_jpeg(store, entry)
    pixels = from_jpeg(data) if data else None
    return Picture(pixels, entry.frame.pitch, entry.frame.origin) if entry.frame and pixels is not None else None


def field_jpeg(store: Store, entry: Entry) -> bytes | None:
    return store.folder.picture(entry.id, entry.frame.file) if entry.frame else None


def size(jpeg: bytes | None) -> tuple[int, int] | None:
    """A stored picture's width and height, without decoding it; None if it is lost, cut short or no JPEG."""
    with suppress(ValueError, IndexError, struct.error, ScorerError):
        if jpeg and (layout := read_layout(jpeg)).end:
            return layout.width, layout.height
    return None


def overlay(store: Store, entry: Entry, lang: str) -> bytes | None:
    """A JPEG. An edit only removes the old one; it is drawn again here, and kept if it is in the stored language."""
    scored = store.sheets.scored(entry.id)
    verdict, sheet = scored.entry.verdict, scored.sheet()
    if verdict is None or sheet is None:
        return None
    if lang == verdict.lang and (stored := store.folder.picture(entry.id, OVERLAY)):
        return stored
    drawn = draw(referee.judge(sheet, lang=lang), field(store, scored.entry))
    if lang == verdict.lang:
        with suppress(ScorerError), store.db.writing():
            if store.sheets.get(entry.id).verdict == verdict:
                store.folder.write(entry.id, OVERLAY, drawn)
    return drawn


def draw(result: referee.Judgement, picture: Picture | None) -> bytes:
    from scorer.report import overlay

    return overlay.small_jpeg(overlay.draw(result, picture))


def from_jpeg(data: bytes) -> NDArray[np.uint8] | None:
    """A stored picture at its full size, which `photos.decode` would bring down."""
    import cv2
    import numpy as np

    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB)
    return None if pixels is None else np.asarray(pixels, np.uint8)
