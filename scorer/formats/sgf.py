"""Game records in the SGF dialect of Dots apps."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from string import ascii_letters

from sgfmill import sgf_grammar

from scorer.board import Board, Place, Reading
from scorer.errors import ScorerError
from scorer.players import players_for
from scorer.sheet import Move, Rules, Sheet

DOTS = "40"
"""The game's number in `GM`."""

MAX_SIDE = len(ascii_letters)

MAX_DEPTH = 5000
"""Variations within variations. Some editors open one at every move, and no game has this many moves."""

_SYMBOLS = {"B": "B", "W": "R"}
_SIZE = re.compile(r"([1-9][0-9]{0,8})(?::([1-9][0-9]{0,8}))?")

Node = dict[str, list[str]]


def parse(text: str) -> Sheet:
    nodes = list(_main_line(text))
    root = {key: values[0].strip() for key, values in nodes[0].items()}
    if root.get("GM", DOTS) != DOTS:
        raise ScorerError("unreadable", "input.sgf-other-game")
    if not (sides := _SIZE.fullmatch(root.get("SZ", "").replace(" ", ""))):
        raise ScorerError("unreadable", "input.sgf-size")
    size = int(sides[1]), int(sides[2] or sides[1])
    if max(size) > MAX_SIDE:
        raise ScorerError("limit", "input.too-wide", limit=MAX_SIDE)
    marks: dict[Place, str] = {}
    moves: list[Move] = []
    for key, value in ((name, raw.strip()) for node in nodes for name in node for raw in node[name]):
        if key == "AE" and value:
            raise ScorerError("unreadable", "input.sgf-erases")
        symbol = _SYMBOLS.get(key.removeprefix("A"))
        if symbol is None or not value:
            continue
        for place in _places(value, size, is_move=key in _SYMBOLS):
            if place in marks:
                raise ScorerError("unreadable", "input.sgf-taken", x=place[0], y=place[1])
            marks[place] = symbol
            if key in _SYMBOLS or moves:  # A dot set up in mid-game comes after the moves before it.
                moves.append((symbol, place))
    people = (root.get(f"P{colour}") or None for colour in _SYMBOLS)
    players = tuple(replace(p, person=name) for p, name in zip(players_for(_SYMBOLS.values()), people, strict=True))
    named = Rules(rules="home" if root.get("RU", "").lower() == "home" else "classic")
    return Sheet(Reading("dots", Board(size, marks), players), named=named, moves=tuple(moves))


def write(reading: Reading, rules: Rules, moves: Sequence[Move]) -> bytes:
    """Dots that are not among `moves` are set up before them."""
    board, players = reading.board, reading.players
    if reading.game != "dots" or len(players) > len(_SYMBOLS) or max(board.size) > MAX_SIDE:
        raise ScorerError("usage", "input.sgf-cannot-hold", limit=MAX_SIDE)
    players = tuple(sorted(players, key=lambda player: (player.name != "blue", player.name == "red")))
    sides = "W" if [player.name for player in players] == ["red"] else "BW"
    colours = {player.symbol: colour for player, colour in zip(players, sides, strict=False)}
    width, height = board.size
    root = {"FF": ["4"], "GM": [DOTS], "CA": ["UTF-8"], "SZ": [f"{width}:{height}" if width != height else str(width)]}
    root |= {"RU": ["home"]} if rules.rules == "home" else {}
    root |= {f"P{colours[player.symbol]}": [player.person] for player in players if player.person}
    for place in sorted(board.marks.keys() - {place for _, place in moves}):
        root.setdefault(f"A{colours[board.marks[place]]}", []).append(_letters(place))
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [
        {
            key: [sgf_grammar.escape_text(value.encode(errors="replace")) for value in values]
            for key, values in node.items()
        }
        for node in (root, *({colours[symbol]: [_letters(place)]} for symbol, place in moves))
    ]
    return bytes(sgf_grammar.serialise_game_tree(tree))


def _main_line(text: str) -> Iterator[Node]:
    data, depth = text.encode(errors="replace"), 0
    for kind, token in sgf_grammar.tokenise(data)[0]:
        depth += (token == b"(") - (token == b")") if kind == "D" else 0
        if depth > MAX_DEPTH:
            raise ScorerError("limit", "input.too-deep")
    try:
        tree = sgf_grammar.parse_sgf_game(data)
    except ValueError:
        raise ScorerError("unreadable", "input.sgf-broken") from None
    for node in sgf_grammar.main_sequence_iter(tree):
        yield {key: [sgf_grammar.simpletext_value(v).decode() for v in values] for key, values in node.items()}


def _places(value: str, size: tuple[int, int], is_move: bool) -> list[Place]:
    """A move's one place, without the chains that it claims; or the set-up's place or `aa:cc` rectangle."""
    corners = [value.partition(".")[0]] if is_move else value.split(":", 1)
    points = [[ascii_letters.find(letter) + 1 for letter in corner] for corner in corners]
    if not all(len(point) == 2 and 1 <= point[0] <= size[0] and 1 <= point[1] <= size[1] for point in points):
        raise ScorerError("unreadable", "input.sgf-place", value=value[:20])
    xs, ys = (range(min(ends), max(ends) + 1) for ends in zip(*points, strict=True))
    return list(product(xs, ys))


def _letters(place: Place) -> str:
    return ascii_letters[place[0] - 1] + ascii_letters[place[1] - 1]
