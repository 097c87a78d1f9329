"""The typed board: rows of letters, with optional lines for the game, its rules, the players and outlines."""

import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from scorer.board import EMPTY, Doubt, Outline, Player, Reading
from scorer.errors import ScorerError
from scorer.formats import notation
from scorer.formats.text import parse_places, write_place
from scorer.formats.typed_rows import parse_rows
from scorer.messages import LANGUAGES, catalogue
from scorer.players import LOOK_ALIKES, MAX_PLAYERS, in_usual_order, players_for, printable
from scorer.record import Record
from scorer.sheet import CHOICES, GAME_NAMES, Rules, Sheet, board_of, check_limits, require_near, rows

FORMAT = 1

MAX_LINE = 20_000
"""Characters: room for the longest outline."""

MAX_BARE_LETTERS = 4
"""With no line to say that it is a game, a text of more different letters than this is just some text."""

_SETTINGS = {"game": GAME_NAMES, **CHOICES, "border": ("yes", "no")}
_HEADING = re.compile(r"(\w+)(?:\s+(\w))?\s*[:=](.*)")
_NAME = re.compile(r'(?<!\w)(\w)\s*=\s*("(?:[^"\\]|\\.)*"|(?:(?!(?<![^\s,;])\w\s*=).)*)')
_COMMENT = re.compile(r'(="(?:[^"\\]|\\.)*")|#.*')
_NEEDS_QUOTES = re.compile('[#=,;"]')
_PADDING = " \t;,"


@dataclass
class _Text:
    """A file's lines, sorted by what they are."""

    settings: dict[str, str] = field(default_factory=dict)
    names: dict[str, dict[str, str]] = field(default_factory=lambda: {"players": {}, "inks": {}})
    outlines: dict[int, Outline] = field(default_factory=dict)
    rows: dict[int, str] = field(default_factory=dict)


def parse(text: str, game: str | None = None) -> Sheet:
    """`game` beats the file's own line."""
    found = _sort_lines(text)
    lines = parse_rows(found.rows)
    # A Cyrillic В among Latin Bs was typed on the wrong keyboard layout.
    letters = {*"".join(lines), *found.names["players"], *(outline.player for outline in found.outlines.values())}
    fold = {code: latin for code, latin in LOOK_ALIKES.items() if chr(latin) in letters}
    board = board_of([line.translate(fold) for line in lines], found.settings.get("border") != "no")
    people, inks = ({key.translate(fold): name for key, name in found.names[kind].items()} for kind in found.names)
    symbols = list(dict.fromkeys([*people, *in_usual_order(board.marks.values())])) or ["B", "R"]
    is_prose = len(symbols) > MAX_BARE_LETTERS or (len(lines) == 1 and EMPTY not in lines[0])
    if len(symbols) > MAX_PLAYERS or (is_prose and not (found.settings or people or game)):
        raise ScorerError("unreadable", "input.not-a-board")
    players = tuple(
        replace(player, name=inks.get(player.symbol) or player.name, person=people.get(player.symbol) or None)
        for player in players_for(symbols)
    )
    outlines = tuple(replace(outline, player=outline.player.translate(fold)) for outline in found.outlines.values())
    check_limits(board.size, outlines)
    for number, outline in zip(found.outlines, outlines, strict=True):
        if outline.player not in symbols:
            raise ScorerError("unreadable", "input.outline-player", line=number, who=outline.player)
        try:
            require_near(board, outline.places)
        except ScorerError as error:
            raise ScorerError("unreadable", error.key, **error.details) from None
    game = game or found.settings.get("game")
    doubts = (Doubt("letters"),) if game is None and len(symbols) > max(2, len(people)) else ()
    named = Rules(**{key: value for key, value in found.settings.items() if key in CHOICES})
    record = notation.parse_record(found.settings, symbols)
    return Sheet(Reading(game or GAME_NAMES[0], board, players, outlines, doubts), named=named, record=record)


