import pytest
from click.testing import CliRunner

from scorer.classroom import Classroom
from scorer.classroom.intake import pool, workers
from scorer.cli import group


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def scorer():
    return lambda *arguments: CliRunner().invoke(group, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def batch(scorer, monkeypatch):
    """`scorer batch` into `class`, with the work done in this process. test_survival.py runs the real workers."""
    monkeypatch.setattr(pool.Pool, "run", workers.InProcess.run)
    return lambda *arguments: scorer("batch", *arguments, "--out", "class")


@pytest.fixture
def room():
    return Classroom("class")
