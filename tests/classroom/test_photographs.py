"""Rendered photos through the whole class pipeline, printed sheets among them."""

import zipfile
from functools import cache
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest
import segno
from PIL import Image

from scorer.board import Player
from scorer.classroom import Classroom
from scorer.classroom.blank import layout
from scorer.classroom.blank.reading import read_names
from scorer.formats import photos
from scorer.formats.photos.pdf import PAGE_SIDE
from scorer.referee import Options
from tests.classroom.lessons import column, table, write
from tools import render

INKS = {"blue": (45, 60, 160), "red": (200, 45, 55), "green": (40, 140, 70), "black": (35, 35, 40)}
PLAYERS = [Player("B", "blue", "#2a3896"), Player("R", "red", "#c82a37")]
SCRIBBLE = np.array([(2.5 + step, 3 + 8 * (step % 2)) for step in range(10)])
PER_MM = PAGE_SIDE / layout.PAGE[1]


@cache
def played(seed):
    return render.sheet(seed, game="dots", inks=("blue", "red"), tool="gel", pixels=1200)


def saved(pixels, format="JPEG", **options):
    stream = BytesIO()
    Image.fromarray(pixels).save(stream, format, quality=90, **options)
    return stream.getvalue()


def scores(label):
    return {player["name"]: player["score"] for player in label["players"]}


def row_scores(row):
    return {row[f"player_{seat}"]: int(row[f"score_{seat}"]) for seat in (1, 2)}


def test_three_lessons_each_with_an_img_0001(batch):
    difference = 0
    for seed, (blue, red) in enumerate([("Anna", "Boris"), ("Vera", "anna"), ("Anna", "Gleb")], 1):
        write("phone/IMG_0001.jpg", saved(played(seed).pixels))
        batch("phone", "--roster", write("who.csv", f"file,blue,red\nIMG_0001.jpg,{blue},{red}"))
        truth = scores(played(seed).label)
        assert row_scores(table()[-1]) == {blue: truth["blue"], red: truth["red"]}
        difference += (truth["blue"] - truth["red"]) * (1 if blue == "Anna" else -1)
    with Classroom("class") as room:
        anna = next(row for row in room.standings()["dots"] if row.pupil == "Anna")
    assert (anna.played, anna.difference) == (3, difference)


def test_a_scan_in_an_archive_and_the_same_sheet_photographed_sideways(batch):
    second = Image.fromarray(played(2).pixels)
    with zipfile.ZipFile("чат.zip", "w") as archive:
        archive.writestr("скан.PDF", saved(played(1).pixels, "PDF", save_all=True, append_images=[second]))
    write("sideways.png", saved(np.rot90(played(2).pixels)))
    roster = write("who.csv", "file,page,blue,red\nскан.pdf,2,Anna,Boris\nsideways,,Vera,Gleb")
    batch("чат.zip", "sideways.png", "--roster", roster)
    rows = {(row["source"], row["page"]): row for row in table()}
    assert row_scores(rows["чат.zip/скан.PDF", "1"]) == scores(played(1).label)
    assert row_scores(rows["чат.zip/скан.PDF", "2"])["Anna"] == scores(played(2).label)["blue"]
    assert rows["sideways.png", ""]["status"] == "review"
    assert "same board as чат.zip/скан.PDF #2" in rows["sideways.png", ""]["notes"]


def test_stored_pictures_have_no_location_and_can_be_read_again(room):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[27] = b"SCHOOLYARD"
    data = saved(played(1).pixels, exif=exif)
    assert b"SCHOOLYARD" in data
    (entry,) = room.add(data, "a.jpg")
    entry = room.assign(entry.id, entry.revision, {side.symbol: side.ink.upper() for side in entry.sides})
    corners = tuple(map(tuple, played(1).label["corners"]))
    entry = room.reread(entry.id, entry.revision, Options(corners=corners))
    assert {side.person.lower(): side.score for side in entry.sides} == scores(played(1).label)
    assert room.picture(entry.id).pitch == entry.frame.pitch
    stored = [path.read_bytes() for path in Path("class/sheets").glob("*.jpg")]
    assert len(stored) == 3
    assert not any(b"SCHOOLYARD" in picture or b"Exif" in picture for picture in stored)


def test_a_photo_with_no_game_is_kept_for_a_person_to_look_at(room):
    (entry,) = room.add(saved(np.full((300, 400, 3), 220, np.uint8)), "desk.jpg")
    assert entry.status == "failed"
    assert photos.decode(room.photo(entry.id)).pixels.shape == (300, 400, 3)


