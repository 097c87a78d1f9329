"""Finds the QR codes in a photo. This is the only use of zxing-cpp, which is compiled."""

import numpy as np
from numpy.typing import NDArray

from scorer.board import Pixel


def find_codes(pixels: NDArray[np.uint8]) -> dict[str, list[Pixel]]:
    """Each code's text, and its corners in the RGB photo, clockwise from the code's own top left."""
    import zxingcpp

    grey, only_qr = np.ascontiguousarray(pixels[..., 1]), zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    codes: dict[str, list[Pixel]] = {}
    for code in zxingcpp.read_barcodes(grey, formats=only_qr, try_rotate=False, try_invert=False):
        place = code.position
        corners = place.top_left, place.top_right, place.bottom_right, place.bottom_left
        codes[code.bytes.decode(errors="replace")] = [(point.x, point.y) for point in corners]
    return codes
