"""How far a round has got: which pairs have reported, and what the standings still lack."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from scorer.classroom.store import Store
from scorer.classroom.store.entry import Entry
from scorer.classroom.store.rounds import Pairing, Round


@dataclass(frozen=True)
class PairingProgress:
    """A pairing, with the sheets that have come for it."""

    pairing: Pairing
    sheets: list[Entry] = field(default_factory=list)

    @property
    def awaited(self) -> bool:
        return self.pairing.second is not None and not self.sheets


@dataclass(frozen=True)
class RoundProgress:
    round: Round
    tables: list[PairingProgress]
    """One for each pairing."""
    others: list[Entry]
    """The round's sheets that belong to no pairing, or are left out."""

    @property
    def awaited(self) -> list[Pairing]:
        """The pairs with no sheet, but for those who have both played somebody else instead."""
        played = {side.person for entry in self.others if not entry.excluded for side in entry.sides}
        return [
            table.pairing
            for table in self.tables
            if table.awaited and not all(pupil.name in played for pupil in table.pairing.pupils)
        ]


@dataclass(frozen=True)
class Missing:
    """What the standings do not hold yet. Each number is the one that the class gives elsewhere for the same words."""

    unreported: int
    """Pairs with no sheet."""
    unnamed: int
    review: int
    """Sheets that need a look, with names or without."""
    failed: int
    """Sheets that were not read."""
    both: int
    """Sheets that are among the `unnamed` and also in `review`."""

    def __bool__(self) -> bool:
        return bool(self.unreported or self.unnamed or self.review or self.failed)


def of_round(store: Store, round: Round) -> RoundProgress:
    with store.db.reading():
        tables = {
            frozenset(pupil.name for pupil in pairing.pupils): PairingProgress(pairing)
            for pairing in store.rounds.pairings(round)
        }
        others: list[Entry] = []
        for entry in store.sheets.in_round(round):
            table = tables.get(players(store, entry))
            (table.sheets if table and table.pairing.second and not entry.excluded else others).append(entry)
    return RoundProgress(round, list(tables.values()), others)


def players(store: Store, entry: Entry) -> frozenset[str]:
    """Whose sheet it is: its pupils, or while it is not known who had which pen, those whose names came with it."""
    seated = [side.person for side in entry.sides if side.person]
    if len(seated) == len(entry.sides) > 0:
        return frozenset(seated)
    return frozenset([*seated, *spelt(store, entry.printed)])


def spelt(store: Store, names: Iterable[str]) -> list[str]:
    """Names as the class has them now."""
    return [pupil.name if (pupil := store.pupils.find(name)) else name for name in names]


def missing(store: Store) -> Missing:
    """Counts what the standings lack. Only the rounds that may still await a pair have their sheets loaded."""
    with store.db.reading():
        unnamed = set(store.sheets.unnamed())
        waiting = store.sheets.count_waiting()
        both = sum(entry.id in unnamed for entry in store.sheets.waiting())
        unreported = sum(len(of_round(store, round).awaited) for round in store.rounds.incomplete())
    return Missing(unreported, len(unnamed), waiting["review"], waiting["failed"], both)


def round_awaiting(store: Store, entry: Entry) -> Round | None:
    """For a late sheet that came into the wrong round: the other round that lacks a sheet from just these pupils."""
    with store.db.reading():
        names = players(store, entry)
        pair = list(filter(None, map(store.pupils.find, names)))
        rounds = store.rounds.with_pair(*pair) if len(pair) == 2 else []
        if entry.excluded or any(round.name == entry.round for round in rounds):
            return None
        for round in reversed(rounds):
            if any(names == {pupil.name for pupil in pairing.pupils} for pairing in of_round(store, round).awaited):
                return round
    return None
