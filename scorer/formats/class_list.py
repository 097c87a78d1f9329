"""A class list as teachers keep it: a pupil or a pair in each row, among titles, numbers and other columns.

Headings say which columns hold the names. With none, the cells themselves must; and if two columns may as well be
one pupil's surname and name as a pair, the list is refused as `ambiguous`, for a person to say.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from scorer.board import EMPTY
from scorer.errors import ScorerError
from scorer.formats import typed
from scorer.formats.headings import INK, PAIR, PUPIL, column_of
from scorer.formats.name_parts import GIVEN, PATRONYMIC, SURNAME, kind_of
from scorer.formats.names import MAX_NAME, name_key
from scorer.formats.roster import name_in
from scorer.formats.table import Line, read_tables
from scorer.formats.text import decode_text

ROW_KINDS = (PUPIL, PAIR)

MAX_TITLE_ROWS = 20
"""Above the headings. A school's register has its name, the year, the class and the teacher there."""

MIN_ROWS_TO_VARY = 4
"""A column that says the same in this many rows holds no pupils. Fewer may be a family with one surname."""

MAX_NAME_PARTS = 3
"""A surname, a given name and a patronymic."""

_NUMBERING = re.compile(r"^(№? ?\d+ ?[.)] ?|\d+ (?=\w\w)|[-–—•*·] )")
_BRACKETS = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_OUTSIDE = rf"(?![^()\[\]\n]{{0,{MAX_NAME}}}[)\]])"
"""Matches anywhere but within brackets."""

_NAMESAKE = re.compile(
    r"№? ?\d|i{1,3}|[^\W\d_]\.?( ?[^\W\d_]\.)?|(мл|ст|jn?r|sn?r)\.?|junior|senior"
    r"|(младш|старш)(ий|ая)|\w+(вич|вна|ична)",
    re.IGNORECASE,
)
"""What is put in brackets to tell namesakes apart. It stays in the name, as the namesake may be on another list."""

_PARTICULARS = re.compile(
    rf"(?<=[\w)\]])[ ,]+{_OUTSIDE}(\d\d?[./-]\d\d?[./-]\d{{2,4}}|\d\d?[ -]?[«\"]?[^\W\d_]\b|[^\s(\[]+@\S+)"
    r".*?(?= ?[(\[]|$)"
)
"""A birthday, a class or an address, typed after the name in the same cell."""

_BETWEEN_OPPONENTS = re.compile(rf" (?:[-–—]|vs?\.?|против) {_OUTSIDE}")
_COMMA = re.compile(f",{_OUTSIDE}")
_SPACED_COMMA = re.compile(f", {_OUTSIDE}".encode())
_TITLE = re.compile(
    r"\b(list|class|grade|year|register|roster|school|tournament|teacher|total|pupils|students|boys|girls"
    r"|спис(ок|ки)|класс(а|ный)?|школ[аы]|турнира?|учитель|руководитель|итого|всего|группа|мальчики|девочки"
    r"|ученик(и|ов)|учащи[ех]ся|lista|klasa|klasse|třída)\b|:",
    re.IGNORECASE,
)
_SEX = re.compile(r"([мждmfkw]|муж|жен|мужской|женский|мальчик|девочка|male|female|boy|girl)\.?", re.IGNORECASE)

_People = list[list[int]]
"""For each person in a row, the columns that make up their name."""


