"""Lists such as `B=Anna R="Team #1"`, with names in any quotation marks or none."""

import json
import re

from scorer.formats.typed.emoji import letter_for
from scorer.players import printable

MAX_LIST = 2000
"""Characters: eight long names."""

_QUOTES = "\"'`“”„‟‘’‚«»‹›「」『』"
_SYMBOL = rf"[^\s=,;#{_QUOTES}]\ufe0f?"
_ENTRY = re.compile(
    rf"""[\s,;]* (?P<symbol> {_SYMBOL}) \s* = \s*
    (?: " (?P<escaped> (?: [^"\\] | \\. )* ) "
      | [{_QUOTES}] (?P<quoted> .*? ) [{_QUOTES}]
      | (?P<bare> [^\#]*? )
    )
    (?= [\s,;]* (?: $ | \# | (?<= [\s,;{_QUOTES}] ) {_SYMBOL} \s* = ) )  # The end, a comment or the next entry.
    """,
    re.VERBOSE,
)
_END = re.compile(r"[\s,;]*(?:#.*)?")
_NEEDS_QUOTES = re.compile(f'[#=,;"]|^[{_QUOTES}]')


def parse_names(text: str) -> dict[str, str] | None:
    """Each player's letter, as a capital, with the name after it; None if the text is no such list."""
    names, at = {}, 0
    while not _END.fullmatch(text, at):
        entry = _ENTRY.match(text, at) if len(text) <= MAX_LIST else None
        symbol = letter_for(entry["symbol"]).upper() if entry else ""
        if not entry or not symbol.isalpha() or len(symbol) != 1:
            return None
        names[symbol] = re.sub(r"\\(.)", r"\1", entry["escaped"] or "") or entry["quoted"] or entry["bare"] or ""
        at = entry.end()
    return {symbol: name.strip() for symbol, name in names.items()}


def write_name(symbol: str, name: str | None) -> str:
    name = printable(name or "")
    return f"{symbol}={json.dumps(name, ensure_ascii=False) if _NEEDS_QUOTES.search(name) else name}"
