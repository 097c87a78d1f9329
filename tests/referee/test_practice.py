import pytest

from scorer.referee.practice import exercises
from tests.boards import SEVEN_DOTS, scored


def found(*sheet, **options):
    return [(one.player, one.about, set(one.solutions)) for one in exercises(scored(*sheet, **options))]


def test_a_nearly_closed_contour_has_its_one_move():
    assert found(SEVEN_DOTS) == [("B", ((3, 3),), {(4, 4)})]
    assert found(SEVEN_DOTS, count="drawn") == found(SEVEN_DOTS)


def test_every_move_that_closes_it_is_right():
    assert found(".B.. BR.. .B..", "rules: classic") == [("B", ((2, 2),), {(3, 2)})]
    assert found(".BB. BR.. .BB.", "rules: classic") == [("B", ((2, 2),), {(3, 2), (4, 2)})]


def test_a_shape_that_was_circled_too_soon_comes_first_even_within_a_patch():
    first, second = found("BBB.RRR B.B.RRR ..B.RR.", "outline B: 1,1 2,1 1,2", game="crystals")
    assert first == ("B", ((1, 1), (2, 1), (1, 2)), {(2, 2)})
    assert (second[0], second[2]) == ("R", {(7, 3)})


@pytest.mark.parametrize("board", ["B.R ... R.B", "BBB BRB BBB", "RRRRR RBBBR RBRBR RBB.R RRRRR"])
def test_there_is_none_with_no_such_move_or_inside_a_capture(board):
    assert found(board) == []
