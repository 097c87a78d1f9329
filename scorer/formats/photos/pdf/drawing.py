"""A PDF's page to pixels: the whole page, or a photo that stands small on it at the photo's own resolution."""

import math
from contextlib import closing
from typing import NamedTuple, Self

import pypdfium2 as pdfium

from scorer.errors import ScorerError
from scorer.formats.photos.photo import MAX_SIDE, MIN_PHOTO_SIDE, PAGE_SIDE, check_pixels

MIN_ZOOM = 1.3
"""A photo is drawn by itself if that shows it this many times finer than the whole page would."""

MIN_PICTURE_SHARE = 0.2
"""A picture with less than this share of the largest one's pixels is a logo. Larger ones may be strips of one scan."""

MAX_STRAY_SEGMENTS = 60
"""A frame or a table around a photo takes a few lines. With more beside it, the sheet itself may be drawn in lines."""

_FINE = 2**20
"""PDFium maps a page's points to whole pixels, so they are mapped to a picture of this many."""


class _Box(NamedTuple):
    """A part of the page as it is shown, in shares of its width and height from the top left."""

    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "_Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom


def open_document(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise ScorerError("unreadable", "photos.password") from None
        raise


class PdfPage:
    """A loaded page, counted from 1. Raises `limit` if a picture on it has too many pixels."""

    def __init__(self, document: pdfium.PdfDocument, number: int) -> None:
        self._page = document[number - 1]
        self._pictures = list(self._page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
        for picture in self._pictures:
            check_pixels(*picture.get_px_size())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._page.close()

    @property
    def picture_bytes(self) -> int:
        """The size in the file of the page's largest picture."""
        largest = max(self._pictures, key=_pixels, default=None)
        return int(pdfium.raw.FPDFImageObj_GetImageDataRaw(largest, None, 0)) if largest else 0

    def draw(self) -> tuple[tuple[int, int, int], bytes]:
        """Height, width and 3, and the RGB pixels row by row."""
        width, height = self._page.get_size()
        whole = PAGE_SIDE / max(width, height)
        box, scale = self._small_photo(whole) or (_Box(0, 0, 1, 1), whole)
        margins = box.left * width, (1 - box.bottom) * height, (1 - box.right) * width, box.top * height
        with closing(self._page.render(scale=scale, crop=margins, rev_byteorder=True)) as bitmap:
            return (bitmap.height, bitmap.width, 3), bytes(bitmap.buffer)

    def _small_photo(self, whole: float) -> tuple[_Box, float] | None:
        """The part of the page that its photos take, and the pixels to a point that they deserve.

        None if the page holds more than photos and text, or if they would gain little over the scale `whole`.
        """
        width, height = self._page.get_size()
        most = max(map(_pixels, self._pictures), default=0)
        photos = {self._box(one): _pixels(one) for one in self._pictures if _pixels(one) >= MIN_PICTURE_SHARE * most}
        if sum(photos.values()) < MIN_PHOTO_SIDE**2:
            return None
        lefts, tops, rights, bottoms = zip(*photos, strict=True)
        box = _Box(max(min(lefts), 0), max(min(tops), 0), min(max(rights), 1), min(max(bottoms), 1))
        sides = (box.right - box.left) * width, (box.bottom - box.top) * height
        area = sum((one.right - one.left) * width * (one.bottom - one.top) * height for one in photos)
        if min(*sides, area) < 1:
            return None
        scale = min(math.sqrt(sum(photos.values()) / area), MAX_SIDE / max(sides))
        if scale < MIN_ZOOM * whole:
            return None
        paths = self._page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_PATH])
        stray = sum(pdfium.raw.FPDFPath_CountSegments(path) for path in paths if not self._box(path).meets(box))
        return (box, scale) if stray <= MAX_STRAY_SEGMENTS else None

    def _box(self, item: pdfium.PdfObject) -> _Box:
        """Where an object is shown, through the forms that it lies in and the page's own rotation."""
        bounds = item.get_bounds()
        while (item := item.container) is not None:
            bounds = item.get_matrix().on_rect(*bounds)
        to_pixels = pdfium.PdfPosConv(self._page, (0, 0, _FINE, _FINE, 0))
        xs, ys = zip(to_pixels.to_bitmap(*bounds[:2]), to_pixels.to_bitmap(*bounds[2:]), strict=True)
        return _Box(min(xs) / _FINE, min(ys) / _FINE, max(xs) / _FINE, max(ys) / _FINE)


def _pixels(picture: pdfium.PdfImage) -> int:
    return int(math.prod(picture.get_px_size()))
