"""What a record says beyond its moves: its result, its terms, its character set and its other games."""

import pytest

import scorer
from scorer import ScorerError, referee
from scorer.report import words
from scorer.report.export import export
from tests.boards import checked

BLUE_LEADS_BY_ONE = "(;GM[40]SZ[5]{};B[ba];W[bb];B[ab];W[ee];B[cb];W[ed];B[bc]{})"


def record(about="", last="", **options):
    return scorer.score(BLUE_LEADS_BY_ONE.format(about, last).encode(), **options)


@pytest.mark.parametrize(
    ("about", "last", "winner", "ending"),
    [
        ("RE[W+R]", "", "R", "resignation"),
        ("RE[w + resign]", "", "R", "resignation"),
        ("RE[W+Time]", "", "R", "time"),
        ("RE[W+F]", "", "R", "forfeit"),
        ("", ";B[resign]", "R", "resignation"),
        ("", ";W[time];B[]", "B", "time"),
        ("RE[W+]", ";B[Resign]", "R", "resignation"),
        ("", ";RE[W+T]", "R", "time"),
    ],
)
def test_a_game_given_up_has_its_winner_whatever_the_score(about, last, winner, ending):
    saved = record(about, last).to_dict()
    assert (saved["status"], saved["winner"], saved["ending"]) == ("ok", winner, ending)
    assert [player["score"] for player in saved["players"]] == [1, 0]
    assert {other["winner"] for other in saved["alternatives"]} == {winner}


def test_the_headline_says_how_the_game_ended():
    assert words.headline(record("RE[W+R]")) == "Red wins by resignation. On the board: blue 1, red 0."


@pytest.mark.parametrize(
    "about",
    [
        "RE[B+1]",
        "RE[B+1.0]",
        "RE[B+]",
        "RE[?]",
        "KM[0.00]",
        "RU[russian]",
        "RU[Punish=0,Holes=1,AddTurn=0,MustSurr=1,MinArea=1,Pass=0,Stop=1,LastSafe=0,ScoreTerr=0,InstantWin=0]",
        "RU[dotsCaptureEmptyBase0sui1]",
    ],
)
def test_what_agrees_with_the_position_raises_no_doubt(about):
    saved = record(about).to_dict()
    assert (saved["status"], saved["winner"], "ending" in saved) == ("ok", "B", False)


@pytest.mark.parametrize(
    ("about", "last", "kind", "told"),
    [
        ("RE[W+1]", "", "result", "red wins by 1"),
        ("RE[B+4]", "", "result", "blue wins by 4"),
        ("RE[0]", "", "result", "a draw"),
        ("RE[Void]", "", "result", '"Void"'),
        ("RE[B+G]", "", "result", "grounding"),
        ("RE[B+1]", ";W[ground]", "result", "blue wins after grounding"),
        ("", ";W[draw]", "result", "a draw"),
        ("RE[W+R]", ";W[resign]", "result", "W+Resign / B+Resign"),
        ("KM[1,5]", "", "komi", "blue 1, red 1.5"),
        ("KM[-0.5]", "", "komi", "blue 1, red -0.5"),
        ("RU[Border]", "", "variant", "Border"),
        ("RU[Holes=1,ScoreTerr=1]", "", "variant", "ScoreTerr=1"),
        ("RU[dotsCaptureEmptyBase1sui1]", "", "variant", "EmptyBase1"),
    ],
)
def test_what_disagrees_goes_to_review_with_both_results(about, last, kind, told):
    saved = record(about, last).to_dict()
    [doubt] = saved["doubts"]
    assert (saved["status"], saved["winner"], doubt["kind"]) == ("review", "B", kind)
    assert told in doubt["message"]
    assert "blue 1, red 0" in doubt["message"]


def test_unknown_rules_unsettle_a_claim_until_an_option_names_ours():
    assert not checked(record("RU[Border]"), at=(2, 2)).sure
    assert checked(record("KM[1]"), at=(2, 2)).sure
    assert record("RU[Border]", rules="classic").status == "ok"


@pytest.mark.parametrize("suffix", [".sgf", ".txt", ".json"])
@pytest.mark.parametrize("about", ["RE[W+T]", "RE[W+2.5]KM[0.5]RU[Border]", "RE[Void]", "RE[Draw]", "RE[B+G]"])
def test_saving_keeps_the_result(about, suffix):
    result = record(about)
    again = scorer.score(export(result, suffix))
    assert again.sheet.record == result.sheet.record
    assert (again.winner, again.doubts) == (result.winner, result.doubts)


@pytest.mark.parametrize(("about", "last"), [("", ";W[resign];B[dd]"), ("KM[some]", "")])
def test_a_move_after_the_end_or_a_komi_in_words_is_refused(about, last):
    with pytest.raises(ScorerError) as refusal:
        record(about, last)
    assert refusal.value.kind == "unreadable"


@pytest.mark.parametrize(
    ("name", "declared", "saved_as"),
    [
        ("Żółć", "ISO-8859-2", "iso-8859-2"),
        ("Пётр", "KOI8-R", "koi8-r"),
        ("山田能", "Shift_JIS", "shift_jis"),  # Its last byte is a backslash.
        ("Пётр", "windows-1251", "utf-8-sig"),
        ("Пётр", "UTF-8", "cp1251"),
        ("Пётр", "UTF-8", "utf-16"),
        ("Пётр", "no such set", "utf-8"),
    ],
)
def test_names_are_read_in_the_records_character_set(name, declared, saved_as):
    data = BLUE_LEADS_BY_ONE.format(f"CA[{declared}]PB[{name}]PW[Bo]", "").encode(saved_as)
    assert scorer.score(data).players[0].person == name


def test_each_game_of_a_collection_is_a_sheet():
    first = BLUE_LEADS_BY_ONE.format("C[a smile :) and (;B[aa\\])]", "").encode()
    second = "(;GM[40]SZ[3]CA[KOI8-R]PB[Оля];B[aa])".encode("koi8-r")
    data = b"\nNext:\n".join([first, second, b"(;GM[40]SZ[3];B[a"])
    assert (referee.pages(data), referee.pages(first)) == ([1, 2, 3], [None])
    assert scorer.score(data).to_dict()["page"] == 1
    assert scorer.score(data, page=2).players[0].person == "Оля"
    for page, kind in ((3, "unreadable"), (4, "missing")):
        with pytest.raises(ScorerError) as refusal:
            scorer.score(data, page=page)
        assert refusal.value.kind == kind


@pytest.mark.parametrize("form", ["[10:15] Anna: {}", "Hello,\n\n> {}\n\nAnna", "```sgf\n{}\n```"])
def test_a_record_is_found_in_a_message(form):
    text = BLUE_LEADS_BY_ONE.format("", "").replace(";W", "\n> ;W" if ">" in form else ";W")
    assert scorer.score(form.format(text).encode()).scores == {"B": 1, "R": 0}
