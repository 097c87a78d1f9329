"""The PDF of blank sheets: a page for each pair."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO

import pymupdf_fonts
import segno
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from scorer.classroom.blank import layout
from scorer.classroom.blank.layout import BOX_SIDE, CODE_CORNER, CODE_SIDE, MARGIN, PAGE, Field
from scorer.errors import ScorerError
from scorer.formats.photos.photo import MAX_PAGES
from scorer.messages import say
from scorer.rules import GAMES

RULING = (0.62, 0.73, 0.85)
"""An exercise book's pale blue, which a black-and-white printer makes a pale grey."""

USUAL_CELLS = {False: 10, True: 20}
"""Along a side: for a game played on the intersections, and for one played in the cells."""

CROWDED_CELLS = 30
"""For three or four players."""

_DARK, _SOFT = (0.1, 0.1, 0.12), (0.4, 0.42, 0.46)
_NAME_SIZES = (4.6, 4.0, 3.4, 2.8, 2.2, 1.6)
"""Millimetres. A name takes the first at which it fits beside its box."""


def blank_sheets(game: str, size: tuple[int, int] | None, groups: Sequence[Sequence[str]], lang: str) -> bytes:
    """`size` is in places. With no groups there is one page, with lines to write the names on."""
    if len(groups) > MAX_PAGES:
        raise ScorerError("limit", "blank.too-many", limit=MAX_PAGES)
    in_cells, stream = GAMES[game].in_cells, BytesIO()
    canvas = Canvas(stream, pagesize=(PAGE[0] * mm, PAGE[1] * mm), invariant=True, initialFontName=_font())
    title = say(lang, f"classroom.game.{game}")
    canvas.setTitle(title)
    for names in groups or [()]:
        if len(names) > layout.SEATS:
            raise ScorerError("limit", "blank.crowd", names=", ".join(names), limit=layout.SEATS)
        usual = CROWDED_CELLS if len(names) > 2 else USUAL_CELLS[in_cells]
        across, down = (places - (not in_cells) for places in size) if size else (usual, usual)
        if min(across, down) < 2:
            raise ScorerError("usage", "blank.too-small")
        canvas.translate(0, PAGE[1] * mm)
        canvas.scale(mm, mm)  # From here on, y is minus the layout's.
        _field(canvas, Field.fitting(across, down))
        for seat in range(max(2, len(names))):
            _seat(canvas, seat, names[seat] if seat < len(names) else "", boxed=bool(names))
        if names:
            _code(canvas, layout.to_code(names))
        else:
            _text(canvas, title, PAGE[0] / 2, CODE_CORNER[1] + 11, 7, _DARK)
        hint = say(lang, "blank.hint" if names else "blank.plain-hint", game=title)
        _text(canvas, hint, PAGE[0] / 2, PAGE[1] - MARGIN - 2, 3.2, _SOFT)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


@cache
def _font() -> str:
    """FiraGO: the fonts built into PDF have no Cyrillic."""
    pdfmetrics.registerFont(TTFont("FiraGO", BytesIO(pymupdf_fonts.myfont("figo"))))
    return "FiraGO"


def _field(canvas: Canvas, field: Field) -> None:
    canvas.setStrokeColorRGB(*RULING)
    canvas.setLineWidth(0.2)
    xs, ys = field.ruling()
    canvas.grid(xs, [-y for y in ys])
    canvas.setStrokeColorRGB(*_DARK)
    canvas.setLineWidth(0.45)
    canvas.rect(field.left, -field.top, field.across * field.cell, -field.down * field.cell)


def _seat(canvas: Canvas, seat: int, name: str, *, boxed: bool) -> None:
    left, top = layout.box_corner(seat)
    canvas.setStrokeColorRGB(*_DARK)
    canvas.setLineWidth(0.5)
    if boxed:
        canvas.rect(left, -top, BOX_SIDE, -BOX_SIDE)
    start, end = (left + BOX_SIDE + 3, PAGE[0] - MARGIN) if seat % 2 else (MARGIN, left - 3)
    if not name:
        canvas.setLineWidth(0.2)
        canvas.line(start, -top - BOX_SIDE + 2, end, -top - BOX_SIDE + 2)
        return
    for size in _NAME_SIZES:
        lines = simpleSplit(name, _font(), size, end - start)
        widest = max(pdfmetrics.stringWidth(line, _font(), size) for line in lines)
        if len(lines) * size <= BOX_SIDE and widest <= end - start:
            break
    canvas.setFillColorRGB(*_DARK)
    canvas.setFont(_font(), size)
    for row, line in enumerate(lines):
        y = -(top + BOX_SIDE / 2 + (row - len(lines) / 2 + 0.8) * size * 1.15)
        if seat % 2:
            canvas.drawString(start, y, line)
        else:
            canvas.drawRightString(end, y, line)


def _code(canvas: Canvas, text: str) -> None:
    rows = segno.make_qr(text, error="m", encoding="utf-8").matrix
    step = CODE_SIDE / len(rows)
    path = canvas.beginPath()  # One path, so that no viewer shows seams between the squares.
    for y, row in enumerate(rows):
        for x in (x for x, dark in enumerate(row) if dark):
            path.rect(CODE_CORNER[0] + x * step, -CODE_CORNER[1] - y * step, step, -step)
    canvas.setFillColorRGB(0, 0, 0)
    canvas.drawPath(path, stroke=0, fill=1)


def _text(canvas: Canvas, text: str, x: float, y: float, size: float, colour: tuple[float, float, float]) -> None:
    canvas.setFillColorRGB(*colour)
    canvas.setFont(_font(), size)
    canvas.drawCentredString(x, -y, text)
