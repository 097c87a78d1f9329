"""Which crystals count in a patch of one colour, when some of them are circled."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from scorer.errors import ScorerError
from scorer.rules import work
from scorer.rules.crystals.shapes import Cells, groups, in_reading_order, is_regular

MAX_CHOICES = 2000
"""Ways to choose among one patch's overlapping rings. A game has a handful; ten separate overlaps make 1,024."""


@lru_cache(maxsize=1024)
def choose(patch: Cells, circled: frozenset[Cells], symmetry: str | None, with_rest: bool) -> tuple[Cells, ...]:
    """The crystals that score in a patch: of its `circled` ones, the set with no overlap that covers the most.

    With `with_rest`, each regular group that a set leaves over scores too, and counts towards the choice. Raises
    `limit` past `MAX_CHOICES`.
    """
    choices = list(islice(_choices(sorted(circled, key=in_reading_order)), MAX_CHOICES + 1))
    if len(choices) > MAX_CHOICES:
        raise ScorerError("limit", "input.overlapping-rings")
    best: tuple[Cells, ...] = ()
    for chosen in filter(None, choices):
        rest = groups(patch.difference(*chosen)) if with_rest else []
        crystals = (*chosen, *(group for group in rest if is_regular(group, symmetry)))
        best = max(best, crystals, key=lambda choice: sum(map(len, choice)))
    return best


def _choices(rings: list[Cells]) -> Iterator[tuple[Cells, ...] | None]:
    """Each set of rings that do not overlap and to which no other could be added.

    These are the maximal independent sets, found as by Bron and Kerbosch with a pivot. A dead end yields None, so that
    the caller can count it against its limit.
    """
    stack: list[tuple[tuple[Cells, ...], list[Cells], list[Cells]]] = [((), rings, [])]
    while stack:
        chosen, fitting, passed = stack.pop()
        if not fitting:
            yield None if passed else chosen
            continue
        # Either the first ring that still fits is chosen, or one that overlaps it.
        work.spend(sum(map(len, fitting)) / 30)
        rivals = [ring for ring in fitting if not ring.isdisjoint(fitting[0])]
        for i, ring in enumerate(rivals):
            work.spend(2 + (len(fitting) + len(passed) + i) * (0.15 + len(ring) / 30))
            earlier = set(rivals[:i])
            later = [other for other in fitting if other.isdisjoint(ring) and other not in earlier]
            stack.append(((*chosen, ring), later, [one for one in (*passed, *rivals[:i]) if one.isdisjoint(ring)]))
