"""The pupils in the database. A pupil is found by any name that they have had."""

import sqlite3
from dataclasses import dataclass

from scorer.classroom.store.database import Database
from scorer.errors import ScorerError
from scorer.formats.names import alphabetical, name_key, tidy

_IN_USE = """(
    EXISTS (SELECT 1 FROM seats WHERE pupil = pupils.id)
    OR EXISTS (SELECT 1 FROM pairings WHERE pupils.id IN (first, second))
)"""

_REFERENCES = (("spellings", "pupil"), ("seats", "pupil"), ("pairings", "first"), ("pairings", "second"))
"""Each table and column that holds a pupil's id."""


@dataclass(frozen=True)
class Pupil:
    id: int
    name: str
    listed: bool = True
    """From the class list, or confirmed by the teacher. Any other pupil is only a name on some sheet."""
    absent: bool = False
    """Left out of new pairs."""

    @property
    def alphabetical(self) -> str:
        return alphabetical(self.name)


class Pupils:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Pupil]:
        """In the order that they joined, which is the class list's."""
        return [_pupil(row) for row in self._db.rows("SELECT * FROM pupils ORDER BY id")]

    def get(self, id: int) -> Pupil:
        for row in self._db.rows("SELECT * FROM pupils WHERE id = ?", id):
            return _pupil(row)
        raise ScorerError("missing", "tournament.error.pupil-gone")

    def find(self, name: str) -> Pupil | None:
        query = "SELECT pupils.* FROM spellings JOIN pupils ON id = pupil WHERE key = ?"
        return next(map(_pupil, self._db.rows(query, name_key(tidy(name)))), None)

    def enrol(self, name: str, *, listed: bool = False) -> Pupil:
        """The pupil of that name, added if new. The class list's spelling wins, and then one with proper capitals."""
        with self._db.writing():
            name, pupil = tidy(name), self.find(name)
            if pupil is None:
                id = self._db.run("INSERT INTO pupils (name, listed) VALUES (?, ?)", name, listed)
                self._db.run("INSERT INTO spellings VALUES (?, ?)", name_key(name), id)
                return self.get(id)
            if not pupil.listed:
                better = listed or (_one_case(pupil.name) and not _one_case(name))
                if better and name_key(name) == name_key(pupil.name):
                    self.rename(pupil, name)
                if listed:
                    self.confirm(pupil)
            return self.get(pupil.id)

    def have_met(self, one: Pupil, other: Pupil) -> bool:
        """Whether some sheet has them both."""
        query = "SELECT 1 FROM seats AS a JOIN seats AS b USING (sheet) WHERE a.pupil = ? AND b.pupil = ?"
        return bool(self._db.value(query, one.id, other.id))

    def confirm(self, pupil: Pupil) -> None:
        self._db.run("UPDATE pupils SET listed = TRUE WHERE id = ?", pupil.id)

    def mark_absent(self, pupil: Pupil, absent: bool) -> None:
        self._db.run("UPDATE pupils SET absent = ? WHERE id = ?", absent, pupil.id)

    def rename(self, pupil: Pupil, name: str) -> None:
        with self._db.writing():
            self._db.run("UPDATE pupils SET name = ? WHERE id = ?", name, pupil.id)
            self._db.run("INSERT OR REPLACE INTO spellings VALUES (?, ?)", name_key(name), pupil.id)

    def merge(self, pupil: Pupil, into: Pupil) -> None:
        """Gives one pupil's names, seats and pairings to another. A pairing of the two with each other goes."""
        with self._db.writing():
            for table, column in _REFERENCES:
                self._db.run(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", into.id, pupil.id)
            self._db.run("DELETE FROM pairings WHERE first = second")
            if pupil.listed:
                self.confirm(into)
            self._db.run("DELETE FROM pupils WHERE id = ?", pupil.id)

    def remove(self, pupil: Pupil) -> None:
        with self._db.writing():
            if self._db.value(f"SELECT {_IN_USE} FROM pupils WHERE id = ?", pupil.id):
                raise ScorerError("usage", "tournament.error.has-games", name=pupil.name)
            self._db.run("DELETE FROM pupils WHERE id = ?", pupil.id)

    def forget_unused(self) -> None:
        """A slip that was mended on its sheet leaves no pupil behind."""
        self._db.run(f"DELETE FROM pupils WHERE NOT listed AND NOT {_IN_USE}")


def _pupil(row: sqlite3.Row) -> Pupil:
    return Pupil(row["id"], row["name"], bool(row["listed"]), bool(row["absent"]))


def _one_case(name: str) -> bool:
    return name.islower() or name.isupper()
