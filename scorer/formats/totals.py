"""The players' own totals, as people write them."""

import re

Totals = dict[str, int] | tuple[int, ...]
"""By whatever names each player; or bare numbers, which do not say whose they are."""

_NUMBER = re.compile(r"[0-9]{1,5}")
_BARE = re.compile(r"[0-9]{1,5}([\s:,;/–—-]+[0-9]{1,5})*")
_NAMED = re.compile(r"([^=]*[^=:\s–—-])(?:\s*[=:–—-]\s*|\s+)([0-9]{1,5})")
_BETWEEN_PLAYERS = re.compile(r"[,;]|(?<=[0-9])\s+(?=[^\s=,;:–—-])")


def parse_totals(text: str) -> Totals | None:
    """`B=5,R=4`, `Anna 5, Boris 4` or `5:4`. None if anything else is there, or a name twice."""
    text = text.strip(" ,;")
    if _BARE.fullmatch(text):
        return tuple(map(int, _NUMBER.findall(text)))
    parts = [_NAMED.fullmatch(part.strip()) for part in _BETWEEN_PLAYERS.split(text)]
    totals = {part[1]: int(part[2]) for part in parts if part}
    return totals if len(totals) == len(parts) else None
