"""Ties pupils' names to the inks on a sheet."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from scorer.board import Doubt, Player
from scorer.classroom.store.entry import Entry
from scorer.formats.names import name_key
from scorer.sheet import Sheet

UNTIED = Doubt("names")
"""A name that came with the sheet belongs to no ink on it, or one pupil has two."""

_SIMILAR_INKS = {"grey": "black", "cyan": "blue"}
"""Inks that a teacher and the reader may call by each other's names."""

_IN_ORDER_FOUND = {"first", "second"}
"""Names for marks that have no look of their own. Another reading may give them out the other way round."""


def with_pupils_of(sheet: Sheet, old: Entry) -> Sheet:
    """Names a new reading after an older one of the same game. Where the inks prove nothing, a person is asked."""
    if not old.pupils:
        return sheet
    if old.by_hand or _IN_ORDER_FOUND & old.pupils.keys():
        return with_tied(sheet, {}, doubtful=not all(player.person for player in sheet.reading.players))
    return with_listed(sheet, old.pupils)


def with_listed(sheet: Sheet, names: Mapping[str, str]) -> Sheet:
    """Names the players by their inks."""
    people = {symbol: names[ink] for symbol, ink in _ties(sheet.reading.players, names).items()}
    return with_tied(sheet, people, doubtful=len(people) < len(names))


def untied(entry: Entry, names: Mapping[str, str]) -> dict[str, str]:
    """Those of the names, by ink, whose ink is no one player's on this sheet, and who have no other seat on it."""
    tied = _ties([Player(side.symbol, side.ink, side.colour) for side in entry.sides], names).values()
    return {ink: name for ink, name in names.items() if ink not in tied and not entry.seats(name)}


def with_assigned(sheet: Sheet, people: Mapping[str, str | None]) -> Sheet:
    """Names the players as a person says. The doubt about names lasts until each has one."""
    unnamed = any(not player.person for player in sheet.with_people(people).reading.players)
    return with_tied(sheet, people, doubtful=unnamed and UNTIED.kind in [d.kind for d in sheet.reading.doubts])


def with_tied(sheet: Sheet, people: Mapping[str, str | None], *, doubtful: bool) -> Sheet:
    """Names players by their symbols. The sheet has the doubt `UNTIED` if `doubtful`, or if two are one pupil."""
    reading = sheet.with_people(people).reading
    pupils = [name_key(player.person) for player in reading.players if player.person]
    doubts = [doubt for doubt in reading.doubts if doubt.kind != UNTIED.kind]
    if doubtful or len(set(pupils)) < len(pupils):
        doubts.append(UNTIED)
    return replace(sheet, reading=replace(reading, doubts=tuple(doubts)))


def _ties(players: Sequence[Player], inks: Collection[str]) -> dict[str, str]:
    """For a player's symbol, the one of these inks that means that player."""
    ties: dict[str, str] = {}
    for ink in inks:
        found = _players_with_ink(players, ink)
        if len(found) == 1 and (found[0].name == ink or found[0].name not in inks):
            ties.setdefault(found[0].symbol, ink)
    return ties


def _players_with_ink(players: Sequence[Player], ink: str) -> list[Player]:
    exact = [player for player in players if ink in (player.name, player.symbol)]
    return exact or [player for player in players if _family(player.name) == _family(ink)]


def _family(ink: str) -> str:
    plain = ink.rpartition(" ")[2]
    return _SIMILAR_INKS.get(plain, plain)
