"""An SGF file's games, each decoded by its own character set."""

import re
from contextlib import suppress
from functools import lru_cache

from scorer.errors import ScorerError
from scorer.formats.text import MAX_TEXT_BYTES, decode_text, wide_encoding

MAX_PREAMBLE = 4096
"""Bytes that may stand before a record, such as the headers of the letter that it came in."""

MAX_GAMES = 1000
"""As many as a PDF may have pages."""

MAX_DEPTH = 5000
"""Variations within variations. Some editors open one at every move, and no game has this many moves."""

_OPENING = rb"\(\s*;\s*[A-Za-z]+\s*\["
_GAME = re.compile(_OPENING)
_FIRST_GAME = re.compile(rb"^[ \t]*\(\s*;|^[^#\n]*?" + _OPENING, re.MULTILINE)
"""At the start of a line, or after a chat's stamp or other words, but not in a typed board's comment."""

_VALUE_OR_BRACKET = re.compile(rb"\[(?:[^\\\]]++|\\.)*+\]?|[()]", re.DOTALL)
_QUOTING = re.compile(rb"^(?:> ?)+", re.MULTILINE)
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*\[\s*([\w .:-]{1,40}?)\s*\]")


@lru_cache(maxsize=1)
def split_games(data: bytes) -> tuple[str, ...]:
    """The text of each game in a file; none if the file is no record. What stands between games is left out.

    The last file is remembered, since a collection is asked for its games one by one. Raises `limit` for too many
    games or too deep a tree, and `unreadable` for bytes that are no text.
    """
    if wide_encoding(data):
        data = decode_text(data).encode()
    if not _FIRST_GAME.search(data[:MAX_PREAMBLE]):
        return ()
    if len(data) > MAX_TEXT_BYTES:
        raise ScorerError("limit", "input.too-long", limit=MAX_TEXT_BYTES // 2**20)
    data = _QUOTING.sub(b"", data)
    games: list[bytes] = []
    end = 0
    while opening := _GAME.search(data, end):
        if len(games) == MAX_GAMES:
            raise ScorerError("limit", "input.sgf-too-many", limit=MAX_GAMES)
        end = _end_of_game(data, opening.start())
        games.append(data[opening.start() : end])
    return tuple(map(_decode, games or [data]))


def _end_of_game(data: bytes, start: int) -> int:
    """Just past the bracket that closes the one at `start`; the end of the file if there is none."""
    depth = 0
    for token in _VALUE_OR_BRACKET.finditer(data, start):
        depth += (token[0] == b"(") - (token[0] == b")")
        if depth > MAX_DEPTH:
            raise ScorerError("limit", "input.too-deep")
        if depth == 0:
            return token.end()
    return len(data)


def _decode(game: bytes) -> str:
    """By the game's `CA`, unless an editor has since saved it in another encoding and left `CA` as it was.

    Other encodings' letters are next to never valid UTF-8, so a text that is valid has been saved so.
    """
    declared = [match[1].decode() for match in [_CHARSET.search(game)] if match]
    for encoding in declared if game.isascii() else ["utf-8", *declared]:
        with suppress(LookupError, UnicodeError):
            if (text := game.decode(encoding)).startswith("("):
                return text
    return decode_text(game)
