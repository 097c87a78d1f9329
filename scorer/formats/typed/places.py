"""What a row is made of, and whether a line is plainly one."""

import re

from scorer.board import EMPTY

SEPARATORS = "\t;,|"
"""What parts the cells of a table."""

_EMPTY_SIGN = re.compile("[·•∙⋅_+–—−-]")
_NOT_A_PLACE = re.compile(rf"[\s\"'{SEPARATORS}]")


def with_full_stops(text: str) -> str:
    """Every sign that people use for an empty place becomes `.`."""
    return _EMPTY_SIGN.sub(EMPTY, text)


def places_in(text: str) -> str:
    """A character for each place, in the text's own letter case."""
    return _NOT_A_PLACE.sub("", with_full_stops(text))


def letters_in(text: str) -> set[str]:
    """The different letters, as capitals."""
    return {char for char in set(text.upper()) if char.isalpha()}


def cells_in(text: str) -> list[str]:
    """What stands between spaces or separators."""
    return [cell for cell in _NOT_A_PLACE.split(text) if cell]


def strange_sign(text: str) -> str | None:
    """The first character that is neither a letter, an empty place nor spacing."""
    return next((char for char in places_in(text) if char != EMPTY and not char.isalpha()), None)


def is_plain_row(text: str) -> bool:
    """Whether a line could hardly be a word or a sentence. Many true rows, such as `BRG`, are not so plain."""
    places = places_in(text)
    if not places or strange_sign(text):
        return False
    if len(cells_in(text)) == len(places):
        return True
    if places[1:] not in (places[1:].lower(), places[1:].upper()):
        return False
    if len(letters_in(places)) <= 2 and places in (places.lower(), places.upper()):
        return len(places) > 2 or EMPTY in places
    # A sentence has its full stops at the end, and few; `re-run` and `e.g.` are words too.
    return places.isupper() and len(cells_in(text)) == 1 and EMPTY in text.rstrip(f"{EMPTY} ")