@dataclass(frozen=True)
class ClassList:
    rows: list[tuple[str, ...]]
    """The names in each row."""
    skipped: list[str]
    """The rows that were taken for titles, headings and the like."""
    shortened: list[str] = field(default_factory=list)
    """The names, as they were written, that a remark in brackets was taken out of."""

    @property
    def pupils(self) -> list[str]:
        """Each once, in order."""
        first = {name_key(name): name for row in reversed(self.rows) for name in reversed(row)}
        return list(dict.fromkeys(first[name_key(name)] for row in self.rows for name in row))

    @property
    def repeated(self) -> list[str]:
        """Names that stand twice in a list of single pupils, and may be two children."""
        keys = [name_key(row[0]) for row in self.rows if len(row) == 1]
        return [name for name in self.pupils if keys.count(name_key(name)) > 1]

    @property
    def groups(self) -> list[tuple[str, ...]]:
        """Who plays together. Single pupils are paired off in order; the last may have no opponent."""
        if all(len(row) == 1 for row in self.rows):
            return [sum(self.rows[at : at + 2], ()) for at in range(0, len(self.rows), 2)]
        return self.rows


def read_list(data: bytes, row_kind: str | None = None, known: Iterable[str] = ()) -> ClassList:
    """`row_kind`, one of `ROW_KINDS`, is a person's answer to what a row with no headings holds.

    `known` are the names that the class has already, whose brackets stay.
    """
    tables = [[(number, _rejoined(cells)) for number, cells in lines] for lines in read_tables(data) if lines]
    if _is_board(data):
        raise ScorerError("unreadable", "roster.board")
    found = next(filter(None, map(_by_headings, tables)), None)
    if found is None and tables:
        found = _by_content(max(tables, key=len), row_kind, comma_after_surname=bool(_SPACED_COMMA.search(data)))
    if found is None or not found.rows:
        raise ScorerError("unreadable", "roster.no-names")
    return _without_remarks(found, known)


def _rejoined(cells: list[str]) -> list[str]:
    """A comma within brackets parts no cells."""
    joined: list[str] = []
    for cell in cells:
        if joined and joined[-1].count("(") > joined[-1].count(")") and cell.count(")") > cell.count("("):
            joined[-1] += f", {cell}"
        else:
            joined.append(cell)
    return joined


def _without_remarks(found: ClassList, known: Iterable[str]) -> ClassList:
    """Takes remarks in brackets out of the names, unless that would make one pupil of two, or a new one of an old."""
    short = {name: _BRACKETS.sub(_if_namesake, name).strip() for row in found.rows for name in row}
    spellings, kept = defaultdict(set), set(map(name_key, known))
    for written, name in short.items():
        spellings[name_key(name)].add(name_key(written))
    changes = {
        written: name
        for written, name in short.items()
        if name != written and len(spellings[name_key(name)]) == 1 and name_key(written) not in kept
    }
    rows = [tuple(changes.get(name, name) for name in row) for row in found.rows]
    return ClassList(rows, found.skipped, list(changes))


def _if_namesake(brackets: re.Match[str]) -> str:
    return brackets[0] if _NAMESAKE.fullmatch(brackets[1].strip()) else ""


def _is_board(data: bytes) -> bool:
    """Short names or initials may pass for a typed board's rows too, but have no empty places side by side."""
    try:
        text = decode_text(data)
        return 2 * EMPTY in text.replace(" ", "") and bool(typed.parse(text).reading.board.marks)
    except ScorerError:
        return False


def _by_headings(lines: Sequence[Line]) -> ClassList | None:
    """A heading that stands alone in its row tells no columns apart, and is left to be skipped as a title."""
    for index, (_, cells) in enumerate(lines[:MAX_TITLE_ROWS]):
        body = [line for line in lines[index + 1 :] if line[1] != cells]
        people = _people_under(cells, body)
        # `Pupil 1` is a heading, unless `Pupil 3` stands under it.
        if people and len(_filled(cells)) > 1 and not _heads_names(body[0][1]):
            return _collect(lines, [line for line in body if not _is_remark(line[1])], people)
    return None


def _heads_names(cells: Sequence[str]) -> bool:
    kinds = [column_of(cell) for cell in cells if len(cell) > 1]
    return bool({PUPIL, PAIR, SURNAME, GIVEN} & {*kinds}) or sum(kind.startswith(INK) for kind in kinds) > 1


