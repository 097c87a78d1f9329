"""What is drawn around and between the rows: ruled lines, a table's header, numbered edges, bullets and flags."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from scorer.board import EMPTY
from scorer.errors import ScorerError
from scorer.formats.typed.lines import Line
from scorer.formats.typed.places import cells_in, is_plain_row, letters_in, places_in, strange_sign

_UPRIGHTS = str.maketrans(dict.fromkeys("│┃║¦", "|"))
_EMPHASIS = re.compile(r"(\*\*|`)(\S)\1")
_RULE = re.compile(r"[\s|:+=*~_–—\u2500-\u257f-]+")
_HEADER_RULE = re.compile(r"\s*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?)?\s*")
"""The second line of a Markdown table."""

_ROW_NUMBER = re.compile(r"(?P<edge>\s*\|?)\s*(?P<number>-?\d{1,3})(?:[):]|\.(?=\s))?(?: *[\t;,|])?(?P<row>.+)")
_ROW_LETTER = re.compile(r"(?P<edge>\s*\|?)\s*(?P<letter>[^\W\d_])[):]?(?: *[\t;,|]| )(?P<row>.+)")
_BULLETED = re.compile(r"\s*(?P<bullet>[-–—•·*])\s+(?P<row>.+)")
_FLAG = re.compile(r"(?<=[^\W\d_]|\.)[*!?]|(?<=\.)\+")
"""The sign that a verdict puts after a place that scores, is at fault, is in doubt or is missing."""

_ALPHABETS = (
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "ABCDEFGHJKLMNOPQRSTUVWXYZ",
    "АБВГДЕЖЗИКЛМНОПРСТУФХ",
    "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХ",
)
"""As they letter a board's edge. Some boards skip I, Ё and Й."""

_MIN_LETTERED = 3
"""A and B alone are as likely to be players."""


@dataclass(frozen=True)
class Flags:
    """What the signs after a printed board's places say."""

    starred: Counter[str]
    """How many places of each player are flagged as scoring. Empty if there are other flags, which hide that one."""
    doubted: bool


def without_frames(lines: Sequence[Line]) -> list[Line]:
    """The lines without ruled ones, a table's header, and the numbers or letters along the board's edges."""
    lines = [line.with_text(_EMPHASIS.sub(r"\2", line.text.translate(_UPRIGHTS))) for line in lines]
    lines = _without_header_rules(lines)
    lines = [line.blanked if _is_column_numbers(line.text) else line for line in _without_tens(lines)]
    lines = _without_row_letters(_without_row_numbers(_without_bullets(lines)))
    return _without_rules(_without_column_letters(lines))


def without_flags(lines: Sequence[Line]) -> tuple[list[Line], Flags]:
    """The rows of a printed board without its flags, and what those said."""
    flagged = [line for line in lines if _is_flagged_row(line.text)]
    text = "\n".join(line.text for line in flagged)
    starred = Counter(re.findall(r"(\w)\*", text.upper()) if set(_FLAG.findall(text)) == {"*"} else ())
    bare = [line.with_text(_FLAG.sub(" ", line.text)) if _is_flagged_row(line.text) else line for line in lines]
    return bare, Flags(starred, doubted="?" in text)


def _is_flagged_row(text: str) -> bool:
    """A printed row has each place followed by a space or a flag. `B.+B` is rather a row with two signs for empty."""
    return bool(_FLAG.search(text)) and bool(re.fullmatch(r"\s*(?:(?:[^\W\d_]|\.)(?:[*!?+] *| +|$))+", text))


def _without_header_rules(lines: Sequence[Line]) -> list[Line]:
    """Takes out the line under a Markdown table's first row, and that row too if it is blank.

    A board whose empty places are dashes may have the very same line as its second row. With a frame, as
    Markdown's tables have, that is refused.
    """
    in_table = [False, False, *("|" in line.text for line in lines)]
    dashed = [line.text for line in lines if "|" in line.text and "-" in cells_in(line.text) and letters_in(line.text)]
    kept: list[Line] = []
    for i, line in enumerate(lines):
        if in_table[i : i + 3] != [False, True, True] or not _HEADER_RULE.fullmatch(line.text):
            kept.append(line)
        elif dashed and set(cells_in(line.text)) == {"-"} and len(line.text.strip()) == len(dashed[0].strip()):
            if line.text.lstrip().startswith("|"):
                raise ScorerError("unreadable", "input.rule-or-row", line=line.number)
            kept.append(line)
        elif not places_in(kept[-1].text):
            kept[-1] = kept[-1].blanked
    return kept


