"""An open class folder: its database and its files, kept in step."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path

from scorer.classroom.store import migration, result_files, verdicts
from scorer.classroom.store.database import Database
from scorer.classroom.store.entry import Entry
from scorer.classroom.store.folder import DATABASE, OVERLAY, REPORT, RESULT, Folder
from scorer.classroom.store.history import History
from scorer.classroom.store.pupils import Pupils
from scorer.classroom.store.rounds import Rounds
from scorer.classroom.store.settings import Settings
from scorer.classroom.store.sheets import Sheets
from scorer.classroom.store.verdicts import Scored
from scorer.errors import ScorerError


class Store:
    """Holds nothing open and remembers nothing, so any number of threads and programs may share one folder.

    Whoever reads, decides and writes does so within `db.writing()`. Files in `sheets/` are written only within it.
    """

    def __init__(self, path: Path | str, lang: str = "en") -> None:
        """Makes the folder if need be, or upgrades an older one. New verdicts are worded in `lang`."""
        self.path, self.lang = Path(path), lang
        self.folder, self.db = Folder(self.path), Database(self.path / DATABASE)
        self.settings, self.sheets = Settings(self.db), Sheets(self.db)
        self.pupils, self.rounds = Pupils(self.db), Rounds(self.db)
        self.history = History(self.db, self.folder)
        self.folder.create()
        migration.prepare(self.folder, lang)
        self.db.check()
        self._clear_leftovers()
        self.sync_result_files()

    @property
    def title(self) -> str:
        """The class's name."""
        return str(self.settings.get("title", "") or self.path.resolve().name)

    @property
    def changes(self) -> int:
        """Grows with every change to the class, whoever makes it."""
        return int(self.db.value("SELECT made FROM changes"))

    def put(self, scored: Scored) -> Entry:
        """Stores a sheet, new or changed, as its next revision. Every change to a sheet comes through here."""
        id = scored.entry.id
        with self.db.writing():
            old, scored = self.sheets.find(id), self._with_known_spellings(scored)
            number = scored.entry.number or self.sheets.next_number()
            self.sheets.write(scored.changed(number=number, revision=old.revision + 1 if old else 0))
            self.pupils.forget_unused()
            if old and (old.verdict, old.frame) != (scored.entry.verdict, scored.entry.frame):
                self.folder.delete(id, OVERLAY)  # It is drawn again when it is wanted.
            for ending, picture in scored.pictures.items():
                self.folder.write(id, ending, picture)
            if old and old.frame and old.frame != scored.entry.frame:
                self.db.afterwards(partial(self.folder.delete, id, old.frame.file))
            self.db.afterwards(partial(self._write_result_file, id))
            return self.sheets.get(id)

    def remove(self, id: str) -> None:
        """Deletes a sheet with its pictures, and the report that shows it, until a new one is published."""
        with self.db.writing():
            self.sheets.delete(id)
            self.history.forget(id)
            self.pupils.forget_unused()
            self.db.afterwards(partial(self._delete_files, id))

    def sync_result_files(self) -> None:
        """Writes again each `sheets/ID.json` that is lost, damaged or behind; takes in a correction saved over one."""
        with self.db.reading():
            stored = [self.sheets.scored(id) for id in self.sheets.ids()]
        for scored in stored:
            if self.folder.read(scored.entry.id, RESULT) != result_files.dump(scored):
                self._take_in_result_file(scored)

    def _take_in_result_file(self, scored: Scored) -> None:
        """Stores the correction that a sheet's changed file holds; with none, writes the file again."""
        entry = scored.entry
        sheet = result_files.saved_over(scored, self.folder.read(entry.id, RESULT) or b"")
        if sheet is None:
            self._write_result_file(entry.id)
            return
        corrected = verdicts.judged(entry, sheet, self.lang)
        with self.db.writing():
            if self.sheets.find(entry.id) == entry:
                self.put(corrected)

    def _write_result_file(self, id: str) -> None:
        """The change is safe in the database by now, so a file that cannot be written is left for next time."""
        with suppress(ScorerError), self.db.writing():
            self.folder.write(id, RESULT, result_files.dump(self.sheets.scored(id)))

    def _delete_files(self, id: str) -> None:
        self.folder.delete(id)
        with suppress(OSError):
            (self.path / REPORT).unlink()

    def _with_known_spellings(self, scored: Scored) -> Scored:
        """The verdict's sentences must call each pupil what the class does."""
        people = {side.symbol: self.pupils.enrol(side.person).name for side in scored.entry.sides if side.person}
        written = {player["symbol"]: player.get("person") for player in scored.result.get("players", ())}
        if all(written[symbol] == name for symbol, name in people.items()):
            return scored
        return verdicts.reworded(scored, self.lang, people)

    def _clear_leftovers(self) -> None:
        """With both locks held, no unfinished file is anyone's."""
        if self.folder.leftovers():
            with suppress(ScorerError, OSError), self.folder.locked(wait=False), self.db.writing():
                for path in self.folder.leftovers():
                    path.unlink()
