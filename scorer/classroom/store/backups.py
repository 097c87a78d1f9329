"""Dated copies of the database, and the way back from a damaged one."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from scorer.classroom.store import migration, result_files
from scorer.classroom.store.database import Database
from scorer.classroom.store.folder import BACKUPS, DATABASE, RESULT, Folder
from scorer.classroom.store.pupils import Pupils
from scorer.classroom.store.sheets import Sheets
from scorer.errors import ScorerError
from scorer.files import replace_file, unwritable, write_atomically

DAYS_KEPT = 5
"""The class as it stood at the end of each of the last few days on which it changed."""


@dataclass(frozen=True)
class Restored:
    backup: Path | None
    """None if there was no sound one."""
    sheets: int
    newer: int
    """How many of the sheets came from their own files, being newer than the backup."""


def back_up(db: Database, folder: Folder) -> None:
    """Writes today's copy, unless the database is damaged. The caller holds the folder's lock."""
    path = folder.path / BACKUPS / f"class-{date.today()}.sqlite"
    folder.make_subfolder(BACKUPS)
    write_atomically(path, db.copy())
    for old in folder.backups()[DAYS_KEPT:]:
        with suppress(OSError):
            old.unlink()


def restore(path: Path, lang: str) -> Restored:
    """Puts back the latest sound backup, and brings it up to date from `sheets/`. The damaged file is kept aside."""
    folder = Folder(path)
    folder.create()
    with folder.locked():
        if migration.awaits_upgrade(folder) or _is_sound(path / DATABASE):
            raise ScorerError("usage", "classroom.error.not-damaged", path=str(path))
        backup = next(filter(_is_sound, folder.backups()), None)
        _set_aside(folder)
        with migration.new_database(folder, backup) as db:
            newer = _catch_up(db, folder, lang)
            return Restored(backup, Sheets(db).count(), newer)


def _is_sound(path: Path) -> bool:
    db = Database(path)
    try:
        db.check()
        for id in Sheets(db).ids():
            Sheets(db).scored(id)
    except ScorerError as error:
        if error.kind != "damaged":
            raise
        return False
    return True


def _set_aside(folder: Folder) -> None:
    """Moves the damaged database into `backups/`, with the journal that SQLite would play back into the new one."""
    aside = f"damaged-{datetime.now():%Y-%m-%d-%H%M%S}-"
    try:
        (folder.path / BACKUPS).mkdir(exist_ok=True)
        for path in (folder.path / f"{DATABASE}-journal", folder.path / DATABASE):
            if path.exists():
                replace_file(path, folder.path / BACKUPS / (aside + path.name))
    except OSError as error:
        raise unwritable(folder.path / DATABASE, error) from None


def _catch_up(db: Database, folder: Folder, lang: str) -> int:
    """Stores each sheet whose `sheets/ID.json` is newer than the database, and gives how many there were."""
    sheets, newer = Sheets(db), 0
    found = [result_files.load(folder.read(path.stem, RESULT) or b"", lang) for path in folder.result_files()]
    for scored in sorted(filter(None, found), key=lambda scored: scored.entry.number):
        entry, old = scored.entry, sheets.find(scored.entry.id)
        if (old is None or old.revision < entry.revision) and not sheets.successor(entry.id):
            for id in entry.replaces:
                sheets.delete(id)
            sheets.write(scored)
            newer += 1
    Pupils(db).forget_unused()
    return newer
