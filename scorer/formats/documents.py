"""The text of a Word document as rows of cells, for a class list that is kept in one."""

from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from scorer.formats.photos.kinds import word_body

_SPACING = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
"""Elements that stand for a character."""


def rows(data: bytes) -> Iterator[list[str]]:
    """Each row of a table, and each line outside one, parted at its tabs. A broken document raises many types."""
    with ZipFile(BytesIO(data)) as document:
        yield from _rows(fromstring(document.read(word_body(document.namelist()) or "")))


def _rows(element: Element) -> Iterator[list[str]]:
    if _name(element) == "tr":
        yield [" ".join(map(_text, cell.iterfind(".//{*}p"))) for cell in element.iterfind("{*}tc")]
    elif _name(element) == "p":
        yield from (line.split("\t") for line in _text(element).split("\n"))
    else:
        for child in element:
            yield from _rows(child)


def _text(paragraph: Element) -> str:
    """Word cuts a paragraph into runs anywhere, even within a word."""
    parts = paragraph.iterfind(".//{*}r/*")
    return "".join(part.text or "" if _name(part) == "t" else _SPACING.get(_name(part), "") for part in parts)


def _name(element: Element) -> str:
    """Without its namespace, which differs between Word's usual and strict forms."""
    return element.tag.rpartition("}")[2]
