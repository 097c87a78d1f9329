"""Finds the same board in another photo: turned or mirrored any way, whatever its inks were called."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scorer.board import EMPTY
from scorer.classroom.entry import Entry
from scorer.formats.roster import pupil_key
from scorer.sheet import extent

MISREAD_SHARE = 0.05
"""Two photos of one sheet may differ by a few misread marks. Two games differ in about half of theirs."""

MENDED_SHARE = 0.25
"""A file that keeps its name and the rest of its marks is the same game, mended."""

_STRIDE = 16
"""Rows are padded to a multiple of this, so that boards of nearly one size line up."""


@dataclass(frozen=True)
class Pattern:
    """A board's marks within their extent, as one set of bits for each player, in all eight turns and mirrorings."""

    marks: int
    turns: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, rows: Sequence[str]) -> "Pattern":
        marks = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != EMPTY}
        if not marks:
            return cls(0, ())
        left, top, right, bottom = extent(marks)
        grid = [row[left : right + 1] for row in rows[top : bottom + 1]]
        symbols = set(marks.values())
        side = -(-max(len(grid), len(grid[0])) // _STRIDE) * _STRIDE
        tables = [str.maketrans({s: "01"[s == symbol] for s in (EMPTY, *symbols)}) for symbol in symbols]
        turns = []
        for _ in range(4):
            grid = ["".join(column) for column in zip(*grid[::-1], strict=True)]
            for view in (grid, grid[::-1]):
                text = "".join(row.ljust(side, EMPTY) for row in view)[::-1]
                turns.append(tuple(int(text.translate(table), 2) for table in tables))
        return cls(len(marks), tuple(turns))

    def resembles(self, other: "Pattern", share: float = MISREAD_SHARE) -> bool:
        allowed = int(share * max(self.marks, other.marks))
        if not self.marks or not other.marks or abs(self.marks - other.marks) > allowed:
            return False
        for turn in other.turns:
            wrong = 0
            for mine in self.turns[0]:
                wrong += min((mine ^ theirs).bit_count() for theirs in turn)
                if wrong > allowed:
                    break
            else:
                return True
        return False


def flag(entries: Iterable[Entry], patterns: dict[str, Pattern]) -> Iterable[Entry]:
    """The entries, each later copy pointing at its original."""
    earlier: dict[str, list[Entry]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.number):
        if entry.verdict and not entry.excluded:
            pattern, others = patterns[entry.id], earlier[entry.verdict.game]
            twins = [other for other in others if pattern.resembles(patterns[other.id])]
            same = [twin for twin in twins if not _other_game(entry, twin)]
            others.append(entry)
            if twins:
                entry = replace(entry, duplicate_of=(same or twins)[0].id, held=bool(same) and _could_count(entry))
        yield entry


def _could_count(entry: Entry) -> bool:
    """A parent's second photo of one game troubles nobody, until names put it into the standings."""
    return not entry.casual or bool(entry.pupils)


def _other_game(one: Entry, another: Entry) -> bool:
    """Two pairs may type in the same set problem. Two photos alike are of one sheet, whatever the names."""
    if one.photo_scale or another.photo_scale:
        return False
    ones, others = ({pupil_key(side.person) for side in entry.sides if side.person} for entry in (one, another))
    return bool(ones - others and others - ones)
