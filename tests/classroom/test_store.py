from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from scorer.classroom import Classroom, StaleEdit
from scorer.errors import ScorerError
from scorer.sheet import Rules
from tests.classroom.lessons import board, column


def add(room, blue, red, extra=""):
    (entry,) = room.add(f"players: B=Anna R=Boris\n{board(blue, red)}{extra}".encode(), "sheet.txt")
    return entry


def totals(room, game="dots"):
    return [(row.place, row.pupil, row.points, row.difference, row.pending) for row in room.standings()[game]]


def test_an_edit_survives_a_restart_and_a_stale_one_is_refused(room):
    entry = add(room, 2, 0)
    sheet = room.sheet(entry.id)
    room.save(entry.id, entry.revision, sheet.with_marks({(1, 1): "."}))
    with pytest.raises(StaleEdit):
        room.save(entry.id, entry.revision, sheet)
    room.close()
    with Classroom("class") as again:
        assert [side.score for side in again.entry(entry.id).sides] == [1, 0]


def test_a_duplicate_is_pending_until_accepted_or_its_original_is_excluded(room):
    first, second = add(room, 1, 0), add(room, 1, 0, extra="\n")
    assert [entry.id for entry in room.queue()] == [second.id]
    assert totals(room) == [(1, "Anna", 2, 1, 1), (2, "Boris", 0, -1, 1)]
    second = room.mark(second.id, second.revision, accepted=True)
    assert totals(room)[0] == (1, "Anna", 4, 2, 0)
    room.mark(second.id, second.revision, accepted=False)
    room.mark(first.id, first.revision, excluded=True)
    assert totals(room)[0] == (1, "Anna", 2, 1, 0)


def test_results_by_hand_and_a_tie_at_the_top_of_three(room):
    entry = room.enter("crystals", [("Anna", 9), ("Boris", 9), ("Vera", 4)])
    assert totals(room, "crystals") == [(1, "Anna", 1, 0, 0), (1, "Boris", 1, 0, 0), (3, "Vera", 0, -5, 0)]
    room.assign(entry.id, entry.revision, {"B": "Gleb"})
    room.publish("ru")
    assert (room.pupils(), column("score_3")) == (["Boris", "Gleb", "Vera"], ["4"])


@pytest.mark.parametrize("scores", [[("Anna", 1)], [("Anna", 1), ("anna", 2)], [("Anna", -1), ("Boris", 2)]])
def test_a_senseless_result_is_refused(room, scores):
    with pytest.raises(ScorerError, match="different pupils"):
        room.enter("dots", scores)


def test_replacing_keeps_the_round_and_pupils_and_a_bad_file_changes_nothing(room):
    entry = add(room, 1, 0)
    entry = room.mark(entry.id, entry.revision, round="Final")
    with pytest.raises(ScorerError, match="damaged"):
        room.replace(entry.id, entry.revision, b"\xff\xd8\xff", "cut.jpg")
    new = room.replace(entry.id, entry.revision, board(0, 2).encode(), "better.txt")
    assert room.entries() == [new]
    assert (new.round, totals(room)[0]) == ("Final", (1, "Boris", 2, 2, 0))


def test_deleting_leaves_no_trace(room):
    entry = add(room, 1, 0)
    room.publish()
    room.delete(entry.id, entry.revision)
    room.publish()
    assert not list(Path("class/sheets").iterdir())
    assert "Anna" not in Path("class/report.html").read_text("utf-8")


def test_the_classs_rules_spare_a_sheet_with_its_own(room):
    own, other = add(room, 1, 0), add(room, 2, 0)
    room.save(own.id, own.revision, replace(room.sheet(own.id), named=Rules(count="all")))
    room.set_rules(Rules(count="drawn"))
    assert [room.entry(entry.id).sides[0].score for entry in (own, other)] == [1, 0]


@pytest.mark.parametrize("id", ["../class", "0" * 16, ""])
def test_only_a_known_id_names_a_file(room, id):
    with pytest.raises(ScorerError, match="no such sheet"):
        room.photo(id)


def test_uploads_at_once_each_count_once(room):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda n: add(room, n // 2, 1), range(8)))
    assert sorted(entry.sides[0].score for entry in room.entries()) == [0, 1, 2, 3]


def test_accepting_one_score_does_not_accept_a_doubtful_one_under_other_rules(room):
    (entry,) = room.add(b".BR.\nBRBR\n.BR.", "crossed.txt")
    room.mark(entry.id, entry.revision, accepted=True)
    room.set_rules(Rules("classic"))
    entry = room.entry(entry.id)
    assert entry.status == "review"
    room.mark(entry.id, entry.revision, accepted=True)
    room.set_rules(Rules("classic", "all"))
    assert room.entry(entry.id).status == "ok"
