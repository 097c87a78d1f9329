from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np
import pytest

from scorer import referee
from scorer.board import Doubt, Picture
from scorer.report import overlay
from scorer.report.canvas import Canvas, blank, text_width, write
from tests.boards import SEVEN_DOTS, SHORTCUT, checked, scored

GREEN = (0, 200, 0)


def count(image, colour, within=12):
    return int((np.abs(image.astype(int) - colour).max(axis=2) <= within).sum())


def photo(width, height, green_at):
    """Grey paper with one green cell."""
    pixels = np.full((20 * (height + 3), 20 * (width + 3), 3), 200, np.uint8)
    x, y = (20 * (n + 1) for n in green_at)
    pixels[y - 10 : y + 10, x - 10 : x + 10] = GREEN
    return Picture(pixels, 20, (40, 40))


def test_only_a_capture_is_tinted():
    tint = np.array((253, 252, 247)) * 0.7 + np.array((0x2A, 0x38, 0x96)) * 0.3
    open_, closed = (overlay.draw(scored(SEVEN_DOTS, corrections=marks), None) for marks in ({}, {(4, 4): "B"}))
    assert count(open_, tint, 2) < 200
    assert count(closed, tint, 2) > 2 * 64 * 64


def test_a_doubt_is_flagged_only_if_it_matters():
    sheet = scored(SEVEN_DOTS).sheet
    flagged = []
    for place in ((1, 1), (4, 4)):
        reading = replace(sheet.reading, doubts=(Doubt("mark", (place,), 0.6, "B"),))
        flagged.append(count(overlay.draw(referee.judge(replace(sheet, reading=reading)), None), (255, 205, 0)) > 0)
    assert flagged == [False, True]


def test_the_photo_shows_through_and_is_left_as_it_was():
    picture = photo(5, 4, green_at=(1, 1))
    before = picture.pixels.copy()
    assert count(overlay.draw(scored(SEVEN_DOTS), picture), GREEN) > 50 * 50
    assert np.array_equal(picture.pixels, before)


def test_a_check_zooms_in_on_the_spot():
    result = scored(" ".join(row.ljust(30, ".") for row in [*SEVEN_DOTS.split(), *"." * 20]))
    near, far = photo(30, 24, green_at=(5, 5)), photo(30, 24, green_at=(20, 20))
    check = checked(result, contour=SHORTCUT)
    assert count(overlay.draw_check(check, far), GREEN) == 0
    assert count(overlay.draw_check(check, near), GREEN) > 4 * count(overlay.draw(result, near), GREEN) > 0


def test_a_crystals_check_draws_its_axes():
    result = scored("BBB BBB", game="crystals", lang="ru")
    axis = (150, 0, 140)
    assert count(overlay.draw(result, None), axis) == 0
    assert count(overlay.draw_check(checked(result, at=(1, 1)), None), axis) > 300


def test_the_backdrop_follows_a_renumbered_board():
    result = scored("B. RB B.", "border: no", corrections={(0, 2): "B"})
    backdrop = overlay.backdrop(result, photo(2, 3, green_at=(1, 2)))
    x, y = Canvas(backdrop).pixel((2, 2))
    assert tuple(backdrop.pixels[y, x]) == GREEN


def test_a_picture_is_encoded_with_its_colours():
    image = overlay.draw(scored(SEVEN_DOTS), None)
    assert np.array_equal(
        cv2.imdecode(np.frombuffer(overlay.encode(image, ".PNG"), np.uint8), cv2.IMREAD_COLOR_RGB), image
    )


def test_threads_can_draw_at_once():
    result = scored(SEVEN_DOTS, lang="ru")
    with ThreadPoolExecutor(8) as pool:
        first, *others = pool.map(lambda _: overlay.draw(result, None), range(32))
    assert all(np.array_equal(first, other) for other in others)


@pytest.mark.parametrize("name", ["דוד כהן", "محمد علي"])
@pytest.mark.parametrize("rest", [" wins 1:0.", ": 1 + 2 = 3"])
def test_a_sentence_that_begins_with_a_right_to_left_name_begins_with_it_on_the_left(name, rest):
    alone, sentence = blank(400, 60), blank(400, 60)
    write(alone, name, (10, 30), 26)
    write(sentence, name + rest, (10, 30), 26)
    end = 8 + text_width(name, 26)
    assert alone.min() < 100
    assert np.array_equal(sentence[:, :end], alone[:, :end])
    assert sentence[:, end + 40 :].min() < 100
