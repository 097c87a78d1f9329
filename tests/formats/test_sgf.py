import pytest

import scorer
from scorer import ScorerError
from scorer.report.export import export
from tests.boards import scored

CROSSED = "(;FF[4]GM[40]SZ[4:3]{};B[ba];B[ab];B[bc];B[cb];W[ca];W[db];W[cc];W[bb])"
"""Red's last dot falls into blue's empty ring, but captures."""


def record(text, **options):
    return scorer.score(text.encode(), **options)


def test_the_order_of_moves_settles_crossing_rings():
    result = record(CROSSED.format(""))
    assert (result.status, result.scores, result.rules.rules) == ("ok", {"B": 0, "R": 1}, "classic")


def test_a_dot_in_an_empty_ring_is_captured_at_once():
    assert record("(;GM[40]SZ[3];B[ba][ab][cb][bc];W[bb])").scores == {"B": 1, "R": 0}


def test_an_option_beats_the_records_rules():
    assert record(CROSSED.format("RU[home]")).scores["R"] == 0
    assert record(CROSSED.format("RU[home]"), rules="classic").scores["R"] == 1


def test_set_up_passes_chains_and_variations():
    result = record("(;GM[40]SZ[30]PB[Анна]AB[ba][ab]AW[bb][Aa:Ba](;B[cb];W[];B[bc.aaabac])(;W[cb]))")
    assert (result.scores["B"], result.players[0].person) == (1, "Анна")
    assert result.board.marks[27, 1] == result.board.marks[28, 1] == "R"


def test_a_record_can_be_corrected():
    assert record(CROSSED.format(""), corrections={(4, 2): "."}).scores == {"B": 1, "R": 0}


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("(;GM[40]SZ[3];B[aa];W[aa])", "unreadable", "second dot at 1,1"),
        ("(;GM[40]SZ[4:3];W[bb];B[ba][ca][ab][db][bc][cc];W[cb])", "unreadable", "Move 8 is at 3,2"),
        ("(;GM[40]SZ[3];B[ad])", "unreadable", '"ad"'),
        ("(;GM[1]SZ[19];B[aa])", "unreadable", "another game"),
        ("(;GM[40];B[aa])", "unreadable", "size"),
        ("(;GM[40]SZ[3];B[aa", "unreadable", "cut short"),
        ("(;GM[40]SZ[53])", "limit", "52"),
        pytest.param("(;GM[40]SZ[3]" + "(;" * 6000 + ")" * 6001, "limit", "nested", id="deep"),
    ],
)
def test_a_bad_record_is_refused(text, kind, cause):
    with pytest.raises(ScorerError, match=cause) as refusal:
        record(text)
    assert refusal.value.kind == kind


@pytest.mark.parametrize("suffix", [".sgf", ".txt", ".json"])
@pytest.mark.parametrize(
    "start",
    [
        lambda: record(CROSSED.format("PW[a\\]b]")),
        lambda: scored(".BR. BRBR .BR.", "outline R: 3,1 4,2 3,3 2,2", rules="classic"),
        lambda: scored(".BR. BRBR .BR.", rules="classic"),
        lambda: scored("BBB.B. BRBBRB BBB.B.", "players: B=Анна R=Борис"),
    ],
)
def test_a_round_trip_keeps_the_board_the_names_and_the_verdict(start, suffix):
    result = start()
    again = scorer.score(export(result, suffix))
    for field in ("board", "players", "scores", "status", "rules"):
        assert getattr(again, field) == getattr(result, field)


def test_crystals_do_not_fit_a_record():
    with pytest.raises(ScorerError, match="only Dots"):
        export(scored("BB BB", game="crystals"), ".sgf")
