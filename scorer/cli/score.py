"""`scorer score`: who won, and why."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from scorer import referee
from scorer.board import Picture, Place
from scorer.cli.options import language, option
from scorer.cli.single import (
    FAILED,
    OK,
    PICTURES,
    REVIEW,
    check_output,
    print_json,
    sheet_title,
    single_options,
    tell_failure,
)
from scorer.errors import ScorerError
from scorer.files import write_atomically
from scorer.formats import photos
from scorer.messages import say
from scorer.players import printable
from scorer.report import terminal

SAVED = (".json", ".txt", ".sgf")


@click.command(
    help=f"{say(language(), 'help.command.score')} {say(language(), 'help.input')}",
    epilog=say(language(), "help.score-status"),
)
@click.argument("sources", metavar="INPUT...", nargs=-1, required=True)
@option("--save", type=click.Path(dir_okay=False, path_type=Path))
@single_options
def command(
    sources: Sequence[str],
    save: Path | None,
    as_json: bool,
    overlay: Path | None,
    options: referee.Options,
    marks: Sequence[tuple[Place, str]],
    page: int | None,
    lang: str,
) -> None:
    sheets = list(_sheets(sources, page))
    if len(sheets) > 1 and (save or overlay):
        raise ScorerError("usage", "input.one-sheet", option="--save" if save else "--overlay")
    check_output("--save", save, SAVED, sources[0])
    check_output("--overlay", overlay, PICTURES, sources[0])
    statuses = set()
    for source, number in sheets:
        try:
            sheet, picture = referee.read(source, options, page=number)
            result = referee.judge(sheet.with_marks(dict(marks)), lang=lang)
        except ScorerError as error:
            statuses.add(tell_failure(source, number, error, lang, as_json))
            continue
        _write_files(result, picture, save, overlay)
        if as_json:
            print_json(result.to_dict())
        elif len(sheets) > 1:
            click.echo(
                f"{click.style(sheet_title(source, number, lang), underline=True)}\n{terminal.verdict(result)}\n"
            )
        else:
            click.echo(terminal.verdict(result))
        statuses.add(OK if result.status == "ok" else REVIEW)
    raise click.exceptions.Exit(FAILED if FAILED in statuses else max(statuses))


def _sheets(sources: Sequence[str], page: int | None) -> Iterator[tuple[str, int | None]]:
    clips = photos.live_photo_clips(sources)
    for source in (source for source in sources if source not in clips):
        try:
            numbers: list[int | None] = [page] if page else referee.pages(source)
        except ScorerError:  # Reading it will fail in the same way, and say so in its turn.
            numbers = [None]
        yield from ((source, number) for number in numbers)


def _write_files(result: referee.Result, picture: Picture | None, save: Path | None, overlay_path: Path | None) -> None:
    if save:
        from scorer.report import export

        data = export.export(result, save.suffix.lower())
        write_atomically(save, data)
        if save.suffix.lower() != ".json" and not export.keeps_result(result, data):
            click.echo(printable(say(result.lang, "verdict.saved-differently", path=save)), err=True)
    if overlay_path:
        from scorer.report import overlay

        write_atomically(overlay_path, overlay.encode(overlay.draw(result, picture), overlay_path.suffix))
