"""A roster: who played on which sheet with which ink."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from scorer.errors import ScorerError
from scorer.files import read_limited
from scorer.formats.headings import INK, column_of
from scorer.formats.names import MAX_NAME
from scorer.formats.table import Line, read_tables

_T = TypeVar("_T")
_WHOLE = re.compile(r"(\d{1,4})([.,]0+)?")


@dataclass(frozen=True)
class Row:
    file: str
    names: dict[str, str]
    """By the ink's English name, or by a typed board's letter."""
    page: int | None = None
    round: str = ""
    id: str = ""


def from_file(path: Path, read: Callable[[bytes], _T], lang: str) -> _T:
    """`read_roster` or `read_list` on a file, with its name in any error."""
    try:
        return read(read_limited(path))
    except ScorerError as error:
        raise ScorerError(error.kind, "roster.in-file", path=str(path), reason=error.message(lang)) from None


def read_roster(data: bytes) -> list[Row]:
    """The rows that name anyone, from the first worksheet with a `file` column and an ink's."""
    for lines in read_tables(data):
        for index, (_, cells) in enumerate(lines):
            columns = [column_of(cell) for cell in cells]
            if "file" in columns and any(column.startswith(INK) for column in columns):
                return _rows(lines[index], columns, lines[index + 1 :])
    raise ScorerError("unreadable", "roster.no-header")


def _rows(header: Line, columns: list[str], lines: list[Line]) -> list[Row]:
    """The lines under a header as rows. `columns` says what each heading means. Raises `unreadable` at a wrong line."""
    for column, heading in zip(columns, header[1], strict=True):
        if (column == "file" or column.startswith(INK)) and columns.count(column) > 1:
            raise ScorerError("unreadable", "roster.column-twice", line=header[0], heading=heading)
    rows: dict[tuple[object, ...], Row] = {}
    for number, cells in lines:
        if cells == header[1] or cells[0].startswith("#"):
            continue
        if any(cells[len(columns) :]):
            raise ScorerError("unreadable", "roster.extra-cell", line=number)
        row = _row(dict(zip(columns, cells, strict=False)), number)
        if row and rows.setdefault((row.file, row.page, row.round, row.id), row) != row:
            raise ScorerError("unreadable", "roster.file-twice", line=number, file=cells[columns.index("file")])
    return list(rows.values())


def _row(cells: dict[str, str], line: int) -> Row | None:
    """A row from its cells, by their columns. None if it names nobody."""
    names = {key.removeprefix(INK): name_in(cell, line) for key, cell in cells.items() if key.startswith(INK)}
    # A column headed by one letter may be the rows' numbers rather than a typed board's player.
    names = {ink: name for ink, name in names.items() if name and not (len(ink) == 1 and name.isdigit())}
    if not names:
        return None
    file, page = cells.get("file", ""), cells.get("page", "")
    if not file:
        raise ScorerError("unreadable", "roster.no-file", line=line)
    if page and not _WHOLE.fullmatch(page):
        raise ScorerError("unreadable", "roster.bad-page", line=line, page=page)
    id, round = cells.get("id", "").removeprefix("#"), _plain(cells.get("round", ""))
    return Row(file.replace("\\", "/"), names, int(_plain(page)) if page else None, round, id)


def _plain(cell: str) -> str:
    """A whole number without the decimals that a spreadsheet may give it. Any other text stays."""
    return whole[1] if (whole := _WHOLE.fullmatch(cell)) else cell


def name_in(cell: str, line: int) -> str:
    """Empty for a dash and the like, which stand for nobody."""
    if len(cell) > MAX_NAME:
        raise ScorerError("limit", "roster.long-name", line=line, limit=MAX_NAME)
    return "" if cell.casefold() in ("-", "–", "—", "?", "n/a") else cell
