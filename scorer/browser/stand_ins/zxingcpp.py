"""QR codes by zxing-wasm, which is the same zxing-cpp."""

from enum import StrEnum
from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray

from scorer.browser import host

_CORNERS = {"top_left": "topLeft", "top_right": "topRight", "bottom_right": "bottomRight", "bottom_left": "bottomLeft"}


class BarcodeFormat(StrEnum):
    QRCode = "QRCode"


def BarcodeFormats(*formats: BarcodeFormat) -> list[BarcodeFormat]:
    return list(formats)


def read_barcodes(
    grey: NDArray[np.uint8], *, formats: list[BarcodeFormat], try_rotate: bool, try_invert: bool
) -> list[SimpleNamespace]:
    height, width = grey.shape
    options = {"formats": formats, "tryRotate": try_rotate, "tryInvert": try_invert, "tryHarder": True}
    found, _ = host.ask("find_codes", grey, width=width, height=height, options=options)
    return [
        SimpleNamespace(
            bytes=bytes(code["bytes"]),
            position=SimpleNamespace(
                **{ours: SimpleNamespace(**code["position"][its]) for ours, its in _CORNERS.items()}
            ),
        )
        for code in found["codes"]
    ]
