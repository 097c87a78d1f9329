"""The most cells that non-overlapping regular crystals can cover: an exact set packing."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice, product

from scorer.board import Place
from scorer.errors import ScorerError
from scorer.rules.crystals.shapes import MIN_CELLS, Cells, is_regular

MAX_CANDIDATES = 2000
"""A played field has under 400 possible crystals in all; a solid 12 × 12 has 11,205 and stalls the solver."""

MAX_SECONDS = 20
"""As long as a person will wait. A played field takes a few seconds at most."""

Orbit = tuple[int, int]
"""The cells that the four axes map to each other: twice their distances from the centre, the greater first."""


@dataclass(frozen=True)
class _Deadline:
    """All deadlines are equal, so that a proved packing is found in the cache whenever it is asked for."""

    at: float = field(compare=False)


def best_packing(patches: Sequence[Cells]) -> list[Cells]:
    deadline = _Deadline(time.monotonic() + MAX_SECONDS)
    whole = [patch for patch in patches if is_regular(patch, "all")]
    # Every patch is counted before any is solved, so that a refusal is quick.
    problems = [_candidates(patch) for patch in patches if not is_regular(patch, "all")]
    return whole + [crystal for candidates in problems for crystal in _solve(candidates, deadline)]


@lru_cache(maxsize=1024)
def _candidates(patch: Cells) -> tuple[Cells, ...]:
    found = tuple(islice(crystals_within(patch), MAX_CANDIDATES + 1))
    if len(found) > MAX_CANDIDATES:
        raise ScorerError("limit", "input.packing-size", limit=MAX_CANDIDATES)
    return found


def crystals_within(patch: Cells) -> Iterator[Cells]:
    """Every regular crystal made of these cells. Its centre is a cell's centre or corner, and it has no hole there."""
    for (x, y), corner in product(sorted(patch), (0, 1)):
        yield from (cells for cells in _grown(patch, (2 * x + corner, 2 * y + corner)) if len(cells) >= MIN_CELLS)


def _grown(patch: Cells, middle: Place) -> Iterator[Cells]:
    """Grows crystals from one centre, deciding for one neighbouring orbit at a time whether it is in or out."""

    @cache
    def cells(orbit: Orbit) -> Cells:
        offsets = {(sx * dx, sy * dy) for dx, dy in (orbit, orbit[::-1]) for sx in (1, -1) for sy in (1, -1)}
        return frozenset(((middle[0] + dx) // 2, (middle[1] + dy) // 2) for dx, dy in offsets)

    seed = (middle[0] % 2, middle[0] % 2)
    stack: list[tuple[frozenset[Orbit], frozenset[Orbit]]] = []
    if cells(seed) <= patch:
        stack.append((frozenset([seed]), frozenset()))
    while stack:
        chosen, refused = stack.pop()
        shut_in = _holes(chosen)
        if any(orbit in refused or not cells(orbit) <= patch for orbit in shut_in):
            continue
        chosen |= shut_in
        yield frozenset().union(*map(cells, chosen))
        around = {near for orbit in chosen for near in _beside(orbit)} - chosen - refused
        fitting = sorted(orbit for orbit in around if cells(orbit) <= patch)
        stack += [(chosen | {orbit}, refused.union(fitting[:i])) for i, orbit in enumerate(fitting)]


def _beside(orbit: Orbit) -> list[Orbit]:
    far, near = orbit
    moved = ((far + 2, near), (abs(far - 2), near), (far, near + 2), (far, abs(near - 2)))
    return [(max(pair), min(pair)) for pair in moved]


def _holes(chosen: frozenset[Orbit]) -> set[Orbit]:
    rim = max(chosen)[0] + 2
    shut_in = {(far, near) for far in range(rim, -1, -2) for near in range(far, -1, -2)} - chosen - {(rim, rim)}
    reached = [(rim, rim)]
    for orbit in reached:
        opened = shut_in.intersection(_beside(orbit))
        shut_in -= opened
        reached += opened
    return shut_in


@lru_cache(maxsize=1024)
def _solve(candidates: tuple[Cells, ...], deadline: _Deadline) -> tuple[Cells, ...]:
    rows = {cell: row for row, cell in enumerate(sorted(frozenset().union(*candidates)))}
    if len(rows) == sum(map(len, candidates)):
        return candidates
    import numpy as np
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import csc_array

    entries = np.array([(rows[cell], column) for column, cells in enumerate(candidates) for cell in cells], np.int32)
    solved = milp(
        [-len(cells) for cells in candidates],
        constraints=LinearConstraint(csc_array((np.ones(len(entries)), tuple(entries.T))), ub=1),
        integrality=1,
        bounds=Bounds(0, 1),
        options={"time_limit": max(deadline.at - time.monotonic(), 0), "mip_rel_gap": 0},
    )
    if not solved.success:
        raise ScorerError("limit", "input.packing-time", limit=MAX_SECONDS)
    return tuple(cells for cells, taken in zip(candidates, solved.x, strict=True) if round(taken))
