"""How each game looks on paper: where its marks go, and how its outlines are drawn."""

from collections.abc import Callable
from dataclasses import dataclass

from scorer.board import Board, Doubt, Outline
from scorer.vision.field import Field
from scorer.vision.ink.marks import Places
from scorer.vision.ink.network import Evidence
from scorer.vision.outlines.contours import read_contours
from scorer.vision.outlines.fences import read_fences
from scorer.vision.outlines.rings import read_rings


@dataclass(frozen=True)
class Style:
    game: str
    in_cells: bool
    players: int | None
    """How many play, if that is fixed."""
    places: Callable[[Evidence], Places]
    outlines: Callable[[Evidence, Field, Board], tuple[tuple[Outline, ...], list[Doubt]]]


def _circled(evidence: Evidence, field: Field, board: Board) -> tuple[tuple[Outline, ...], list[Doubt]]:
    rings, ring_doubts = read_rings(evidence.ring, field, board)
    fences, fence_doubts = read_fences(evidence, field, board)
    return tuple(sorted({*rings, *fences}, key=lambda outline: outline.places)), ring_doubts + fence_doubts


STYLES = (
    Style("dots", False, 2, lambda seen: Places(seen.dot, seen.spoilt_dot, seen.dot_ink, seen.hollow), read_contours),
    Style(
        "crystals",
        True,
        None,
        lambda seen: Places(seen.shade, seen.spoilt_cell, seen.cell_ink, tone=seen.cell_tone),
        _circled,
    ),
)
