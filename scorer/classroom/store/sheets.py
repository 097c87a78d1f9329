"""The sheets in the database, each with its seats, its result and its corrections."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from typing import Any

from scorer.classroom.store import duplicates
from scorer.classroom.store.database import Database, to_json
from scorer.classroom.store.entry import Entry, natural
from scorer.classroom.store.pupils import Pupil, Pupils
from scorer.classroom.store.rounds import Round, Rounds
from scorer.classroom.store.verdicts import Scored, reworded
from scorer.errors import ScorerError

_HELD = "(NOT other_game AND coalesce(same_sheet, same_pair) IS NOT NULL)"
_WAITING = f"NOT excluded AND (NOT settled OR {_HELD})"
_UNNAMED = "NOT excluded AND game IS NOT NULL AND players IS NULL"


class Sheets:
    """Every list comes by round, then by file name."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Entry]:
        return self._where("TRUE")

    def find(self, id: str) -> Entry | None:
        return next(iter(self._where("id = ?", id)), None)

    def get(self, id: str) -> Entry:
        entry = self.find(id)
        if entry is None:
            raise ScorerError("missing", "classroom.error.no-sheet")
        return entry

    def successor(self, id: str) -> str | None:
        """The id of the sheet that a person put in this one's place."""
        found: str | None = self._db.value("SELECT sheet FROM replaced WHERE id = ?", id)
        return found

    def of_file(self, id: str) -> list[Entry]:
        """The sheets that stand for the file and page with this id: its games, or what has replaced them."""
        found = "SELECT id FROM sheets WHERE origin = ? UNION SELECT sheet FROM replaced WHERE id = ?"
        return self._where(f"id IN ({found})", id, id)

    def in_round(self, round: Round) -> list[Entry]:
        return self._where("round = ?", round.id)

    def of_pupil(self, pupil: Pupil) -> list[Entry]:
        return self._where("id IN (SELECT sheet FROM seats WHERE pupil = ?)", pupil.id)

    def latest(self, most: int) -> list[Entry]:
        """The last to arrive, newest first."""
        entries = self._where("id IN (SELECT id FROM sheets ORDER BY number DESC LIMIT ?)", most)
        return sorted(entries, key=lambda entry: -entry.number)

    def waiting(self) -> list[Entry]:
        """The sheets that need a person: the least sure first, then those that failed."""
        entries = self._where(_WAITING)
        return sorted(entries, key=lambda entry: (not entry.verdict, entry.verdict.confidence if entry.verdict else 0))

    def unnamed(self) -> list[str]:
        """The ids of the sheets that lack a name, the latest round's first."""
        return self._db.column(f"SELECT id FROM sheets WHERE {_UNNAMED} ORDER BY round DESC, number")

    def count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM sheets"))

    def count_waiting(self) -> dict[str, int]:
        """How many sheets need a person, by their status."""
        query = f"SELECT count(game), count(*) - count(game) FROM compared WHERE {_WAITING}"
        review, failed = self._db.rows(query)[0]
        return {"review": review, "failed": failed}

    def ids(self) -> list[str]:
        return self._db.column("SELECT id FROM sheets")

    def scored(self, id: str) -> Scored:
        """A sheet with its JSON result."""
        with self._db.reading():
            entry = self.get(id)
            result = self._db.from_json(self._db.value("SELECT result FROM results WHERE sheet = ?", id))
            corrections = self._db.column("SELECT correction FROM corrections WHERE sheet = ? ORDER BY position", id)
        if corrections:
            result["corrections"] = list(map(self._db.from_json, corrections))
        return Scored(entry, result)

    def worded(self, entry: Entry, lang: str) -> Entry:
        """A sheet with its sentences in that language, whichever they are stored in. Changes nothing."""
        return entry if entry.is_worded_in(lang) else reworded(self.scored(entry.id), lang).entry

    def write(self, scored: Scored) -> None:
        """Stores a sheet as it is given, and begins its round and enrols its pupils if they are new."""
        db, entry = self._db, scored.entry
        with db.writing():
            pupils = [Pupils(db).enrol(side.person).id if side.person else None for side in entry.sides]
            self.delete(entry.id)
            self._write_row(entry, pupils)
            details: dict[str, Any] = entry.to_dict() | {"round": ""}
            if entry.verdict:
                details["verdict"]["sides"] = []
            corrections = scored.result.get("corrections", [])
            result = {**scored.result, "corrections": []} if corrections else scored.result
            db.run("INSERT INTO results VALUES (?, ?, ?)", entry.id, to_json(details), to_json(result))
            for position, (side, pupil) in enumerate(zip(entry.sides, pupils, strict=True)):
                seat = side.symbol, side.ink, side.colour, pupil, side.score
                db.run("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", entry.id, position, *seat)
            for position, correction in enumerate(corrections):
                db.run("INSERT INTO corrections VALUES (?, ?, ?)", entry.id, position, to_json(correction))
            for old in entry.replaces:
                db.run("INSERT OR REPLACE INTO replaced VALUES (?, ?)", old, entry.id)
            duplicates.index(db, entry)

    def delete(self, id: str) -> None:
        """With every row that belongs to it."""
        self._db.run("DELETE FROM sheets WHERE id = ?", id)

    def next_number(self) -> int:
        return int(self._db.value("SELECT coalesce(max(number), 0) + 1 FROM sheets"))

    def free_number(self, wanted: int) -> int:
        """The wanted place in the order of arrival, or else the next, if another run has taken it meanwhile.

        A run numbers its sheets ahead, so that their order is the one given and not the one in which they finish.
        """
        return self.next_number() if self._db.value("SELECT 1 FROM sheets WHERE number = ?", wanted) else wanted

    def _write_row(self, entry: Entry, pupils: list[int | None]) -> None:
        """Stores the columns that sheets are searched by. `pupils` are the players' ids, None for one with no name."""
        row = {
            "id": entry.id,
            "origin": entry.origin or entry.id,
            "round": Rounds(self._db).open(entry.round).id,
            "number": entry.number,
            "game": entry.verdict and entry.verdict.game,
            "players": " ".join(sorted(map(str, pupils))) if pupils and all(pupils) else None,
            "settled": entry.is_trusted,
            "excluded": entry.excluded,
            "photo": entry.photo_scale is not None,
            "casual": entry.casual,
            "from_pupil": entry.from_pupil,
            "other_game": entry.other_game,
        }
        columns, marks = ", ".join(row), ", ".join("?" * len(row))
        self._db.run(f"INSERT INTO sheets ({columns}) VALUES ({marks})", *row.values())

    def _where(self, condition: str, *values: object) -> list[Entry]:
        """The sheets that meet an SQL condition on the view `compared`, by round and then by file name."""
        chosen = f"SELECT * FROM compared WHERE {condition}"
        with self._db.reading():
            rows = self._db.rows(
                f"SELECT chosen.*, {_HELD} AS held, entry, rounds.name AS round_name"
                f" FROM ({chosen}) AS chosen JOIN results ON sheet = chosen.id JOIN rounds ON rounds.id = round",
                *values,
            )
            seats = self._db.rows(
                "SELECT sheet, symbol, ink, colour, name AS person, score FROM seats LEFT JOIN pupils ON id = pupil"
                f" WHERE sheet IN (SELECT id FROM ({chosen})) ORDER BY sheet, position",
                *values,
            )
        sides: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for seat in map(dict, seats):
            sides[seat.pop("sheet")].append(seat)
        found = [(row["round"], self._entry(dict(row), sides[row["id"]])) for row in rows]
        found.sort(key=lambda pair: (pair[0], *_order_in_round(pair[1])))
        return [entry for _, entry in found]

    def _entry(self, row: dict[str, Any], sides: list[dict[str, Any]]) -> Entry:
        """An entry from its stored JSON, with its players and its likeness to other sheets as they are now."""
        details = self._db.from_json(row["entry"])
        try:
            if details["verdict"]:
                details["verdict"]["sides"] = sides
            entry = Entry.from_dict(details)
        except (LookupError, TypeError):
            raise self._db.damaged() from None
        return replace(
            entry,
            round=row["round_name"],
            duplicate_of=row["same_sheet"] or row["same_pair"] or row["same_board"],
            same_board=bool(row["same_sheet"] or (row["same_board"] and not row["same_pair"])),
            held=bool(row["held"]),
        )


def _order_in_round(entry: Entry) -> tuple[object, ...]:
    return entry.by_hand, natural(entry.source), entry.page or 0, entry.part, entry.number
