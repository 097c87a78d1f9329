"""Rows of emoji and other drawn signs, to rows of letters. A sign is known by its name in Unicode."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from scorer.board import EMPTY
from scorer.errors import ScorerError
from scorer.formats.typed.lines import Line
from scorer.formats.typed.places import places_in
from scorer.players import JOINERS

_LETTERS = {"BLUE": "B", "RED": "R", "GREEN": "G", "ORANGE": "O", "PURPLE": "P", "YELLOW": "Y", "BROWN": "N"}
_SHAPES = {"CIRCLE", "SQUARE", "HEART", "DIAMOND", "TRIANGLE"}
_BY_SIGN = {
    "❤": "R",
    "♥": "R",
    **dict.fromkeys("❌✖✕✗✘×", "X"),
    **dict.fromkeys("⭕", "O"),
    **dict.fromkeys("➕➖┼", EMPTY),
}
"""Signs whose names give no colour, or not the one that phones show."""

_TRIMMINGS = re.compile(f"[\ufe0e\ufe0f\u20e3{JOINERS}]")
"""What asks for a sign to be shown in colour, or for a digit to be shown on a key."""

_WORD = re.compile(r"[^\W\d_]{2}")


def letter_for(sign: str) -> str:
    """The player that a sign stands for, where it cannot be an empty place. Any other text stays as it is."""
    sign = _TRIMMINGS.sub("", sign)
    return _coloured(sign) or {"BLACK": "X", "WHITE": "O"}.get(_shade(sign) or "", sign)


def to_letters(lines: Sequence[Line]) -> list[Line]:
    """The lines with a letter or `.` for each sign. Raises `unreadable` if a sign could mean two things."""
    lines = [line.with_text(_TRIMMINGS.sub("", line.text).replace("🔟", "10")) for line in lines]
    drawn = [line for line in lines if not _WORD.search(line.text)]
    rows = {line.number: set(places) for line in drawn if len(places := places_in(line.text)) > 1}
    signs = {sign for row in rows.values() for sign in row}
    _require_no_reaction(rows)
    meanings = {sign: letter for sign in signs if (letter := _coloured(sign))}
    meanings |= _black_and_white({meanings.get(sign, sign) for sign in signs})
    return [
        line if _WORD.search(line.text) else line.with_text(line.text.translate(str.maketrans(meanings)))
        for line in lines
    ]


def _require_no_reaction(rows: dict[int, set[str]]) -> None:
    """Refuses a line of red hearts above or below a board of red circles. `rows` has the signs on each line."""
    coloured = [number for number, row in rows.items() if any(map(_coloured, row))]
    for edge in coloured[:1] + coloured[-1:]:
        others = {sign for number, row in rows.items() if number != edge for sign in row}
        if rows[edge].isdisjoint(others) and {*map(letter_for, rows[edge])} & {*map(letter_for, others)}:
            raise ScorerError("unreadable", "input.other-signs", line=edge)


def _black_and_white(signs: set[str]) -> dict[str, str]:
    """What the colourless ones among a board's signs stand for: the paper, or filled and hollow dots.

    They are the paper as long as no player is lacking, or the paper has no sign yet. Squares are likelier to be
    paper than circles, and white likelier than black.
    """
    colourless = sorted(filter(_shade, signs), key=lambda sign: ("SQUARE" not in _name(sign), _shade(sign) != "WHITE"))
    players = sum(sign.isalpha() for sign in signs)
    meanings = {}
    if colourless and EMPTY not in signs:
        if players + len(colourless) == 2 and any(_shade(sign) == "BLACK" for sign in colourless):
            raise ScorerError("unreadable", "input.empty-or-player", sign=colourless[0])
        meanings[colourless.pop(0)] = EMPTY
    for sign in colourless:
        is_paper = _shade(sign) == "WHITE" and (players >= 2 or "CIRCLE" not in _name(sign))
        meanings[sign] = EMPTY if is_paper else letter_for(sign)
    return meanings


def _name(sign: str) -> list[str]:
    return unicodedata.name(sign, "").split() if len(sign) == 1 else []


@cache
def _coloured(sign: str) -> str | None:
    words = _name(sign)
    colours = [_LETTERS[word] for word in words if word in _LETTERS and _SHAPES.intersection(words)]
    return _BY_SIGN.get(sign) or next(iter(colours), None)


@cache
def _shade(sign: str) -> str | None:
    """`BLACK` or `WHITE`, for a shape with no other colour."""
    words = ["WHITE", "CIRCLE"] if sign == "◯" else _name(sign)
    if _coloured(sign) or not _SHAPES.intersection(words):
        return None
    return next((word for word in words if word in ("BLACK", "WHITE")), None)
