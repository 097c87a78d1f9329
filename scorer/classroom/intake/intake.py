"""The one way into a class, for `scorer batch` and the page alike: files are unpacked, scored by workers and stored."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from scorer import referee
from scorer.classroom.intake import inputs, roster_rows, scoring
from scorer.classroom.intake.inputs import Item
from scorer.classroom.intake.workers import Workers
from scorer.classroom.store import Store, verdicts
from scorer.classroom.store.entry import Entry, Failure
from scorer.classroom.store.rounds import Round
from scorer.classroom.store.verdicts import Scored
from scorer.errors import ScorerError
from scorer.formats.roster import Row

Progress = Callable[[int, int], None]
"""Is told how many sheets are done, and of how many."""

_Answer = tuple[scoring.Job, list[Scored]]


@dataclass(frozen=True)
class Arrival:
    """What is known of some files before they are read."""

    round: str
    """The round that their sheets join. It is begun with the first of them."""
    insist: bool = False
    """Whether even a sheet that was printed for another round joins this one."""
    options: referee.Options = field(default_factory=referee.Options)
    names: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """From a roster: for an item's id, the pupil for each ink."""
    casual: bool = False
    """Whether they were chosen for one game."""
    refusable: bool = False
    """Whether to keep nothing of them unless they hold a board or a photo."""
    from_pupil: bool = False
    for_report: bool = False
    """Whether the report is written next, so that the workers had better draw its pictures."""


@dataclass
class Taken:
    """What came of some files."""

    entries: list[Entry]
    """Every sheet that stands for one of the files, new or not."""
    new: set[str]
    """The ids of those that the class did not have before."""
    retried: bool
    """Whether any that it did have was read again."""
    replaced: bool
    """Whether any file had been replaced by another, which now stands for it."""
    repeats: int
    """Files that came more than once."""
    ambiguous: list[Row]
    """Waiting rows of a roster that fit several of the files."""
    refusal: Failure | None = None
    """Why nothing was kept of a refusable arrival."""


