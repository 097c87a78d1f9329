"""The rows of a typed board: letters and dots, spaced out or not, or cells from a spreadsheet."""

import re
from collections import Counter

from scorer.board import EMPTY
from scorer.errors import ScorerError
from scorer.sheet import check_limits

_EMPTY_SIGNS = re.compile("[·•∙⋅_+–—-]")
_SEPARATORS = "\t;,|"
_NOT_A_PLACE = re.compile(rf"[\s\"'{_SEPARATORS}]")


def parse_rows(lines: dict[int, str]) -> list[str]:
    """Lines by their numbers in the file to rows of one length, in capitals."""
    lines = {number: _EMPTY_SIGNS.sub(EMPTY, line.upper()) for number, line in lines.items()}
    rows = {number: row for number, line in lines.items() if (row := _NOT_A_PLACE.sub("", line))}
    if not rows:
        raise ScorerError("unreadable", "input.no-rows")
    for number, row in rows.items():
        if strange := next((char for char in row if char != EMPTY and not char.isalpha()), None):
            raise ScorerError("unreadable", "input.strange-sign", line=number, sign=strange)
    rows = _from_cells(lines, rows) or rows
    width = Counter(map(len, rows.values())).most_common(1)[0][0]
    check_limits((width, len(rows)))
    for number, row in rows.items():
        if len(row) != width:
            raise ScorerError("unreadable", "input.ragged", line=number, n=len(row), width=width)
    return list(rows.values())


def _from_cells(lines: dict[int, str], rows: dict[int, str]) -> dict[int, str] | None:
    """A spreadsheet's rows, where a blank cell is an empty place. None if the text is no such table."""
    separator = next((sign for sign in _SEPARATORS if all(sign in lines[number] for number in rows)), None)
    if separator is None:
        return None
    table = {
        number: [_NOT_A_PLACE.sub("", cell) for cell in line.split(separator)]
        for number, line in lines.items()
        if separator in line
    }
    if any(len(cell) > 1 for cells in table.values() for cell in cells):
        return None
    # Blank cells are mere spacing if empty places are spelled out or there are none, and every row has the same ones.
    columns, *others = {tuple(i for i, cell in enumerate(table[number]) if cell) for number in rows}
    is_full = len(table) == len(rows) and columns[-1] - columns[0] + 1 == len(columns)
    if not others and (is_full or any(EMPTY in row for row in rows.values())):
        return None
    return {number: "".join(cell or EMPTY for cell in cells) for number, cells in table.items()}
