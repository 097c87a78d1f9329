"""PNG, WebP, TIFF, BMP and CMYK JPEG through Pillow, as they would look on white paper."""

from contextlib import suppress
from io import BytesIO
from itertools import islice

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageSequence

from scorer.errors import ScorerError
from scorer.formats.photos.photo import MAX_MEGAPIXELS, MAX_PAGES, Photo, check_pixels, reduced

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF orientation. `ImageOps.exif_transpose` also rewrites the EXIF, and fails on some cameras' odd tags."""


def count_pages(data: bytes) -> int:
    return sum(1 for _ in islice(ImageSequence.Iterator(_open(data)), MAX_PAGES + 1))


def decode(data: bytes, page: int) -> Photo:
    image = _open(data)
    image.seek(page - 1)
    check_pixels(*image.size)
    image.load()
    turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    image = on_white(image)
    if turn is not None:
        image = image.transpose(turn)
    return reduced(np.array(image))


def _open(data: bytes) -> Image.Image:
    try:
        return Image.open(BytesIO(data), formats=("JPEG", "PNG", "WEBP", "TIFF", "BMP"))
    except Image.DecompressionBombError:
        raise ScorerError("limit", "photos.too-many-pixels", limit=MAX_MEGAPIXELS) from None


def on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Deep grey, which `convert` would clip. It may fill only part of its range, so its lightest is taken for white.
        grey = np.array(image, np.float32)
        grey *= 255 / (grey.max() or 1)
        image = Image.fromarray(grey.clip(0, 255, out=grey).round(out=grey).astype(np.uint8))
    elif image.has_transparency_data:
        layer = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", layer.size, "white")
        image.paste(layer, mask=layer)
    elif image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        with suppress(ImageCms.PyCMSError):  # With a broken profile, the plain conversion is still near.
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    return image if image.mode == "RGB" else image.convert("RGB")
