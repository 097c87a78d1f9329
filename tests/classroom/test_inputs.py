import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import files
from scorer.classroom.intake import archive, inputs
from tests.archives import zipped


def unpacked(data):
    return inputs.unpack(inputs.Item("chat.zip", data))


def test_folders_are_walked_in_order_without_clutter_or_loops(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wanted = ["урок/IMG_2.JPG", "урок/IMG_10.jpg", "урок/Аня/IMG_2.JPG"]
    clutter = [".DS_Store", "._IMG_2.JPG", "Thumbs.db", "__MACOSX/x.jpg", "roster.xlsx", "IMG_10.jpg.json"]
    for name in wanted + [f"урок/{name}" for name in clutter]:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("{}")
    Path("урок/Аня/loop").symlink_to(tmp_path / "урок")
    assert [item.source for item in inputs.find([Path("урок")])] == wanted


def test_folders_nested_too_deep_are_refused(tmp_path):
    tmp_path.joinpath(*"a" * 40).mkdir(parents=True)
    assert [item.error.kind for item in inputs.find([tmp_path])] == ["limit"]


@pytest.mark.parametrize("code_page", ["cp866", "cp1251", "utf-8"])
@pytest.mark.parametrize("name", ["Урок 1\\Алёна и Борис.txt", "фото.txt"])
def test_cyrillic_names_from_windows(code_page, name):
    raw = name.encode(code_page)
    data = zipped({"x" * len(raw): b"BR"}).replace(b"x" * len(raw), raw)
    assert [item.source for item in unpacked(data)] == ["chat.zip/" + name.replace("\\", "/")]


def test_an_archive_in_an_archive_and_names_that_climb():
    data = zipped({"../../a.txt": b"A", "in.zip": zipped({"/b.txt": b"B", "._b.txt": b"x"}), "folder/": b""})
    assert [(item.source, item.data()) for item in unpacked(data)] == [
        ("chat.zip/a.txt", b"A"),
        ("chat.zip/in.zip/b.txt", b"B"),
    ]


def test_one_damaged_member_spares_the_rest():
    data = zipped({"a.txt": b"first", "b.txt": b"second"}, zipfile.ZIP_STORED).replace(b"first", b"fir5t")
    assert [item.error and item.error.kind for item in unpacked(data)] == ["unreadable", None]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)}) if depth else b"BR"


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: nested(4), "nested more than 3"),
        (lambda: zipped({f"{n}.txt": b"" for n in range(5001)}), "more than 5000 files"),
        (lambda: zipped({"a.txt": b"BR"})[:-30], "damaged"),
        (lambda: zipped({"a.txt": b"BR"}, zipfile.ZIP_BZIP2), "unusual compression"),
        (lambda: zipped({"[Content_Types].xml": b""}), "document"),
        (lambda: zipped({}), "no sheets"),
    ],
)
def test_an_archive_that_cannot_be_used_says_why(make, said):
    (item,) = unpacked(make())
    assert said in str(item.error)


def test_an_archive_that_swells_is_refused_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(archive, "MAX_FILE_BYTES", 2**20)
    (item,) = unpacked(zipped({f"{n}.jpg": bytes(2**20) for n in range(3)}))
    assert "100 times its size" in str(item.error)


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.jpg").open("wb") as stream:
        stream.truncate(files.MAX_FILE_BYTES + 1)
    (item,) = inputs.unpack(*inputs.find([tmp_path]))
    assert item.error.kind == "limit"


SMALL = zipped({"a.txt": b"BR" * 9, "b.zip": zipped({"c.txt": b"RB"})}, zipfile.ZIP_STORED)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(4, len(SMALL) - 1), st.integers(0, 255)), max_size=5))
def test_any_damage_to_an_archive_gives_sheets_or_clear_errors(changes):
    data = bytearray(SMALL)
    for at, value in changes:
        data[at] = value
    items = unpacked(bytes(data))
    assert items
    assert all(item.id and (item.error is None or item.error.kind in ("unreadable", "limit")) for item in items)
