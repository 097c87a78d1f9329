"""What the class has to say about a sheet, besides the referee's verdict."""

from collections.abc import Mapping

from scorer.classroom.entry import Entry
from scorer.messages import say


def remarks(entry: Entry, entries: Mapping[str, Entry], lang: str) -> list[str]:
    said = [entry.failure.messages[lang]] if entry.failure else []
    if entry.duplicate_of and entry.duplicate_of in entries:
        first = entries[entry.duplicate_of]
        key = "duplicate" if entry.status == "review" and entry.held else "same-board"
        said.append(say(lang, f"classroom.note.{key}", title=first.title, round=first.round))
    facts = {
        "replaced": entry.replaced,
        "excluded": entry.excluded and not entry.replaced,
        "by-hand": entry.by_hand,
        "corrected": entry.verdict and entry.verdict.corrected,
        "reread": entry.reread,
        "own-rules": entry.own_rules,
        "accepted": entry.accepted and not entry.excluded,
    }
    return said + [say(lang, f"classroom.note.{name}") for name, holds in facts.items() if holds]
