"""What surrounds an overlay: the verdict above, numbers along the edges, and a legend below."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from scorer.board import Picture
from scorer.report.canvas import BLACK, Canvas, Image, blank, text_width, write

MIN_WIDTH = 560
"""Pixels, so that the sentence above a tiny board does not wrap at every word."""

_EDGE = 34
_PAD = 16
_GREY = (95, 95, 105)
_KEY_PITCH = 30


@dataclass(frozen=True)
class Key:
    """A legend's entry: its words, and how to draw a sample of it at place 1,1."""

    text: str
    sample: Callable[[Canvas], None]


def framed(field: Canvas, box: tuple[int, int, int, int], title: str, subtitle: str, keys: Sequence[Key]) -> Image:
    height, width = field.image.shape[:2]
    full = max(MIN_WIDTH, width + 2 * _EDGE)
    size = max(16, full // 48)
    heading = [(line, round(1.4 * size), 700, BLACK) for line in _wrap(title, round(1.4 * size), 700, full - 2 * _PAD)]
    heading += [(line, size, 400, _GREY) for line in _wrap(subtitle, size, 400, full - 2 * _PAD)]
    left, top = (full - width) // 2, _PAD + sum(round(1.35 * line[1]) for line in heading) + _EDGE
    legend = list(_flow(keys, size, full))
    row = max(_KEY_PITCH + 10, 2 * size)
    image = blank(full, top + height + _EDGE + row * (legend[-1][2] + 1) + _PAD // 2)

    y = _PAD
    for text, points, weight, colour in heading:
        write(image, text, (_PAD, y + 0.6 * points), points, colour, weight)
        y += round(1.35 * points)
    image[top : top + height, left : left + width] = field.image
    digits = min(18, max(11, round(0.5 * field.pitch)))
    for x in range(box[0], box[2] + 1):
        for level in (top - 12, top + height + 12):
            write(image, str(x), (left + field.pixel((x, 1))[0], level), digits, _GREY, centred=True)
    for y in range(box[1], box[3] + 1):
        for side in (left - 15, left + width + 15):
            write(image, str(y), (side, top + field.pixel((1, y))[1]), digits, _GREY, centred=True)
    for key, x, line in legend:
        y = top + height + _EDGE + row * line + row // 2
        key.sample(Canvas(Picture(image[y - row // 2 : y + row // 2], _KEY_PITCH, (x + _KEY_PITCH // 2, row // 2))))
        write(image, key.text, (x + _KEY_PITCH + 10, y), size)
    return image


def _wrap(text: str, size: int, weight: int, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, weight) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _flow(keys: Sequence[Key], size: int, width: int) -> Iterator[tuple[Key, int, int]]:
    """Each key with its left edge and its line."""
    x, line = _PAD, 0
    for key in keys:
        length = _KEY_PITCH + 10 + text_width(key.text, size)
        if x > _PAD and x + length > width - _PAD:
            x, line = _PAD, line + 1
        yield key, x, line
        x += length + 20
