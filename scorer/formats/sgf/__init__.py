"""Game records in the SGF dialect of Dots apps."""

from scorer.formats.sgf.collection import split_games
from scorer.formats.sgf.reading import parse
from scorer.formats.sgf.writing import can_hold, write

__all__ = ["can_hold", "parse", "split_games", "write"]