def printed(scorer, names, boxes, *options):
    """The first page of `scorer template` as a picture, with each box scribbled in an ink or left empty."""
    scorer("template", "blank.pdf", "--roster", write("pairs.csv", names), *options)
    page = photos.decode(Path("blank.pdf").read_bytes()).pixels
    for seat, ink in enumerate(boxes):
        if ink:
            zigzag = SCRIBBLE + layout.box_corner(seat)
            cv2.polylines(page, [(zigzag * PER_MM).astype(np.int32)], False, INKS[ink], 4, cv2.LINE_AA)
    return page


@pytest.fixture
def play_on_template(scorer, monkeypatch):
    """Blue and red play on a printed sheet, and scribble with the same pens in the boxes at the seats given."""

    def photograph(game, names, seats):
        cells, places = {"dots": (10, 11), "crystals": (20, 20)}[game]
        field, play = layout.Field.fitting(cells, cells), render.play

        def play_and_sign(rng, page, scene, corner):
            game = play(rng, page, scene, corner)
            for pen, seat in zip(game.pens, seats, strict=False):
                page.stroke(pen, corner + (SCRIBBLE + layout.box_corner(seat) - (field.left, field.top)) / field.cell)
            return game

        monkeypatch.setattr(render, "play", play_and_sign)
        paper, corner = printed(scorer, names, [], "--game", game), (field.left * PER_MM, field.top * PER_MM)
        pens = {"inks": ("blue", "red"), "tool": "pencil" if game == "crystals" else "gel"}
        return render.play_on(paper, corner, field.cell * PER_MM, (places, places), game, 1, **pens)

    return photograph


@pytest.mark.parametrize("game", ["dots", "crystals"])
def test_a_template_is_printed_played_on_and_read_back(play_on_template, batch, game):
    sheet = play_on_template(game, "Алёна Ким;Борис Ёлкин", seats=[1, 0])
    batch(write("IMG_1.jpg", saved(sheet.pixels)))
    truth = scores(sheet.label)
    assert row_scores(table()[0]) == {"Алёна Ким": truth["red"], "Борис Ёлкин": truth["blue"]}
    assert "which pupil" not in column("notes")[0]


def test_an_empty_box_is_a_doubt_until_a_person_assigns_the_name(play_on_template, room):
    (entry,) = room.add(saved(play_on_template("dots", "Anna,Boris", seats=[0]).pixels), "IMG_1.jpg")
    assert (entry.status, list(entry.printed), entry.pupils) == ("review", ["Anna", "Boris"], {"blue": "Anna"})
    entry = room.assign(entry.id, entry.revision, {side.symbol: side.person or "Boris" for side in entry.sides})
    assert not any("which pupil" in note for note in entry.verdict.notes)


@pytest.mark.parametrize("turns", range(4))
def test_names_are_read_whichever_way_up(scorer, turns):
    page = np.ascontiguousarray(np.rot90(printed(scorer, "A,B,Вера", ["red", "green", "blue"]), turns))
    players = [*PLAYERS, Player("G", "green", "#23874b")]
    assert read_names(page, players).people == {"R": "A", "G": "B", "B": "Вера"}


@pytest.mark.parametrize(
    ("boxes", "people"), [(["blue", "blue"], {}), (["green", "red"], {"R": "Boris"}), ([None, None], {})]
)
def test_a_box_in_the_wrong_ink_names_nobody(scorer, boxes, people):
    found = read_names(printed(scorer, "Anna,Boris", boxes), PLAYERS)
    assert (found.people, found.sure) == (people, False)


def test_someone_elses_qr_code_is_ignored():
    stream = BytesIO()
    segno.make_qr("A textbook's own code").save(stream, kind="png", scale=6)
    assert read_names(photos.decode(stream.getvalue()).pixels, PLAYERS) is None


def test_each_pair_gets_a_page_with_its_names_in_print(scorer):
    done = scorer("template", "blank.pdf", "--roster", write("list.txt", "Алёна\nБорис\nӘлия".encode("utf-16")))
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("blank.pdf")]
    assert [[name in text for name in ("Алёна", "Борис", "Әлия")] for text in pages] == [
        [True, True, False],
        [False, False, True],
    ]
    assert "Әлия has no opponent" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status"), [(["a.txt"], 2), (["a.pdf", "--size", "90x90"], 1), (["a.pdf", "--roster", "no.csv"], 1)]
)
def test_a_template_that_cannot_be_made_gets_one_line(scorer, arguments, status):
    done = scorer("template", *arguments)
    assert (done.exit_code, done.stderr.count("\n"), list(Path().iterdir())) == (status, 1, [])
