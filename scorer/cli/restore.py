"""`scorer restore`: the way back from a damaged database."""

from pathlib import Path

import click

from scorer.classroom.store import backups
from scorer.cli import classes
from scorer.cli.classes import help_text, tell
from scorer.cli.options import lang_option
from scorer.messages import say


@click.command(help=help_text("restore"))
@classes.data_option
@lang_option
def command(data: Path, lang: str) -> None:
    classes.require_class(data)
    restored = backups.restore(data, lang)
    sheets = say(lang, "classroom.sheets", n=restored.sheets)
    if restored.backup:
        tell(say(lang, "classroom.restored.from-backup", path=restored.backup, sheets=sheets, newer=restored.newer))
    else:
        tell(say(lang, "classroom.restored.from-sheets", sheets=sheets))
    with classes.opened(data, lang) as store:
        classes.publish_or_warn(store)
