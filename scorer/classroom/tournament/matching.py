"""The cheapest perfect matching of a graph, as an integer program for HiGHS, which the best packing needs anyway."""

from collections.abc import Mapping, Sequence
from itertools import chain, compress

import highspy
import numpy as np

Edge = tuple[int, int]


def cheapest_matching(costs: Mapping[Edge, Sequence[int]]) -> list[Edge]:
    """Edges that touch every node exactly once, in the order given. The graph must have such a set.

    Each edge has a cost for each of several aims, the gravest first. The aims are minimised one after another, and
    each keeps the totals that those before it reached. An edge is a 0-or-1 column, and a node a row that sums to 1.
    """
    rows = {node: row for row, node in enumerate(dict.fromkeys(chain(*costs)))}
    ends = np.array([rows[node] for node in chain(*costs)], np.int32)
    count, columns = len(costs), np.arange(len(costs), dtype=np.int32)
    zeros, ones, once = np.zeros(count), np.ones(count), np.ones(len(rows))
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("mip_rel_gap", 0.0)
    solver.addRows(len(rows), once, once, 0, columns[:0], columns[:0], ones[:0])
    solver.addCols(count, zeros, zeros, ones, len(ends), 2 * columns, ends, np.ones(len(ends)))
    solver.changeColsIntegrality(count, columns, np.ones(count, np.uint8))
    chosen = zeros
    for aim in (np.array(each, np.float64) for each in zip(*costs.values(), strict=True)):
        solver.changeColsCost(count, columns, aim)
        solver.run()
        chosen = np.round(solver.getSolution().col_value)
        solver.addRows(1, np.zeros(1), np.array([aim @ chosen]), count, np.zeros(1, np.int32), columns, aim)
    return list(compress(costs, chosen))
