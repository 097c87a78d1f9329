"""A text's lines, without what a chat or a mail program has wrapped them in."""

import re
import unicodedata
from dataclasses import dataclass, replace

from scorer.errors import ScorerError
from scorer.players import JOINERS

MAX_LINE = 20_000
"""Characters: room for the longest outline."""

MAX_LINES = 10_000
"""The largest board with all its outlines has 600."""

_TIME = r"\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp]\.?[Mm]\.?)?"
_BRACKETED_TIME = rf"\[[^\[\]]{{0,30}}{_TIME}[^\[\]]{{0,30}}\]"
_SENDER = r"[^:]{1,80}:\s?"
_STAMPS = (
    rf"{_BRACKETED_TIME}\s?(?:{_SENDER})?",  # [10:15, 25.12.2026] Anna:
    rf"\d+[./-]\d+[./-]\d+,?\s{_TIME}\s[-–—]\s{_SENDER}",  # 25.12.2026, 10:15 - Anna:
    rf"[^:=#]{{1,80}},\s{_BRACKETED_TIME}\s*$",  # Anna, [25.12.2026 10:15]
    r"<[^<>]{1,40}>\s",  # <anna>
)
_STAMP = re.compile("|".join(_STAMPS))
_QUOTING = re.compile(r"(?: {0,3}>)+ ?")
_CODE_FENCE = re.compile(r"^\s*(?:```|~~~)(?:text|txt|plain|plaintext)?(?=\s*$)|^\s*`+|`+\s*$")


@dataclass(frozen=True)
class Line:
    number: int
    """In the file, from 1."""
    text: str
    is_break: bool = False
    """Something new begins here: a chat's next message, another depth of quoting, or what was a title or a heading."""

    def with_text(self, text: str) -> "Line":
        return replace(self, text=text)

    @property
    def blanked(self) -> "Line":
        """What is left of a line once a step has used it. It still parts the lines around it."""
        return Line(self.number, "", is_break=True)


def split_lines(text: str) -> list[Line]:
    """Every line, in plain characters. Raises `limit` for too many or too long ones."""
    raw_lines = text.rstrip("\r\n").splitlines()
    if len(raw_lines) > MAX_LINES:
        raise ScorerError("limit", "input.many-lines", limit=MAX_LINES)
    lines, depth = [], 0
    for number, raw in enumerate(raw_lines, 1):
        if len(raw) > MAX_LINE:
            raise ScorerError("limit", "input.long-line", line=number, limit=MAX_LINE)
        quoting, line = _split_off(_QUOTING, _plain(raw))
        stamp, line = _split_off(_STAMP, line)
        lines.append(Line(number, _CODE_FENCE.sub("", line), bool(stamp) or quoting.count(">") != depth))
        depth = quoting.count(">")
    return lines


def _plain(text: str) -> str:
    """Wide letters, odd spaces and `…` become their usual selves. Invisible characters go, but for joiners."""
    text = unicodedata.normalize("NFKC", text)
    return text.translate({ord(c): None for c in set(text) if unicodedata.category(c) == "Cf" and c not in JOINERS})


def _split_off(prefix: re.Pattern[str], text: str) -> tuple[str, str]:
    found = prefix.match(text)
    return (found[0], text[found.end() :]) if found else ("", text)
