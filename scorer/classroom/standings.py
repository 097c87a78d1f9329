"""Each pupil's games, added up."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from scorer.classroom.entry import Entry
from scorer.formats.roster import pupil_key

POINTS_FOR_A_WIN, POINTS_FOR_A_DRAW = 2, 1


@dataclass
class Standing:
    pupil: str
    place: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    difference: int = 0
    """The pupil's scores less the best opponent's in each game."""
    pending: int = 0
    """Games that wait for a person's look, and are in none of the other numbers."""

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return POINTS_FOR_A_WIN * self.won + POINTS_FOR_A_DRAW * self.drawn


def spellings(entries: Iterable[Entry]) -> dict[str, str]:
    """Each pupil's key, and the name to show: the first spelling, or the first with capitals as names have them."""
    names = [side.person for entry in entries for side in entry.sides if side.person]
    shown: dict[str, str] = {}
    for name in sorted(names, key=lambda name: name.islower() or name.isupper()):
        shown.setdefault(pupil_key(name), name)
    return shown


def standings(entries: list[Entry]) -> dict[str, list[Standing]]:
    """A table for each game, best first. Pupils level on points and difference share a place."""
    names = spellings(entries)
    games: dict[str, dict[str, Standing]] = defaultdict(dict)
    for entry in entries:
        if entry.verdict is None or entry.excluded:
            continue
        for side in entry.sides:
            if not side.person:
                continue
            key = pupil_key(side.person)
            standing = games[entry.verdict.game].setdefault(key, Standing(names[key]))
            if entry.status == "review":
                standing.pending += 1
                continue
            lead = side.score - max((other.score for other in entry.sides if other is not side), default=0)
            standing.won += lead > 0
            standing.drawn += lead == 0
            standing.lost += lead < 0
            standing.difference += lead
    return {game: _ranked(table.values()) for game, table in games.items()}


def _ranked(table: Iterable[Standing]) -> list[Standing]:
    rows = sorted(table, key=lambda row: (-row.points, -row.difference, pupil_key(row.pupil)))
    places: dict[tuple[int, int], int] = {}
    for place, row in enumerate(rows, 1):
        row.place = places.setdefault((row.points, row.difference), place)
    return rows
