"""The rows of a typed board: letters and dots, spaced out or not, or cells from a table."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from scorer.board import EMPTY
from scorer.errors import ScorerError
from scorer.formats.typed.lines import Line
from scorer.formats.typed.places import SEPARATORS, letters_in, places_in, strange_sign, with_full_stops
from scorer.players import LOOK_ALIKES, players_for
from scorer.sheet import check_limits

GROUP = 5
"""People part a long row into fives to keep count. Other groups that line up may be boards side by side."""

MAX_USUAL_LETTERS = 3
"""A board with more players than this is rarer than one with a word above it."""

MIN_SIDE = 3
"""The least that holds a capture. A narrower part of the rows is hardly a board of its own."""

MIN_PARTED_SQUARE = 8
"""A square of this side is one board, even with blank lines in it. A smaller one may be two little examples."""

Rows = dict[int, str]
"""A capital or `.` for each place of a row, by the row's index among the lines."""


def parse_rows(lines: Sequence[Line], players: Collection[str], remarks: Collection[Line]) -> list[str]:
    """The board's rows, all of one length, from lines that hold nothing else.

    `players` are the letters that the headings name, and `remarks` the prose that was taken out. Raises `unreadable`
    if the lines are no board, or could be read as more than one position.
    """
    rows = {i: row for i, line in enumerate(lines) if (row := places_in(line.text.upper()))}
    if not rows:
        raise ScorerError("unreadable", "input.no-rows")
    cells = _from_cells(lines, rows)
    rows = cells or rows
    _require_one_board(lines, rows)
    for i in rows:
        if sign := strange_sign(lines[i].text.upper()):
            raise ScorerError("unreadable", "input.strange-sign", line=lines[i].number, sign=sign)
    if between := [line for line in remarks if lines[min(rows)].number < line.number < lines[max(rows)].number]:
        raise ScorerError("unreadable", "input.title-or-row", line=between[0].number)
    [(width, _)] = Counter(map(len, rows.values())).most_common(1)
    check_limits((width, len(rows)))
    for i, row in rows.items():
        if len(row) != width:
            raise ScorerError("unreadable", "input.ragged", line=lines[i].number, n=len(row), width=width)
    _require_no_title(lines, rows, players)
    if not cells:
        _require_plain_spacing([lines[i] for i in rows])
    return list(rows.values())


def _from_cells(lines: Sequence[Line], rows: Rows) -> Rows | None:
    """A table's rows, where a blank cell is an empty place. None if the text is no such table."""
    separator = next((sign for sign in SEPARATORS if all(sign in lines[i].text for i in rows)), None)
    if separator is None:
        return None
    texts = {i: line.text.upper() for i, line in enumerate(lines) if separator in line.text}
    if all(re.fullmatch(r"\s*\|.*\|\s*", text) for text in texts.values()):  # The table's own frame.
        texts = {i: text.strip()[1:-1] for i, text in texts.items()}
    table = {i: [places_in(cell) for cell in text.split(separator)] for i, text in texts.items()}
    if any(len(cell) > 1 for cells in table.values() for cell in cells):
        return None
    # Blank cells are mere spacing if empty places are spelled out or there are none, and every row has the same ones.
    columns, *others = {tuple(x for x, cell in enumerate(table[i]) if cell) for i in rows}
    is_full = len(table) == len(rows) and columns[-1] - columns[0] + 1 == len(columns)
    if not others and (is_full or any(EMPTY in row for row in rows.values())):
        return None
    return {i: "".join(cell or EMPTY for cell in cells) for i, cells in table.items()}


