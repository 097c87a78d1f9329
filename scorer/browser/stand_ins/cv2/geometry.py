"""Resampling pictures, and measuring shapes."""

import numpy as np

from .calls import NOTHING, Colour, Many, Out, Pair, call, point, points, result, scalar, size
from .constants import BORDER_CONSTANT, INTER_LINEAR
from .typing import MatLike


def resize(
    src: MatLike, dsize: Pair | None, *, fx: float = 0, fy: float = 0, interpolation: int = INTER_LINEAR
) -> MatLike:
    return result("resize", src, Out(), size(dsize), fx, fy, interpolation)


def remap(
    src: MatLike,
    map1: MatLike,
    map2: MatLike | None,
    interpolation: int,
    dst: MatLike | None = None,
    borderMode: int = BORDER_CONSTANT,
    borderValue: Colour = 0,
) -> MatLike:
    second = NOTHING if map2 is None else map2
    return result("remap", src, Out(dst), map1, second, interpolation, borderMode, scalar(borderValue), dst=dst)


def warpAffine(
    src: MatLike,
    M: MatLike,
    dsize: Pair,
    *,
    flags: int = INTER_LINEAR,
    borderMode: int = BORDER_CONSTANT,
    borderValue: Colour = 0,
) -> MatLike:
    return result("warpAffine", src, Out(), M, size(dsize), flags, borderMode, scalar(borderValue))


def warpPerspective(
    src: MatLike,
    M: MatLike,
    dsize: Pair,
    *,
    flags: int = INTER_LINEAR,
    borderMode: int = BORDER_CONSTANT,
    borderValue: Colour = 0,
) -> MatLike:
    return result("warpPerspective", src, Out(), M, size(dsize), flags, borderMode, scalar(borderValue))


def getRectSubPix(image: MatLike, patchSize: Pair, center: Pair) -> MatLike:
    return result("getRectSubPix", image, size(patchSize), point(center), Out())


def getPerspectiveTransform(src: MatLike, dst: MatLike) -> MatLike:
    return result("getPerspectiveTransform", points(src), points(dst))


def perspectiveTransform(src: MatLike, m: MatLike) -> MatLike:
    return result("perspectiveTransform", src, Out(), m)


def boundingRect(array: MatLike) -> tuple[int, int, int, int]:
    """Of a mask's set pixels, or of points."""
    (box,) = call("boundingRect", array if array.dtype == np.uint8 else points(array))
    return box.x, box.y, box.width, box.height


def findContours(image: MatLike, mode: int, method: int) -> tuple[tuple[MatLike, ...], MatLike | None]:
    _, contours, hierarchy = call("findContours", image, Many(), Out(), mode, method)
    return tuple(map(points, contours)), hierarchy.reshape(1, -1, 4) if contours else None


def convexHull(contour: MatLike) -> MatLike:
    return points(result("convexHull", points(contour), Out()))


def contourArea(contour: MatLike) -> float:
    return float(call("contourArea", points(contour))[0])


def isContourConvex(contour: MatLike) -> bool:
    return bool(call("isContourConvex", points(contour))[0])


def pointPolygonTest(contour: MatLike, pt: Pair, measureDist: bool) -> float:
    return float(call("pointPolygonTest", points(contour), point(pt), measureDist)[0])
