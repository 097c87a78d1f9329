"""Putting a misread sheet right, in a browser."""

import math

import pytest
from playwright.sync_api import expect

from scorer import referee
from scorer.board import Doubt, Outline
from scorer.errors import ScorerError
from tests.web.hands import drag, expect_scores, expect_to_fit, key, press, tap
from tests.web.sheets import RING, SAMPLES, UNCLOSED, WON, doubtful, sample_scores


def test_doubts_that_matter_come_worst_first_each_with_a_close_up(served, page):
    served.show(page, doubtful(), "saved.json")
    doubts = page.locator(".doubts li")
    expect(doubts).to_contain_text(["7,3", "2,2"])
    expect(doubts.get_by_role("img")).to_have_count(2)
    expect(page.locator("#board .doubt")).to_have_count(2)
    left, top, width, height = map(float, doubts.locator(".close-up").first.get_attribute("viewBox").split())
    assert (left + width / 2, top + height / 2) == (7, 3)

    press(page, "Empty", within=".doubts")
    expect_scores(page, 1, 0)
    expect(doubts).to_have_count(1)
    press(page, "Red", within=".doubts")
    expect_scores(page, 1, 0)
    expect(page.locator("#verdict .badge")).to_have_text("Scored")
    expect(page.locator("#board .doubt")).to_have_count(0)


def test_a_doubted_outline_is_settled_either_way(served, page):
    ring = Outline("B", RING)
    served.show(page, doubtful(b"count: drawn\n" + WON, Doubt("outline", add=(ring,))), "saved.json")
    press(page, "It is drawn")
    expect_scores(page, 1, 0)
    press(page, "Undo")
    press(page, "It is not drawn")
    expect_scores(page, 0, 0)
    expect(page.locator("#verdict .badge")).to_have_text("Scored")


def test_a_line_that_may_run_another_way_shows_both_ways(served, page):
    ring = Outline("B", RING)
    cut = Outline("B", tuple(place for place in ring.places if place != (4, 4)))
    board = b"count: drawn\n" + WON + b"outline B: 2,2 3,2 4,2 4,3 3,4 2,4 2,3"
    served.show(page, doubtful(board, Doubt("outline", ((4, 4),), drop=(cut,), add=(ring,))), "saved.json")
    ways = page.locator(".doubts button .claim")
    assert ["4,4" in way.get_attribute("d") for way in ways.all()] == [False, True]
    press(page, "The other way")
    expect_scores(page, 1, 0)


def test_a_tap_changes_a_place_and_undo_takes_it_back(served, page):
    served.show(page, UNCLOSED)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    tap(page, (4, 4))
    press(page, "Blue", within="#answer")
    expect(page.locator("h1")).to_have_text("Blue wins 1:0.")
    press(page, "Undo")
    expect_scores(page, 0, 0)


def test_the_keyboard_alone_corrects_a_place(served, page):
    served.show(page, UNCLOSED)
    page.locator(".viewport").focus()
    key(page, *["ArrowRight"] * 3, *["ArrowDown"] * 3, "Enter")
    expect(page.locator("#answer h2")).to_have_text("Point 4,4")
    key(page, "1")
    expect_scores(page, 1, 0)
    expect(page.locator(".viewport")).to_be_focused()
    key(page, "Control+z")
    expect_scores(page, 0, 0)


def test_an_outline_is_added_and_removed(served, page):
    served.show(page, b"count: drawn\n" + WON)
    press(page, "Trace a contour")
    drag(page, (2, 2), (4, 2), (4, 4), (2, 4), (2, 2))
    press(page, "Check")
    press(page, "Add it as a traced contour")
    expect_scores(page, 1, 0)
    tap(page, (4, 3))
    press(page, "Remove the contour of 8 points from 2,2")
    expect_scores(page, 0, 0)


def test_players_are_renamed_and_typing_survives_another_edit(served, page):
    served.show(page, WON)
    page.get_by_label("Blue").fill("Anna")
    press(page, "Classic")
    page.get_by_label("Red").fill("Boris")
    key(page, "Enter")
    expect(page.locator("h1")).to_have_text("Anna wins 1:0.")
    expect(page.locator(".scores span")).to_have_text(["Anna", "Boris"])


def test_a_stale_edit_is_refused_and_the_sheet_reloaded(served, device):
    first, second = device(), device()
    id = served.show(first, UNCLOSED)
    second.goto(first.url)
    tap(second, (4, 4))
    expect(second.locator("#answer h2")).to_be_visible()
    tap(first, (4, 4))
    press(first, "Blue", within="#answer")
    press(second, "Red", within="#answer")
    expect(second.get_by_role("alert")).to_contain_text("changed")
    expect_scores(second, 1, 0)
    assert len(served.room.sheets.scored(id).sheet().corrections) == 1
    press(second, "Undo")
    expect_scores(second, 0, 0)


def test_a_missed_field_is_read_from_four_dragged_corners(served, page, monkeypatch):
    photo = SAMPLES / "dots.jpg"
    corners = referee.read(photo)[0].reading.corners

    def miss(*_, **__):
        raise ScorerError("no-grid", "web.sheet.failed")

    with monkeypatch.context() as patch:
        patch.setattr("scorer.referee.read", miss)
        id = served.show(page, photo.read_bytes(), photo.name)
    page.get_by_role("link", name="Mark the corners").click()
    page.wait_for_url("**/corners")
    expect_to_fit(page)

    def handles():
        return [tuple(map(float, pair.split(","))) for pair in page.locator("[name=corners]").input_value().split()]

    for handle, corner in zip(handles(), corners, strict=True):
        drag(page, handle, (handle[0] + 150, handle[1] + 150), corner)
    assert max(map(math.dist, handles(), corners)) < 6
    before = handles()[0]
    page.locator(".handle").first.press("ArrowRight")
    assert handles()[0][0] > before[0] and handles()[0][1] == pytest.approx(before[1])

    press(page, "Read again")
    expect(page.locator("h1")).to_contain_text(":".join(map(str, sample_scores("dots"))))
    assert served.room.sheets.get(id).reread
