"""Each pupil's games, added up and ranked."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from scorer.classroom.store import Store
from scorer.classroom.store.entry import Entry, Side
from scorer.classroom.store.pupils import Pupil
from scorer.classroom.store.rounds import Pairing
from scorer.formats.names import alphabetical

POINTS = {"won": 2, "bye": 2, "drawn": 1, "lost": 0, "pending": 0, "unreported": 0}
"""For each way that a round can go for a pupil."""


@dataclass(frozen=True)
class Played:
    """One pupil's side of one game, or a bye."""

    round: str
    outcome: str
    """A key of `POINTS`. A `pending` game waits for a person's look; an `unreported` pair has no sheet yet."""
    opponents: Sequence[str] = ()
    score: int = 0
    against: int = 0
    """The best opponent's score."""
    sheet: str | None = None

    @property
    def counts(self) -> bool:
        return self.outcome in ("won", "drawn", "lost")


@dataclass
class Standing:
    pupil: str
    id: int
    games: list[Played] = field(default_factory=list)
    place: int = 0

    @property
    def won(self) -> int:
        return self._count("won")

    @property
    def drawn(self) -> int:
        return self._count("drawn")

    @property
    def lost(self) -> int:
        return self._count("lost")

    @property
    def byes(self) -> int:
        return self._count("bye")

    @property
    def pending(self) -> int:
        return self._count("pending")

    @property
    def played(self) -> int:
        return sum(game.counts for game in self.games)

    @property
    def points(self) -> int:
        return sum(POINTS[game.outcome] for game in self.games)

    @property
    def difference(self) -> int:
        """The pupil's scores less the best opponent's in each game."""
        return sum(game.score - game.against for game in self.games if game.counts)

    def _count(self, outcome: str) -> int:
        return sum(game.outcome == outcome for game in self.games)


def standings(store: Store) -> dict[str, list[Standing]]:
    """A table for each game, best first. A paired game's has the whole class list, and any other only its players."""
    with store.db.reading():
        pupils, entries, pairings = store.pupils.all(), store.sheets.all(), store.rounds.pairings()
        order = {round.name: at for at, round in enumerate(store.rounds.all())}
    games: dict[str, dict[str, list[Played]]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        if entry.verdict and not entry.excluded:
            for side in entry.sides:
                if side.person:
                    games[entry.verdict.game][side.person].append(_played(entry, side))
    for pairing in pairings:
        table = games[pairing.round.game or ""]
        for pupil in pairing.pupils:
            table[pupil.name] += _without_sheet(pairing, pupil, table[pupil.name])
    paired = {pairing.round.game for pairing in pairings}
    return {
        game: _ranked(
            Standing(pupil.name, pupil.id, sorted(table[pupil.name], key=lambda played: order[played.round]))
            for pupil in pupils
            if table[pupil.name] or (pupil.listed and game in paired)
        )
        for game, table in games.items()
    }


def _played(entry: Entry, side: Side) -> Played:
    others = [other for other in entry.sides if other is not side]
    against = max((other.score for other in others), default=0)
    winner = entry.verdict and entry.verdict.winner  # In a record, the one who was ahead may have resigned.
    outcome = "won" if winner == side.symbol else "drawn" if not winner and side.score == against else "lost"
    opponents = [other.person for other in others if other.person]
    return Played(entry.round, outcome if entry.status == "ok" else "pending", opponents, side.score, against, entry.id)


def _without_sheet(pairing: Pairing, pupil: Pupil, games: Sequence[Played]) -> list[Played]:
    """The bye, or the unreported game, that a pairing adds to a pupil's `games`; nothing if they have played."""
    if pairing.second is None:
        return [Played(pairing.round.name, "bye")]
    if any(game.round == pairing.round.name for game in games):
        return []
    return [Played(pairing.round.name, "unreported", [other.name for other in pairing.pupils if other != pupil])]


def _ranked(table: Iterable[Standing]) -> list[Standing]:
    """By points, score difference, the games between those who are level, then their opponents' points."""
    rows = {row.pupil: row for row in table}
    totals = {name: (row.points, row.difference) for name, row in rows.items()}

    def rank(row: Standing) -> tuple[int, ...]:
        games = [game for game in row.games if game.counts]
        among_level = [game for game in games if totals[row.pupil] in (totals[name] for name in game.opponents)]
        opponents_points = sum(totals[name][0] for game in games for name in game.opponents)
        return *totals[row.pupil], sum(POINTS[game.outcome] for game in among_level), opponents_points

    ranks = {name: rank(row) for name, row in rows.items()}
    ranked = sorted(
        sorted(rows.values(), key=lambda row: alphabetical(row.pupil)), key=lambda row: ranks[row.pupil], reverse=True
    )
    places: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(ranked, 1):
        row.place = places.setdefault(ranks[row.pupil], place)
    return ranked
