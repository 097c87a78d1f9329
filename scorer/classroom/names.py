"""Gives a roster's rows to sheets, and pupils' names to inks."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from scorer.board import Doubt, Player
from scorer.classroom.entry import Entry
from scorer.formats.roster import Row, pupil_key
from scorer.sheet import Sheet

UNTIED = Doubt("names")
"""A name that came with the sheet belongs to no ink on it, or one pupil has two."""

_KINDRED = {"grey": "black", "cyan": "blue"}
"""Inks that a teacher and the reader may call by each other's names."""


@dataclass
class Matches:
    names: dict[str, dict[str, str]] = field(default_factory=dict)
    """For a sheet's id, the pupil for each ink."""
    absent: list[Row] = field(default_factory=list)
    ambiguous: list[Row] = field(default_factory=list)


def match(rows: Iterable[Row], current: Iterable[Entry], earlier: Iterable[Entry] = ()) -> Matches:
    """Every lesson has an `IMG_0001.jpg`, so a bare name means this run's, unless the run has no sheets."""
    ours, others = _by_name(current), _by_name(earlier)
    by_id = {entry.id: entry for index in (others, ours) for entries in index.values() for entry in entries}
    matches = Matches()
    for row in rows:
        found = [by_id[row.id]] if row.id in by_id else _fitting(row, ours)
        if not found:
            pointed = not ours or row.round or _path(row.file).parent.parts
            found = [entry for entry in _fitting(row, others) if pointed or entry.listed == row.names]
        if len({entry.id for entry in found}) == 1:
            matches.names[found[0].id] = row.names
        else:
            (matches.ambiguous if found else matches.absent).append(row)
    return matches


def with_listed(sheet: Sheet, names: Mapping[str, str]) -> Sheet:
    """Names the players by their inks."""
    people: dict[str, str] = {}
    for ink, name in names.items():
        players = _holders(sheet.reading.players, ink)
        if len(players) == 1 and (players[0].name == ink or players[0].name not in names):
            people.setdefault(players[0].symbol, name)
    return with_tied(sheet, people, doubtful=len(people) < len(names))


def with_assigned(sheet: Sheet, people: Mapping[str, str | None]) -> Sheet:
    """Names the players as a person says. The doubt about names lasts until each has one."""
    unnamed = any(not player.person for player in sheet.with_people(people).reading.players)
    return with_tied(sheet, people, doubtful=unnamed and UNTIED.kind in [d.kind for d in sheet.reading.doubts])


def with_tied(sheet: Sheet, people: Mapping[str, str | None], *, doubtful: bool) -> Sheet:
    reading = sheet.with_people(people).reading
    pupils = [pupil_key(player.person) for player in reading.players if player.person]
    doubts = [doubt for doubt in reading.doubts if doubt.kind != UNTIED.kind]
    if doubtful or len(set(pupils)) < len(pupils):
        doubts.append(UNTIED)
    return replace(sheet, reading=replace(reading, doubts=tuple(doubts)))


def _holders(players: Sequence[Player], ink: str) -> list[Player]:
    exact = [player for player in players if ink in (player.name, player.symbol)]
    return exact or [player for player in players if _family(player.name) == _family(ink)]


def _family(ink: str) -> str:
    plain = ink.rpartition(" ")[2]
    return _KINDRED.get(plain, plain)


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", name).casefold().replace("\\", "/"))


def _by_name(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    index: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        path = _path(entry.source)
        for name in {path.name, path.stem}:  # Windows hides extensions, so people leave them out.
            index[name].append(entry)
    return index


def _fitting(row: Row, index: Mapping[str, list[Entry]]) -> list[Entry]:
    """The sheets whose path ends as the row's does, or the other way round; one with the very same path comes alone."""
    wanted = _path(row.file).parent.parts
    found = [
        entry
        for entry in index.get(_path(row.file).name, [])
        if all(a == b for a, b in zip(wanted[::-1], _path(entry.source).parent.parts[::-1], strict=False))
        and row.page in (None, entry.page or 1)
        and pupil_key(row.round) in ("", pupil_key(entry.round))
        and not entry.replaced
    ]
    return [entry for entry in found if _path(entry.source) == _path(row.file)] or found
