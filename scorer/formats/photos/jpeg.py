"""JPEG through OpenCV, which shrinks it inside the decoder and turns it by its EXIF."""

import struct
from typing import NamedTuple

import cv2
import numpy as np

from scorer.errors import ScorerError
from scorer.formats.photos.photo import MAX_CAMERA_MEGAPIXELS, MIN_SIDE, Photo, check_pixels, reduced

MAX_PASSES = 100
"""Encoders write about ten passes of a progressive JPEG, and each one is a walk over the whole picture."""

_SHRINK = {
    8: cv2.IMREAD_REDUCED_GRAYSCALE_8,
    4: cv2.IMREAD_REDUCED_GRAYSCALE_4,
    2: cv2.IMREAD_REDUCED_GRAYSCALE_2,
    1: 0,
}
"""Despite their names, these flags say only how much to shrink; the colour flag is added to them."""

_FRAME_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_START_OF_PASS, _END = b"\xff\xda", b"\xff\xd9"
_CMYK_CHANNELS = 4
_MAX_SEGMENTS = 10_000
"""Enough to fill the largest file with metadata; a header with more is not a picture."""


class _Frame(NamedTuple):
    height: int
    width: int
    channels: int
    start: int


def decode(data: bytes, page: int) -> Photo:
    frame = _frame(data)
    check_pixels(frame.width, frame.height, MAX_CAMERA_MEGAPIXELS)
    end = data.find(_END, data.index(_START_OF_PASS, frame.start))
    if data.count(_START_OF_PASS, frame.start, end) > MAX_PASSES:
        raise ScorerError("limit", "photos.too-many-passes", limit=MAX_PASSES)
    if frame.channels == _CMYK_CHANNELS or end < 0:
        # Pillow follows a CMYK file's colour profile, and refuses a cut file where OpenCV would fill it in.
        from scorer.formats.photos import raster

        return raster.decode(data, page)
    side = max(frame.width, frame.height)
    factor = next(factor for factor in _SHRINK if side >= factor * MIN_SIDE or factor == 1)
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), _SHRINK[factor] | cv2.IMREAD_COLOR_RGB)
    if pixels is None:
        raise ValueError("not decoded")
    return reduced(pixels, factor)


def _frame(data: bytes) -> _Frame:
    """Step over the metadata, which may hold a thumbnail with a frame of its own, to the picture's header."""
    at = 2
    for _ in range(_MAX_SEGMENTS):
        at = data.index(b"\xff", at)
        marker, length = struct.unpack_from(">BH", data, at + 1)
        if marker in _FRAME_MARKERS:
            height, width, channels = struct.unpack_from(">HHB", data, at + 5)
            return _Frame(height, width, channels, at)
        at += 1 if marker == 0xFF else 2 + length
    raise ValueError("no frame")
