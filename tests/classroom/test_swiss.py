"""Properties of the pairing, over seeded random tournaments."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from scorer.classroom.tournament.swiss import Entrant, pair


def tournament(seed, size, rounds):
    """Each round's entrants and pairs, with random absences and results."""
    luck, everyone = random.Random(seed), {id: Entrant(id) for id in range(1, size + 1)}
    for number in range(rounds):
        present = [entrant for entrant in everyone.values() if luck.random() > 0.12 or entrant.id <= 2]
        pairs = pair(present, number)
        yield present, pairs
        for first, second in pairs:
            if second is None:
                everyone[first] = replace(
                    everyone[first], points=everyone[first].points + 2, byes=everyone[first].byes + 1
                )
                continue
            points = luck.choice([0, 0, 1, 2, 2])
            for id, other, won in ((first, second, points), (second, first, 2 - points)):
                old = everyone[id]
                history = {"met": old.met + Counter([other]), "moved_first": (*old.moved_first, id == first)}
                everyone[id] = replace(old, points=old.points + won, **history)


def every_pairing(ids):
    if len(ids) % 2:
        yield from (
            [*rest, (id, None)] for id in ids for rest in every_pairing([other for other in ids if other != id])
        )
    elif not ids:
        yield []
    else:
        for second in ids[1:]:
            yield from ([(ids[0], second), *rest] for rest in every_pairing([id for id in ids[1:] if id != second]))


def faults(pairs, by_id):
    """What a pairing is judged by, the gravest first."""
    games = [(by_id[first], by_id[second]) for first, second in pairs if second]
    byes = [by_id[first] for first, second in pairs if not second]
    return (
        sum(entrant.byes for entrant in byes),
        sum(a.met[b.id] for a, b in games),
        sum(entrant.points for entrant in byes),
        sum((a.points - b.points) ** 2 for a, b in games),
        sum(max(0, a.lead * b.lead) for a, b in games),
    )


@pytest.mark.parametrize("seed", range(24))
def test_no_other_pairing_is_better(seed):
    for present, pairs in tournament(seed, size=2 + seed % 8, rounds=10):
        by_id = {entrant.id: entrant for entrant in present}
        assert faults(pairs, by_id) == min(faults(other, by_id) for other in every_pairing(list(by_id)))


@pytest.mark.parametrize("seed", range(10))
def test_a_class_is_seated_once_each_with_no_rematch_fair_byes_and_first_moves_shared(seed):
    for present, pairs in tournament(seed, size=22 + seed, rounds=7):
        by_id = {entrant.id: entrant for entrant in present}
        assert sorted(id for both in pairs for id in both if id) == sorted(by_id)
        assert [second is None for _, second in pairs] == [False] * (len(present) // 2) + [True] * (len(present) % 2)
        assert faults(pairs, by_id)[:2] == (0, 0)
        assert all(by_id[first].lead <= by_id[second].lead for first, second in pairs if second)
        assert max(abs(entrant.lead) for entrant in present) <= 3


def test_the_same_round_is_paired_the_same_way_and_the_first_by_lot():
    entrants = [Entrant(id) for id in range(1, 13)]
    assert pair(entrants, 1) == pair(entrants, 1) != pair(entrants, 2)
