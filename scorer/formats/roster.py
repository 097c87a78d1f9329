"""A roster: who played on which sheet with which ink, or a plain list of pupils or pairs."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from scorer.errors import ScorerError
from scorer.files import read_limited
from scorer.formats.table import Line, read_tables
from scorer.messages import catalogue

MAX_NAME = 100
"""Letters in a pupil's name."""

_COLUMNS = {
    "file": r"(file|photo|image)s?( ?name)?|source|(имя |название )?(файл|фото|фотографи|сним)\w{0,2}",
    "page": r"page|страница|стр",
    "round": r"round|lesson|тур|раунд|урок",
    "id": r"id",
    "surname": r"surname|last name|family name|фамилия",
    "given": r"first name|given name|имя",
    "pupil": r"(full )?names?|(pupil|student|player|pair|opponent)s?( s)?( names?)?"
    r"|фио|ф и о|фамилия (и )?имя( отчество)?|(фио |имя )?(ученик|учащ|игрок|участник|соперник|пар)\w{0,5}",
}
"""What a heading may say, in lower case and with no punctuation or numbering."""

_FILLER = r"\b(pen|pencil|ink|player|pupil|student|name|(ручк|карандаш|чернил|цвет|игрок|ученик)\w{0,2})\b"
_INK = "ink:"
_T = TypeVar("_T")
_BETWEEN_OPPONENTS = r" (?:[-–—]|vs\.?|против) "


@dataclass(frozen=True)
class Row:
    file: str
    names: dict[str, str]
    """By the ink's English name, or by a typed board's letter."""
    page: int | None = None
    round: str = ""
    id: str = ""


def pupil_key(name: str) -> str:
    """The same for names that differ only in case, spaces, е/ё or the shape of an apostrophe."""
    return "".join(unicodedata.normalize("NFC", name).casefold().replace("ё", "е").replace("’", "'").split())


def from_file(path: Path, read: Callable[[bytes], _T], lang: str) -> _T:
    """`read_roster` or `read_groups` on a file, with its name in any error."""
    try:
        return read(read_limited(path))
    except ScorerError as error:
        raise ScorerError(error.kind, "roster.in-file", path=str(path), reason=error.message(lang)) from None


def read_roster(data: bytes) -> list[Row]:
    """The rows that name anyone, from the first worksheet with a `file` column and an ink's."""
    for lines in read_tables(data):
        for index, (_, cells) in enumerate(lines):
            columns = [_column(cell) for cell in cells]
            if "file" in columns and any(column.startswith(_INK) for column in columns):
                return _rows(lines[index], columns, lines[index + 1 :])
    raise ScorerError("unreadable", "roster.no-header")


def read_groups(data: bytes) -> list[tuple[str, ...]]:
    """Who plays together. A list of single pupils is paired off in order; the last may have no opponent."""
    lines = next(filter(None, read_tables(data)), [])
    groups = [group for group in _named_rows(lines) if group]
    if not groups:
        raise ScorerError("unreadable", "roster.no-names")
    if all(len(group) == 1 for group in groups):
        return [sum(groups[at : at + 2], ()) for at in range(0, len(groups), 2)]
    return groups


def _column(heading: str) -> str:
    """A key of `_COLUMNS`, `ink:` and an ink, or nothing for a column that is not ours."""
    words = " ".join(re.findall(r"[^\W\d_]+", heading[:MAX_NAME].casefold().replace("ё", "е")))
    known = next((name for name, pattern in _COLUMNS.items() if re.fullmatch(pattern, words)), None)
    if known:
        return known
    if len(heading) == 1 and heading.isalpha():
        return _INK + heading.upper()
    shade, _, ink = " ".join(re.sub(_FILLER, " ", words).replace("gray", "grey").split()).rpartition(" ")
    shade = {"темно": "dark", "светло": "light"}.get(shade, shade)
    for english, russian in catalogue("ru", "inks")["name"].items():
        declined = russian[:-2].replace("ё", "е") + "(ий|ый|ой|яя|ая|ие|ые|им|ым|ей|ими|ыми)"
        if shade in ("", "dark", "light") and re.fullmatch(f"{english}|{declined}", ink):
            return _INK + f"{shade} {english}".strip()
    return ""