def write(reading: Reading, named: Rules, record: Record, remarks: Iterable[str] = ()) -> str:
    lines = [f"# {printable(remark)}" for remark in remarks]
    settings = {"format": FORMAT, "game": reading.game, **named.to_dict()}
    lines += [f"{key}: {value}" for key, value in settings.items()]
    if not reading.board.bordered:
        lines.append("border: no")
    lines.append("players: " + " ".join(_assignment(player, player.person) for player in reading.players))
    usual = players_for(player.symbol for player in reading.players)
    if inks := [
        _assignment(p, p.name) for p, plain in zip(reading.players, usual, strict=True) if p.name != plain.name
    ]:
        lines.append("inks: " + " ".join(inks))
    lines += [f"{key}: {printable(text)}" for key, text in notation.write_record(record).items()]
    lines += [" ".join(row) for row in rows(reading.board)]
    for outline in reading.outlines:
        places = " ".join(map(write_place, outline.places))
        lines.append(f"outline {outline.player}: {places}{'' if outline.closed else ' open'}")
    return "\n".join(lines) + "\n"


def _assignment(player: Player, name: str | None) -> str:
    name = printable(name or "")
    return f"{player.symbol}={json.dumps(name, ensure_ascii=False) if _NEEDS_QUOTES.search(name) else name}"


def _sort_lines(text: str) -> _Text:
    found = _Text()
    for number, raw in enumerate(text.splitlines(), 1):
        if len(raw) > MAX_LINE:
            raise ScorerError("limit", "input.long-line", line=number, limit=MAX_LINE)
        raw = "".join(char for char in unicodedata.normalize("NFKC", raw) if unicodedata.category(char) != "Cf")
        line = _COMMENT.sub(r"\1", raw)
        bare = line.strip(_PADDING)
        if bare.startswith('"'):  # A spreadsheet quotes a cell that holds commas.
            bare = bare.removeprefix('"').removesuffix('"').replace('""', '"')
        if heading := _HEADING.fullmatch(bare):
            _read_heading(found, number, _english(heading[1]), heading[2], heading[3].strip(_PADDING))
        elif bare or line == raw:
            found.rows[number] = line
    return found


def _read_heading(found: _Text, number: int, key: str, letter: str | None, value: str) -> None:
    if key == "outline":
        listed, _, last = value.rpartition(" ")
        closed = _english(last) != "open"
        places = parse_places(value if closed else listed)
        if not letter or not places:
            raise ScorerError("unreadable", "input.bad-outline", line=number)
        found.outlines[number] = Outline(letter.upper(), places, closed)
    elif key in found.names:
        names = _NAME.findall(value)
        if _NAME.sub("", value).strip(_PADDING) or not all(_is_letter(symbol) for symbol, _ in names):
            raise ScorerError("unreadable", "input.bad-players", line=number)
        found.names[key] |= {symbol.upper(): _unquoted(name.strip(_PADDING)) for symbol, name in names}
    elif key in _SETTINGS:
        chosen = _english(value.strip('"'))
        if chosen not in _SETTINGS[key]:
            choices = ", ".join(_SETTINGS[key])
            raise ScorerError("unreadable", "input.bad-setting", line=number, value=value[:40], choices=choices)
        if found.settings.setdefault(key, chosen) != chosen:
            raise ScorerError("unreadable", "input.set-twice", line=number, name=key)
    elif key in notation.RECORD_KEYS:
        if key == "komi" and notation.parse_number(value) is None:
            raise ScorerError("unreadable", "input.bad-komi", value=value[:20])
        found.settings[key] = value
    elif key == "format":
        if value != str(FORMAT):
            raise ScorerError("unreadable", "input.newer", version=value[:40])
    elif key != "sep":  # Excel's own first line.
        known = ", ".join([*_SETTINGS, *found.names, "outline"])
        raise ScorerError("unreadable", "input.unknown-line", line=number, name=key[:40], known=known)


def _is_letter(symbol: str) -> bool:
    return symbol.isalpha() and len(symbol.upper()) == 1


def _unquoted(name: str) -> str:
    return re.sub(r"\\(.)", r"\1", name[1:-1]) if len(name) > 1 and name[0] == name[-1] == '"' else name


def _english(word: str) -> str:
    word = word.lower().replace("ё", "е")
    for lang in LANGUAGES:
        for english, spellings in catalogue(lang, "keywords").items():
            if word in spellings.split():
                return english
    return word
