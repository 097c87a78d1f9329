"""The plane geometry of lines drawn between crossings."""

from collections import defaultdict
from collections.abc import Iterable
from math import atan2

from scorer.board import Place

Edge = tuple[Place, Place]
"""Its ends, the lesser first."""

Polygon = tuple[Place, ...]


def edge(one: Place, other: Place) -> Edge:
    return (one, other) if one < other else (other, one)


def sides(polygon: Polygon) -> set[Edge]:
    return {edge(polygon[i - 1], point) for i, point in enumerate(polygon)}


def area(polygon: Polygon) -> float:
    """Positive for a polygon that runs clockwise on the page."""
    return sum(polygon[i - 1][0] * y - polygon[i - 1][1] * x for i, (x, y) in enumerate(polygon)) / 2


def inside(polygon: Polygon) -> set[Place]:
    """The crossings strictly inside."""
    cuts = defaultdict(list)
    for (x, y), (other_x, other_y) in sides(polygon):
        for row in range(min(y, other_y), max(y, other_y)):
            cuts[row].append(x + (other_x - x) * (row - y) / (other_y - y))
    found = set()
    for row, xs in cuts.items():
        xs.sort()
        for start, end in zip(xs[::2], xs[1::2], strict=False):
            found |= {(x, row) for x in range(int(start) + 1, int(end + 0.999))}
    return found - set(polygon)


def neighbours(edges: Iterable[Edge]) -> dict[Place, list[Place]]:
    around = defaultdict(list)
    for one, other in edges:
        around[one].append(other)
        around[other].append(one)
    return around


def faces(edges: Iterable[Edge]) -> list[Polygon]:
    """The outer boundary of each area that the edges shut in, clockwise from its least point."""
    after = {}
    for (x, y), others in neighbours(edges).items():
        if len(others) > 2:
            others.sort(key=lambda other: atan2(other[1] - y, other[0] - x))
        for i, other in enumerate(others):
            after[other, (x, y)] = others[i - 1]
    found = []
    while after:
        step, trail = next(iter(after)), list[Place]()
        index: dict[Place, int] = {}
        loops = []
        while step in after:
            if step[0] in index:  # Back at a point: what lies between is a loop, or a spur there and back.
                loops.append(tuple(trail[index[step[0]] :]))
                for point in loops[-1]:
                    del index[point]
                del trail[-len(loops[-1]) :]
            index[step[0]] = len(trail)
            trail.append(step[0])
            step = step[1], after.pop(step)
        for loop in [*loops, tuple(trail)]:
            if len(loop) > 2 and area(loop) > 0:
                first = loop.index(min(loop))
                found.append(loop[first:] + loop[:first])
    return sorted(found)
