"""A photo anywhere on a PDF's page, and PDFs that cost too much to draw."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from scorer.errors import ScorerError
from scorer.formats.photos import decode, pdf
from tests.photos.pictures import PICTURE, QUARTERS, SCRIBBLE, kind_of_error, quarters, saved, swelling

LARGE = PICTURE.resize((1200, 900))
WHOLE_PAGE = (2339, 1654, 3)


def page_with(draw, rotation=0):
    canvas = Canvas(BytesIO())
    canvas.drawString(60, 500, "Our game")
    draw(canvas)
    return canvas.getpdfdata().replace(b"/Rotate 0", b"/Rotate %d" % rotation, 1)


def place(canvas, image=LARGE, x=300, y=100, width=120):
    canvas.drawImage(ImageReader(image), x, y, width, width * image.height / image.width)


def in_a_form(canvas):
    canvas.beginForm("photo")
    place(canvas, x=40, y=20, width=240)
    canvas.endForm()
    canvas.transform(0.5, 0, 0, 0.5, 200, 300)
    canvas.doForm("photo")


def beside_a_logo(canvas):
    place(canvas)
    place(canvas, PICTURE, 20, 780, 40)


@pytest.mark.parametrize("draw", [place, in_a_form, beside_a_logo])
def test_a_small_photo_is_drawn_at_its_own_resolution(draw):
    photo = decode(page_with(draw))
    assert photo.pixels.shape == pytest.approx((900, 1200, 3), abs=3)
    assert np.abs(quarters(photo) - QUARTERS).max() <= 4


def test_a_small_photo_turns_with_its_page():
    photo = decode(page_with(lambda canvas: place(canvas, LARGE.transpose(Image.Transpose.ROTATE_90)), rotation=90))
    assert np.abs(quarters(photo) - QUARTERS).max() <= 4


def test_a_sheet_drawn_in_lines_is_not_lost_for_a_picture_beside_it():
    def draw(canvas):
        place(canvas)
        canvas.grid(range(50, 400, 14), range(400, 750, 14))

    assert decode(page_with(draw)).pixels.shape == WHOLE_PAGE


@pytest.mark.parametrize(
    ("piece", "seconds", "memory"),
    [(SCRIBBLE, 0.3, 2**33), (b"0 0 1 1 re f\n" * 20_000, 600, 100 * 2**20)],
    ids=["time", "memory"],
)
def test_a_costly_page_is_refused_and_the_next_file_is_read(piece, seconds, memory, monkeypatch):
    with monkeypatch.context() as lowered, pytest.raises(ScorerError, match="time or memory") as refusal:
        lowered.setattr(pdf, "MAX_SECONDS", seconds)
        lowered.setattr(pdf, "MAX_BYTES", memory)
        decode(swelling(piece, 100))
    assert refusal.value.kind == "limit"
    assert np.abs(quarters(decode(saved(PICTURE, "PDF"))) - QUARTERS).max() <= 4


def test_a_document_is_given_up_after_three_costly_pages(monkeypatch):
    data, drawn, exchange = swelling(SCRIBBLE, 100, pages=50), [], pdf._Worker._exchange
    monkeypatch.setattr(pdf, "MAX_SECONDS", 0.3)
    monkeypatch.setattr(pdf._Worker, "_exchange", lambda *asked: drawn.append(asked[2]) or exchange(*asked))
    assert {kind_of_error(data, page) for page in range(1, 51)} == {"limit"}
    assert list(filter(None, drawn)) == [1, 2, 3]


def test_threads_each_get_their_own_document():
    shades = [0, 80, 160, 240] * 2
    documents = [saved(Image.new("L", (90, 2), shade), "PDF") for shade in shades]
    with ThreadPoolExecutor(4) as threads:
        assert [photo.pixels[9, 9, 0] for photo in threads.map(decode, documents)] == pytest.approx(shades, abs=2)
