"""A spreadsheet's cells as text, from CSV or XLSX as Excel really saves them, or from a Word document."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import date
from io import StringIO

from scorer.errors import ScorerError
from scorer.formats import documents, workbooks
from scorer.formats.code_pages import decode_table
from scorer.formats.names import clean
from scorer.formats.photos.kinds import kind_of
from scorer.formats.text import MAX_TEXT_BYTES

MAX_UNPACKED_BYTES = 32 * 2**20
"""Of a workbook or a document. A school's roster takes a few hundred kilobytes."""

MAX_ROWS, MAX_COLUMNS = 20_000, 64
"""A row for every sheet of the largest run. Columns further right are not looked at."""

Line = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""

_DELIMITERS = ";\t,|"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(r"\s*(?:\{|\(;|<[?!]|<(?:html|head|meta|body|style|table|div)\b|MIME-Version:)", re.IGNORECASE)
"""How RTF, JSON, a game record or a web page begins. School registers export the last under the name `.xls`."""

_FORMULA = r"(?=\s*[=+\-@])"
_FAILED_FORMULA = re.compile(r"#(N/A|Н/Д|[A-ZА-Я/0]+[!?])", re.IGNORECASE)
"""What a spreadsheet shows in its place, such as `#REF!`. The cell holds nothing."""


def read_tables(data: bytes) -> list[list[Line]]:
    """The rows that hold anything, for each worksheet that shows."""
    if kind_of(data) not in (None, "DOCX"):
        raise ScorerError("unreadable", "roster.picture")
    if len(data) > MAX_TEXT_BYTES:
        raise _too_big()
    if data.startswith(_OLD_EXCEL):
        raise ScorerError("unreadable", "roster.old-excel")
    try:
        return [_lines(rows) for rows in (_unpacked(data) if data.startswith(b"PK\x03\x04") else [_csv(data)])]
    except ScorerError:
        raise
    except Exception:  # openpyxl reports a broken workbook with exceptions of many types.
        raise ScorerError("unreadable", "roster.not-a-table") from None


def write_csv(rows: Iterable[Sequence[object]], delimiter: str = ",") -> bytes:
    """UTF-8 with a BOM. Text that Excel would run as a formula gets an apostrophe, which `read_tables` takes off.

    That goes for text after a semicolon too, which is where a Russian Excel splits the line.
    """
    text = StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [re.sub(f"(^|;){_FORMULA}", r"\1'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _lines(rows: Iterable[Sequence[object]]) -> list[Line]:
    lines = []
    for number, row in enumerate(rows, 1):
        cells = [_text(cell) for cell in row[:MAX_COLUMNS]]
        if any(cells):
            lines.append((number, cells))
        if number > MAX_ROWS:
            if any(cells):
                raise _too_big()
            break  # A workbook may have formatting, and nothing else, down to its millionth row.
    return lines


def _text(cell: object) -> str:
    text = "" if cell is None else f"{cell:%Y-%m-%d}" if isinstance(cell, date) else clean(str(cell))
    return "" if _FAILED_FORMULA.fullmatch(text) else re.sub(f"(^|;)'{_FORMULA}", r"\1", text)


def _csv(data: bytes) -> list[list[str]]:
    """The rows of a text, split by the delimiter that `sep=` names, or else by the one that splits the most rows."""
    try:
        text = decode_table(data)
    except ScorerError as error:
        raise _too_big() if error.kind == "limit" else ScorerError("unreadable", "roster.not-a-table") from None
    if _MARKUP.match(text):
        raise ScorerError("unreadable", "roster.not-a-table")
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise _too_big()
    named = re.match(r'"?sep=(.)"?', text)
    text = text[named.end() :] if named else text
    readings = (
        [row[:MAX_COLUMNS] for row in csv.reader(StringIO(text, newline=""), delimiter=mark, skipinitialspace=True)]
        for mark in (named[1] if named else _DELIMITERS)
    )
    return max(readings, key=lambda rows: sum(len(row) > 1 for row in rows))


def _unpacked(data: bytes) -> Iterable[Iterable[Sequence[object]]]:
    if workbooks.unpacked_size(data) > MAX_UNPACKED_BYTES:
        raise _too_big()
    return [documents.rows(data)] if kind_of(data) == "DOCX" else workbooks.worksheets(data, MAX_COLUMNS)


def _too_big() -> ScorerError:
    return ScorerError("limit", "roster.too-big", size=MAX_TEXT_BYTES // 2**20, rows=MAX_ROWS)
