"""The players' own totals, as people write them."""

import re

_TOTAL = re.compile(r"\s*([^=]*[^=\s])\s*=\s*([0-9]{1,5})\s*")


def parse_totals(text: str) -> dict[str, int] | None:
    """`B=5,R=4` or `Anna=5 Boris=4`, by whatever names the player. None if anything else is there, or a name twice."""
    parts = [_TOTAL.fullmatch(part) for part in re.split(r"[,;]\s*|(?<=[0-9])\s+(?=[^\s=,;])", text.strip(" ,;"))]
    totals = {part[1]: int(part[2]) for part in parts if part}
    return totals if len(totals) == len(parts) else None
