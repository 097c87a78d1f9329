"""Boards for tests: from diagrams, at random, and turned about."""

import random
from itertools import product

import scorer
from scorer import referee
from scorer.formats.text import parse_places

SEVEN_DOTS = "..... .BBB. .BRB. .BB.R"
"""Blue lacks only 4,4."""

SHORTCUT = "2,2 3,2 4,2 4,3 3,4 2,4 2,3"
RING = "2,2 3,2 4,2 4,3 4,4 3,4 2,4 2,3"


def typed(diagram, *lines):
    """A typed board from rows with spaces between them."""
    return "\n".join([*diagram.split(), *lines]).encode()


def scored(diagram, *lines, **options):
    return scorer.score(typed(diagram, *lines), **{"game": "dots", **options})


def checked(result, *, contour="", cells="", **others):
    return referee.check(result, referee.Dispute(parse_places(contour) or (), parse_places(cells) or (), **others))


def faults(ruling):
    return {fault.kind: sorted(fault.at) for fault in ruling.faults}


def random_marks(seed, side, patches, hollow, symbols="BR"):
    """Rectangles, hollow or solid, laid over each other and then spoilt here and there."""
    rng = random.Random(seed)
    places = list(product(range(1, side + 1), repeat=2))
    marks = {place: rng.choice(symbols) for place in places if rng.random() < 0.3}
    for _ in range(patches):
        (left, right), (top, bottom) = (sorted(rng.sample(range(1, side + 1), 2)) for _ in "xy")
        if not hollow:
            right, bottom = min(right, left + 2), min(bottom, top + 2)
        symbol = rng.choice(symbols)
        for x, y in product(range(left, right + 1), range(top, bottom + 1)):
            if not hollow or x in (left, right) or y in (top, bottom):
                marks[x, y] = symbol
    return {place: symbol for place, symbol in marks.items() if rng.random() > 0.04}


def turns(side):
    """The eight ways to turn and mirror a square board, as functions of a place."""

    def turn(swap, flip_x, flip_y):
        def apply(place):
            x, y = place[::-1] if swap else place
            return side + 1 - x if flip_x else x, side + 1 - y if flip_y else y

        return apply

    return [turn(*choice) for choice in product((False, True), repeat=3)]
