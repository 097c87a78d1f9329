"""Which round the sheets of a `scorer batch` run join."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorer.classroom.intake import roster_rows
from scorer.classroom.intake.inputs import Item
from scorer.classroom.store import Store
from scorer.classroom.store.entry import Entry
from scorer.formats.names import is_date
from scorer.formats.roster import Row

Known = Mapping[str, list[Entry]]
"""By an item's id, the sheets that the class already has from it."""


def choose_round(store: Store, named: str, items: Sequence[Item], known: Known, roster: Sequence[Row]) -> str:
    """The name of the round for these items, which need not exist yet.

    It is the first there is of: the round that was `named`; the latest, if it is paired; the round that these files
    joined before; the date that the roster gives them; the latest, if it is empty; a new one.
    """
    rounds = store.rounds
    latest = rounds.latest()
    if named:
        return _as_spelt_in_class(store, named)
    if latest and latest.game:
        return latest.name
    if seen := _seen_before(store, items, known):
        return max(seen, key=lambda entry: entry.number).round
    if day := _date_in_roster(roster, items):
        return _as_spelt_in_class(store, day)
    return latest.name if latest and rounds.is_empty(latest) else rounds.next_name()


def _as_spelt_in_class(store: Store, name: str) -> str:
    round = store.rounds.find(name)
    return round.name if round else name


def _seen_before(store: Store, items: Sequence[Item], known: Known) -> list[Entry]:
    """The sheets that these very files gave before, or that failed under all of these paths."""
    seen = [entry for item in items for entry in known[item.id] if entry.source == item.source or entry.replaces]
    failed = [entry for entry in store.sheets.waiting() if entry.failure]
    sources = {item.source for item in items}
    if not seen and sources <= {entry.source for entry in failed}:
        return [entry for entry in failed if entry.source in sources]
    return seen


def _date_in_roster(roster: Sequence[Row], items: Sequence[Item]) -> str | None:
    """A date in the roster's `round` column would never equal a round's number, so it names the round."""
    entries = [Entry(item.id, item.source, item.page) for item in items]
    days = {row.round for row in roster if is_date(row.round)}
    fitting = [
        day
        for day in days
        if roster_rows.match([replace(row, round="") for row in roster if row.round == day], entries).names
    ]
    return fitting[0] if len(fitting) == 1 else None
