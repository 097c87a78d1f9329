"""Makes a folder's database: an empty one, or one with all that release 1.0.0 kept in `class.json` and `sheets/`.

The database is built under another name, and renamed when it is whole. Until then the old files are not touched,
so a run that is killed or runs out of disk simply starts again. Afterwards they are kept in `backups/`.
"""

import json
import os
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from scorer.classroom.store import result_files, verdicts
from scorer.classroom.store.database import VERSION, Database
from scorer.classroom.store.entry import Entry
from scorer.classroom.store.folder import BACKUPS, DATABASE, MARKER, RESULT, SHEET_FILE, SHEETS, Folder, digest
from scorer.classroom.store.rounds import Rounds
from scorer.classroom.store.settings import Settings
from scorer.classroom.store.sheets import Sheets
from scorer.classroom.store.verdicts import Scored
from scorer.errors import ScorerError
from scorer.files import UNFINISHED, discard, read_limited, replace_file, replacing, unwritable, write_atomically
from scorer.formats.roster import Row
from scorer.sheet import Rules

OLD_FILES = "release-1.0.0.zip"
_T = TypeVar("_T")


def prepare(folder: Folder, lang: str) -> None:
    """Leaves the folder in the current format, whatever it was in and wherever an earlier try stopped."""
    if _version(folder) == VERSION and not _old_entries(folder):
        return
    with folder.locked():
        if _version(folder) != VERSION:
            if not (folder.path / DATABASE).exists():
                if (folder.result_files() or folder.backups()) and not awaits_upgrade(folder):
                    raise Database(folder.path / DATABASE).damaged()  # An empty class would overwrite today's backup.
                with new_database(folder) as db:
                    _fill(db, folder, lang)
            _keep_old_files(folder)
            write_atomically(folder.path / MARKER, json.dumps({"format": VERSION}).encode())
        for path in _old_entries(folder):
            with suppress(OSError):
                path.unlink()


def awaits_upgrade(folder: Folder) -> bool:
    """Whether the folder is as release 1.0.0 left it, so that it lacks a database without having lost one."""
    if (folder.path / DATABASE).exists():
        return False
    with suppress(ScorerError):  # A damaged marker tells nothing.
        if version := _version(folder):
            return version < VERSION
    return bool(_old_entries(folder))


@contextmanager
def new_database(folder: Folder, start: Path | None = None) -> Iterator[Database]:
    """An empty database, or a copy of `start`, to fill. It then becomes the folder's in one step.

    The caller holds the folder's lock.
    """
    draft = Database(folder.path / f".{os.urandom(8).hex()}{UNFINISHED}")
    try:
        if start:
            shutil.copyfile(start, draft.path)
        else:
            draft.create()
        with draft.writing():
            yield draft
        replace_file(draft.path, folder.path / DATABASE)
    except OSError as error:
        raise unwritable(folder.path / DATABASE, error) from None
    finally:
        discard(draft.path)


def _version(folder: Folder) -> int | None:
    """What `class.json` says. It is only there to stop older releases, so beside a database it may be lost."""
    path = folder.path / MARKER
    try:
        version = _load(path, lambda saved: int(saved["format"])) if path.exists() else None
    except ScorerError:
        if not (folder.path / DATABASE).exists():
            raise
        return None
    if version and version > VERSION:
        raise ScorerError("unreadable", "classroom.error.newer", path=str(path))
    return version


def _old_entries(folder: Folder) -> list[Path]:
    return [path for path in (folder.path / SHEETS).glob("*.entry") if SHEET_FILE.fullmatch(path.name)]


def _fill(db: Database, folder: Folder, lang: str) -> None:
    """Copies the settings and sheets of release 1.0.0 into a new database, if the folder has any."""
    if (folder.path / MARKER).exists():
        _load(folder.path / MARKER, lambda saved: _fill_settings(db, saved))
    # With no result, an entry was a sheet that a killed run had begun to delete.
    paths = [path for path in _old_entries(folder) if folder.file(path.stem, RESULT).exists()]
    sheets = sorted((_old_sheet(folder, path, lang) for path in paths), key=lambda scored: scored.entry.number)
    ids = {scored.entry.id for scored in sheets}
    for scored in sheets:
        Sheets(db).write(scored.changed(replaces=[id for id in scored.entry.replaces if id not in ids]))


def _fill_settings(db: Database, saved: dict[str, Any]) -> None:
    settings = Settings(db)
    settings.rules = Rules(**saved["rules"])
    settings.waiting = [Row(**{**row, "file": row["file"].replace("\\", "/")}) for row in saved["waiting"]]
    settings.set("rosters-read", [*saved["rosters"], saved["blank_roster"]])
    settings.set("blank-roster", saved["blank_roster"])
    for name in saved["rounds"]:
        Rounds(db).open(name)


def _old_sheet(folder: Folder, path: Path, lang: str) -> Scored:
    """The verdict stays as 1.0.0 gave it, unless `scorer score --save` has changed the result's file since."""
    saved = _load(path, dict)
    accepted, known = saved.pop("accepted", False), saved.pop("digest", "")
    entry = _built(path, _old_entry, {**saved, "id": path.stem})
    result_path = folder.file(entry.id, RESULT)
    result = _load(result_path, dict) | {"source": entry.source}
    if known != digest(read_limited(result_path)):
        return _built(result_path, lambda result: result_files.rescored(entry, result, lang), result)
    if entry.verdict:
        fingerprint = verdicts.fingerprint(result)
        verdict = replace(entry.verdict, fingerprint=fingerprint, needs_rules=verdicts.needs_rules(result))
        entry = replace(entry, verdict=verdict, acceptances=[fingerprint] if accepted else [], other_game=accepted)
    return Scored(entry, result)


def _old_entry(saved: dict[str, Any]) -> Entry:
    if saved.pop("format") != 1:
        raise ValueError
    return Entry.from_dict(saved | {"source": saved["source"].replace("\\", "/")})


def _keep_old_files(folder: Folder) -> None:
    entries, kept = _old_entries(folder), folder.path / BACKUPS / OLD_FILES
    if not entries:
        return
    folder.make_subfolder(BACKUPS)
    with replacing(kept) as stream, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in [folder.path / MARKER, *entries, *(folder.file(path.stem, RESULT) for path in entries)]:
            if path.exists():
                archive.writestr(path.relative_to(folder.path).as_posix(), path.read_bytes())


def _load(path: Path, build: Callable[[Any], _T]) -> _T:
    return _built(path, lambda data: build(json.loads(data)), read_limited(path))


def _built(path: Path, build: Callable[[Any], _T], saved: Any) -> _T:
    """`build(saved)`, for the content of an old file. Whatever is wrong with it raises an error that names `path`."""
    damaged = ScorerError("unreadable", "classroom.error.damaged", path=str(path))
    try:
        return build(saved)
    except ScorerError as error:
        raise error if error.kind == "unwritable" else damaged from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise damaged from None
