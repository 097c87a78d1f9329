"""`scorer export`: a class's corrected and accepted sheets, as labelled pictures."""

from pathlib import Path

import click

from scorer.classroom.publish.evidence import labelled_files
from scorer.cli import classes
from scorer.cli.classes import tell
from scorer.cli.options import lang_option, language
from scorer.errors import ScorerError
from scorer.files import unwritable, write_atomically
from scorer.messages import say


@click.command(help=say(language(), "export.help"))
@click.argument("folder", metavar="DIR", type=classes.PATH)
@click.argument("out", type=classes.PATH)
@lang_option
def command(folder: Path, out: Path, lang: str) -> None:
    classes.require_class(folder)
    if out.resolve() in (folder.resolve(), folder.resolve() / "sheets"):
        raise ScorerError("usage", "export.into-class")
    count = 0
    with classes.opened(folder, lang) as store:
        for files in labelled_files(store):
            try:
                out.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise unwritable(out, error) from None
            for name, data in files.items():
                write_atomically(out / name, data)
            count += 1
    tell(say(lang, "export.done", n=count, path=out) if count else say(lang, "export.nothing"))
