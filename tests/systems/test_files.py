"""Writing while another program holds the file, as an antivirus on Windows does."""

import errno
import sys
from pathlib import Path

import pytest

from scorer import files
from scorer.classroom import Classroom
from scorer.errors import ScorerError


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)
    path = tmp_path / "results.csv"
    path.write_bytes(b"old")
    return path


def refuse(monkeypatch, method, times):
    real, refusals = getattr(Path, method), iter(range(times))

    def held(*args, **options):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(*args, **options)

    monkeypatch.setattr(Path, method, held)


def test_a_refused_replace_is_tried_again(table, monkeypatch):
    refuse(monkeypatch, "replace", 3)
    files.write_atomically(table, b"new")
    assert [path.read_bytes() for path in table.parent.iterdir()] == [b"new"]


def test_a_class_is_begun_though_its_new_database_is_held(table, monkeypatch):
    refuse(monkeypatch, "replace", 3)
    (entry,) = Classroom(table.parent / "class").add(b"BBB\nBRB\nBBB", "won.txt").entries
    assert entry.status == "ok"


def test_a_refused_removal_is_tried_again(table, monkeypatch):
    refuse(monkeypatch, "unlink", 3)
    files.discard(table)
    assert not table.exists()


def test_a_file_that_stays_held_is_kept_and_named(table, monkeypatch):
    refuse(monkeypatch, "replace", 100)
    with pytest.raises(ScorerError, match=r"results\.csv.*open in another program"):
        files.write_atomically(table, b"new")
    assert [path.read_bytes() for path in table.parent.iterdir()] == [b"old"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses to replace an open file")
def test_a_file_that_is_really_held_is_replaced_once_it_is_let_go(table, monkeypatch):
    pauses = []
    with table.open("rb") as antivirus:
        monkeypatch.setattr(files.time, "sleep", lambda seconds: (pauses.append(seconds), antivirus.close()))
        files.write_atomically(table, b"new")
    assert (table.read_bytes(), len(pauses)) == (b"new", 1)
