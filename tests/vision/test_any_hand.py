"""Players who differ by whatever they kept to, on any paper. The sheets are rendered."""

import json

import pytest

import scorer
from scorer import referee
from scorer.formats import saved
from tests.vision.scenes import CRYSTALS
from tools.labels import options
from tools.measure.compare import grade, marks
from tools.render import sheet

DOTS = {"game": "dots", "inks": ("blue", "red"), "tool": "gel", "pixels": 1100}


@pytest.mark.parametrize(
    "scene",
    [
        pytest.param(DOTS | {"one_pen": True, "signs": ("cross", "blot")}, id="crosses against dots in one pen"),
        pytest.param(DOTS | {"struck": True}, id="captured dots struck out"),
        pytest.param(DOTS | {"coloured_in": True}, id="captures shaded over"),
        pytest.param(DOTS | {"fill": 1, "dots": "blot"}, id="dots on the border's corners"),
        pytest.param(DOTS | {"paper": "dotted"}, id="dotted paper"),
        pytest.param(DOTS | {"paper": "black"}, id="black ruling"),
        pytest.param(DOTS | {"paper": "hand-ruled"}, id="ruled by hand"),
        pytest.param(DOTS | {"scan": "whitened"}, id="the ruling whitened away"),
        pytest.param(CRYSTALS | {"signs": ("cross",)}, id="crystals of crosses"),
        pytest.param(CRYSTALS | {"numbered": True}, id="points written on crystals"),
        pytest.param(CRYSTALS | {"crowded": True}, id="rings over a crowded field"),
    ],
)
def test_a_habit_is_read_place_for_place(scene):
    made = sheet(1, **scene)
    graded = grade(made.label, scorer.score(made.pixels).to_dict())
    assert graded.exact
    assert graded.right


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_of_sloppy_dots_at_most_one_is_misread_and_never_silently(seed):
    made = sheet(seed, **DOTS, sloppy=True)
    graded = grade(made.label, scorer.score(made.pixels).to_dict())
    assert len(graded.alignment.wrong) <= 1
    assert not graded.silently_wrong


def test_players_with_one_pen_are_named_by_their_signs():
    made = sheet(1, **DOTS, one_pen=True, signs=("cross", "ring"))
    assert sorted(player.name for player in scorer.score(made.pixels).players) == ["crosses", "hollow"]


def test_a_capture_in_a_loose_loop_counts_as_drawn():
    made = sheet(2, **DOTS, tracing="loose")
    assert options(made.label) == {"count": "drawn"}
    result = scorer.score(made.pixels, count="drawn")
    assert any(result.scores.values())
    assert grade(made.label, result.to_dict()).right


def test_marks_far_apart_with_no_border_are_one_game():
    made = sheet(3, **DOTS | {"border": False, "size": (26, 20), "fill": 0.06, "tally": False, "pixels": 1600})
    assert grade(made.label, scorer.score(made.pixels).to_dict()).exact


def first_of_each(label):
    return {symbol: place for place, symbol in sorted(marks(label).items(), reverse=True)}


def test_examples_say_who_is_who():
    made = sheet(4, **DOTS, one_pen=True, signs=("cross", "ring"))
    letters = dict(zip(first_of_each(made.label), "PQ", strict=True))
    examples = {letters[symbol]: place for symbol, place in first_of_each(made.label).items()}
    result = scorer.score(made.pixels, examples=examples)
    assert result.board.marks == {place: letters[symbol] for place, symbol in marks(made.label).items()}


def test_an_example_on_empty_paper_is_refused_by_its_place():
    made = sheet(4, **DOTS, dots="blot")
    x, y = next((x, 5) for x in range(2, 11) if (x, 5) not in marks(made.label))
    with pytest.raises(scorer.ScorerError, match=rf"no mark at \(?{x}, ?{y}"):
        scorer.score(made.pixels, examples={"B": (x, y)})


def test_the_looks_of_the_marks_are_saved_with_the_result():
    read, _ = referee.read(sheet(4, **DOTS).pixels)
    again = saved.parse(json.dumps(referee.judge(read).to_dict()))
    assert dict(again.reading.looks.points) == dict(read.reading.looks.points)
    assert read.reading.board.marks.keys() <= dict(read.reading.looks.points).keys()
