"""One four-colour picture, ways to save it, and how to tell that it has come back."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from scorer.errors import ScorerError
from scorer.formats.photos import decode

QUARTERS = np.array([[(200, 40, 50), (40, 60, 160)], [(250, 245, 235), (30, 130, 70)]], np.uint8)
PICTURE = Image.fromarray(QUARTERS.repeat(48, axis=0).repeat(64, axis=1))

SCRIBBLE = b"0 0 m 595 842 l 0 842 l 595 0 l B*\n" * 2000
"""A PDF's content that is slow to draw."""


def saved(image, format, **options):
    stream = BytesIO()
    (pillow_heif.from_pillow(image) if format == "HEIF" else image).save(stream, format=format, **options)
    return stream.getvalue()


def document(pictures):
    """A DOCX that shows these files in order. They are stored in the opposite one, beside a header's picture."""
    numbers = range(len(pictures), 0, -1)
    shown = "".join(f'<w:p><w:drawing><a:blip r:embed="rId{n}" cstate="print"/></w:drawing></w:p>' for n in numbers)
    links = "".join(f'<Relationship Id="rId{n}" Target="media/image{n}.png"/>' for n in numbers)
    stream = BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED) as parts:
        parts.writestr("[Content_Types].xml", "<Types/>")
        parts.writestr("word/document.xml", f"<w:document><w:body>{shown}</w:body></w:document>")
        parts.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
        parts.writestr("word/media/image0.png", saved(Image.new("RGB", (900, 300)), "PNG"))
        for number, picture in sorted(zip(numbers, pictures, strict=True)):
            parts.writestr(f"word/media/image{number}.png", picture)
    return stream.getvalue()


def swelling(piece, times, pages=1):
    """A PDF whose pages share one content, which is a piece repeated."""
    packer = zlib.compressobj(1)
    content = b"".join([*(packer.compress(piece) for _ in range(times)), packer.flush()])
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%b]>>" % (pages, b"3 0 R " * pages),
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>",
        b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(content), content),
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def quarters(photo):
    height, width, _ = photo.pixels.shape
    assert width / height == pytest.approx(4 / 3, abs=0.01)
    return photo.pixels[height // 4 :: height // 2, width // 4 :: width // 2].astype(int)


def kind_of_error(data, page=None):
    with pytest.raises(ScorerError) as caught:
        decode(data, page)
    assert caught.value.message("ru") != caught.value.message("en")
    return caught.value.kind
