"""Word documents, Live Photos and costly PDFs, through a batch and through the page."""

import csv
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from scorer.classroom.intake import pool, workers
from scorer.cli import group
from scorer.formats.photos import pdf
from tests.photos.pictures import SCRIBBLE, document, swelling
from tests.web.served import Served
from tests.web.sheets import SAMPLES, WON

CLIP = b"\0\0\0\x14ftypqt  \0\0\0\0qt  " + bytes(100)
DOTS, CRYSTALS = ((SAMPLES / f"{name}.jpg").read_bytes() for name in ("dots", "crystals"))


@pytest.mark.parametrize("given", ["files", "folder", "zip"])
def test_a_batch_takes_a_documents_photos_and_skips_a_live_photos_clip(given, tmp_path, monkeypatch):
    monkeypatch.setattr(pool.Pool, "run", workers.InProcess.run)
    files = {"games.docx": document([DOTS, CRYSTALS]), "IMG_1.JPG": DOTS, "IMG_1.MOV": CLIP, "IMG_2.MOV": CLIP}
    folder = tmp_path / "lesson"
    folder.mkdir()
    with ZipFile(tmp_path / "chat.zip", "w") as archive:
        for name, data in files.items():
            (folder / name).write_bytes(data)
            archive.writestr(name, data)
    inputs = {"files": [folder / name for name in files], "folder": [folder], "zip": [tmp_path / "chat.zip"]}[given]
    CliRunner().invoke(group, ["batch", *map(str, inputs), f"--out={tmp_path / 'class'}"], catch_exceptions=False)
    rows = csv.DictReader((tmp_path / "class" / "results.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {(row["source"].rpartition("/")[2], row["page"], row["game"]) for row in rows} == {
        ("games.docx", "1", "dots"),
        ("games.docx", "2", "crystals"),
        ("IMG_1.JPG", "", "dots"),
        ("IMG_2.MOV", "", ""),
    }


def test_the_page_takes_a_documents_photo(tmp_path):
    with Served(tmp_path) as served:
        assert not served.client().upload(document([CRYSTALS]), "game.docx").json["failed"]
        assert [entry.verdict.game for entry in served.room.sheets.all()] == ["crystals"]


def test_the_page_refuses_a_costly_pdf_and_goes_on_answering(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_SECONDS", 0.5)
    with Served(tmp_path) as served, ThreadPoolExecutor(1) as phone:
        slow = phone.submit(served.client().upload, swelling(SCRIBBLE, 101), "slow.pdf")
        assert not served.client().upload(WON, "won.txt").json["failed"]
        assert "time or memory" in slow.result().json["message"]
        assert served.client().get("/").status == 200
