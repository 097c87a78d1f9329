"""What a person has done to each sheet, kept so that it can be taken back step by step.

A step holds only what its action changed. So undoing a correction leaves alone whatever has happened to the sheet in
other ways since: a renamed pupil or round, or new rules for the class.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from scorer.classroom.store import result_files, verdicts
from scorer.classroom.store.database import Database, to_json
from scorer.classroom.store.entry import Entry
from scorer.classroom.store.folder import PHOTO, Folder, digest
from scorer.classroom.store.verdicts import Scored
from scorer.sheet import Rules

MAX_STEPS = 50
"""For one sheet. Each holds a whole result, and corrections from before these can still be undone one by one."""

_NOT_UNDONE = ("verdict", "revision", "checked")


@dataclass(frozen=True)
class Step:
    action: str
    """`correction`, `rules`, `names`, `scores`, `mark`, `reread` or `replace`."""
    result: dict[str, Any]
    """The JSON result before it."""
    fields: dict[str, Any]
    """Those of the entry that it changed, as they were."""
    changed_people: bool
    changed_rules: bool
    left: str
    """A digest of the board and corrections that it left."""
    pictures: list[str] = field(default_factory=list)
    """The endings of the pictures that it replaced."""
    class_rules: dict[str, str] | None = None
    """The class's rules before it, if it changed those too."""
    number: int = 0
    """Its row in the table `history`."""


class History:
    """All but `last` are for use within `db.writing()`."""

    def __init__(self, db: Database, folder: Folder) -> None:
        self._db, self._folder = db, folder

    def record(self, action: str, before: Scored, after: Scored, former_rules: Rules | None = None) -> None:
        """Notes an action that has just been stored, unless it changed nothing."""
        old, new = before.entry, after.entry
        now = new.to_dict()
        fields = {name: was for name, was in old.to_dict().items() if name not in _NOT_UNDONE and was != now[name]}
        if not fields and before.result == after.result:
            return
        endings = [old.frame.file] if old.frame and (old.id, old.frame) != (new.id, new.frame) else []
        endings += [PHOTO] if old.id != new.id else []
        pictures = {ending: data for ending in endings if (data := self._folder.picture(old.id, ending))}
        changed = _people(old) != _people(new), _named_rules(before) != _named_rules(after)
        class_rules = former_rules.to_dict() if former_rules else None
        step = Step(action, before.result, fields, *changed, _board_digest(after), list(pictures), class_rules)
        number = self._db.run("INSERT INTO history (sheet, step) VALUES (?, ?)", new.id, to_json(asdict(step)))
        for ending, data in pictures.items():
            self._folder.write(new.id, _undo_ending(number, ending), data)
        for oldest in self._steps(new.id, skipping=MAX_STEPS):
            self.drop(new.id, oldest)

    def last(self, scored: Scored) -> Step | None:
        """None if there is none, or if the board has been changed since in another way, as by `score --save`."""
        return next((step for step in self._steps(scored.entry.id, most=1) if step.left == _board_digest(scored)), None)

    def before(self, step: Step, now: Scored, lang: str) -> Scored:
        """The sheet with that step taken back, and the pictures that it had."""
        entry = Entry.from_dict(now.entry.to_dict() | step.fields | {"verdict": None})
        scored = result_files.rescored(entry, step.result, lang)
        if not step.changed_people:
            scored = verdicts.reworded(scored, lang, _people(now.entry))
        if not step.changed_rules and (sheet := scored.sheet()) and (present := now.sheet()):
            scored = verdicts.judged(entry, replace(sheet, named=present.named), lang)
        kept = {
            ending: self._folder.picture(now.entry.id, _undo_ending(step.number, ending)) for ending in step.pictures
        }
        return replace(scored, pictures={ending: data for ending, data in kept.items() if data})

    def drop(self, id: str, step: Step) -> None:
        self._db.run("DELETE FROM history WHERE number = ?", step.number)
        for ending in step.pictures:
            self._db.afterwards(partial(self._folder.delete, id, _undo_ending(step.number, ending)))

    def hand_over(self, old_id: str, new_id: str) -> None:
        """Gives a sheet's steps to the one that takes its place."""
        for step in self._steps(old_id):
            for ending in (_undo_ending(step.number, ending) for ending in step.pictures):
                if data := self._folder.picture(old_id, ending):
                    self._folder.write(new_id, ending, data)
        self._db.run("UPDATE history SET sheet = ? WHERE sheet = ?", new_id, old_id)

    def forget(self, id: str) -> None:
        """For a sheet that is deleted. The kept pictures go with its other files."""
        self._db.run("DELETE FROM history WHERE sheet = ?", id)

    def _steps(self, id: str, most: int = -1, skipping: int = 0) -> list[Step]:
        """The latest first."""
        query = "SELECT number, step FROM history WHERE sheet = ? ORDER BY number DESC LIMIT ? OFFSET ?"
        rows = self._db.rows(query, id, most, skipping)
        try:
            return [Step(**self._db.from_json(row["step"]) | {"number": row["number"]}) for row in rows]
        except TypeError:
            raise self._db.damaged() from None


def _undo_ending(number: int, ending: str) -> str:
    """How the file ends that keeps a replaced picture for the step of this number."""
    return f"undo-{number}.{ending}"


def _people(entry: Entry) -> Mapping[str, str | None]:
    return {side.symbol: side.person for side in entry.sides}


def _named_rules(scored: Scored) -> Mapping[str, str]:
    return {name: scored.result["rules"][name] for name in scored.result.get("named", ())}


def _board_digest(scored: Scored) -> str:
    return digest(json.dumps([scored.result.get("board"), scored.result.get("corrections")]).encode())
