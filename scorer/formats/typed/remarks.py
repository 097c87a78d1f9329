"""Telling the rows from the prose around them: a title, a greeting, a signature, a sender's name."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from scorer.board import EMPTY
from scorer.errors import ScorerError
from scorer.formats.text import MAX_ECHOED
from scorer.formats.typed.headings import Headings, heading_keys
from scorer.formats.typed.keywords import english, settings, spellings
from scorer.formats.typed.lines import Line
from scorer.formats.typed.places import cells_in, is_plain_row, letters_in, places_in, strange_sign
from scorer.rules import DEFAULT_GAME, GAMES

MIN_ROW_SHARE = 0.6
"""A line with this share of the board's own signs is a row, perhaps with a slip in it, and is never dropped."""

MIN_LIKENESS = 0.75
"""How like a keyword a word must be, by `difflib`'s measure, to be taken for a slip in typing it."""

_WORD = re.compile(r"[^\W\d_]{2,}")
_SENDER = re.compile(r"(?P<name>[^:]*[^\W\d_]{2}[^:]*):\s(?P<row>[^:]+)")
_SENT_AT = re.compile(r"\s\d\d?:\d\d(?:\s?[AP]M)?\s*$")
_KEY = re.compile(r"\W*(\w+)\s*[:=]\W*(\w*)\W*")
_PLACES = re.compile(r"(?:\d, ?\d\D{1,9}\d*){2}\d, ?\d")
_CLASSIC = re.compile(r"\b(?:classic|классик|классич)", re.IGNORECASE)


@dataclass(frozen=True)
class _RowPattern:
    """What a text's plain rows look like."""

    width: int
    letters: frozenset[str]
    """As capitals."""
    in_capitals: bool

    def is_row(self, text: str) -> bool:
        """Whether a line is a row or was meant as one. In doubt it is, since a wrong row is refused and not lost."""
        places = places_in(text)
        signs = re.escape("".join(self.letters) + EMPTY)
        if re.search(f"[{signs}]{{{max(self.width, 3)}}}", places if self.in_capitals else places.upper()):
            return True  # It holds a whole row, whatever else.
        foreign = letters_in(places) - self.letters
        if foreign and self.in_capitals and places not in (places.upper(), places.lower()):
            # Words, or a row that a phone has given a capital: that has few letters, or empty places among them.
            is_one_run = len(cells_in(text)) == 1 and len(places) == self.width and not strange_sign(text)
            return is_one_run and (len(foreign) == 1 or EMPTY in places[:-1])
        if len(places) == self.width or sum(map(self._is_own, places)) >= MIN_ROW_SHARE * len(places):
            return True
        if not letters_in(places):
            return len(places) > 2 and not any(map(str.isdigit, places))
        return len(cells_in(text)) == 1 and len(foreign) <= 2 and places.isupper() and not strange_sign(text)

    def _is_own(self, char: str) -> bool:
        return char == EMPTY or char.upper() in self.letters


def without_senders(lines: Sequence[Line]) -> list[Line]:
    """`Anna: BBB.` and `BBB. 10:15` become `BBB.`. Whatever has no word after its colon may be a row."""
    unwrapped = []
    for line in lines:
        sent = _SENDER.fullmatch(_SENT_AT.sub("", line.text))
        row = sent["row"] if sent else _SENT_AT.sub("", line.text)
        is_drawn = not any(char.isalnum() for char in row) and len(places_in(row)) > 2
        if row != line.text and (is_plain_row(row) or is_drawn):
            line = Line(line.number, row, is_break=line.is_break or bool(sent))
        unwrapped.append(line)
    return unwrapped


def split_remarks(lines: Sequence[Line], players: Collection[str]) -> tuple[list[Line], list[Line]]:
    """The lines with their prose blanked, and that prose. `players` are the letters that the headings name."""
    plain = [places_in(line.text) for line in lines if is_plain_row(line.text)]
    if not plain:
        return list(lines), []
    [(width, _)] = Counter(map(len, plain)).most_common(1)
    drawn = "".join(plain)
    pattern = _RowPattern(width, frozenset({*letters_in(drawn), *players}), drawn == drawn.upper())
    kept, prose = [], []
    for line in lines:
        if places_in(line.text) and not is_plain_row(line.text) and not pattern.is_row(line.text):
            prose.append(line)
            line = line.blanked
        kept.append(line)
    return kept, prose


def read_settings(remarks: Sequence[Line], headings: Headings) -> None:
    """Takes the game from a title that names it, and refuses any other remark that seems to bear on the score."""
    for line in remarks:
        if (key := _KEY.fullmatch(line.text)) and _is_misspelt_heading(*key.groups()):
            raise ScorerError(
                "unreadable",
                "input.unknown-line",
                line=line.number,
                name=key[1][:MAX_ECHOED],
                known=", ".join(heading_keys()),
            )
        if _PLACES.search(line.text):
            raise ScorerError("unreadable", "input.bad-outline", line=line.number)
        if _CLASSIC.search(line.text) and "rules" not in headings.settings:
            raise ScorerError("unreadable", "input.mentions-rules", line=line.number)
    if "game" not in headings.settings:
        named = {english(word): line for line in remarks for word in _WORD.findall(line.text)}
        games = [game for game in GAMES if game in named]
        if len(games) > 1:
            raise ScorerError("unreadable", "input.mentions-games", line=named[games[-1]].number)
        if games and games != [DEFAULT_GAME]:
            headings.settings["game"] = games[0]


def _is_misspelt_heading(key: str, value: str) -> bool:
    keys = [spelling for spelling, keyword in spellings().items() if keyword in heading_keys()]
    is_setting = any(english(value) in values for name, values in settings().items() if name not in ("game", "border"))
    return is_setting or bool(value and get_close_matches(key.lower(), keys, cutoff=MIN_LIKENESS))