@dataclass(frozen=True)
class Intake:
    store: Store
    workers: Workers

    def unpack(self, files: Sequence[Item]) -> list[Item]:
        """Each file's pictures and boards. Even counting a PDF's pages may crash, so that is a worker's job too."""
        answers, items = dict(self.workers.run(inputs.unpack, files)), []
        for file in files:
            answer = answers[file]
            items += [file.failed(answer)] if isinstance(answer, ScorerError) else answer
        return items

    def take(self, found: Sequence[Item], arrival: Arrival, progress: Progress = lambda done, total: None) -> Taken:
        """Scores what is new, and tries again what failed. Each sheet is stored at once, so this is safe to repeat."""
        store, items = self.store, {item.id: item for item in reversed(found)}
        with store.db.reading():
            known = {id: store.sheets.of_file(id) for id in dict.fromkeys(item.id for item in found)}
            begun = store.rounds.find(arrival.round)
        fresh = [Entry(item.id, item.source, item.page, arrival.round) for item in found if not known[item.id]]
        waiting = roster_rows.match(store.settings.waiting, fresh)
        arrival = replace(arrival, names=waiting.names | dict(arrival.names))
        options = replace(arrival.options, rules=store.settings.rules)
        jobs = [
            scoring.Job(items[id], entry, options, store.lang, for_report=arrival.for_report)
            for id, sheets in known.items()
            if (entry := _to_score(items[id], sheets, arrival))
        ]
        answers: Iterable[_Answer] = self.score(scoring.score, jobs)
        refusal = None
        if arrival.refusable and not any(known.values()):
            answers, refusal = _if_any_to_rescue(answers)
        self._store_all(jobs, answers, arrival, begun, progress)
        with store.db.reading():
            entries = {entry.id: entry for id in known for entry in store.sheets.of_file(id)}
        before = {entry.id for sheets in known.values() for entry in sheets}
        return Taken(
            list(entries.values()),
            new=entries.keys() - before,
            retried=any(job.entry.id in before for job in jobs),
            replaced=any(id in entry.replaces for id in known for entry in known[id]),
            repeats=len(found) - len(items),
            ambiguous=waiting.ambiguous,
            refusal=refusal,
        )

    def score(self, work: Callable[[scoring.Job], list[Scored]], jobs: Sequence[scoring.Job]) -> Iterator[_Answer]:
        """Each job's sheets, not yet stored. A failure is a sheet too; one that nobody foresaw is also logged."""
        for job, answer in self.workers.run(work, jobs):
            sheets = [verdicts.failed(job.entry, answer, job.lang)] if isinstance(answer, ScorerError) else answer
            for scored in sheets:
                if scored.error and "trace" in scored.error.details:
                    self.store.folder.log(job.entry.title, str(scored.error.details["trace"]))
            yield job, sheets

    def _store_all(
        self,
        jobs: Sequence[scoring.Job],
        answers: Iterable[_Answer],
        arrival: Arrival,
        begun: Round | None,
        progress: Progress,
    ) -> None:
        """Stores each job's sheets as they come. `begun` is the arrival's round if it exists, and may be renamed."""
        store = self.store
        progress(0, len(jobs))
        numbers = {job.entry.id: number for number, job in enumerate(jobs, store.sheets.next_number())}
        for done, (job, sheets) in enumerate(answers, 1):
            with store.db.writing():
                round = next((each.name for each in store.rounds.all() if begun and each.id == begun.id), arrival.round)
                for scored in sheets:
                    self._keep(scored, replace(arrival, round=round), numbers[job.entry.id])
            progress(done, len(jobs))

    def _keep(self, scored: Scored, arrival: Arrival, number: int) -> None:
        """Stores a worker's answer, as the sheet of that `number` in the order of arrival if it is new.

        If another program or a person has stored or changed the sheet meanwhile, theirs stands.
        """
        store, entry = self.store, scored.entry
        old = store.sheets.find(entry.id)
        if old is None and not entry.number and not store.sheets.successor(entry.id):
            printed_for = None if arrival.insist else store.rounds.of_pairing(entry.pairing)
            round = printed_for.name if printed_for else arrival.round
            stored = store.put(scored.changed(round=round, number=store.sheets.free_number(number)))
            if waiting := store.settings.waiting:
                store.settings.waiting = roster_rows.match(waiting, [stored]).absent
        elif old and entry.number and old.revision == entry.revision and _is_news(entry, old):
            store.put(scored.changed(round=old.round))


def _if_any_to_rescue(answers: Iterable[_Answer]) -> tuple[Iterable[_Answer], Failure | None]:
    """All the answers, if one has a board or a photo on which a person could find it. Else none, and the first reason.

    So a damaged photo among the sound ones of a ZIP is kept, and cannot go missing unnoticed.
    """
    seen, rest = [], iter(answers)
    for job, sheets in rest:
        seen.append((job, sheets))
        if any(scored.entry.verdict or scored.entry.photo_scale for scored in sheets):
            return chain(seen, rest), None
    return (), next((scored.entry.failure for _, sheets in seen for scored in sheets), None)


def _is_news(second_try: Entry, old: Entry) -> bool:
    """Whether to store a second try. A failure does not replace a verdict, nor the same failure."""
    return not (second_try.failure and (old.verdict or old.failure == second_try.failure))


def _to_score(item: Item, sheets: Sequence[Entry], arrival: Arrival) -> Entry | None:
    """The entry to score a file for; None if the class has all that it can get from it."""
    if not sheets:
        listed = arrival.names.get(item.id, {})
        return Entry(
            item.id, item.source, item.page, listed=listed, casual=arrival.casual, from_pupil=arrival.from_pupil
        )
    return next((entry for entry in sheets if entry.id == item.id and _worth_another_try(entry, arrival.options)), None)


def _worth_another_try(entry: Entry, options: referee.Options) -> bool:
    """Whether to read a stored sheet again.

    One that failed is, unless it is excluded. So is one that nobody has touched, if this run's `--game`, `--size` or
    `--corners` is new to it.
    """
    if entry.excluded or entry.verdict is None:
        return not entry.excluded
    touched = entry.acceptances or entry.reread or entry.replaces or entry.own_rules or entry.verdict.corrected
    return not touched and scoring.rescue(options) not in ("", entry.rescue)
