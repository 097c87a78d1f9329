"""The linear relaxation of a set packing, solved by HiGHS: the packing's one use of compiled code."""

from collections.abc import Sequence
from dataclasses import dataclass

import highspy
import numpy as np

from scorer.rules import work
from scorer.rules.crystals.shapes import Cells

_MOST_ITERATIONS = 2**31 - 1
"""The highest limit that the solver takes."""


@dataclass(frozen=True)
class Fractional:
    """The best packing if crystals could be taken in part. No real packing covers more."""

    covered: float
    shares: list[float]
    """How much of each candidate is taken, from 0 to 1."""
    losses: list[float]
    """For a candidate that is not taken, the least that taking it would cost: its reduced cost."""


class Relaxation:
    """Maximises the cells covered, with each cell covered at most once. Each solution starts from the one before."""

    def __init__(self, candidates: Sequence[Cells]) -> None:
        rows = {cell: row for row, cell in enumerate(sorted(frozenset().union(*candidates)))}
        entries = np.array([rows[cell] for cells in candidates for cell in sorted(cells)], np.int32)
        sizes = np.array([len(cells) for cells in candidates], np.float64)
        starts = (sizes.cumsum() - sizes).astype(np.int32)
        self._columns = np.arange(len(candidates), dtype=np.int32)
        self._steps_an_iteration = 25 + len(entries) // 500
        work.spend(500 + len(entries), "input.packing-work")
        self._solver = solver = highspy.Highs()  # type: ignore[no-untyped-call]
        solver.setOptionValue("output_flag", False)
        solver.setOptionValue("presolve", "off")  # Its work is not counted in iterations.
        solver.setOptionValue("threads", 1)
        solver.addRows(len(rows), np.zeros(len(rows)), np.ones(len(rows)), 0, starts[:0], entries[:0], sizes[:0])
        bounds = np.zeros(len(sizes)), np.ones(len(sizes))
        solver.addCols(len(sizes), -sizes, *bounds, len(entries), starts, entries, np.ones(len(entries)))

    def solve(self, taken: frozenset[int], refused: frozenset[int]) -> Fractional:
        """The optimum with the candidates at some indices wholly in or out. Raises `limit` past the budget."""
        solver, count = self._solver, len(self._columns)
        work.spend(200 + count, "input.packing-work")
        least, most = np.zeros(count), np.ones(count)
        least[list(taken)], most[list(refused)] = 1, 0
        solver.changeColsBounds(count, self._columns, least, most)
        affordable = int(min(work.left(), _MOST_ITERATIONS) // self._steps_an_iteration)
        solver.setOptionValue("simplex_iteration_limit", affordable)
        solver.run()
        info, solution = solver.getInfo(), solver.getSolution()
        if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            work.exhaust("input.packing-work")
        work.spend(info.simplex_iteration_count * self._steps_an_iteration, "input.packing-work")
        return Fractional(-info.objective_function_value, list(solution.col_value), list(solution.col_dual))
