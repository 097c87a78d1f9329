"""What the class has to say about its sheets and rounds, besides the referee's verdicts."""

from collections.abc import Callable
from dataclasses import asdict

from scorer.classroom.store.entry import Entry
from scorer.classroom.tournament.progress import Missing
from scorer.messages import say, without_options


def remarks(entry: Entry, find: Callable[[str], Entry | None], lang: str) -> list[str]:
    """Sentences on how a sheet failed, what it may repeat, and what people did to it. `find` gives a sheet by id."""
    said = [without_options(entry.failure.messages[lang])] if entry.failure else []
    if entry.duplicate_of and (first := find(entry.duplicate_of)):
        key = ("duplicate-" if entry.held else "same-") + ("board" if entry.same_board else "pair")
        said.append(say(lang, f"classroom.note.{key}", title=first.title_in(lang), round=first.round))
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


def round_title(name: str, lang: str) -> str:
    """`Round 2`, but plain `Final`."""
    return say(lang, "classroom.round", name=name) if name.isdigit() else name


def missing_line(missing: Missing, lang: str) -> str:
    """What the standings do not hold yet, and how many sheets that counts twice."""
    said = {kind: say(lang, f"tournament.missing.{kind}", n=n) for kind, n in asdict(missing).items() if n}
    both = said.pop("both", None)
    line = say(lang, "tournament.missing.line", parts=", ".join(said.values()))
    return f"{line} {both}" if both else line
