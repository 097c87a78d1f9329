"""A PDF's pages, drawn by PDFium."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np
import pypdfium2 as pdfium

from scorer.errors import ScorerError
from scorer.formats.photos.photo import Photo, check_pixels

PAGE_SIDE = 2339
"""The long side that every page is drawn at: A4 at 200 dpi. Apps that wrap photos in a PDF give pages any size."""

_one_at_a_time = threading.Lock()
"""PDFium must not be entered by two threads."""


def count_pages(data: bytes) -> int:
    with _open(data) as document:
        return len(document)


def decode(data: bytes, page: int) -> Photo:
    with _open(data) as document:
        sheet = document[page - 1]
        for picture in sheet.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
            check_pixels(*picture.get_px_size())
        with closing(sheet.render(scale=PAGE_SIDE / max(sheet.get_size()), rev_byteorder=True)) as bitmap:
            return Photo(np.array(bitmap.to_numpy()[..., :3]), 1.0)


@contextmanager
def _open(data: bytes) -> Iterator[pdfium.PdfDocument]:
    with _one_at_a_time:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
                raise ScorerError("unreadable", "photos.password") from None
            raise
        with closing(document):
            yield document
