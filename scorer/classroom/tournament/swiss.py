"""Swiss pairing, as the cheapest perfect matching among all possible pairs. It knows no store and no names."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from scorer.classroom.store.rounds import Pair

_BYE = -1
"""Stands for the opponent of whoever has the bye. No pupil has this id."""

_LOTS = 1000
"""The range of the random cost that chooses among pairings that are equally good."""


@dataclass(frozen=True)
class Entrant:
    id: int
    points: int = 0
    byes: int = 0
    met: Counter[int] = field(default_factory=Counter)
    """How often they have met each opponent."""
    moved_first: Sequence[bool] = ()
    """For each of their paired games, in order."""

    @property
    def lead(self) -> int:
        """How many more times they have moved first than second."""
        return 2 * sum(self.moved_first) - len(self.moved_first)


def pair(entrants: Sequence[Entrant], seed: int) -> list[Pair]:
    """The best pairs of a round: the leaders' first, and the bye, if the number is odd, last.

    Only those with the fewest byes can get one. Then each aim counts for more than all the later ones together:

    1. the fewest rematches;
    2. the bye for someone with few points;
    3. pairs near in points, by the sum of the squared gaps;
    4. pairs in which both can even out their first moves;
    5. lots, drawn from `seed`.
    """
    from scorer.classroom.tournament.matching import cheapest_matching

    lots, by_id = random.Random(seed), {entrant.id: entrant for entrant in entrants}
    costs: dict[tuple[int, int], tuple[int, ...]] = {
        (a.id, b.id): (a.met[b.id], 0, (a.points - b.points) ** 2, max(0, a.lead * b.lead), lots.randrange(_LOTS))
        for a, b in combinations(entrants, 2)
    }
    if len(entrants) % 2:
        fewest = min(entrant.byes for entrant in entrants)
        costs |= {(a.id, _BYE): (0, a.points, 0, 0, lots.randrange(_LOTS)) for a in entrants if a.byes == fewest}
    matched = cheapest_matching(costs)
    games = [_seated(by_id[a], by_id[b], lots) for a, b in matched if b != _BYE]
    games.sort(key=lambda game: -sum(by_id[id].points for id in game))
    return [*games, *((a, None) for a, b in matched if b == _BYE)]


def _seated(a: Entrant, b: Entrant, lots: random.Random) -> tuple[int, int]:
    """The first move goes to whoever has had it less, or else less lately, or else by lot."""
    first, second = sorted((a, b), key=lambda one: (one.lead, list(reversed(one.moved_first)), lots.random()))
    return first.id, second.id
