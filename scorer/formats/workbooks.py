"""The cells of an XLSX workbook, in either of the forms that Excel saves."""

import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO

_STRICT_NAMES = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"http://purl.oclc.org/ooxml/officeDocument/": b"http://schemas.openxmlformats.org/officeDocument/2006/",
}
"""Strict Open XML is the usual format under other namespaces, which openpyxl does not know."""


def unpacked_size(data: bytes) -> int:
    return sum(member.file_size for member in zipfile.ZipFile(BytesIO(data)).infolist())


def worksheets(data: bytes, columns: int) -> Iterator[Iterable[Sequence[object]]]:
    """The rows of each worksheet that shows. A broken workbook raises exceptions of many types."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
        for sheet in openpyxl.load_workbook(_as_usual(data), read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                yield sheet.iter_rows(max_col=columns, values_only=True)


def _as_usual(data: bytes) -> BytesIO:
    """The workbook with the usual namespaces, and each part named as its index names it: Excel ignores their case."""
    usual = BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as source, zipfile.ZipFile(usual, "w") as target:
        index = re.findall(r'PartName="/([^"]+)"', source.read("[Content_Types].xml").decode(errors="replace"))
        names = {name.lower(): name for name in index}
        for member in source.infolist():
            part = source.read(member)
            for strict, transitional in _STRICT_NAMES.items():
                part = part.replace(strict, transitional)
            name = member.filename.replace("\\", "/")
            target.writestr(names.get(name.lower(), name), part)
    return usual
