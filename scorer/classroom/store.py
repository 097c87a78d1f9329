"""What a person can do to a class. Each edit names the revision that it was made on, and is written at once."""

from __future__ import annotations

import dataclasses
import os
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from scorer import referee
from scorer.classroom import inputs, names, scoring
from scorer.classroom.entry import Entry
from scorer.classroom.folder import REPORT
from scorer.classroom.register import Register, tidy
from scorer.errors import ScorerError
from scorer.formats import photos
from scorer.messages import say
from scorer.players import printable
from scorer.sheet import Rules, Sheet


class StaleEdit(ScorerError):
    """The sheet has changed since the revision that the edit was made on."""


class Classroom(Register):
    def __init__(self, path: Path | str, lang: str = "en") -> None:
        super().__init__(path, lang)
        self._publishing = threading.Lock()

    def add(self, data: bytes | Path, name: str, round: str | None = None, *, casual: bool = False) -> list[Entry]:
        """Scores one file's sheets in this thread. A sheet that is already here is returned as it is."""
        items = inputs.unpack(inputs.Item(printable(name), data))
        round = self.open_round(round)
        for item in items:
            if item.id in self._stored:
                continue
            with self._mutex:
                entry = Entry(item.id, item.source, item.page, round, casual=casual)
                listed = names.match(self.settings.waiting, [entry])
            entry = dataclasses.replace(entry, listed=listed.names.get(item.id, {}))
            scored = scoring.score(scoring.Job(item, entry, referee.Options(rules=self.rules), self.lang))
            with self._mutex:
                if item.id not in self._stored:
                    self.put(_changed(scored, number=self.next_number()))
                if listed.names:
                    self.settings.waiting = [row for row in self.settings.waiting if row in listed.absent]
                    self.folder.save_settings(self.settings)
        known = self.entries_by_id()
        return [known[id] for id in dict.fromkeys(item.id for item in items) if id in known]

    def enter(self, game: str, scores: Sequence[tuple[str, int]], round: str | None = None) -> Entry:
        """Adds a result that has no photo."""
        with self._mutex:
            source = say(self.lang, "classroom.by-hand.source")
            entry = Entry(os.urandom(8).hex(), source, round=self.open_round(round), number=self.next_number())
            self.put_scores(entry, game, scores)
            return self.entry(entry.id)

    def save(self, id: str, revision: int, sheet: Sheet) -> Entry:
        """Stores a corrected sheet. If its rules were changed, the class's no longer apply to it."""
        with self._mutex:
            entry = self._current(id, revision)
            own_rules = entry.own_rules or sheet.named != self._board(entry).named
            self.put_sheet(dataclasses.replace(entry, own_rules=own_rules), sheet)
            return self.entry(id)

    def assign(self, id: str, revision: int, people: Mapping[str, str | None]) -> Entry:
        """Names the players, by their symbols."""
        with self._mutex:
            entry = self._current(id, revision)
            people = {symbol: tidy(name) for symbol, name in people.items()}
            if entry.verdict and entry.by_hand:
                scores = [(people.get(side.symbol, side.person), side.score) for side in entry.sides]
                self.put_scores(entry, entry.verdict.game, scores)
            else:
                self.put_sheet(entry, names.with_assigned(self._board(entry), people))
            return self.entry(id)

    def mark(
        self,
        id: str,
        revision: int,
        accepted: bool | None = None,
        excluded: bool | None = None,
        round: str | None = None,
    ) -> Entry:
        """Accepts a doubtful sheet, leaves one out of the standings, or moves it. None changes nothing."""
        with self._mutex:
            entry = self._current(id, revision)
            self.put_entry(
                dataclasses.replace(
                    entry,
                    accepted=entry.accepted if accepted is None else accepted,
                    excluded=entry.excluded if excluded is None else excluded,
                    replaced=entry.replaced and excluded is not False,
                    round=entry.round if round is None else self.open_round(round),
                )
            )
            return self.entry(id)

    def reread(self, id: str, revision: int, options: referee.Options) -> Entry:
        """Reads the stored photo again. The pupils stay; corrections, whose places may have moved, do not."""
        entry, data = self._current(id, revision), self.photo(id)
        if data is None or entry.photo_scale is None:
            raise ScorerError("usage", "classroom.error.no-photo")
        photo = photos.Photo(scoring.from_jpeg(data), entry.photo_scale)
        options = dataclasses.replace(options, rules=options.rules.over(self._rules_of(entry)))
        scored = scoring.read(entry, photo, options, self.lang)
        with self._mutex:
            self._current(id, revision)
            self.put(_changed(scored, reread=True))
            return self.entry(id)

    def replace(self, id: str, revision: int, data: bytes | Path, name: str) -> Entry:
        """Puts another file in a sheet's place, with the same round and pupils."""
        old = self._current(id, revision)
        item, *more = inputs.unpack(inputs.Item(printable(name), data))
        if more:
            raise ScorerError("usage", "classroom.error.one-sheet")
        entry = Entry(item.id, item.source, item.page, old.round, old.number, own_rules=old.own_rules)
        entry = dataclasses.replace(entry, listed=old.pupils, casual=old.casual)
        scored = scoring.score(scoring.Job(item, entry, referee.Options(rules=self._rules_of(old)), self.lang))
        if scored.error:
            raise scored.error
        with self._mutex:
            self._current(id, revision)
            if item.id in self._stored:
                raise ScorerError("usage", "classroom.error.already-here", title=self._stored[item.id].title)
            self.put(_changed(scored, listed=old.listed, replaces=[*old.replaces, old.id]))
            self.delete(id, revision)
            return self.entry(item.id)

    def delete(self, id: str, revision: int) -> None:
        """Removes the sheet and its pictures, and the report that shows it: `publish` writes a new one."""
        with self._mutex:
            self.remove(self._current(id, revision).id)
            with suppress(OSError):  # Missing, or open on Windows; the next `publish` says so.
                (self.path / REPORT).unlink()

    def set_rules(self, rules: Rules) -> None:
        """Scores every sheet again, but for those with their own rules. If one cannot be, the first error is raised."""
        with self._mutex:
            self.remember_rules(rules)
            errors = []
            for entry in self.entries():
                try:
                    self.apply_rules(entry)
                except ScorerError as error:
                    errors.append(error)
            if errors:
                raise errors[0]

    def apply_rules(self, entry: Entry) -> None:
        """Scores a sheet again by the class's rules, if they apply to it and are not those it has."""
        with self._mutex:
            if entry.verdict and entry.verdict.board and not entry.own_rules:
                sheet, rules = self.load(entry), self.rules.over(Rules(**entry.file_rules))
                if rules != sheet.named:
                    scored = scoring.judged(
                        entry, referee.judge(dataclasses.replace(sheet, named=rules), lang=self.lang)
                    )
                    new = scored.entry.verdict
                    if new and not new.sure and (entry.verdict.sure or list(new.sides) != list(entry.sides)):
                        scored = _changed(scored, accepted=False)  # Nobody has accepted this doubtful score.
                    self.put(scored)

    def publish(self, lang: str | None = None) -> None:
        """Writes the tables and the report. One that cannot be written does not hold up the others."""
        from scorer.classroom.publish import publish

        with self._publishing:
            self.lang = lang or self.lang
            self.translate()
            publish(self)

    def _current(self, id: str, revision: int) -> Entry:
        entry = self.entry(id)
        if entry.revision != revision:
            raise StaleEdit("stale", "classroom.error.stale")
        return entry

    def _board(self, entry: Entry) -> Sheet:
        sheet = self.sheet(entry.id)
        if sheet is None:
            raise ScorerError("usage", "classroom.error.no-board")
        return sheet

    def _rules_of(self, entry: Entry) -> Rules:
        return self._board(entry).named if entry.own_rules else self.rules


def _changed(scored: scoring.Scored, **changes: Any) -> scoring.Scored:
    return dataclasses.replace(scored, entry=dataclasses.replace(scored.entry, **changes))
