"""The class folder on disk: its lock, its settings and each sheet's files."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from scorer.classroom.entry import Entry
from scorer.errors import ScorerError
from scorer.files import UNFINISHED, read_limited, unwritable, write_atomically
from scorer.formats.roster import Row

VERSION = 1

SETTINGS, LOCK, SHEETS = "class.json", ".lock", "sheets"
CSV, WORKBOOK, REPORT = PUBLISHED = "results.csv", "results.xlsx", "report.html"
RESULT, ENTRY, PHOTO, OVERLAY = "json", "entry", "photo.jpg", "overlay.jpg"
"""How a sheet's files end. They begin with its id."""

_SHEET_FILE = re.compile(r"[0-9a-f]{16}\.[\w.-]+")
_T = TypeVar("_T")


@dataclass
class Settings:
    rules: dict[str, str] = field(default_factory=dict)
    rounds: list[str] = field(default_factory=list)
    waiting: list[Row] = field(default_factory=list)
    """A roster's rows whose sheets have not come yet."""
    rosters: list[str] = field(default_factory=list)
    """Digests of the rosters in this folder that have been taken in."""
    blank_roster: str = ""
    """The digest of the roster last left to fill in. A file that differs is someone's work, and is never replaced."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def is_class_file(path: Path) -> bool:
    """Whether a class folder wrote this file, so that it is no input."""
    if path.name in (SETTINGS, *PUBLISHED, "links.json"):
        return (path.parent / SETTINGS).exists()
    return bool(_SHEET_FILE.fullmatch(path.name)) and (path.parent.parent / SETTINGS).exists()


class Folder:
    def __init__(self, path: Path) -> None:
        """Creates the folder if need be, and takes its lock. The system frees the lock if the process dies."""
        from filelock import FileLock, Timeout

        self.path = path
        self._lock = FileLock(path / LOCK, timeout=0, thread_local=False)
        try:
            if not (path / SETTINGS).exists() and any((path / name).exists() for name in PUBLISHED):
                raise ScorerError("unwritable", "classroom.error.foreign", path=str(path))
            (path / SHEETS).mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise ScorerError("busy", "classroom.error.busy", path=str(path)) from None
        except OSError as error:
            raise unwritable(path, error) from None
        for leftover in [*path.glob(f".*{UNFINISHED}"), *(path / SHEETS).glob(f".*{UNFINISHED}")]:
            leftover.unlink()

    def close(self) -> None:
        self._lock.release()

    def load_settings(self) -> Settings:
        if not (self.path / SETTINGS).exists():
            self.save_settings(Settings())
        return _load(self.path / SETTINGS, lambda s: Settings(**{**s, "waiting": [Row(**r) for r in s["waiting"]]}))

    def save_settings(self, settings: Settings) -> None:
        write_atomically(self.path / SETTINGS, _dump({"format": VERSION, **asdict(settings)}))

    def load_entries(self) -> Iterator[Entry]:
        for path in (self.path / SHEETS).glob(f"*.{ENTRY}"):
            if _SHEET_FILE.fullmatch(path.name) and self.file(path.stem, RESULT).exists():
                yield replace(_load(path, Entry.from_dict), id=path.stem)

    def file(self, id: str, ending: str) -> Path:
        path = self.path / SHEETS / f"{id}.{ending}"
        if not _SHEET_FILE.fullmatch(f"{id}.{ending}"):  # A folder from someone else must not name files outside it.
            raise ScorerError("unreadable", "classroom.error.damaged", path=str(path.parent / f"{id}.{ENTRY}"))
        return path

    def read(self, id: str, ending: str) -> bytes | None:
        try:
            return self.file(id, ending).read_bytes()
        except FileNotFoundError:
            return None

    def save(self, entry: Entry, result: Mapping[str, Any] | None, pictures: Mapping[str, bytes]) -> Entry:
        """The entry is written last: until then a new sheet does not exist, and an old one is mended on opening."""
        if result is not None:
            self.file(entry.id, OVERLAY).unlink(missing_ok=True)
        for ending, picture in pictures.items():
            self.save_picture(entry.id, ending, picture)
        if result is not None:
            data = _dump(result)
            write_atomically(self.file(entry.id, RESULT), data)
            entry = replace(entry, digest=digest(data))
        write_atomically(self.file(entry.id, ENTRY), _dump({"format": VERSION, **entry.to_dict()}))
        return entry

    def save_picture(self, id: str, ending: str, picture: bytes) -> None:
        write_atomically(self.file(id, ending), picture)

    def delete(self, id: str) -> None:
        """The entry goes last, so that no picture can outlive it."""
        for path in sorted((self.path / SHEETS).glob(f"{id}.*"), key=lambda path: path.suffix == f".{ENTRY}"):
            path.unlink()


def _dump(content: Mapping[str, Any]) -> bytes:
    return (json.dumps(content, ensure_ascii=False) + "\n").encode(errors="replace")


def _load(path: Path, build: Callable[[dict[str, Any]], _T]) -> _T:
    try:
        saved = json.loads(read_limited(path))
        if saved.pop("format") > VERSION:
            raise ScorerError("unreadable", "classroom.error.newer", path=str(path))
        return build(saved)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ScorerError("unreadable", "classroom.error.damaged", path=str(path)) from None
