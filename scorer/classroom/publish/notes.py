"""What the class has to say about its sheets and rounds, besides the referee's verdicts."""

from collections.abc import Callable
from dataclasses import asdict

from scorer.classroom.store import seating
from scorer.classroom.store.entry import Entry
from scorer.classroom.tournament.progress import Missing
from scorer.messages import say, without_options
from scorer.players import ink_name, printable


def remarks(entry: Entry, find: Callable[[str], Entry | None], lang: str) -> list[str]:
    """Sentences on how a sheet failed, what it may repeat, who has no seat on it, and what people did to it.

    `find` gives a sheet by id.
    """
    said = [without_options(entry.failure.messages[lang])] if entry.failure else []
    if entry.duplicate_of and (first := find(entry.duplicate_of)):
        key = ("duplicate-" if entry.held else "same-") + ("board" if entry.same_board else "pair")
        said.append(say(lang, f"classroom.note.{key}", title=first.title_in(lang), round=first.round))
    said += unseated(entry, lang)
    facts = {
        "replaced": entry.replaced,
        "excluded": entry.excluded and not entry.replaced,
        "pupil-twice": entry.pupil_twice,
        "by-hand": entry.by_hand,
        "corrected": entry.verdict and entry.verdict.corrected,
        "reread": entry.reread,
        "own-rules": entry.own_rules,
        "from-pupil": entry.open_to_pupil,
        "accepted": entry.accepted and not entry.excluded,
    }
    return said + [say(lang, f"classroom.note.{name}") for name, holds in facts.items() if holds]


def unseated(entry: Entry, lang: str) -> list[str]:
    """Sentences on the names that came with a sheet and found no ink on it, until a person has settled the sheet."""
    if entry.verdict is None or entry.excluded or (entry.is_trusted and not entry.unnamed):
        return []
    untied, inks = seating.untied(entry, entry.listed), ", ".join(ink_name(side.ink, lang) for side in entry.sides)
    said = [
        say(lang, "classroom.note.other-ink", name=name, ink=ink_name(ink, lang), inks=inks)
        for ink, name in untied.items()
    ]
    if entry.unnamed and any(name not in untied.values() and not entry.seats(name) for name in entry.printed):
        said.append(say(lang, "classroom.note.came-with", names=", ".join(entry.printed)))
    return list(map(printable, said))


def round_title(name: str, lang: str) -> str:
    """`Round 2`, but plain `Final`."""
    return say(lang, "classroom.round", name=name) if name.isdigit() else name


def missing_line(missing: Missing, lang: str) -> str:
    """What the standings do not hold yet, and how many sheets that counts twice."""
    said = {kind: say(lang, f"tournament.missing.{kind}", n=n) for kind, n in asdict(missing).items() if n}
    both = said.pop("both", None)
    line = say(lang, "tournament.missing.line", parts=", ".join(said.values()))
    return f"{line} {both}" if both else line
