"""`results.csv`, `results.xlsx` and `report.html`, made from the store for its folder or for a download."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from scorer.classroom.publish import rows
from scorer.classroom.publish.notes import missing_line, remarks
from scorer.classroom.store import Store, backups, pictures, verdicts
from scorer.classroom.store.entry import STATUSES, Entry
from scorer.classroom.store.folder import CSV, OVERLAY, PUBLISHED, REPORT, WORKBOOK
from scorer.classroom.tournament import progress
from scorer.classroom.tournament.standings import Standing, standings
from scorer.errors import ScorerError
from scorer.files import replacing
from scorer.formats.table import write_csv
from scorer.messages import say
from scorer.players import ink_name


@dataclass(frozen=True)
class Snapshot:
    """The class at one moment, with its verdicts in one language."""

    store: Store
    lang: str
    entries: Mapping[str, Entry]
    queue: list[Entry]
    standings: dict[str, list[Standing]]
    missing: progress.Missing

    @classmethod
    def of(cls, store: Store, lang: str) -> Snapshot:
        """Changes nothing in the store, whatever the language."""
        with store.db.reading():
            entries = {entry.id: entry for entry in store.sheets.all()}
            to_reword = [store.sheets.scored(id) for id, entry in entries.items() if not entry.is_worded_in(lang)]
            queue, tables, missing = store.sheets.waiting(), standings(store), progress.missing(store)
        entries |= {scored.entry.id: verdicts.reworded(scored, lang).entry for scored in to_reword}
        return cls(store, lang, entries, [entries[entry.id] for entry in queue], tables, missing)

    def write(self, name: str, stream: IO[bytes]) -> None:
        """The file of that name in `PUBLISHED`."""
        {CSV: self._csv, WORKBOOK: self._workbook, REPORT: self._report}[name](stream)

    def _csv(self, stream: IO[bytes]) -> None:
        stream.write(write_csv(rows.for_programs(self.entries, self.lang)))

    def _workbook(self, stream: IO[bytes]) -> None:
        from scorer.classroom.publish.workbook import write_workbook

        write_workbook(self.entries, self.standings, self.lang, stream)

    def _report(self, stream: IO[bytes]) -> None:
        """One file that holds its pictures, written a sheet at a time so that it is never whole in memory."""
        import jinja2

        lang, entries, waiting = self.lang, self.entries.values(), {entry.id for entry in self.queue}
        loader = jinja2.FileSystemLoader(Path(__file__).parent)
        environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
        parts = environment.get_template("report.html").generate(
            lang=lang,
            say=lambda key, **details: say(lang, f"classroom.{key}", **details),
            ink=partial(ink_name, lang=lang),
            remarks=partial(remarks, find=self.entries.get, lang=lang),
            picture=self._picture,
            title=self.store.title,
            total=len(entries),
            game_title=lambda game: say(lang, f"{game}.name"),
            counts=Counter(entry.status for entry in entries),
            statuses=STATUSES,
            queue=self.queue,
            rounds={
                name: [entry for entry in entries if entry.round == name and entry.id not in waiting]
                for name in dict.fromkeys(entry.round for entry in entries)
            },
            standings=self.standings,
            missing=missing_line(self.missing, lang) if self.missing else None,
            columns=rows.report_columns,
        )
        stream.writelines(part.encode(errors="replace") for part in parts)

    def _picture(self, entry: Entry) -> str | None:
        try:
            data = pictures.overlay(self.store, entry, self.lang)
        except ScorerError as error:
            if error.kind != "missing":  # Deleted on the page a moment ago.
                raise
            return None
        return b64encode(data).decode() if data else None


def publish(store: Store) -> None:
    """Brings the backup and every export up to date. A file that cannot be written does not hold up the others."""
    with store.folder.locked():
        _translate(store)
        changes, snapshot = store.changes, Snapshot.of(store, store.lang)

        def write(name: str) -> None:
            with replacing(store.path / name) as stream:
                snapshot.write(name, stream)

        # The quickest first: a window that is being closed gives only a few seconds.
        steps: list[Callable[[], None]] = [partial(backups.back_up, store.db, store.folder)]
        steps += [*(partial(write, name) for name in PUBLISHED), store.sync_result_files]
        errors = []
        for step in steps:
            try:
                step()
            except ScorerError as error:
                errors.append(error)
        if errors:
            raise errors[0]
        with store.db.writing(counted=False):
            store.db.run("UPDATE changes SET published = ?", changes)


def is_behind(store: Store) -> bool:
    """Whether the class has changed since it was last published, or an export has been lost since."""
    made, published = store.db.rows("SELECT made, published FROM changes")[0]
    return bool(made != published or (published and not all((store.path / name).exists() for name in PUBLISHED)))


def _translate(store: Store) -> None:
    """Stores every verdict and failure in the folder's language. That is no edit, so the revisions stay."""
    for entry in store.sheets.all():
        if entry.failure or not entry.is_worded_in(store.lang):
            with suppress(ScorerError):  # The snapshot words it in memory all the same.
                stored = store.sheets.scored(entry.id)
                scored = verdicts.reworded(stored, store.lang)
                if scored == stored:
                    continue
                with store.db.writing(counted=False):
                    if store.sheets.find(entry.id) == entry:
                        store.sheets.write(scored)
                        store.folder.delete(entry.id, OVERLAY)
