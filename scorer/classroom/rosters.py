"""The roster that a class folder leaves to be filled in, and takes in once it is."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from scorer.classroom.folder import digest
from scorer.classroom.register import Register
from scorer.files import read_limited, write_atomically
from scorer.formats.roster import Row, from_file, read_roster
from scorer.formats.table import write_csv
from scorer.messages import say
from scorer.players import ink_name


def filled_in(room: Register) -> list[Row]:
    """The rows of the folder's own rosters that have been saved since the last run."""
    changed = [path for path, content in _own(room).items() if content not in room.settings.rosters]
    return [row for path in changed for row in from_file(path, read_roster, room.lang)]


def taken_in(room: Register, waiting: list[Row]) -> None:
    room.settings.rosters, room.settings.waiting = list(_own(room).values()), waiting
    room.folder.save_settings(room.settings)


def leave_blank(room: Register) -> Path | None:
    """A row for each sheet that lacks a name. A dash stands under the inks that are not on that sheet."""
    unnamed = [entry for entry in room.entries() if not entry.excluded and not all(s.person for s in entry.sides)]
    untouched = [path for path, content in _own(room).items() if content == room.settings.blank_roster]
    if not unnamed:
        for path in untouched:
            path.unlink()
        return None
    inks = list(dict.fromkeys(side.ink for entry in unnamed for side in entry.sides))
    file, page, round = (say(room.lang, f"classroom.column.{name}").lower() for name in ("file", "page", "round"))
    rows: list[list[object]] = [[file, *(ink_name(ink, room.lang) for ink in inks), page, round, "id"]]
    for entry in unnamed:  # The # keeps Excel from taking an id for a number.
        people = {side.ink: side.person or "" for side in entry.sides}
        rows.append([entry.source, *(people.get(ink, "—") for ink in inks), entry.page, entry.round, f"#{entry.id}"])
    data = write_csv(rows, delimiter=say(room.lang, "classroom.csv-delimiter"))
    path = untouched[0] if untouched else next(path for path in _paths(room) if not path.exists())
    write_atomically(path, data)
    room.settings.blank_roster = digest(data)
    room.folder.save_settings(room.settings)
    return path


def _paths(room: Register) -> Iterator[Path]:
    yield room.path / "roster.csv"
    yield from (room.path / f"roster-{number}.csv" for number in count(2))


def _own(room: Register) -> dict[Path, str]:
    """Each roster in the folder, oldest first, with its digest. Excel may have saved it as a workbook."""
    paths = [path for path in room.path.glob("roster*") if path.suffix.lower() in (".csv", ".xlsx")]
    return {path: digest(read_limited(path)) for path in sorted(paths, key=lambda path: path.stat().st_mtime)}
