"""Any picture file to upright RGB pixels of a size that is quick to read.

A file is known by its content, never by its name. Each decoder is imported only when its kind of file turns up.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Protocol, cast

from scorer.errors import ScorerError
from scorer.files import check_size
from scorer.formats.photos.photo import MAX_PAGES, Photo, from_array
from scorer.formats.photos.quiet import quiet

__all__ = ["Photo", "count_pages", "decode", "from_array", "has_picture_name", "is_picture"]

_FORMATS = {
    "JPEG": (rb"\xff\xd8\xff", "jpeg"),
    "PNG": (rb"\x89PNG\r\n\x1a\n", "raster"),
    "WebP": (rb"RIFF....WEBP", "raster"),
    "TIFF": (rb"II[*+]\0|MM\0[*+]", "raster"),
    "BMP": (rb"BM.{13}\0\0\0", "raster"),
    "HEIC": (rb"....ftyp(hei[cxms]|hev[cxms]|mif1|msf1)", "heic"),
    "PDF": (rb"(\xef\xbb\xbf)?\s{0,64}%PDF-", "pdf"),
}
"""How each kind of file begins, and the module here that decodes it."""

_PAGED = ("PDF", "TIFF")


class _Decoder(Protocol):
    def decode(self, data: bytes, page: int) -> Photo: ...

    def count_pages(self, data: bytes) -> int:
        """Only the formats in `_PAGED` are asked."""


def is_picture(data: bytes) -> bool:
    return _format(data) is not None


def has_picture_name(name: str) -> bool:
    """Whether a file is meant to be a picture, whatever has become of its content."""
    return bool(re.search(r"\.(jpe?g|png|webp|tiff?|bmp|gif|avif|hei[cf]|pdf|docx)$", name, re.IGNORECASE))


def count_pages(data: bytes) -> int | None:
    """The pages of a PDF or of a scanner's many-page TIFF; None for a single picture or any other file."""
    name = _format(data)
    if name not in _PAGED:
        return None
    with _decoder(data) as decoder:
        pages = decoder.count_pages(data)
    if pages > MAX_PAGES:
        raise ScorerError("limit", "photos.too-many-pages", limit=MAX_PAGES)
    return pages if name == "PDF" or pages > 1 else None


def decode(data: bytes, page: int | None = None) -> Photo:
    """The picture, or that page of it, counted from 1; the first if none is named."""
    if page is not None and not 1 <= page <= (pages := count_pages(data) or 1):
        raise ScorerError("missing", "photos.no-such-page", page=page, n=pages)
    with _decoder(data) as decoder:
        return decoder.decode(data, page or 1)


def _format(data: bytes) -> str | None:
    return next((name for name, (start, _) in _FORMATS.items() if re.match(start, data, re.DOTALL)), None)


@contextmanager
def _decoder(data: bytes) -> Iterator[_Decoder]:
    name = _format(data)
    if name is None:
        raise ScorerError("unreadable", "photos.not-a-picture")
    check_size(len(data))
    decoder = cast(_Decoder, import_module(f"{__name__}.{_FORMATS[name][1]}"))
    try:
        with quiet():
            yield decoder
    except (ScorerError, ImportError):
        raise
    except Exception as error:  # The libraries report a broken file with exceptions of almost any type.
        raise ScorerError("unreadable", "photos.damaged", format=name) from error
