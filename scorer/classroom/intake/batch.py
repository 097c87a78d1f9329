"""What `scorer batch` adds to the intake: it tells the round from the files, and knows rosters and mended files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from scorer import referee
from scorer.classroom.intake import roster_rows, rosters
from scorer.classroom.intake.inputs import Item
from scorer.classroom.intake.intake import Arrival, Intake, Progress
from scorer.classroom.intake.workers import Workers
from scorer.classroom.store import Store, duplicates, seating, verdicts
from scorer.classroom.store.entry import Entry
from scorer.classroom.tournament import class_rules
from scorer.formats.names import is_date, same_round, tidy
from scorer.formats.roster import Row
from scorer.messages import say


@dataclass
class Outcome:
    entries: list[Entry] = field(default_factory=list)
    """This run's sheets, new or not."""
    new: set[str] = field(default_factory=set)
    repeats: int = 0
    """Files that came more than once in this run."""
    warnings: list[str] = field(default_factory=list)


@dataclass
class Batch:
    store: Store
    workers: Workers
    options: referee.Options
    round: str | None = None
    roster: Sequence[Row] = ()

    def run(self, files: Sequence[Item], progress: Progress = lambda done, total: None) -> Outcome:
        """Each sheet is stored as soon as it is scored, so the same run carries on from wherever this one stops."""
        store, intake = self.store, Intake(self.store, self.workers)
        typed = rosters.typed_in(store)
        items = intake.unpack(files)
        known = {item.id: store.sheets.of_file(item.id) for item in items}
        warnings = self._set_rules([entry.id for sheets in known.values() for entry in sheets] if files else None)
        round = self._round(items, known) if items else ""
        listed = self._match([*self.roster, *typed.added], items, known, round)

        arrival = Arrival(round, insist=bool(tidy(self.round)), options=self.options, names=listed.names)
        taken = intake.take(items, arrival, progress)
        self._retire_mended(items)
        self._rename(listed.names)
        rosters.take_in(store, typed)

        missed = [row for row in listed.absent if not row.round or same_round(row.round, round)]
        for key, rows in (("absent", missed), ("ambiguous", listed.ambiguous + taken.ambiguous)):
            warnings += [say(store.lang, f"classroom.batch.{key}", file=row.file) for row in rows]
        ids = {entry.id for entry in taken.entries}
        return Outcome([entry for entry in store.sheets.all() if entry.id in ids], taken.new, taken.repeats, warnings)

    def _set_rules(self, ids: Iterable[str] | None) -> list[str]:
        """Rules named in this run hold for its sheets and for those to come. Earlier rounds keep theirs."""
        if not self.options.rules.to_dict():
            return []
        kept = class_rules.change(self.store, self.options.rules.over(self.store.settings.rules), ids)
        return [class_rules.why_kept(entry, error, self.store.lang) for entry, error in kept]

    def _round(self, items: Sequence[Item], known: Mapping[str, list[Entry]]) -> str:
        """The round that is named; else the paired one; else that of files seen before; else the next."""
        rounds = self.store.rounds
        latest = rounds.latest()
        if name := tidy(self.round):
            return self._as_known(name)
        if latest and latest.game:
            return latest.name
        if seen := self._seen(items, known):
            return max(seen, key=lambda entry: entry.number).round
        if day := self._rosters_date(items):
            return self._as_known(day)
        return latest.name if latest and rounds.is_empty(latest) else rounds.next_name()

    def _as_known(self, name: str) -> str:
        known = self.store.rounds.find(name)
        return known.name if known else name

    def _seen(self, items: Sequence[Item], known: Mapping[str, list[Entry]]) -> list[Entry]:
        """The sheets that these very files gave before, or that failed under all of these paths."""
        seen = [entry for item in items for entry in known[item.id] if entry.source == item.source or entry.replaces]
        failed = [entry for entry in self.store.sheets.waiting() if entry.failure]
        sources = {item.source for item in items}
        if not seen and sources <= {entry.source for entry in failed}:
            return [entry for entry in failed if entry.source in sources]
        return seen

    def _rosters_date(self, items: Sequence[Item]) -> str | None:
        """A date in the roster's `round` column would never equal a round's number, so it names the round."""
        entries = [Entry(item.id, item.source, item.page) for item in items]
        days = {row.round for row in self.roster if is_date(row.round)}
        fitting = [
            day
            for day in days
            if roster_rows.match([replace(row, round="") for row in self.roster if row.round == day], entries).names
        ]
        return fitting[0] if len(fitting) == 1 else None

    def _match(
        self, rows: Sequence[Row], items: Sequence[Item], known: Mapping[str, list[Entry]], round: str
    ) -> roster_rows.Matches:
        """Gives the roster's rows to sheets. Those whose files have not come are left waiting in the class."""
        if not rows:
            return roster_rows.Matches()
        current = [
            replace(entry, source=item.source, page=item.page)
            for item in items
            for entry in known[item.id] or [Entry(item.id, "", round=round)]
        ]
        matches = roster_rows.match(rows, current, self.store.sheets.all())
        renewed = {(row.file, row.page, row.round) for row in matches.absent}
        with self.store.db.writing():
            older = [row for row in self.store.settings.waiting if (row.file, row.page, row.round) not in renewed]
            self.store.settings.waiting = older + matches.absent
        return matches

    def _retire_mended(self, items: Iterable[Item]) -> None:
        """A file that comes again under its old path, mended, takes the old one's place. Another game does not."""
        sheets = self.store.sheets
        with self.store.db.writing():
            files = {(item.source, item.page): sheets.of_file(item.id) for item in items}
            current = {(*place, entry.part): entry for place, entries in files.items() for entry in entries}
            current |= {
                (whole, None, 1): entry for (source, *_), entry in current.items() for whole in _holders(source)
            }
            ids = {entry.id for entries in files.values() for entry in entries}
            for old in sheets.all():
                new = current.get((old.source, old.page, old.part))
                if not new or old.id in ids or old.excluded or old.number > new.number:
                    continue
                if old.round != new.round and (self.round or old.failure):
                    continue
                if old.verdict is None and old.photo_scale is None:
                    self.store.remove(old.id)  # Only a note that the file could not be read.
                elif new.verdict and (old.verdict is None or duplicates.mended(old, new)):
                    self._hand_over(old, new)

    def _hand_over(self, old: Entry, new: Entry) -> None:
        store = self.store
        heir = store.sheets.scored(new.id).changed(round=old.round)
        if (sheet := heir.sheet()) and not any(side.person for side in new.sides):
            heir = verdicts.judged(heir.entry, seating.with_pupils_of(sheet, old), store.lang)
        store.put(heir)
        store.put(store.sheets.scored(old.id).changed(excluded=True, replaced=True))

    def _rename(self, listed: Mapping[str, Mapping[str, str]]) -> None:
        """Only a row that has changed since the sheet last had it overrides what a person did in between."""
        store = self.store
        for id, pupils in listed.items():
            with store.db.writing():
                entry = store.sheets.find(id)
                if entry is None or entry.listed == pupils or entry.by_hand:
                    continue
                scored = store.sheets.scored(id).changed(listed=pupils, printed=list(pupils.values()))
                if sheet := scored.sheet():
                    scored = verdicts.judged(scored.entry, seating.with_listed(sheet, pupils), store.lang)
                store.put(scored)


def _holders(source: str) -> list[str]:
    """The names under which the PDF or archive of this sheet would have failed whole."""
    return [source, *map(str, PurePosixPath(source).parents)]
