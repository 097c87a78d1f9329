"""The project's own measure must be able to fail."""

import json

import pytest
from click.testing import CliRunner

import scorer
from tools.measure.__main__ import main
from tools.measure.compare import grade

BOARD = [".....", ".BBB.", ".BRB.", ".BBBR"]
LABEL = {"game": "dots", "board": BOARD, "players": [{"symbol": "B", "score": 1}, {"symbol": "R", "score": 0}]}
LABEL["outlines"] = []


def result(*lines):
    return scorer.score("\n".join(lines).encode()).to_dict()


def test_other_symbols_and_a_shift_are_no_error():
    graded = grade(LABEL, result("XXX.", "XOX.", "XXXO"))
    assert (graded.right, graded.exact, graded.settled) == (True, True, True)


def test_a_place_that_changes_no_score_is_right_but_not_exact():
    graded = grade(LABEL, result("R....", *BOARD[1:]))
    assert (graded.right, graded.alignment.wrong) == (True, {(1, 1)})


def test_a_swapped_winner_is_silently_wrong():
    swapped = LABEL | {"players": [{"symbol": "B", "score": 0}, {"symbol": "R", "score": 1}]}
    assert grade(swapped, result(*BOARD)).silently_wrong


def test_an_outline_that_is_wrongly_rejected_or_wrongly_passed_is_wrong():
    faulty = result(*BOARD, "outline B: 2,2 3,2 4,2 4,3 3,4 2,4 2,3")
    told = LABEL | {"outlines": [{"valid": False, "points": [], "fault": "diagonal", "at": [4, 4]}]}
    assert [grade(*pair).right for pair in ((LABEL, faulty), (told, result(*BOARD)), (told, faulty))] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize(("score", "status", "row"), [(1, 0, "1 1 1 1 0 0"), (2, 1, "1 0 1 0 0 1")])
def test_a_folder_is_counted_without_its_unconfirmed_labels(tmp_path, score, status, row):
    players = [{"symbol": "B", "score": score}, {"symbol": "R", "score": 0}]
    for name, confirmed in (("a", True), ("b", False)):
        (tmp_path / f"{name}.txt").write_text("\n".join(BOARD))
        (tmp_path / f"{name}.json").write_text(json.dumps(LABEL | {"players": players, "confirmed": confirmed}))
    done = CliRunner().invoke(main, [str(tmp_path)])
    assert done.exit_code == status
    assert f"all {row}" in " ".join(done.output.split())
