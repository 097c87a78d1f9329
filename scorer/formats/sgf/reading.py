"""One game's text to a sheet."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from sgfmill import sgf_grammar

from scorer.board import Board, Place, Reading
from scorer.errors import ScorerError
from scorer.formats import notation
from scorer.formats.sgf.dialect import COORDINATES, DOTS, MAX_SIDE, SYMBOLS, changes_captures
from scorer.formats.text import MAX_ECHOED_NUMBER
from scorer.players import players_for
from scorer.record import Record, RecordedResult
from scorer.sheet import Move, Rules, Sheet

_SIZE = re.compile(r"([1-9][0-9]{0,8})(?::([1-9][0-9]{0,8}))?")

Property = tuple[str, str]
"""A name such as `SZ`, and one of its values."""


def parse(text: str) -> Sheet:
    """The main line of one game. Raises `unreadable` if it is no Dots record, or puts two dots on one place."""
    properties = list(_main_line(text))
    about = dict(reversed(properties))  # The first value of each. What is said of the game need not be in the root.
    if about.get("GM", DOTS) != DOTS:
        raise ScorerError("unreadable", "input.sgf-other-game")
    size = _size(about.get("SZ", ""))
    played = [(name, value) for name, value in properties if value and name in ("AB", "AW", "AE", *SYMBOLS)]
    ending = _ending(*played[-1]) if played else None
    marks, moves = _play(played[:-1] if ending else played, size)
    people = (about.get(f"P{colour}") or None for colour in SYMBOLS)
    players = tuple(replace(p, person=name) for p, name in zip(players_for(SYMBOLS.values()), people, strict=True))
    named = Rules(rules="home" if about.get("RU", "").lower() in ("home", "домашние") else "classic")
    return Sheet(Reading("dots", Board(size, marks), players), named=named, moves=moves, record=_record(about, ending))


def _main_line(text: str) -> Iterator[Property]:
    try:
        tree = sgf_grammar.parse_sgf_game(text.encode(errors="replace"))
    except ValueError:
        raise ScorerError("unreadable", "input.sgf-broken") from None
    for node in sgf_grammar.main_sequence_iter(tree):
        for name, values in node.items():
            yield from ((name, sgf_grammar.simpletext_value(value).decode().strip()) for value in values)


def _size(text: str) -> tuple[int, int]:
    if not (sides := _SIZE.fullmatch(text.replace(" ", ""))):
        raise ScorerError("unreadable", "input.sgf-size")
    size = int(sides[1]), int(sides[2] or sides[1])
    if max(size) > MAX_SIDE:
        raise ScorerError("limit", "input.too-wide", limit=MAX_SIDE)
    return size


def _play(played: Iterable[Property], size: tuple[int, int]) -> tuple[dict[Place, str], tuple[Move, ...]]:
    """Every dot on the board, and those that were moves in their order."""
    marks: dict[Place, str] = {}
    moves: list[Move] = []
    for name, value in played:
        if name == "AE":
            raise ScorerError("unreadable", "input.sgf-erases")
        symbol, is_move = SYMBOLS[name[-1]], name in SYMBOLS
        for place in _places(value, size, is_move):
            if place in marks:
                raise ScorerError("unreadable", "input.sgf-taken", x=place[0], y=place[1])
            marks[place] = symbol
            if is_move or moves:  # A dot set up in mid-game comes after the moves before it.
                moves.append((symbol, place))
    return marks, tuple(moves)


def _places(value: str, size: tuple[int, int], is_move: bool) -> list[Place]:
    """A move's one place, without the chains that it claims; or the set-up's place or `aa:cc` rectangle."""
    if is_move and value.lower() == "pass":
        return []
    corners = [value.partition(".")[0]] if is_move else value.split(":", 1)
    points = [[COORDINATES.find(letter) + 1 for letter in corner] for corner in corners]
    if not all(len(point) == 2 and 1 <= point[0] <= size[0] and 1 <= point[1] <= size[1] for point in points):
        raise ScorerError("unreadable", "input.sgf-place", value=value[:MAX_ECHOED_NUMBER])
    xs, ys = (range(min(ends), max(ends) + 1) for ends in zip(*points, strict=True))
    return list(product(xs, ys))


def _ending(name: str, value: str) -> RecordedResult | None:
    """The result that a last move such as `W[resign]` states. One or two letters are a place, or a slip."""
    if name not in SYMBOLS or len(value) <= 2:
        return None
    reason = notation.parse_reason(value) or value.lower()
    if reason in ("draw", "grounding"):
        return RecordedResult(reason)
    [opponent] = [symbol for colour, symbol in SYMBOLS.items() if colour != name]
    return RecordedResult(reason, opponent) if notation.parse_reason(value) else None


def _record(about: dict[str, str], ending: RecordedResult | None) -> Record:
    komi = notation.parse_number(about.get("KM") or "0")
    if komi is None:
        raise ScorerError("unreadable", "input.bad-komi", value=about["KM"][:MAX_ECHOED_NUMBER])
    rules = about.get("RU", "")
    result = _reconciled(notation.parse_result(about.get("RE", ""), SYMBOLS), ending)
    return Record(result, komi, rules[: notation.MAX_QUOTED] if changes_captures(rules) else "")


def _reconciled(stated: RecordedResult | None, ending: RecordedResult | None) -> RecordedResult | None:
    """One result from `RE` and the last move. If they name different winners, a person is shown both."""
    if not stated or not ending:
        return stated or ending
    if ending.kind == "grounding":
        return replace(ending, winner=stated.winner)
    if stated.winner == ending.winner:
        return ending
    colours = {symbol: colour for colour, symbol in SYMBOLS.items()}
    return RecordedResult("other", text=" / ".join(notation.write_result(one, colours) for one in (stated, ending)))
