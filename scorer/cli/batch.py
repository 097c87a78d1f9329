"""`scorer batch`: a class's sheets into a class folder."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from scorer.classroom import Classroom, inputs, rosters
from scorer.classroom.batch import Batch, Outcome, Progress
from scorer.classroom.entry import STATUSES
from scorer.classroom.folder import CSV, REPORT, SETTINGS, WORKBOOK
from scorer.classroom.notes import remarks
from scorer.classroom.pool import MAX_JOBS, default_jobs
from scorer.cli.options import lang_option, language, sheet_options
from scorer.cli.single import FAILED, OK, REVIEW
from scorer.errors import ScorerError
from scorer.formats.roster import from_file, read_roster
from scorer.messages import say
from scorer.players import printable
from scorer.referee import Options

_INTERRUPTED = 130
"""What a shell reports for a command stopped by Ctrl-C."""

_PATH = click.Path(path_type=Path, readable=False)


def _help(key: str) -> str:
    return say(language(), f"classroom.batch.{key}")


@click.command(help=_help("help"))
@click.argument("paths", metavar="INPUT...", nargs=-1, type=_PATH)
@click.option("--out", metavar="DIR", required=True, type=_PATH, help=_help("out"))
@click.option("--round", metavar="NAME", help=_help("round"))
@click.option("--jobs", metavar="N", type=click.IntRange(1, MAX_JOBS), help=_help("jobs"))
@click.option("--roster", metavar="FILE", type=_PATH, help=_help("roster"))
@sheet_options
@lang_option
def command(
    paths: tuple[Path, ...],
    out: Path,
    round: str | None,
    jobs: int | None,
    roster: Path | None,
    options: Options,
    lang: str,
) -> None:
    if not paths and not (out / SETTINGS).exists():
        raise ScorerError("usage", "classroom.error.no-inputs")
    rows = from_file(roster, read_roster, lang) if roster else []
    if paths and not any(map(os.path.lexists, paths)):  # A slip of the keys should leave no row and begin no round.
        raise ScorerError("missing", "classroom.error.no-such-input", path=str(paths[0]))
    files = inputs.find(paths, skip=roster)
    if paths and not files:
        raise ScorerError("missing", "classroom.error.nothing")
    try:
        with Classroom(out, lang) as room:
            with _progress(lang) as progress:
                outcome = Batch(room, options, round, rows, jobs or default_jobs()).run(files, progress)
            _tell_run(room, outcome)
            room.publish()
            _tell_class(room, rosters.leave_blank(room))
    except KeyboardInterrupt:
        click.echo(say(lang, "classroom.batch.stopped"), err=True)
        sys.exit(_INTERRUPTED)
    statuses = {entry.status for entry in outcome.entries}
    sys.exit(FAILED if "failed" in statuses else REVIEW if "review" in statuses else OK)


@contextmanager
def _progress(lang: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich import progress
    from rich.console import Console

    label = progress.TextColumn(say(lang, "classroom.batch.reading"))
    columns = label, progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _tell_run(room: Classroom, outcome: Outcome) -> None:
    lang = room.lang
    for warning in outcome.warnings:
        _line(warning, err=True)
    for entry in outcome.entries:
        if entry.status in ("review", "failed"):
            doubt = entry.verdict.notes[:1] if entry.verdict and not entry.verdict.sure else []
            why = " ".join([*remarks(entry, room.entries_by_id(), lang), *doubt])
            _line(f"{entry.title}: {say(lang, f'classroom.status.{entry.status}')}. {why}", err=not entry.verdict)
    if outcome.entries:
        sheets = say(lang, "classroom.sheets", n=len(outcome.entries))
        _line(say(lang, "classroom.batch.run", round=outcome.round, sheets=sheets, new=outcome.new))
    if outcome.repeats:
        _line(say(lang, "classroom.batch.repeats", n=outcome.repeats))


def _tell_class(room: Classroom, blank_roster: Path | None) -> None:
    lang, counts = room.lang, Counter(entry.status for entry in room.entries())
    parts = [say(lang, f"classroom.count.{status}", n=counts[status]) for status in STATUSES if counts[status]]
    _line(say(lang, "classroom.batch.class", counts=", ".join(parts) or say(lang, "classroom.sheets", n=0)))
    _line(say(lang, "classroom.batch.report", path=room.path / REPORT))
    _line(say(lang, "classroom.batch.tables", workbook=room.path / WORKBOOK, csv=room.path / CSV))
    if blank_roster:
        _line(say(lang, "classroom.batch.fill-in", path=blank_roster))
    if counts["review"] or counts["failed"]:
        _line(say(lang, "classroom.batch.settle", path=room.path))


def _line(text: str, *, err: bool = False) -> None:
    click.echo(printable(text), err=err)
