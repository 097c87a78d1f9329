"""A file that comes again under its old path, corrected, takes the old one's place. Another game does not."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from scorer.classroom.intake.inputs import Item
from scorer.classroom.store import Store, duplicates, seating, verdicts
from scorer.classroom.store.entry import Entry


def replace_older_copies(store: Store, items: Iterable[Item], *, round_was_named: bool) -> None:
    """Excludes each earlier sheet of which one of these items, already stored, is a corrected copy.

    A copy has the same path and page, and most of the same marks. In another round it is one more sheet if that round
    was named, or if the earlier file had failed.
    """
    sheets = store.sheets
    with store.db.writing():
        files = {(item.source, item.page): sheets.of_file(item.id) for item in items}
        current = {(*place, entry.part): entry for place, entries in files.items() for entry in entries}
        current |= {(whole, None, 1): entry for (source, *_), entry in current.items() for whole in _containers(source)}
        ids = {entry.id for entries in files.values() for entry in entries}
        for old in sheets.all():
            new = current.get((old.source, old.page, old.part))
            if not new or old.id in ids or old.excluded or old.number > new.number:
                continue
            if old.round != new.round and (round_was_named or old.failure):
                continue
            if old.verdict is None and old.photo_scale is None:
                store.remove(old.id)  # Only a note that the file could not be read.
            elif new.verdict and (old.verdict is None or duplicates.is_same_game(old, new)):
                _hand_over(store, old, new)


def _hand_over(store: Store, old: Entry, new: Entry) -> None:
    """The new sheet takes the old one's round, and its pupils unless it names its own."""
    heir = store.sheets.scored(new.id).changed(round=old.round)
    if (sheet := heir.sheet()) and not any(side.person for side in new.sides):
        heir = verdicts.judged(heir.entry, seating.with_pupils_of(sheet, old), store.lang)
    store.put(heir)
    store.put(store.sheets.scored(old.id).changed(excluded=True, replaced=True))


def _containers(source: str) -> list[str]:
    """The names under which the PDF or archive of this sheet would have failed whole."""
    return [source, *map(str, PurePosixPath(source).parents)]