def _people_under(headings: Sequence[str], body: Sequence[Line]) -> _People:
    kinds = {at: column_of(cell) for at, cell in enumerate(headings) if len(cell) > 1}
    kinds = {at: kind for at, kind in kinds.items() if kind and any(map(_is_name, _column(body, at)))}
    inks = [[at] for at, kind in kinds.items() if kind.startswith(INK)]
    if len(inks) > 1:  # One is not enough: a pupil may be called Brown.
        return inks
    whole = [at for at, kind in kinds.items() if kind in (PUPIL, PAIR)]
    surnames, given = ([at for at, kind in kinds.items() if kind == part] for part in (SURNAME, GIVEN))
    # Beside a surname, `Name` is the given name; and a full name is not wanted beside its parts.
    firsts, lasts = given or whole, surnames or (whole if given else [])
    if len(firsts) == len(lasts) > 0:
        return [sorted(columns) for columns in zip(firsts, lasts, strict=True)]
    return [[at] for at in whole or surnames or given]


def _by_content(lines: Sequence[Line], row_kind: str | None, *, comma_after_surname: bool) -> ClassList:
    body = _without_titles(lines)
    if any(list(map(column_of, _filled(cells))) == [PUPIL] for _, cells in lines[: len(lines) - len(body)]):
        row_kind = row_kind or (PUPIL if comma_after_surname else None)  # `Name`, and under it `Kim, Anna`.
    columns = _name_columns(body)
    cells = [_column(body, at) for at in columns]
    if len(columns) < 2 or not _is_one_pupil(cells, row_kind):
        return _collect(lines, body, [[at] for at in columns])
    if comma_after_surname and len(columns) == 2 and kind_of(cells[0]) != GIVEN:
        columns.reverse()
    return _collect(lines, body, [columns])


def _without_titles(lines: Sequence[Line]) -> list[Line]:
    body = [line for line in lines if not _is_remark(line[1])]
    while len(body) > 1 and _is_title(body[0], body[1:]):
        del body[0]
    return [] if len(body) == 1 and _heads_names(body[0][1]) else body


def _is_remark(cells: Sequence[str]) -> bool:
    """A title, a total or a signature, wherever it stands."""
    first = _filled(cells)[0]
    return first.startswith("#") or bool(_TITLE.search(_PARTICULARS.sub("", _BRACKETS.sub("", first))))


