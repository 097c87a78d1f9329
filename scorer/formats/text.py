"""Text as editors save it, and places, sizes and corrections as people write them."""

import codecs
import re

from scorer.board import Pixel, Place
from scorer.errors import ScorerError
from scorer.sheet import MAX_SIDE

MAX_TEXT_BYTES = 4 * 2**20
"""A saved result of the largest board takes under 1 MB, and a game record far less."""

MIN_UTF16_ZEROS = 0.05
"""UTF-16 has a zero byte for each space, digit and Latin letter; a stray zero in other text is damage."""

MAX_ECHOED = 40
"""Characters of a wrong word that an error repeats."""

MAX_ECHOED_NUMBER = 20
"""The same for what should have been a number or a place."""

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_MIXED_WORD = re.compile(r"[a-z][\u0400-\u04ff]|[\u0400-\u04ff][a-z]")
_RUSSIAN_WORD = re.compile(r"\b[\u0400-\u04ff]{2,}\b")
_PLACE = re.compile(r"((?:(?<![0-9])-)?(?<![0-9])[0-9]{1,4}) ?, ?(-?[0-9]{1,4})(?![0-9])")
_BETWEEN_PLACES = " ,;()[]->→–—\"'"


def decode_text(data: bytes) -> str:
    """UTF-8, Notepad's and Excel's "Unicode", or the Russian or Western code page of Windows."""
    head, wide = data[:MAX_TEXT_BYTES], wide_encoding(data)
    for encoding in [wide] if wide else ["utf-8-sig", "cp1251"]:
        try:
            text = head.decode(encoding)
            if encoding == "cp1251" and _MIXED_WORD.search(text) and not _RUSSIAN_WORD.search(text):
                text = head.decode("cp1252")  # José, not Josй.
        except UnicodeDecodeError:
            continue
        if text.strip() and not _BINARY.search(text):
            if len(data) > MAX_TEXT_BYTES:
                raise ScorerError("limit", "input.too-long", limit=MAX_TEXT_BYTES // 2**20)
            return text.rstrip("\x1a")
    raise ScorerError("unreadable", "input.unknown-kind" if data.strip() else "input.empty")


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, known by a byte order mark or by its zeros; None for an encoding that extends ASCII."""
    if marked := next((encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)), None):
        return marked
    head = data[:MAX_TEXT_BYTES]
    if head.count(0) > MIN_UTF16_ZEROS * len(head):
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return None


def parse_places(text: str) -> tuple[Place, ...] | None:
    """`2,2 3,2`, also with brackets, dashes or semicolons between the places. None if anything else is there."""
    text = " ".join(text.split())
    if _PLACE.sub("", text).strip(_BETWEEN_PLACES):
        return None
    return tuple((int(x), int(y)) for x, y in _PLACE.findall(text)) or None


def parse_size(text: str) -> tuple[int, int] | None:
    """Places across and down, from `13x11` or the like; None for anything else, or for a side out of range."""
    sides = re.fullmatch(r"\s*(\d{1,4})\s*[xх×*:]\s*(\d{1,4})\s*", text.lower())
    return (int(sides[1]), int(sides[2])) if sides and all(2 <= int(n) <= MAX_SIDE for n in sides.groups()) else None


def parse_corners(text: str) -> tuple[Pixel, ...] | None:
    """Four pixels' x and y, from eight numbers with any brackets and commas; None for anything else."""
    number = r"-?\d{1,6}(?:\.\d+)?"
    if not re.fullmatch(rf"[\s\[(]*(?:{number}(?![\d.])[\s,;()\[\]]*){{8}}", text):
        return None
    values = [float(value) for value in re.findall(number, text)]
    return tuple(zip(values[::2], values[1::2], strict=True))


def parse_place(text: str) -> Place | None:
    places = parse_places(text) or ()
    return places[0] if len(places) == 1 else None


def parse_example(text: str) -> tuple[Place, str] | None:
    """`B=3,4`, or the other way round, as for a correction."""
    who, _, where = text.partition("=")
    return parse_mark(f"{where}={who}") or parse_mark(text)


def parse_mark(text: str) -> tuple[Place, str] | None:
    """A place and who stands there, from `3,4=B`; None for anything else."""
    where, _, who = text.partition("=")
    return (place, who.strip()) if (place := parse_place(where)) and who.strip() else None


def write_place(place: Place) -> str:
    return f"{place[0]},{place[1]}"
