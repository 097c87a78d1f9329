"""Calling OpenCV.js with numpy's arrays. It has a memory of its own, so arrays are copied in and out."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np

from scorer.browser import host

from .typing import MatLike

Pair = Sequence[float]
Colour = float | Sequence[float]

_DEPTHS = [np.dtype(name) for name in ("u1", "i1", "u2", "i2", "i4", "f4", "f8")]
"""In the order of OpenCV's numbers for them."""

_CHANNEL_SHIFT = 5
"""A matrix's type is its depth, with its further channels above these many bits."""

NOTHING = np.empty((0, 0), np.uint8)


@dataclass(frozen=True, eq=False)
class Out:
    """An argument that the function fills, or that it draws on, starting from `first`."""

    first: MatLike | None = None


@dataclass(frozen=True, eq=False)
class Many:
    """An argument that is a list of arrays. With none, the function fills it."""

    arrays: Sequence[MatLike] | None = None


def call(name: str, *arguments: object) -> list[Any]:
    """What the function returns, and then what it has put in each `Out` and in each empty `Many`."""
    cv = host.shell().cv
    with ExitStack() as held:

        def keep(thing: Any) -> Any:
            held.callback(thing.delete)
            return thing

        def converted(argument: object) -> Any:
            match argument:
                case np.ndarray():
                    return keep(_to_mat(argument))
                case Out(first):
                    return keep(cv.Mat.new() if first is None else _to_mat(first))
                case Many(arrays):
                    vector = keep(cv.MatVector.new())
                    for array in arrays or ():
                        vector.push_back(keep(_to_mat(array)))
                    return vector
                case np.generic():
                    return argument.item()
            return host.to_js(argument)

        passed = [converted(argument) for argument in arguments]
        returned = getattr(cv, name)(*passed)
        results = [_to_array(keep(returned)) if hasattr(returned, "channels") else returned]
        for argument, filled in zip(arguments, passed, strict=True):
            if isinstance(argument, Out):
                results.append(_to_array(filled))
            elif isinstance(argument, Many) and argument.arrays is None:
                results.append(tuple(_to_array(keep(filled.get(i))) for i in range(filled.size())))
        return results


def result(name: str, *arguments: object, dst: MatLike | None = None) -> MatLike:
    """The function's one array, whether it is returned or filled. It is also copied to `dst`, if there is one."""
    array: MatLike = call(name, *arguments)[-1]
    if dst is None:
        return array
    dst[...] = array
    return dst


def point(xy: Pair | MatLike) -> dict[str, float]:
    return {"x": float(xy[0]), "y": float(xy[1])}


def size(sides: Pair | None) -> dict[str, int]:
    width, height = (0, 0) if sides is None else sides
    return {"width": int(width), "height": int(height)}


def scalar(colour: Colour) -> list[float]:
    return [*map(float, np.atleast_1d(colour)), 0.0, 0.0, 0.0][:4]


def points(array: MatLike) -> MatLike:
    """As one column of two channels, which is how OpenCV takes a list of points."""
    return np.asarray(array).reshape(-1, 1, 2)


def _to_mat(array: MatLike) -> Any:
    cv = host.shell().cv
    if not array.size:
        return cv.Mat.new()
    array = np.ascontiguousarray(array, np.int32 if array.dtype == np.int64 else None)
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    mat = cv.Mat.new(rows, columns, _DEPTHS.index(array.dtype) + (channels - 1 << _CHANNEL_SHIFT))
    mat.data.assign(array.reshape(-1).view(np.uint8))
    return mat


def _to_array(mat: Any) -> MatLike:
    channels = mat.channels()
    array = np.empty((mat.rows, mat.cols, channels)[: 3 if channels > 1 else 2], _DEPTHS[mat.depth()])
    if array.size:
        mat.data.assign_to(array.reshape(-1).view(np.uint8))
    return array
