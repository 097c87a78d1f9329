"""JPEG and PNG, by the browser: OpenCV.js has no codecs."""

from collections.abc import Sequence

from scorer.browser import host
from scorer.formats.photos import jpeg_markers

from .constants import (
    IMREAD_REDUCED_GRAYSCALE_2,
    IMREAD_REDUCED_GRAYSCALE_4,
    IMREAD_REDUCED_GRAYSCALE_8,
    IMWRITE_JPEG_QUALITY,
)
from .typing import MatLike

_SHRINKS = {IMREAD_REDUCED_GRAYSCALE_2: 2, IMREAD_REDUCED_GRAYSCALE_4: 4, IMREAD_REDUCED_GRAYSCALE_8: 8}
_TYPES = {".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".png": "image/png"}
_USUAL_QUALITY = 95


def imdecode(buf: MatLike, flags: int) -> MatLike | None:
    """Always RGB, turned by its EXIF; None for a damaged file. Only a JPEG may be shrunk."""
    shrink = next((factor for flag, factor in _SHRINKS.items() if flags & flag), 1)
    try:
        if shrink == 1:
            return host.ask_for_pixels("decode", buf)
        layout = jpeg_markers.read_layout(buf.tobytes())
        return host.ask_for_pixels("decode_jpeg", buf, size=(layout.width, layout.height), shrink=shrink)
    except ValueError:
        return None


def imencode(ext: str, img: MatLike, params: Sequence[int] = ()) -> tuple[bool, MatLike]:
    """Of a BGR picture."""
    quality = dict(zip(params[::2], params[1::2], strict=True)).get(IMWRITE_JPEG_QUALITY, _USUAL_QUALITY)
    height, width, _ = img.shape
    return True, host.ask("encode", img, width=width, height=height, type=_TYPES[ext], quality=quality / 100)[1]
