"""The scorer's own verdict, pasted back: what its sentences say of the game, the rules and the players."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

from scorer.formats.notation import write_result
from scorer.formats.typed.headings import Headings
from scorer.formats.typed.lines import Line
from scorer.messages import LANGUAGES, catalogue, say
from scorer.players import ink_called
from scorer.record import RecordedResult
from scorer.rules import DEFAULT_GAME, GAMES, all_choices

_NAME = r"(?:(?P<person>.+) \((?P<persons_ink>[^()]+)\)|(?P<ink>[^:]+))"
_POINTS = r"(?P<score>\d{1,5}) \w+"
_PLAYER_LINES = (
    re.compile(rf"(?P<symbol>\w) (?:— )?{_NAME}: {_POINTS}"),
    re.compile(rf"{_NAME} \((?P<symbol>\w)\): {_POINTS}"),
)
"""A line of the legend: `B Anna (blue): 3 points` or `B — Анна (синий): 3 очка`; or, as earlier releases print it in
Russian, `Анна (синий) (B): 3 очка`."""

_MAX_LEGEND_LINE = 300


def take_verdict(lines: Sequence[Line], headings: Headings) -> list[Line]:
    """If the lines are a printed verdict, reads what its sentences say into `headings`, and blanks them.

    Its totals are kept as a stated result. A verdict's board has no outlines, so it may come to other totals now;
    the sheet then goes to review. So does one whose verdict was not certain, since copying settles no doubt.
    """
    legend = [found for line in lines if (found := _legend_line(line))]
    has_rules = [_read_rules(line, headings) for line in lines]
    if not legend and not any(has_rules):
        return list(lines)
    headings.people = {player["symbol"]: player["person"] or "" for player in legend} | headings.people
    inks = {player["symbol"]: ink_called(player["persons_ink"] or player["ink"]) for player in legend}
    headings.inks = {symbol: ink for symbol, ink in inks.items() if ink} | headings.inks
    warnings = tuple(say(lang, "verdict.unsure", verdict="") for lang in LANGUAGES)
    headings.unsure = any(line.text.strip().startswith(warnings) for line in lines)
    if legend:
        _state_totals(Counter({player["symbol"]: int(player["score"]) for player in legend}), headings)
    for lang, game in product(LANGUAGES, GAMES):
        key = f"* {say(lang, f'{game}.legend.counted')}"
        if any(line.text.strip().startswith(key) for line in lines):
            headings.settings.setdefault("game", game)
    if any(_is_board(line.text) for line in lines):
        return [line if _is_board(line.text) else line.blanked for line in lines]
    return [line.blanked if said or _legend_line(line) else line for line, said in zip(lines, has_rules, strict=True)]


def state_starred(starred: Counter[str], symbols: Sequence[str], headings: Headings) -> None:
    """Has the position's totals checked against the places that a printed board stars, counted by their owners.

    A board pasted without its sentences tells neither its game nor its rules, and may be scored by the wrong ones.
    """
    if starred and GAMES[headings.settings.get("game", DEFAULT_GAME)].in_cells:
        _state_totals(starred, headings)
    elif starred and len(symbols) == 2:
        _state_totals(Counter({captor: starred[owner] for captor, owner in (symbols, symbols[::-1])}), headings)


def _state_totals(totals: Counter[str], headings: Headings) -> None:
    """Has the position's totals checked against these, unless a result is stated already."""
    (leader, most), (_, next_most), *_ = [*totals.most_common(), ("", 0), ("", 0)]
    result = RecordedResult("score", leader, most - next_most) if most > next_most else RecordedResult("draw")
    headings.record.setdefault("result", write_result(result, {}))


def _is_board(text: str) -> bool:
    """Whether a line is a row with its number, or the numbers above the board."""
    return bool(re.match(r"\s*-?\d+(\s|$)", text)) and not re.search(r"[,:]", text)


def _legend_line(line: Line) -> re.Match[str] | None:
    forms = _PLAYER_LINES if len(line.text) < _MAX_LEGEND_LINE else ()
    found = next(filter(None, (form.fullmatch(line.text.strip()) for form in forms)), None)
    if found and any(
        line.text.rstrip().endswith(say(lang, "verdict.points", n=int(found["score"]))) for lang in LANGUAGES
    ):
        return found
    return None


def _read_rules(line: Line, headings: Headings) -> bool:
    """Whether a line is such as `Dots: home rules apply, every capture counts.`, whose settings are then taken."""
    name, _, phrases = line.text.strip().partition(": ")
    for lang, game in product(LANGUAGES, GAMES) if phrases else ():
        words = catalogue(lang, game)
        said = {
            key: value for key in all_choices() for value, phrase in words.get(key, {}).items() if phrase in phrases
        }
        if name == words["name"] and said:
            chosen = {key: value for key, value in said.items() if value != all_choices()[key][0]}
            headings.settings = {"game": game, **chosen, **headings.settings}
            return True
    return False