def _rows(header: Line, columns: list[str], lines: list[Line]) -> list[Row]:
    for column, heading in zip(columns, header[1], strict=True):
        if (column == "file" or column.startswith(_INK)) and columns.count(column) > 1:
            raise ScorerError("unreadable", "roster.column-twice", line=header[0], heading=heading)
    rows: dict[tuple[object, ...], Row] = {}
    for number, cells in lines:
        if cells == header[1] or cells[0].startswith("#"):
            continue
        if any(cells[len(columns) :]):
            raise ScorerError("unreadable", "roster.extra-cell", line=number)
        values = dict(zip(columns, cells, strict=False))
        names = {key.removeprefix(_INK): _name(cell, number) for key, cell in values.items() if key.startswith(_INK)}
        # A column headed by one letter may be the rows' numbers rather than a typed board's player.
        names = {ink: name for ink, name in names.items() if name and not (len(ink) == 1 and name.isdigit())}
        if not names:
            continue
        file, page = values.get("file", ""), re.fullmatch(r"(\d{1,4})([.,]0+)?|", values.get("page", ""))
        if not file:
            raise ScorerError("unreadable", "roster.no-file", line=number)
        if page is None:
            raise ScorerError("unreadable", "roster.bad-page", line=number, page=values["page"])
        id = values.get("id", "").removeprefix("#")
        row = Row(file, names, int(page[1]) if page[1] else None, values.get("round", ""), id)
        if rows.setdefault((file, row.page, row.round, row.id), row) != row:
            raise ScorerError("unreadable", "roster.file-twice", line=number, file=file)
    return list(rows.values())


def _name(cell: str, line: int) -> str:
    if len(cell) > MAX_NAME:
        raise ScorerError("limit", "roster.long-name", line=line, limit=MAX_NAME)
    return "" if cell.casefold() in ("-", "–", "—", "?", "n/a", "#n/a") else cell


def _named_rows(lines: list[Line]) -> list[tuple[str, ...]]:
    for index, ((_, cells), (_, below)) in enumerate(pairwise(lines)):
        # `Pupil 1` is a heading, unless `Pupil 2` stands under it.
        if (wanted := _name_columns(cells)) and not _name_columns(below):
            one_pupil = [_column(cells[at]) for at in wanted].count("surname") == 1
            rows = [(number, [row[at] for at in wanted if at < len(row)]) for number, row in lines[index + 1 :]]
            return [_group((number, [" ".join(row).strip()] if one_pupil else row)) for number, row in rows]
    groups = [_group(line) for line in lines]
    while len(groups) > 1 and _is_title(groups[0], groups[1:]):
        del groups[0]
    is_bare_header = len(groups) == 1 and _name_columns(lines[-1][1])
    return [] if is_bare_header else groups


def _name_columns(cells: list[str]) -> list[int]:
    """Where the names would be if this row were the header. One ink is not enough: a pupil may be called Brown."""
    columns = [_column(cell) if len(cell) > 1 else "" for cell in cells]
    inks = [at for at, column in enumerate(columns) if column.startswith(_INK)]
    return inks if len(inks) > 1 else [at for at, name in enumerate(columns) if name in ("pupil", "surname", "given")]


def _group(line: Line) -> tuple[str, ...]:
    number, cells = line
    parts = [part for cell in cells for part in re.split(_BETWEEN_OPPONENTS, re.sub(r"^\d+[.)] ?", "", cell))]
    return tuple(_name(part, number) for part in parts if any(map(str.isalpha, part)))


def _is_title(first: tuple[str, ...], rest: list[tuple[str, ...]]) -> bool:
    """With no header to go by, a title is a lone cell that stands above pairs, or has a number or a colon."""
    if len(first) != 1:
        return not first
    if len(rest[len(rest) // 2]) > 1:
        return True
    return bool(re.search(r"[\d:]", first[0])) and not re.search(r"\d", "".join(rest[-1]))
