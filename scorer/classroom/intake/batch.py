"""One run of `scorer batch`: the intake, with the run's rules, round and roster."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorer import referee
from scorer.classroom.intake import roster_rows, rosters
from scorer.classroom.intake.inputs import Item
from scorer.classroom.intake.intake import Arrival, Intake, Progress
from scorer.classroom.intake.older_copies import replace_older_copies
from scorer.classroom.intake.round_choice import Known, choose_round
from scorer.classroom.intake.workers import Workers
from scorer.classroom.store import Store, seating, verdicts
from scorer.classroom.store.entry import Entry
from scorer.classroom.tournament import class_rules
from scorer.formats.names import same_round, tidy
from scorer.formats.roster import Row
from scorer.messages import say


@dataclass
class RunSummary:
    """What a run has to tell."""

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

    def run(self, files: Sequence[Item], progress: Progress = lambda done, total: None) -> RunSummary:
        """Scores and stores some files, and names their players from the roster.

        Each sheet is stored as soon as it is scored, so the same run carries on from wherever this one stops.
        """
        store, intake = self.store, Intake(self.store, self.workers)
        typed = rosters.typed_in(store)
        items = intake.unpack(files)
        known = {item.id: store.sheets.of_file(item.id) for item in items}
        warnings = self._set_rules([entry.id for sheets in known.values() for entry in sheets] if files else None)
        round = choose_round(store, tidy(self.round), items, known, self.roster) if items else ""
        listed = self._match([*self.roster, *typed.added], items, known, round)

        arrival = Arrival(
            round, insist=bool(tidy(self.round)), options=self.options, names=listed.names, for_report=True
        )
        taken = intake.take(items, arrival, progress)
        replace_older_copies(store, items, round_was_named=bool(self.round))
        self._apply_names(listed.names)
        rosters.take_in(store, typed)

        missed = [row for row in listed.absent if not row.round or same_round(row.round, round)]
        for key, rows in (("absent", missed), ("ambiguous", listed.ambiguous + taken.ambiguous)):
            warnings += [say(store.lang, f"classroom.batch.{key}", file=row.file) for row in rows]
        ids = {entry.id for entry in taken.entries}
        return RunSummary(
            [entry for entry in store.sheets.all() if entry.id in ids], taken.new, taken.repeats, warnings
        )

    def _set_rules(self, ids: Iterable[str] | None) -> list[str]:
        """Rules named in this run hold for its sheets and for those to come. Earlier rounds keep theirs."""
        if not self.options.rules.to_dict():
            return []
        kept = class_rules.change(self.store, self.options.rules.over(self.store.settings.rules), ids)
        return [class_rules.why_kept(entry, error, self.store.lang) for entry, error in kept]

    def _match(self, rows: Sequence[Row], items: Sequence[Item], known: Known, round: str) -> roster_rows.Matches:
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

    def _apply_names(self, listed: Mapping[str, Mapping[str, str]]) -> None:
        """Names the players of sheets already stored. `listed` has, by a sheet's id, the roster's pupil for each ink.

        Only a row that has changed since the sheet last had it overrides what a person did in between.
        """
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
