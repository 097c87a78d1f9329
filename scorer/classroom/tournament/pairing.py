"""Pairing a round from the class's history, and changing its pairs by hand."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import permutations

from scorer.classroom.store import Store
from scorer.classroom.store.pupils import Pupil
from scorer.classroom.store.rounds import Pair, Pairing, Round
from scorer.classroom.tournament import progress, pupils, swiss
from scorer.classroom.tournament.standings import standings
from scorer.errors import ScorerError
from scorer.formats.names import tidy
from scorer.rules import DEFAULT_GAME


def next_round_name(store: Store) -> str:
    """A round that was begun, and has neither pairs nor sheets, is still the next one."""
    latest = store.rounds.latest()
    return latest.name if latest and not latest.game and store.rounds.is_empty(latest) else store.rounds.next_name()


def usual_game(store: Store) -> str:
    """The game that was last paired, or else last played."""
    paired = [round.game for round in store.rounds.all() if round.game]
    played = [entry.verdict.game for entry in store.sheets.latest(1) if entry.verdict]
    return (paired or played or [DEFAULT_GAME])[-1]


def sitting_out(store: Store) -> list[Pupil]:
    """Those marked absent, and names from sheets that are probably only slips for pupils on the list."""
    slips = [merge.slip for merge in pupils.likely_merges(store) if merge.pupil.listed and not merge.slip.listed]
    return [pupil for pupil in store.pupils.all() if pupil.absent or pupil in slips]


def pair_round(store: Store, name: str | None, game: str | None, absent: Collection[Pupil] | None) -> Round:
    """Pairs everyone but the `absent` (by default, those sitting out) for the round of that name, or for the next.

    Asking again for a round that has these pupils paired changes nothing. With other pupils it is paired anew,
    unless its sheets have begun to come.
    """
    with store.db.writing():
        round = store.rounds.open(tidy(name) or next_round_name(store))
        if round.game and absent is None and game in (None, round.game):
            return round
        game = game or round.game or usual_game(store)
        left_out = {pupil.id for pupil in (sitting_out(store) if absent is None else absent)}
        present = [pupil for pupil in store.pupils.all() if pupil.id not in left_out]
        seated = {pupil.id for pairing in store.rounds.pairings(round) for pupil in pairing.pupils}
        if round.game == game and seated == {pupil.id for pupil in present}:
            return round
        if not store.rounds.is_empty(round):
            raise ScorerError("usage", "tournament.error.round-begun", name=round.name)
        if not 2 <= len(present) <= pupils.MAX_PUPILS:
            raise ScorerError("usage", "tournament.error.entrants", n=len(present), limit=pupils.MAX_PUPILS)
        store.rounds.set_pairs(round, game, [])  # Its old pairs were never played, and are no history.
        return store.rounds.set_pairs(round, game, swiss.pair(_entrants(store, game, present), seed=round.id))


def swap(store: Store, round: Round, one: Pupil, other: Pupil) -> None:
    """Two pupils change seats. Within a pair that changes who moves first; one with no seat takes the other's."""
    trade: dict[int | None, int] = {one.id: other.id, other.id: one.id}
    with store.db.writing():
        pairs = _pairs(store, round)
        if (one.id, other.id) not in pairs and (other.id, one.id) not in pairs:
            _require_unplayed(store, round, [one, other])
        _set(store, round, [(trade.get(first, first), trade.get(second, second)) for first, second in pairs])


def withdraw(store: Store, round: Round, pupil: Pupil) -> None:
    """A paired pupil turns out to be away. Their opponent plays whoever had the bye, or gets it."""
    with store.db.writing():
        _require_unplayed(store, round, [pupil])
        pairs = _pairs(store, round)
        opponents = [id for pair in pairs if pupil.id in pair for id in pair if id and id != pupil.id]
        _set(store, round, _joined([pair for pair in pairs if pupil.id not in pair], opponents))


def seat(store: Store, round: Round, pupil: Pupil) -> None:
    """A pupil comes late, and plays whoever had the bye, or gets it."""
    with store.db.writing():
        pairs = _pairs(store, round)
        if not any(pupil.id in pair for pair in pairs):
            _set(store, round, _joined(pairs, [pupil.id]))


def _entrants(store: Store, game: str, present: Sequence[Pupil]) -> list[swiss.Entrant]:
    """Points are those of this game. Byes and meetings are counted over all games, as the pupils would count them."""
    points = {row.id: row.points for row in standings(store).get(game, [])}
    pairings = store.rounds.pairings()
    met = _meetings(store, pairings)
    byes = Counter(pairing.first.id for pairing in pairings if pairing.second is None)
    moved_first: dict[int, list[bool]] = defaultdict(list)
    for first, second in (pairing.pair for pairing in pairings):
        if second is not None:
            moved_first[first].append(True)
            moved_first[second].append(False)
    return [swiss.Entrant(p.id, points.get(p.id, 0), byes[p.id], met[p.id], moved_first[p.id]) for p in present]


def _meetings(store: Store, pairings: Iterable[Pairing]) -> dict[int, Counter[int]]:
    """By pupils' ids, in how many rounds each has met each other one: by a pairing, on a sheet, or both."""
    ids = {pupil.name: pupil.id for pupil in store.pupils.all()}
    games = [(pairing.round.name, [pupil.id for pupil in pairing.pupils]) for pairing in pairings]
    games += [
        (entry.round, [ids[side.person] for side in entry.sides if side.person])
        for entry in store.sheets.all()
        if not entry.excluded
    ]
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for _, one, other in {(round, *pair) for round, players in games for pair in permutations(players, 2)}:
        met[one][other] += 1
    return met


def _pairs(store: Store, round: Round) -> list[Pair]:
    return [pairing.pair for pairing in store.rounds.pairings(round)]


def _set(store: Store, round: Round, pairs: Sequence[Pair]) -> None:
    store.rounds.set_pairs(round, round.game or usual_game(store), pairs)


def _joined(pairs: Sequence[Pair], free: Iterable[int]) -> list[Pair]:
    """The pairs, with these pupils and whoever had the bye paired off after them."""
    alone = [*(first for first, second in pairs if second is None), *free]
    added = [(alone[at], alone[at + 1] if at + 1 < len(alone) else None) for at in range(0, len(alone), 2)]
    return [*(pair for pair in pairs if pair[1] is not None), *added]


def _require_unplayed(store: Store, round: Round, moving: Sequence[Pupil]) -> None:
    for table in progress.of_round(store, round).tables:
        for pupil in table.pairing.pupils:
            if table.sheets and pupil in moving:
                raise ScorerError("usage", "tournament.error.has-played", name=pupil.name)
