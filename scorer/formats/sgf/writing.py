"""A position, with its moves and result if it has them, as a record that Dots apps open."""

from collections.abc import Sequence

from sgfmill import sgf_grammar

from scorer.board import Place, Reading
from scorer.errors import ScorerError
from scorer.formats import notation
from scorer.formats.sgf.dialect import COORDINATES, DOTS, MAX_SIDE, SYMBOLS
from scorer.record import Record
from scorer.sheet import Move, Rules


def can_hold(reading: Reading) -> bool:
    return reading.game == "dots" and len(reading.players) <= len(SYMBOLS) and max(reading.board.size) <= MAX_SIDE


def write(reading: Reading, rules: Rules, moves: Sequence[Move], record: Record) -> bytes:
    """Dots that are not among `moves` are set up before them. Raises `usage` for a sheet that SGF cannot hold."""
    board, players = reading.board, reading.players
    if not can_hold(reading):
        raise ScorerError("usage", "input.sgf-cannot-hold", limit=MAX_SIDE)
    colours = _colours(reading)
    width, height = board.size
    komi = record.komi if colours[players[-1].symbol] == "W" else -record.komi
    about = {
        "FF": "4",
        "GM": DOTS,
        "CA": "UTF-8",
        "SZ": f"{width}:{height}" if width != height else str(width),
        "RU": "home" if rules.rules == "home" else record.variant,
        "KM": notation.write_number(komi) if komi else "",
        "RE": notation.write_result(record.result, colours) if record.result else "",
        **{f"P{colours[player.symbol]}": player.person for player in players},
    }
    root = {name: [value] for name, value in about.items() if value}
    for place in sorted(board.marks.keys() - {place for _, place in moves}):
        root.setdefault(f"A{colours[board.marks[place]]}", []).append(_letters(place))
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [
        {
            name: [sgf_grammar.escape_text(value.encode(errors="replace")) for value in values]
            for name, values in node.items()
        }
        for node in (root, *({colours[symbol]: [_letters(place)]} for symbol, place in moves))
    ]
    return bytes(sgf_grammar.serialise_game_tree(tree))


def _colours(reading: Reading) -> dict[str, str]:
    """`B` or `W` for each player's symbol. Blue is always `B`, and red `W`."""
    players = sorted(reading.players, key=lambda player: (player.name != "blue", player.name == "red"))
    sides = "W" if [player.name for player in players] == ["red"] else "BW"
    return {player.symbol: colour for player, colour in zip(players, sides, strict=False)}


def _letters(place: Place) -> str:
    return COORDINATES[place[0] - 1] + COORDINATES[place[1] - 1]
