"""`results.csv`, `results.xlsx` and `report.html`, rebuilt from the stored sheets."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import IO

from scorer.classroom import rows
from scorer.classroom.entry import STATUSES, Entry
from scorer.classroom.folder import CSV, REPORT, WORKBOOK
from scorer.classroom.notes import remarks
from scorer.classroom.register import Register
from scorer.classroom.workbook import write_workbook
from scorer.errors import ScorerError
from scorer.files import replacing
from scorer.formats.table import write_csv
from scorer.messages import say
from scorer.players import ink_name


def publish(room: Register) -> None:
    entries = room.entries_by_id()
    writers: dict[str, Callable[[IO[bytes]], object]] = {
        CSV: lambda stream: stream.write(write_csv(rows.for_programs(entries, room.lang))),
        WORKBOOK: partial(write_workbook, entries, room.lang),
        REPORT: partial(_write_report, room, entries),
    }
    errors = []
    for name, write in writers.items():
        try:
            with replacing(room.path / name) as stream:
                write(stream)
        except ScorerError as error:
            errors.append(error)
    if errors:
        raise errors[0]


def _write_report(room: Register, entries: Mapping[str, Entry], stream: IO[bytes]) -> None:
    """One file that holds its pictures, written a sheet at a time so that it is never whole in memory."""
    import jinja2

    def picture(entry: Entry) -> str | None:
        try:
            data = room.overlay(entry.id)
        except ScorerError as error:
            if error.kind != "missing":  # Deleted on the page a moment ago.
                raise
            return None
        return b64encode(data).decode() if data else None

    queue = [entry for entry in room.queue() if entry.id in entries]
    waiting = {entry.id for entry in queue}
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    parts = environment.get_template("report.html").generate(
        lang=room.lang,
        say=lambda key, **details: say(room.lang, f"classroom.{key}", **details),
        ink=partial(ink_name, lang=room.lang),
        remarks=partial(remarks, entries=entries, lang=room.lang),
        picture=picture,
        title=room.path.resolve().name,
        total=len(entries),
        counts=Counter(entry.status for entry in entries.values()),
        statuses=STATUSES,
        queue=queue,
        rounds={
            name: [entry for entry in entries.values() if entry.round == name and entry.id not in waiting]
            for name in room.rounds
        },
        standings=room.standings(),
        columns=rows.STANDINGS,
    )
    stream.writelines(part.encode(errors="replace") for part in parts)