def _without_rules(lines: Sequence[Line]) -> list[Line]:
    """Blanks the ruled lines. One that is as wide as the rows, in their own sign for an empty place, is a row."""
    is_ruled = [bool(_RULE.fullmatch(line.text) and places_in(line.text)) for line in lines]
    rows = [line.text for line, ruled in zip(lines, is_ruled, strict=True) if not ruled and is_plain_row(line.text)]
    widths, signs = {len(places_in(row)) for row in rows}, set("".join(rows))
    spells_empty = any(EMPTY in places_in(row) for row in rows)

    def is_row(text: str) -> bool:
        cells = cells_in(text)
        is_spaced = len(cells) > 1 and all(len(cell) == 1 for cell in cells)
        if strange_sign(text) or not rows:
            return not strange_sign(text)
        if signs.issuperset("".join(cells)):
            return len(places_in(text)) in widths or not re.search(r"\+-+\+|\|-+\|", text)
        return is_spaced or (not spells_empty and len(places_in(text)) in widths)

    return [
        line.blanked if ruled and not is_row(line.text) else line for line, ruled in zip(lines, is_ruled, strict=True)
    ]


def _is_column_numbers(text: str) -> bool:
    """`1 2 3`, or only their last digits, perhaps after a word for the corner such as `y\\x`."""
    cells = cells_in(text)
    if len(cells) == 1 and cells[0].isdecimal():
        cells = list(cells[0])
    elif cells and re.fullmatch(r"[\\/xyXY№_.+-]+", cells[0]):
        cells = cells[1:]
    if len(cells) < 2 or not all(re.fullmatch(r"-?[0-9]{1,3}", cell) for cell in cells):
        return False
    return all(_follows(int(left), int(right)) for left, right in pairwise(cells))


def _follows(left: int, right: int) -> bool:
    """Whether a column's number comes next after another's, by last digits. From 0 or below, they may count down."""
    step = (right - left) % 10
    return step == 1 or (left <= 0 and step == 9)


def _without_tens(lines: Sequence[Line]) -> list[Line]:
    """A wide board has its columns' tens on a line above their last digits."""
    above = {
        upper.number
        for upper, lower in pairwise(lines)
        if re.fullmatch(r"[\d\s-]+", upper.text) and _is_column_numbers(lower.text)
    }
    return [line.blanked if line.number in above else line for line in lines]


def _without_row_numbers(lines: Sequence[Line]) -> list[Line]:
    """Takes off numbers that count the rows, up or down. If the count starts again, that is a second board."""
    numbered = {}
    for line in lines:
        if found := _ROW_NUMBER.fullmatch(line.text):
            row = re.sub(rf"(?:[\t;,|] *)?(?<!\d){found['number']}(?=\s*\|?\s*$)", "", found["row"])
            bare = _FLAG.sub("", row)
            if not places_in(bare) or is_plain_row(bare) or (places_in(bare).isupper() and not strange_sign(bare)):
                numbered[line.number] = int(found["number"]), found["edge"].strip() + row
    numbers = [number for number, _ in numbered.values()]
    if {later - earlier for earlier, later in pairwise(numbers)} in ({1}, {-1}):
        return [line.with_text(numbered[line.number][1]) if line.number in numbered else line for line in lines]
    if len(numbers) > 2 and numbers[0] in numbers[2:]:
        raise ScorerError("unreadable", "input.second-board", line=list(numbered)[numbers.index(numbers[0], 2)])
    return list(lines)


def _without_bullets(lines: Sequence[Line]) -> list[Line]:
    """A dash before every row is a list's, and no column of empty places, if the rows have `.` for those."""
    found = {line.number: _BULLETED.fullmatch(line.text) for line in lines}
    listed = {number: match for number, match in found.items() if match and is_plain_row(match["row"])}
    rows = "".join(match["row"] for match in listed.values())
    is_whole = all(line.number in listed for line in lines if is_plain_row(line.text))
    if not is_whole or EMPTY not in rows or any(match["bullet"] in rows for match in listed.values()):
        return list(lines)
    return [line.with_text(listed[line.number]["row"]) if line.number in listed else line for line in lines]


def _without_row_letters(lines: Sequence[Line]) -> list[Line]:
    found = {line.number: _ROW_LETTER.fullmatch(line.text) for line in lines}
    lettered = {number: match for number, match in found.items() if match and is_plain_row(match["row"])}
    labels = "".join(match["letter"] for match in lettered.values())
    if not _is_lettering(labels, [match["row"] for match in lettered.values()]):
        return list(lines)
    rows = {number: match["edge"].strip() + match["row"] for number, match in lettered.items()}
    return [line.with_text(rows.get(line.number, line.text)) for line in lines]


def _without_column_letters(lines: Sequence[Line]) -> list[Line]:
    is_header = [_is_lettering(places_in(line.text).lstrip(EMPTY), ()) for line in lines]
    rows = [line.text for line, header in zip(lines, is_header, strict=True) if not header and is_plain_row(line.text)]
    seen = ["".join(letters_in("".join(rows)))]
    return [
        line.blanked if header and rows and _is_lettering(places_in(line.text).lstrip(EMPTY), seen) else line
        for line, header in zip(lines, is_header, strict=True)
    ]


def _is_lettering(labels: str, rows: Sequence[str]) -> bool:
    """Whether some letters run through the alphabet, and are mostly no players' in these rows."""
    labels = labels.upper()
    is_run = len(labels) >= _MIN_LETTERED and any(alphabet.startswith(labels) for alphabet in _ALPHABETS)
    return is_run and len(set(labels) - letters_in("".join(rows))) > 1
