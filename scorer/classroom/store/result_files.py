"""`sheets/ID.json`: each sheet's JSON result, written out for scripts. The database alone is believed.

Each file also notes the sheet's place in the class, so that it can bring a restored backup up to date.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scorer import referee
from scorer.classroom.store import verdicts
from scorer.classroom.store.database import VERSION, to_json
from scorer.classroom.store.entry import Entry
from scorer.classroom.store.verdicts import Scored
from scorer.errors import ScorerError
from scorer.sheet import Sheet

_CLASS_KEY = "class"
_BAD_FILE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, ScorerError)


def dump(scored: Scored) -> bytes:
    details = {name: value for name, value in scored.entry.to_dict().items() if name != "verdict"}
    return (to_json({**scored.result, _CLASS_KEY: {"format": VERSION, **details}}) + "\n").encode()


def load(data: bytes, lang: str) -> Scored | None:
    """The sheet that `dump` wrote, scored again; None if the file is damaged."""
    try:
        result: dict[str, Any] = json.loads(data)
        details = result.pop(_CLASS_KEY)
        if details.pop("format") != VERSION:
            return None
        return rescored(Entry.from_dict(details), result, lang)
    except _BAD_FILE:
        return None


def rescored(entry: Entry, result: Mapping[str, Any], lang: str) -> Scored:
    """A sheet whose verdict is worked out anew from its JSON result."""
    if entry.failure:
        return Scored(entry, dict(result))
    if "board" not in result:
        scores = [(player["person"], player["score"]) for player in result["players"]]
        return verdicts.by_hand(entry, result["game"], scores, lang)
    return verdicts.judged(entry, replace(referee.load(result), source=entry.source, page=entry.page), lang)


def saved_over(scored: Scored, data: bytes) -> Sheet | None:
    """The sheet as `scorer score --save` left it in its own file, if that added a correction or named rules.

    That command drops the note of the sheet's place. A file that keeps it, or holds another board, is only damaged.
    """
    try:
        result, ours = json.loads(data), scored.sheet()
        if _CLASS_KEY in result or ours is None:
            return None
        theirs = referee.load(result)
    except _BAD_FILE:
        return None
    if theirs.reading.board != ours.reading.board or theirs.corrections[: len(ours.corrections)] != ours.corrections:
        return None
    joined = [
        player for player in theirs.reading.players if player.symbol not in {s.symbol for s in scored.entry.sides}
    ]
    reading = replace(ours.reading, players=(*ours.reading.players, *joined))
    changed = replace(ours, reading=reading, corrections=theirs.corrections, named=theirs.named)
    return changed if changed != ours else None
