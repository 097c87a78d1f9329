from io import BytesIO

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.errors import ScorerError
from scorer.formats.roster import Row, pupil_key, read_groups, read_roster
from scorer.formats.table import read_tables, write_csv
from scorer.messages import LANGUAGES, catalogue
from scorer.players import ink_name

CLEAN = "file,blue,red\na.jpg,Алёна Ким,Борис\nb.jpg,Вера,Глеб\n"
ROWS = [Row("a.jpg", {"blue": "Алёна Ким", "red": "Борис"}), Row("b.jpg", {"blue": "Вера", "red": "Глеб"})]


def workbook(*sheets):
    book, stream = openpyxl.Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


SAVED = {
    "clean": CLEAN.encode(),
    "Russian Excel": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1251"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "capitals": CLEAN.replace("file,blue,red", " FILE , Blue pen,RED").encode(),
    "Russian header": CLEAN.replace("file,blue,red", "Имя файла,Синяя ручка,КРАСНЫЕ").encode(),
    "title, empty rows": ("Турнир, 5А;;\n;;\n" + CLEAN.replace(",", ";").replace("\n", "\n;;\n\n")).encode(),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "other columns": "N,red,file,blue score,blue\n1,Борис,a.jpg,3,Алёна\u00a0 Ким\n2,Глеб,b.jpg,,Вера\n".encode(),
    "workbook": workbook([["Notes"]], [["Class 5"], [], *([None, *line.split(",")] for line in CLEAN.splitlines())]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(way):
    assert read_roster(SAVED[way]) == ROWS


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_ink_that_the_reader_names_is_a_heading(lang):
    inks = [*catalogue("en", "inks")["name"], "dark blue", "light green"]
    data = write_csv([["file", *(ink_name(ink, lang) for ink in inks)], ["a.jpg", *inks]])
    assert read_roster(data) == [Row("a.jpg", {ink: ink for ink in inks})]


def test_pages_rounds_shades_and_letters():
    data = workbook([["Файл", "Стр.", "Тур", "тёмно-синий", "Gray", "x"], ["scan.pdf", 2, 3, "Аня", "—", "Ян"]])
    assert read_roster(data) == [Row("scan.pdf", {"dark blue": "Аня", "X": "Ян"}, 2, "3")]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"Anna,Boris\n", "`file` column"),
        (b"file,blue,red\na.jpg,Lee, Anna,Boris\n", "Row 2 has more cells"),
        (b"file,blue,red\n\n,Anna,Boris\n", "Row 3 has names but no file"),
        (b"file,blue,red\na.jpg,Anna,Boris\na.jpg,Vera,Gleb\n", "Row 3 gives a.jpg other pupils"),
        (b"file,blue,Blue\n", "twice"),
        (b"file,page,blue\na.pdf,two,Anna\n", "not a number"),
        (b"file,blue\na.jpg," + b"a" * 101, "more than 100 letters"),
        (b"\xd0\xcf\x11\xe0", "old format"),
        (b"PK\x03\x04cut", "not a table"),
        (b"file,blue\n" + b"a,b\n" * 20_001, "20000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_ambiguous_is_named(data, said):
    with pytest.raises(ScorerError, match=said):
        read_roster(data)


@pytest.mark.parametrize(
    "text",
    [
        "Анна Ким\nБорис\n\nВера\nГлеб\n",
        "5А класс\n1. Анна Ким\n2. Борис\n3. Вера\n4. Глеб",
        "Турнир\nАнна Ким;Борис\nВера;Глеб",
        "Анна Ким — Борис\nВера vs Глеб",
        "Player 1,Player 2\nАнна Ким,Борис\nВера,Глеб",
        "Список\n№;ФИО;Класс\n1;Анна Ким;5А\n2;Борис;5А\n3;Вера;5А\n4;Глеб;5А",
        "Имя;Фамилия\nАнна;Ким\nБорис;\nВера;\nГлеб;",
        "file,blue,red\n,Анна Ким,Борис\n,Вера,Глеб",
    ],
)
def test_a_plain_list_gives_pairs(text):
    assert read_groups(text.encode()) == [("Анна Ким", "Борис"), ("Вера", "Глеб")]


def test_pupils_with_numbers_for_names_are_no_header():
    assert read_groups(b"Pupil 1\nPupil 2\nPupil 3") == [("Pupil 1", "Pupil 2"), ("Pupil 3",)]
    assert read_groups(b"Pupil 1,Pupil 2\nPupil 3,Pupil 4") == [("Pupil 1", "Pupil 2"), ("Pupil 3", "Pupil 4")]


@pytest.mark.parametrize("text", ["blue,red", "Name", "Турнир\nИгрок 1;Игрок 2"])
def test_a_header_alone_names_nobody(text):
    with pytest.raises(ScorerError, match="no names"):
        read_groups(text.encode())


def test_case_spaces_and_yo_make_no_other_pupil():
    assert pupil_key("Алёна  Ким ") == pupil_key("алена ким") != pupil_key("Алина Ким")


def test_formulas_are_written_as_text_and_read_back():
    cells = ["=1+1", "+7", "-x", "@a", "a;=1", "O'Neil"]
    data = write_csv([list("abcdef"), cells])
    assert data.decode("utf-8-sig").splitlines()[1] == "'=1+1,'+7,'-x,'@a,a;'=1,O'Neil"
    assert read_tables(data)[0][1] == (2, cells)


PIECES = [b"file", b"blue", b"page", b"name", b",", b";", b'"', b"\n", b"\r", b"1", b" - ", b"\xff", b"\xd1\x8f", b"\0"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([read_roster, read_groups]),
    st.sampled_from([b"", b"file,page,blue\n", b"PK\x03\x04", b"\xff\xfe"]),
    st.lists(st.sampled_from(PIECES) | st.binary(max_size=3), max_size=30),
)
def test_any_bytes_give_rows_or_a_clear_error(read, start, pieces):
    try:
        rows = read(start + b"".join(pieces))
    except ScorerError as error:
        assert "\n" not in error.message("ru")
    else:
        assert all(all(row.names.values() if isinstance(row, Row) else row) for row in rows)
