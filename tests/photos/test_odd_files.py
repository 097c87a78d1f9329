"""Pictures as scanners, phones and office programs leave them."""

from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image, TiffImagePlugin

import scorer
from scorer.errors import ScorerError
from scorer.formats.photos import count_pages, decode, is_picture, live_photo_clips
from tests.photos.pictures import PICTURE, QUARTERS, document, kind_of_error, quarters, saved

pytestmark = pytest.mark.filterwarnings("ignore:::PIL")

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8))
LARGE = PICTURE.resize((800, 600))
ENCODINGS = [{}, {"progressive": True}, {"restart_marker_blocks": 1}, {"optimize": True, "subsampling": 0}]


@pytest.mark.parametrize("options", ENCODINGS)
@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
def test_a_jpeg_that_lacks_only_its_end_marker_is_the_same_picture(mode, options):
    data = saved(NOISE.convert(mode), "JPEG", **options)
    for cut in (data[:-1], data[:-2], data[:-2] + bytes(500)):
        assert np.array_equal(decode(cut).pixels, decode(data).pixels)


@pytest.mark.parametrize("options", ENCODINGS)
def test_a_jpeg_cut_anywhere_else_is_refused(options):
    data = saved(NOISE, "JPEG", **options)
    at_markers = [at for at in range(3, len(data) - 2) if data[at] == 0xFF and data[at + 1]]
    for length in [*at_markers, *range(700, len(data) - 12, 37)]:
        assert kind_of_error(data[:length]) == "unreadable", length
    assert kind_of_error(data[:-200] + bytes(200)) == "unreadable"


def test_an_end_marker_does_not_make_half_a_jpeg_whole_nor_a_grey_corner_half_of_one():
    data = saved(NOISE, "JPEG")
    assert kind_of_error(data[: len(data) // 2] + b"\xff\xd9") == "unreadable"
    assert (decode(saved(Image.new("RGB", (64, 48), (128, 128, 128)), "JPEG")).pixels == 128).all()


@pytest.mark.parametrize("format", ["TIFF", "PNG", "JPEG", "BMP"])
@pytest.mark.parametrize(("size", "dpi"), [((256, 96), (200, 100)), ((128, 192), (100, 200)), ((128, 96), (300, 1))])
def test_a_scan_with_unequal_resolutions_gets_square_pixels(format, size, dpi):
    assert np.abs(quarters(decode(saved(PICTURE.resize(size), format, dpi=dpi))) - QUARTERS).max() <= 4


@pytest.mark.parametrize("format", ["TIFF", "JPEG"])
def test_unequal_resolutions_turn_with_the_picture(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    sideways = PICTURE.resize((256, 96)).transpose(Image.Transpose.ROTATE_90)
    assert np.abs(quarters(decode(saved(sideways, format, dpi=(100, 200), exif=exif))) - QUARTERS).max() <= 4


def tiff(*frames):
    stream = BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(stream) as file:
        for image, tags in frames:
            image.save(file, "TIFF", tiffinfo=tags)
            file.newFrame()
    return stream.getvalue()


@pytest.mark.parametrize("preview", [(LARGE.resize((400, 300)), {254: 1}), (LARGE, {255: 2}), (PICTURE, {})])
def test_a_tiffs_preview_is_no_page(preview):
    for frames in ([(LARGE, {}), preview], [preview, (LARGE, {})]):
        assert (count_pages(tiff(*frames)), decode(tiff(*frames)).pixels.shape) == (None, (600, 800, 3))
    two = tiff((LARGE, {254: 2}), preview, (LARGE.rotate(180), {254: 2}), preview)
    assert count_pages(two) == 2
    assert np.array_equal(quarters(decode(two, 2)), QUARTERS[::-1, ::-1])


def test_an_animation_is_its_first_frame():
    data = saved(PICTURE, "GIF", save_all=True, append_images=[PICTURE.rotate(180)])
    assert count_pages(data) is None
    assert np.array_equal(quarters(decode(data)), QUARTERS)


def test_a_documents_photos_are_its_pages_in_the_order_of_its_text():
    icon, drawing = saved(PICTURE, "PNG"), b"\x01\0\0\0 an EMF drawing"
    data = document([icon, saved(LARGE, "PNG"), drawing, saved(LARGE.rotate(180), "JPEG")])
    assert count_pages(data) == 2
    assert np.array_equal(quarters(decode(data, 1)), QUARTERS)
    assert np.abs(quarters(decode(data, 2)) - QUARTERS[::-1, ::-1]).max() <= 4


def test_a_document_with_no_photo_says_so():
    with pytest.raises(ScorerError, match="no photo in it"):
        decode(document([]))


@pytest.mark.parametrize("inside", [document([]), saved(PICTURE, "PDF")], ids=["docx", "pdf"])
def test_a_zip_is_not_taken_for_a_file_that_is_stored_in_it(inside):
    stream = BytesIO()
    with ZipFile(stream, "w") as archive:
        archive.writestr("word/sheets", inside)
    assert not is_picture(stream.getvalue())


def test_a_clip_is_skipped_only_beside_its_photo():
    photos = ["a/IMG_1.HEIC", "a/img_2.jpg", "a/PXL_3.MP.jpg", "a/IMG_4.HEIC"]
    clips = {"a/IMG_1.MOV", "a/IMG_2.mp4", "a/PXL_3.MP", "a/IMG_4_HEVC.MOV"}
    assert live_photo_clips([*photos, *clips, "b/IMG_1.MOV", "a/IMG_5.MOV"]) == clips


def test_a_video_by_itself_is_called_one():
    with pytest.raises(ScorerError, match="is a video"):
        scorer.score(b"\0\0\0\x14ftypqt  \0\0\0\0qt  " + bytes(100))
