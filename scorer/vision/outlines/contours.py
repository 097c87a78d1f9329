"""Turn the lines on a sheet of Dots into the contours that its players meant, right or wrong."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from math import dist

import numpy as np

from scorer.board import Board, Doubt, Outline, Place
from scorer.vision.field import Field
from scorer.vision.ink.network import Evidence
from scorer.vision.outlines.faces import Edge, Polygon, edge, faces, inside, neighbours, sides

SURE_LINE = 0.9
"""A line with a smaller chance than this, of being there or of not being there, is read both ways."""

MOST_RETRIES = 12

WIDEST_OPENING = 2.3
"""A chain whose ends are further apart, in cells, does not nearly surround anything."""

MOST_STRANGERS = 0.3
"""The share of a contour's points, away from the border, that may lack its player's dot, and that must have it."""

JOINED_AS_THEY_GO = 12
"""With this many lines that close nothing, the players join their dots by habit, and a loose end is no claim."""


def read_contours(evidence: Evidence, field: Field, board: Board) -> tuple[tuple[Outline, ...], list[Doubt]]:
    chances = _lines(evidence, field)
    width, height = board.size
    frame = [(x, 1) for x in range(1, width)] + [(width, y) for y in range(1, height)]
    frame += [(width + 1 - x, height + 1 - y) for x, y in frame]
    border = sides(tuple(frame)) if board.bordered else set()
    drawn = {line for line, chance in chances.items() if chance > 0.5} - border
    outlines = trace(drawn, border, board.marks)

    # A dot takes on the colour of the border, or of a shadow, more often than a contour is drawn through the
    # opponent's dot there, or through several.
    doubts = []
    for outline in outlines:
        foes = tuple(point for point in outline.places if board.marks.get(point, outline.player) != outline.player)
        if len(foes) > 1 or (foes and board.bordered and foes[0] in frame):
            doubts.append(Doubt("ink", foes, 0.7, outline.player))
        if not outline.closed and sides(outline.places) & border:  # It may be two strokes that only the border joins.
            doubts.append(Doubt("outline", (outline.places[0], outline.places[-1]), 0.7, drop=(outline,)))
    unsure = sorted((max(chance, 1 - chance), line) for line, chance in chances.items() if line not in border)
    near = neighbours(drawn)
    unsure = [(sure, line) for sure, line in unsure if sure < SURE_LINE and (line[0] in near or line[1] in near)]
    for confidence, line in unsure[:MOST_RETRIES]:
        other = trace(drawn ^ {line}, border, board.marks)
        drop, add = tuple(o for o in outlines if o not in other), tuple(o for o in other if o not in outlines)
        if drop or add:
            doubts.append(Doubt("outline", line, confidence, drop=drop, add=add))
    return outlines, doubts


def _lines(evidence: Evidence, field: Field) -> dict[Edge, float]:
    """Each line in the field that may be there, with its chance."""
    found = {}
    kinds = (
        (evidence.across, (0, 0), (1, 0)),
        (evidence.down, (0, 0), (0, 1)),
        (evidence.falling, (0, 0), (1, 1)),
        (evidence.rising, (0, 1), (1, 0)),
    )
    for chances, (ax, ay), (bx, by) in kinds:
        window = chances[field.top : field.bottom + 1 - max(ay, by), field.left : field.right + 1 - bx]
        for y, x in (np.argwhere(window > 1 - SURE_LINE) + 1).tolist():
            found[edge((x + ax, y + ay), (x + bx, y + by))] = float(window[y - 1, x - 1])
    return found


def trace(drawn: set[Edge], border: set[Edge], marks: Mapping[Place, str]) -> tuple[Outline, ...]:
    """First the rings of a player's own dots; then, from the lines left over, rings with a flaw; then open chains."""
    players = sorted(set(marks.values()))

    def claims(polygon: Polygon, player: str) -> bool:
        return any(marks.get(place, player) != player for place in inside(polygon))

    own = {p: {line for line in drawn | border if marks.get(line[0]) == marks.get(line[1]) == p} for p in players}
    degrees = neighbours(drawn | border)
    outlines = []
    for player in players:
        for polygon in _without_shortcuts(own[player], border):
            alone = all(len(degrees[point]) == 2 for point in polygon) and inside(polygon) - marks.keys()
            if (claims(polygon, player) or alone) and sides(polygon) - border:
                outlines.append(Outline(player, polygon))
    spare = drawn.difference(*(sides(outline.places) for outline in outlines))
    if not spare:
        return tuple(outlines)

    rim = {point for line in border for point in line}
    usable = {p: (drawn | border).difference(*(own[q] - border for q in players if q != p)) for p in players}
    loose_ends = {
        p: [end for end, others in neighbours(usable[p]).items() if len(others) == 1 and marks.get(end) == p]
        for p in players
    }
    habit = sum(map(len, loose_ends.values())) >= JOINED_AS_THEY_GO
    flawed = []
    for player in players:
        for polygon in faces(usable[player]):
            strangers = {point for point in polygon if marks.get(point) != player}
            plausible = len(strangers - rim) <= MOST_STRANGERS * len(polygon) and len(strangers) <= (
                1 - MOST_STRANGERS
            ) * len(polygon)
            if strangers and plausible and not (habit and strangers & rim):
                flawed.append((len(strangers), Outline(player, polygon)))
        for ends in combinations(sorted(loose_ends[player]), 2):
            if not habit and dist(*ends) <= WIDEST_OPENING:
                flawed += [(len(marks), chain) for chain in _open_chains(player, own[player], ends)]
    for _, outline in sorted(flawed, key=lambda pair: (pair[0], len(pair[1].places))):
        fresh = sides(outline.places) & spare
        if len(fresh) >= 2 and claims(outline.places, outline.player):
            outlines.append(outline)
            spare -= fresh
    return tuple(outlines)


def _without_shortcuts(lines: set[Edge], border: set[Edge]) -> list[Polygon]:
    """The faces, less any diagonal whose corner was then drawn properly as well."""
    found = faces(lines)
    uses = Counter(side for polygon in found for side in sides(polygon))
    mended = set()
    for triangle in (sides(polygon) for polygon in found if len(polygon) == 3):
        diagonals = {side for side in triangle if dist(*side) > 1}
        if all(uses[side] == 1 and side not in border for side in triangle - diagonals):
            mended |= diagonals
    return faces(lines - mended) if mended else found


def _open_chains(player: str, lines: set[Edge], ends: Edge) -> list[Outline]:
    """The chain that joining `ends` would close, from one end to the other."""
    closed = [polygon for polygon in faces(lines | {ends}) if ends in sides(polygon) and ends not in lines]
    chains = []
    for polygon in closed:
        start = next(i for i, point in enumerate(polygon) if edge(polygon[i - 1], point) == ends)
        chains.append(Outline(player, polygon[start:] + polygon[:start], closed=False))
    return chains
