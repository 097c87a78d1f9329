"""A close-up of each player's own mark, for wherever a person must know who is who.

`own_mark` in `templates/parts/marks.html` draws one.
"""

from dataclasses import dataclass

from flask import url_for

from scorer.board import Place
from scorer.classroom import Entry
from scorer.referee import Judgement
from scorer.web.drawing import BoardView

REACH = 0.7
"""Cells shown to each side of the mark: all of it, and little of its neighbours."""

_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


@dataclass(frozen=True)
class CloseUp:
    """A square of the sheet's straightened picture, in the units of `drawing`."""

    url: str
    image: dict[str, float]
    view_box: str


def close_ups(entry: Entry, result: Judgement, board_view: BoardView) -> dict[str, CloseUp]:
    """By symbol. A typed board has none, and nor has a player with no mark that was read for certain."""
    url = url_for("sheets.picture", id=entry.id, v=board_view.version)
    places = {player.symbol: clearest_mark(result, player.symbol) for player in result.players} if entry.frame else {}
    return {
        symbol: CloseUp(url, board_view.image, f"{place[0] - REACH:g} {place[1] - REACH:g} {2 * REACH:g} {2 * REACH:g}")
        for symbol, place in places.items()
        if place
    }


def clearest_mark(result: Judgement, symbol: str) -> Place | None:
    """One that nobody doubts or has corrected, with the fewest of the others' marks and lines near it."""
    marks, (width, height) = result.board.marks, result.board.size
    unsure = {place for one in result.doubts for place in one.doubt.at}
    unsure |= {place for correction in result.sheet.corrections for place in correction.moved(result.shift).at}
    lines = {place for ruling in result.rulings for place in ruling.outline.places}

    def clutter(place: Place) -> tuple[int, ...]:
        x, y = place
        near = [(x + dx, y + dy) for dx, dy in _AROUND]
        others = sum(marks.get(each, symbol) != symbol for each in near)
        on_a_line = place in lines or x in (1, width) or y in (1, height)
        return on_a_line, others + sum(each in lines for each in near)

    return min(
        (place for place, who in marks.items() if who == symbol and place not in unsure), key=clutter, default=None
    )
