"""`scorer pupils`: the class list."""

from pathlib import Path

import click

from scorer.classroom.store.folder import is_class
from scorer.classroom.tournament import pupils
from scorer.cli import classes
from scorer.cli.classes import help_text, tell
from scorer.cli.options import lang_option
from scorer.messages import say


@click.command(help=help_text("pupils"))
@click.argument("path", metavar="[LIST]", required=False, type=classes.PATH)
@classes.data_option
@click.option("--rename", "renames", nargs=2, multiple=True, metavar="OLD NEW", help=help_text("rename"))
@click.option("--remove", "removals", multiple=True, metavar="NAME", help=help_text("remove"))
@classes.row_option
@click.option("--preview", is_flag=True, help=help_text("preview"))
@classes.json_option
@lang_option
def command(
    path: Path | None,
    data: Path,
    renames: tuple[tuple[str, str], ...],
    removals: tuple[str, ...],
    row: str | None,
    preview: bool,
    as_json: bool,
    lang: str,
) -> None:
    listed = classes.load_list(path, row, lang, () if preview else _known(data, lang)).pupils if path else []
    if preview:
        _show(listed, as_json)
        return
    if not path:
        classes.require_class(data)
    with classes.opened(data, lang) as store:
        if path or renames or removals:
            with store.db.writing():
                pupils.add(store, listed)
                for old, new in renames:
                    pupils.rename(store, pupils.named(store, old), new)
                for name in removals:
                    store.pupils.remove(pupils.named(store, name))
            classes.publish_or_warn(store)
        _show([pupil.name for pupil in store.pupils.all()], as_json)
        for merge in pupils.likely_merges(store):
            tell(say(lang, "tournament.command.likely-merge", slip=merge.slip.name, name=merge.pupil.name), err=True)


def _known(data: Path, lang: str) -> list[str]:
    """The class's names. A class that is not there is not made, since its list may yet be refused."""
    if not is_class(data):
        return []
    with classes.opened(data, lang) as store:
        return [pupil.name for pupil in store.pupils.all()]


def _show(names: list[str], as_json: bool) -> None:
    if as_json:
        classes.tell_json({"pupils": names})
        return
    for number, name in enumerate(names, 1):
        tell(f"{number:>3}. {name}")
