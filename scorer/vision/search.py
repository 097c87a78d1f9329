"""Look over a photo's rulings until a game is seen on one of them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from scorer.errors import ScorerError
from scorer.vision.grid.flatten import Flattener
from scorer.vision.grid.lattice import Lattice, in_frame, lattices
from scorer.vision.grid.millimetre import rulings
from scorer.vision.grid.pyramid import Pyramid
from scorer.vision.hints import Hints
from scorer.vision.ink.density import PITCH
from scorer.vision.ink.network import Evidence, Look
from scorer.vision.sighting import FEWEST_MARKS, Sighting
from scorer.vision.styles import Style

MOST_LATTICES = 5
"""Two facing pages, a tablecloth, some hatching, and a second try."""

RULED = 0.25
"""A lattice with fewer of its crossings seen than this has followed the grain of something that is not ruled."""

CONVINCING = 0.8
"""The clarity and the fit that end the search. A game on its own lattice has over 0.9 of each."""


def search(photo: Flattener, styles: Sequence[Style], hints: Hints) -> list[Sighting]:
    """What each style sees on the best lattice, the likeliest first."""
    best: list[Sighting] = []
    ruled = False
    for lattice in _lattices(photo, styles, hints):
        ruled |= bool(lattice.seen.mean() > RULED)
        seen = _sightings(photo, lattice, styles, hints)
        if seen and _convincing(seen[0]) and (not best or 2 * seen[0].merit > best[0].merit):
            return seen
        if seen and (not best or seen[0].merit > best[0].merit):
            best = seen
    if not ruled and not (best and best[0].marks):
        raise ScorerError("no-grid", "vision.no-grid")
    return best


def _lattices(photo: Flattener, styles: Sequence[Style], hints: Hints) -> Iterator[Lattice]:
    pyramid = Pyramid(photo.pixels)
    for lattice in islice(lattices(pyramid), MOST_LATTICES):
        yield from rulings(pyramid, lattice)
    yield from hints.lattices(styles)


def _sightings(photo: Flattener, lattice: Lattice, styles: Sequence[Style], hints: Hints) -> list[Sighting]:
    look, visible = Look(photo.flat(lattice, PITCH)), in_frame(lattice.points, photo.shape)[:-1, :-1]

    def seen(evidence: Evidence) -> list[Sighting]:
        fields = {style: hints.field(style, lattice, evidence, visible) for style in styles}
        found = [Sighting(style, lattice, evidence, visible, field) for style, field in fields.items() if field]
        return sorted((one for one in found if one.places.marked.any()), key=lambda one: one.merit, reverse=True)

    first = seen(look.evidence())
    if not first:
        return []
    look.again(*first[0].window(1))
    return seen(look.evidence())


def _convincing(sighting: Sighting) -> bool:
    sound = min(sighting.clarity, sighting.fit) > CONVINCING and not sighting.slipped
    return sighting.marks >= FEWEST_MARKS and sound and not sighting.cut_off.any()
