"""Drawing on a picture in place."""

from collections.abc import Sequence

import numpy as np

from .calls import Colour, Many, Out, Pair, point, points, result, scalar
from .constants import LINE_8
from .filters import connectedComponents
from .typing import MatLike

_FRINGE = 3
"""Pixels that a smoothed stroke may reach beyond its thickness."""


def line(img: MatLike, pt1: Pair, pt2: Pair, color: Colour, thickness: int = 1, lineType: int = LINE_8) -> MatLike:
    part, corner = _around(img, [pt1, pt2], thickness)
    _draw("line", part, point(pt1 - corner), point(pt2 - corner), scalar(color), thickness, lineType)
    return img


def rectangle(img: MatLike, pt1: Pair, pt2: Pair, color: Colour, thickness: int = 1, lineType: int = LINE_8) -> MatLike:
    return _draw("rectangle", img, point(pt1), point(pt2), scalar(color), thickness, lineType)


def circle(
    img: MatLike, center: Pair, radius: int, color: Colour, thickness: int = 1, lineType: int = LINE_8
) -> MatLike:
    part, corner = _around(img, [center], radius + abs(thickness))
    _draw("circle", part, point(center - corner), radius, scalar(color), thickness, lineType)
    return img


def polylines(
    img: MatLike,
    pts: Sequence[MatLike],
    isClosed: bool,
    color: Colour,
    thickness: int = 1,
    lineType: int = LINE_8,
    shift: int = 0,
) -> MatLike:
    return _draw("polylines", img, Many([*map(points, pts)]), isClosed, scalar(color), thickness, lineType, shift)


def fillPoly(img: MatLike, pts: Sequence[MatLike], color: Colour, lineType: int = LINE_8, shift: int = 0) -> MatLike:
    return _draw("fillPoly", img, Many([*map(points, pts)]), scalar(color), lineType, shift)


def fillConvexPoly(img: MatLike, pts: MatLike, color: Colour, lineType: int = LINE_8, shift: int = 0) -> MatLike:
    return _draw("fillConvexPoly", img, points(pts), scalar(color), lineType, shift)


def floodFill(image: MatLike, mask: None, seedPoint: tuple[int, int], newVal: float) -> None:
    """For one channel, and with no mask."""
    x, y = seedPoint
    _, labels = connectedComponents((image == image[y, x]).astype(np.uint8), connectivity=4)
    image[labels == labels[y, x]] = newVal


def _draw(name: str, image: MatLike, *arguments: object) -> MatLike:
    return result(name, Out(image), *arguments, dst=image) if image.size else image


def _around(image: MatLike, places: Sequence[Pair], reach: int) -> tuple[MatLike, MatLike]:
    """The part that a small shape can touch, and its corner. Copying a whole picture for each would be slow."""
    left, top = corner = np.maximum(np.min(places, axis=0) - reach - _FRINGE, 0)
    right, bottom = np.maximum(np.max(places, axis=0) + reach + _FRINGE + 1, 0)
    return image[top:bottom, left:right], corner
