"""The arguments of `scorer.score`, given as values or as the command line's text. Anything else is wrong usage."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from operator import index
from typing import Any

from scorer.board import Pixel, Place
from scorer.errors import ScorerError
from scorer.formats.text import parse_corners, parse_mark, parse_place, parse_size
from scorer.sheet import MAX_SIDE


def size(given: Any) -> tuple[int, int] | None:
    with _refused_as("input.bad-size"):
        return None if given is None else _whole_pair(parse_size(given) if isinstance(given, str) else given)


def corners(given: Any) -> tuple[Pixel, ...] | None:
    with _refused_as("input.bad-corners"):
        pixels: Any = parse_corners(given) if isinstance(given, str) else given
        return None if given is None else tuple((float(x), float(y)) for x, y in pixels)


def marks(given: Any) -> dict[Place, str]:
    with _refused_as("input.bad-set"):
        items = given.items() if isinstance(given, Mapping) else [given] if isinstance(given, str) else given or ()
        pairs: list[Any] = [parse_mark(item) if isinstance(item, str) else item for item in items]
        return {_whole_pair(parse_place(at) if isinstance(at, str) else at): str(who) for at, who in pairs}


def _whole_pair(pair: Any) -> tuple[int, int]:
    x, y = pair
    return index(x), index(y)


@contextmanager
def _refused_as(key: str) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError):
        raise ScorerError("usage", key, limit=MAX_SIDE) from None