def _require_one_board(lines: Sequence[Line], rows: Rows) -> None:
    """Refuses rows that fall into several blocks, parted by more than usually stands between two rows.

    Blank lines alone do not part a board, if its pieces are too small to be boards or together make a large square.
    """
    gaps = {later: later - earlier + lines[later].is_break for earlier, later in pairwise(rows)}
    usual = min(gaps.values(), default=0)
    blocks = [[min(rows)]]
    for i, gap in gaps.items():
        if gap > usual:
            blocks.append([])
        blocks[-1].append(i)
    boards = [block for block in blocks if len(block) > 1]
    if len(boards) < 2:
        return
    heights = sorted(map(len, boards))
    is_square = {len(row) for row in rows.values()} == {len(rows)}
    are_small = heights[-2] < MIN_SIDE and (is_square or heights[-2] != heights[-1])
    only_blank_between = not any(line.is_break for line in lines[min(rows) + 1 : max(rows) + 1])
    if not (only_blank_between and (are_small or (is_square and len(rows) >= MIN_PARTED_SQUARE))):
        raise ScorerError("unreadable", "input.second-board", line=lines[boards[1][0]].number)


def _require_no_title(lines: Sequence[Line], rows: Rows, players: Collection[str]) -> None:
    """Refuses a first or last row that may be words, by its new letters: those that no other row or heading has.

    It is spelt like a word if it has no empty place inside and a new letter stands singly. It is strange if it has
    several new letters, not all of them inks'. Either is enough where the other rows make a game of two without it.
    """
    for edge in (min(rows), max(rows)):
        others = letters_in("".join(row for i, row in rows.items() if i != edge).translate(LOOK_ALIKES))
        new = {one for one in letters_in(rows[edge]) - {*players} if one.translate(LOOK_ALIKES) not in others}
        is_word = EMPTY not in rows[edge].rstrip(EMPTY) and any(2 * letter not in rows[edge] for letter in new)
        is_strange = len(new) > 1 and any(players_for([letter])[0].name == letter for letter in new)
        is_capitalised = [i for i in rows if lines[i].text != lines[i].text.upper()] == [edge]
        is_spare = len(others) >= 2 and len(rows) >= MIN_SIDE
        stands_out = is_capitalised or (is_strange and len(others) + len(new) > MAX_USUAL_LETTERS)
        if (is_spare and (is_word or is_strange)) or (others and is_word and stands_out):
            raise ScorerError("unreadable", "input.title-or-row", line=lines[edge].number)


def _require_plain_spacing(lines: Sequence[Line]) -> None:
    """Refuses spaces that may be empty places, or may part two boards that stand side by side.

    Spacing means nothing if it is the same between all places. Where `.` is in use, a stray space in some rows means
    nothing either.
    """
    texts = [re.sub("[\"']", "", with_full_stops(line.text)).rstrip().rstrip(SEPARATORS + " ") for line in lines]
    indents, gaps = zip(*(_spacing(text) for text in texts), strict=True)
    uneven = [len(set(between)) > 1 and not _is_in_fives(between) for between in gaps]
    if any(EMPTY in text for text in texts):
        suspects = uneven if all(uneven) and len(lines) > 1 and not _is_merely_untidy(gaps) else []
    else:
        suspects = [
            odd or indent != indents[0] or between != gaps[0]
            for odd, indent, between in zip(uneven, indents, gaps, strict=True)
        ]
    if any(suspects):
        raise ScorerError("unreadable", "input.unclear-spaces", line=lines[suspects.index(True)].number)


def _spacing(text: str) -> tuple[int, list[int]]:
    """The number of characters before a row's first place, and between each place and the next."""
    at = [x for x, char in enumerate(text) if places_in(char)]
    return at[0], [right - left - 1 for left, right in pairwise(at)]


def _is_in_fives(gaps: list[int]) -> bool:
    """Whether a row has one space more after each fifth place."""
    return all(gap == gaps[0] + (x % GROUP == 0) for x, gap in enumerate(gaps, 1))


def _is_merely_untidy(gaps: Sequence[list[int]]) -> bool:
    """Whether all places are spaced out, as in a font whose letters differ in width, with no wide gap right down."""
    inner = range(MIN_SIDE - 1, len(gaps[0]) - MIN_SIDE + 1)
    is_parted = any(all(min(row) < row[x] == max(row) for row in gaps) for x in inner)
    return min(map(min, gaps)) > 0 and not is_parted