def _is_title(line: Line, rest: Sequence[Line]) -> bool:
    """Whether the top row is unlike those under it."""
    (number, cells), usual = line, rest[len(rest) // 2][1]
    names, usual_names = (list(filter(_is_name, map(_bare, row))) for row in (cells, usual))
    if not names or (_heads_names(cells) and not _heads_names(usual)):
        return True
    if len(_filled(cells)) > 1:  # Headings in some other language: words, over a column of numbers.
        return any(_is_name(cell) and _is_numbers(_column(rest, at, bare=False)) for at, cell in enumerate(cells))
    if len(_filled(usual)) > 1 or _BETWEEN_OPPONENTS.search(usual[0]):
        return not _BETWEEN_OPPONENTS.search(names[0])
    if kind_of(names[0].split()) or not usual_names:
        return False
    stands_apart = rest[0][0] > number + 1 and rest[-1][0] - rest[0][0] == len(rest) - 1 > 0
    unnumbered = _NUMBERING.match(_filled(usual)[0]) and not _NUMBERING.match(_filled(cells)[0])
    has_number = re.search(r"\d", names[0]) and not re.search(r"\d", usual_names[0])
    is_sentence = names[0].split()[-1].islower() and usual_names[0].istitle() and not names[0].islower()
    is_dated = any(_TITLE.search(aside) or re.search(r"\d{4}", aside) for aside in _BRACKETS.findall(_filled(cells)[0]))
    return bool(stands_apart or unnumbered or has_number or is_sentence or (is_dated and "(" not in _filled(usual)[0]))


def _name_columns(body: Sequence[Line]) -> list[int]:
    """The indices of the columns that hold pupils' names, in a table with no headings to say so."""
    columns = {at: _column(body, at) for at in range(max((len(cells) for _, cells in body), default=0))}
    columns = {
        at: cells
        for at, cells in columns.items()
        if 2 * sum(map(_is_name, cells)) > len(cells) and not all(map(_SEX.fullmatch, cells))
    }
    # A class, a teacher or a remark recurs down its column, or has no capital.
    likely = [
        at
        for at, cells in columns.items()
        if kind_of([word for cell in cells for word in cell.split()])
        or not (2 * len(set(cells)) <= len(cells) or all(map(str.islower, cells)) or all(map(_TITLE.search, cells)))
    ]
    likely = [at for at in likely if len(set(columns[at])) > 1 or len(body) < MIN_ROWS_TO_VARY]
    return likely or list(columns)


def _is_one_pupil(columns: Sequence[Sequence[str]], row_kind: str | None) -> bool:
    """Whether these columns are the parts of one name, rather than the players of one game."""
    if row_kind:
        return row_kind == PUPIL
    kinds = [kind_of([cell.split()[-1] for cell in cells]) for cells in columns]
    whole = [2 * sum(" " in cell or len(cell) == 1 for cell in cells) >= len(cells) for cells in columns]
    if PATRONYMIC in kinds[1:] and not whole[0]:
        return True
    if any(whole) or len(columns) > MAX_NAME_PARTS or (kinds[0] and len(set(kinds)) == 1):
        return False
    if sorted(map(str, kinds)) == [GIVEN, SURNAME]:
        return True
    if len(columns[0]) == 1:
        return False
    first = [cells[0] for cells in columns]
    raise ScorerError("ambiguous", "roster.pupil-or-pair", pupil=" ".join(first), pair=" — ".join(first))


def _collect(lines: Sequence[Line], body: Sequence[Line], people: _People) -> ClassList:
    rows = {}
    for number, cells in body:
        names = [" ".join(_as_written(cells[at]) for at in columns if at < len(cells)).strip() for columns in people]
        names = [name_in(name, number) for cell in names for name in _split(cell)]
        if row := tuple(name for name in names if _is_name(_bare(name))):
            rows[number] = row
    return ClassList(list(rows.values()), [" ".join(_filled(cells)) for number, cells in lines if number not in rows])


def _split(cell: str) -> list[str]:
    """The names in one cell: `Anna — Boris` and `Anna Kim, Boris Lee` are two, and `Kim, Anna` is Anna Kim."""
    names: list[str] = []
    for side in _BETWEEN_OPPONENTS.split(cell):
        parts = [part.strip() for part in _COMMA.split(side.strip(" ,;"))]
        is_inverted = len(parts) == 2 and not all(" " in _bare(part) for part in parts)
        names += [" ".join(reversed(parts))] if is_inverted else parts
    return names


def _bare(cell: str) -> str:
    """The name alone, which is all that the list's layout is judged by."""
    return _BRACKETS.sub("", _as_written(cell)).strip()


def _as_written(cell: str) -> str:
    """The name with whatever stands in brackets."""
    return _PARTICULARS.sub("", _NUMBERING.sub("", cell))


def _is_name(cell: str) -> bool:
    """It has a letter before any digit, which a class such as `5А` and a date have not."""
    return bool(re.match(r"\W*[^\W\d_]", cell)) and not re.search(r"\w@", cell)


def _is_numbers(cells: Sequence[str]) -> bool:
    return bool(cells) and all(cell[0].isdigit() and not _is_name(_bare(cell)) for cell in cells)


def _column(lines: Sequence[Line], at: int, *, bare: bool = True) -> list[str]:
    cells = [cells[at] for _, cells in lines if at < len(cells)]
    return _filled(list(map(_bare, cells)) if bare else cells)


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]
