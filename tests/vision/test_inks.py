import numpy as np
import pytest

from scorer.vision.ink import inks

BLUE, RED, BLACK, GREEN = (35, 50, 150), (200, 35, 50), (30, 30, 32), (20, 135, 85)


def marks(*groups):
    """Colours as the network gives them: (RGB, how many, its error) for each group."""
    rng = np.random.default_rng(0)
    rows = []
    for rgb, count, error in groups:
        absorbances = (1 - np.array(rgb) / 255) * rng.uniform(0.8, 1, (count, 1)) + rng.normal(0, error / 2, (count, 3))
        rows.append(np.column_stack([absorbances, np.full(count, error)]))
    return np.vstack(rows)


def names(colours, players=None):
    return sorted(inks.name(absorbance) for absorbance in inks.group(colours, players).absorbances)


@pytest.mark.parametrize(
    ("rgb", "name"),
    [(BLUE, "blue"), (RED, "red"), (BLACK, "black"), (GREEN, "green"), ((120, 118, 118), "grey"),
     ((240, 135, 30), "orange"), ((120, 40, 145), "purple"), ((240, 210, 40), "yellow")],
)  # fmt: skip
def test_inks_have_their_everyday_names(rgb, name):
    assert inks.name(1 - np.array(rgb) / 255) == name


def test_one_ink_stays_one():
    assert names(marks((BLUE, 80, 0.04))) == ["blue"]


def test_a_pencil_pressed_hard_and_lightly_is_one_ink():
    assert len(names(marks(((70, 70, 72), 20, 0.02), ((150, 150, 150), 30, 0.02)))) == 1


def test_close_inks_are_told_apart():
    assert names(marks((BLUE, 40, 0.03), (BLACK, 40, 0.03))) == ["black", "blue"]


def test_a_single_captured_dot_is_a_player():
    assert names(marks((BLUE, 8, 0.03), (RED, 1, 0.03)), 2) == ["blue", "red"]


def test_red_dots_on_a_blue_border_are_no_third_ink():
    assert names(marks((BLUE, 50, 0.03), (RED, 45, 0.03), ((150, 35, 85), 10, 0.09)), 2) == ["blue", "red"]


def test_a_changed_pen_is_the_same_player():
    assert names(marks((BLUE, 30, 0.02), ((25, 80, 165), 25, 0.02), (RED, 50, 0.02)), 2) == ["blue", "red"]


def test_a_colour_between_two_inks_is_sure_of_neither():
    found = inks.group(marks((BLUE, 40, 0.03), (RED, 40, 0.03)), 2)
    assert found.chances(marks(((120, 42, 100), 1, 0.1))).max() < 0.9
    assert found.chances(marks((RED, 1, 0.03))).max() > 0.99
