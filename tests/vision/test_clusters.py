"""Grouping marks into players by their looks, and naming them."""

import numpy as np
import pytest

from scorer.vision.ink import clusters
from scorer.vision.ink.names import ink_name, name_players
from scorer.vision.ink.network import SHAPES

BLUE, RED, BLACK, GREEN = (35, 50, 150), (200, 35, 50), (30, 30, 32), (20, 135, 85)


def looks(*groups):
    """For each (x, y, how many), marks scattered about that look."""
    rng = np.random.default_rng(0)
    return np.vstack([rng.normal((x, y), 0.08, (count, 2)) for x, y, count in groups]).astype(np.float32)


@pytest.mark.parametrize(
    ("groups", "players"),
    [
        pytest.param([(0, 0, 80)], [(0, 0)], id="one player"),
        pytest.param([(0, 0, 50), (2, 0, 40)], [(0, 0), (2, 0)], id="two"),
        pytest.param([(0, 0, 8), (2, 0, 1)], [(0, 0), (2, 0)], id="a single captured dot"),
        pytest.param([(0, 0, 40), (0, 0.4, 10), (2, 0, 40)], [(0, 0), (2, 0)], id="some lie in shadow"),
        pytest.param([(0, 0, 50), (2, 0, 40), (1, 3, 2)], [(0, 0), (2, 0)], id="two odd marks"),
        pytest.param([(0, 0, 50), (2, 0, 40), (1, 2, 30)], [(0, 0), (2, 0), (1, 2)], id="three"),
    ],
)
def test_the_players_are_found_commonest_first(groups, players):
    assert clusters.cluster(looks(*groups)) == pytest.approx(np.array(players), abs=0.2)


def test_examples_choose_the_view_that_parts_the_players():
    alike, parted = looks((0, 0, 60)), looks((0, 0, 30), (0.6, 0, 30))
    view, labels = clusters.follow_examples([alike, parted], {0: 1, 59: 0}, 2)
    assert (view, labels.tolist()) == (1, [1] * 30 + [0] * 30)


@pytest.mark.parametrize(
    ("rgb", "name"),
    [(BLUE, "blue"), (RED, "red"), (BLACK, "black"), (GREEN, "green"), ((120, 118, 118), "grey"),
     ((240, 135, 30), "orange"), ((120, 40, 145), "purple"), ((240, 210, 40), "yellow")],
)  # fmt: skip
def test_inks_have_their_everyday_names(rgb, name):
    assert ink_name(1 - np.array(rgb) / 255) == name


@pytest.mark.parametrize(
    ("inks", "shapes", "names"),
    [
        ((BLUE, RED), ("crosses", "filled"), ["blue", "red"]),
        ((BLUE, BLUE), ("crosses", "filled"), ["crosses", "filled"]),
        ((BLUE, (130, 140, 210)), ("filled", "filled"), ["dark blue", "light blue"]),
        ((BLUE, BLUE), (None, None), ["second", "first"]),
    ],
)
def test_players_are_named_by_colour_and_else_by_shape(inks, shapes, names):
    chances = np.array([[shape == other for other in SHAPES] for shape in shapes], np.float32)
    players = name_players(1 - np.array(inks) / 255, chances, {})
    assert [player.name for player in players] == names
    assert players[0].symbol != players[1].symbol
