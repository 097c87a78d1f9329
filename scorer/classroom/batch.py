"""One run of `scorer batch`: what is new, which round it is, and who played."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from scorer import referee
from scorer.classroom import inputs, names, rosters, scoring
from scorer.classroom.duplicates import MENDED_SHARE, Pattern
from scorer.classroom.entry import Entry
from scorer.classroom.inputs import Item
from scorer.classroom.pool import Pool
from scorer.classroom.store import Classroom
from scorer.errors import ScorerError
from scorer.formats.roster import Row
from scorer.messages import say

Progress = Callable[[int, int], None]
"""Is told how many sheets are done, and of how many."""


@dataclass
class Outcome:
    round: str = ""
    entries: list[Entry] = field(default_factory=list)
    """This run's sheets, new or not."""
    new: int = 0
    repeats: int = 0
    """Files that came more than once in this run."""
    warnings: list[str] = field(default_factory=list)


@dataclass
class Batch:
    room: Classroom
    options: referee.Options
    round: str | None = None
    roster: Sequence[Row] = ()
    jobs: int = 1

    def run(self, files: Sequence[Item], progress: Progress = lambda done, total: None) -> Outcome:
        """Each sheet is stored as soon as it is scored, so the same run carries on from wherever this one stops."""
        room, outcome = self.room, Outcome()
        room.remember_rules(self.options.rules.over(room.rules))
        before = room.entries_by_id()
        with closing(Pool(self.jobs)) as pool:
            heirs = {old: entry.id for entry in before.values() for old in entry.replaces if old not in before}
            found = [replace(item, id=heirs.get(item.id, item.id)) for item in _unpack(pool, files)]
            items: dict[str, Item] = {}
            for item in found:
                items.setdefault(item.id, item)
            outcome.round = self._round(found) if found else ""
            outcome.repeats, outcome.new = len(found) - len(items), len(items.keys() - before.keys())
            listed = self._names(found, outcome)
            jobs = list(self._jobs(items.values(), outcome.round, listed.names))
            progress(0, len(jobs))
            for done, (job, answer) in enumerate(pool.run(scoring.score, jobs), 1):
                self._keep(scoring.failed(job.entry, answer, room.lang) if isinstance(answer, ScorerError) else answer)
                progress(done, len(jobs))
        self._retire_mended(items.values())
        self._rename(listed.names)
        self._apply_rules(items.keys() & before.keys() if files else before.keys(), outcome)
        rosters.taken_in(room, listed.absent)
        outcome.entries = [entry for entry in room.entries() if entry.id in items]
        if outcome.entries:  # Known and mended files stay in their own round.
            outcome.round = max(outcome.entries, key=lambda entry: entry.number).round
        return outcome

    def _round(self, items: Sequence[Item]) -> str:
        """With no name given, files that the class has seen carry on their round, and others begin the next."""
        entries, rounds = self.room.entries(), self.room.rounds
        if self.round:
            return self.room.open_round(self.round)
        files, sources = {(item.source, item.id) for item in items}, {item.source for item in items}
        ids = {item.id for item in items}
        seen = [entry for entry in entries if (entry.source, entry.id) in files or (entry.replaces and entry.id in ids)]
        if not seen and sources <= {entry.source for entry in entries if entry.status == "failed"}:
            seen = [entry for entry in entries if entry.source in sources]  # Only second tries.
        if seen:
            return seen[-1].round
        if rounds and all(entry.round != rounds[-1] for entry in entries):
            return rounds[-1]  # A run began it, and was stopped before its first sheet.
        return self.room.open_round(next(str(n) for n in count(len(rounds) + 1) if str(n) not in rounds))

    def _names(self, items: Sequence[Item], outcome: Outcome) -> names.Matches:
        room, known = self.room, self.room.entries_by_id()
        current = [
            replace(known.get(item.id) or Entry(item.id, "", round=outcome.round), source=item.source, page=item.page)
            for item in items
        ]
        waiting = names.match(room.settings.waiting, [entry for entry in current if entry.id not in known])
        given = names.match([*rosters.filled_in(room), *self.roster], current, known.values())
        missed = [row for row in given.absent if row.round in ("", outcome.round)]
        for key, rows in (("absent", missed), ("ambiguous", given.ambiguous + waiting.ambiguous)):
            outcome.warnings += [say(room.lang, f"classroom.batch.{key}", file=row.file) for row in rows]
        # A row may have been used by a run that was killed before it could strike the row out.
        used = [entry for entry in current if entry.listed]
        absent = [row for row in waiting.absent if row.names not in names.match([row], used).names.values()]
        fresh = {(row.file, row.page, row.round) for row in given.absent}
        absent = [row for row in absent if (row.file, row.page, row.round) not in fresh]
        return names.Matches(waiting.names | given.names, absent + given.absent)

    def _jobs(self, items: Iterable[Item], round: str, listed: dict[str, dict[str, str]]) -> Iterable[scoring.Job]:
        known, options = self.room.entries_by_id(), replace(self.options, rules=self.room.rules)
        for number, item in enumerate(items, self.room.next_number()):
            entry = known.get(item.id)
            if entry is None or self._worth_another_try(entry):
                entry = entry or Entry(item.id, item.source, item.page, round, number, listed=listed.get(item.id, {}))
                yield scoring.Job(item, entry, options, self.room.lang)

    def _worth_another_try(self, entry: Entry) -> bool:
        """A failed sheet is; so is one that nobody has touched, if `--game`, `--size` or `--corners` is new to it."""
        if entry.excluded or entry.verdict is None:
            return not entry.excluded
        touched = entry.accepted or entry.reread or entry.replaces or entry.own_rules or entry.verdict.corrected
        return not touched and scoring.rescue(self.options) not in ("", entry.rescue)

    def _keep(self, scored: scoring.Scored) -> None:
        """A second try that fails takes nothing away, and one that fails as before changes nothing."""
        old, failure = self.room.stored(scored.entry.id), scored.entry.failure
        if not (old and failure and (old.verdict or old.failure == failure)):
            self.room.put(scored)

    def _retire_mended(self, items: Iterable[Item]) -> None:
        """A file that comes again under its old path, mended, takes the old one's place. Another game does not."""
        known = self.room.entries_by_id()
        current = {(item.source, item.page): known[item.id] for item in items}
        current |= {(parent, None): entry for (source, _), entry in current.items() for parent in _holders(source)}
        ids = {entry.id for entry in current.values()}
        for old in known.values():
            new = current.get((old.source, old.page))
            if not new or old.id in ids or old.excluded or old.number > new.number:
                continue
            if old.round != new.round and (self.round or old.failure):
                continue
            if old.verdict is None and old.photo_scale is None:
                self.room.remove(old.id)  # Only a note that the file could not be read.
            elif new.verdict and (old.verdict is None or _mended(old.verdict.board, new.verdict.board)):
                self._hand_over(old, new)

    def _hand_over(self, old: Entry, new: Entry) -> None:
        new, pupils = replace(new, round=old.round), old.pupils
        if pupils and not any(side.person for side in new.sides):
            self.room.put_sheet(new, names.with_listed(self.room.load(new), pupils))
        else:
            self.room.put_entry(new)
        self.room.put_entry(replace(old, excluded=True, replaced=True))

    def _rename(self, listed: dict[str, dict[str, str]]) -> None:
        for id, pupils in listed.items():
            entry = self.room.stored(id)
            if entry is None or entry.listed == pupils or entry.by_hand:
                continue
            entry = replace(entry, listed=pupils, printed=list(pupils.values()))
            if entry.verdict:
                self.room.put_sheet(entry, names.with_listed(self.room.load(entry), pupils))
            else:
                self.room.put_entry(entry)

    def _apply_rules(self, ids: Iterable[str], outcome: Outcome) -> None:
        """Rules named in this run hold for its sheets and for those to come. Earlier rounds keep theirs."""
        for id in ids if self.options.rules.to_dict() else ():
            if entry := self.room.stored(id):
                try:
                    self.room.apply_rules(entry)
                except ScorerError as error:
                    if error.kind != "limit":
                        raise
                    reason = error.message(self.room.lang)
                    outcome.warnings.append(
                        say(self.room.lang, "classroom.batch.kept", title=entry.title, reason=reason)
                    )


def _unpack(pool: Pool, files: Sequence[Item]) -> list[Item]:
    """Even counting a PDF's pages may crash, so that is a worker's job too."""
    answers = dict(pool.run(inputs.unpack, files))
    items = []
    for file in files:
        answer = answers[file]
        items += [file.failed(answer)] if isinstance(answer, ScorerError) else answer
    return items


def _holders(source: str) -> list[str]:
    """The names under which the PDF or archive of this sheet would have failed whole."""
    return [source, *map(str, Path(source).parents)]


def _mended(old: Sequence[str], new: Sequence[str]) -> bool:
    return Pattern.of(old).resembles(Pattern.of(new), MENDED_SHARE)
