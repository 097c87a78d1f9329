"""The class list: adding to it, renaming and merging, and noticing one pupil under two spellings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import combinations

from scorer.classroom.store import Store
from scorer.classroom.store.pupils import Pupil
from scorer.errors import ScorerError
from scorer.formats.names import name_key, tidy
from scorer.players import LOOK_ALIKES

MAX_PUPILS = 300
"""In one class. Pairing this many takes some seconds."""

ALIKE = 0.8
"""The share of their letters that two spellings have in common: one slip in five letters, or two in ten."""


@dataclass(frozen=True)
class LikelyMerge:
    slip: Pupil
    pupil: Pupil
    """Whom `slip` probably means."""


def add(store: Store, names: Iterable[str]) -> None:
    """Puts pupils on the class list. Those who are on it already stay as they are."""
    with store.db.writing():
        for name in filter(None, map(tidy, names)):
            before = store.pupils.find(name)
            pupil = store.pupils.enrol(name, listed=True)
            if before and before.name != pupil.name:
                _reword_sheets(store, pupil)
        if sum(pupil.listed for pupil in store.pupils.all()) > MAX_PUPILS:
            raise ScorerError("limit", "tournament.error.too-many", limit=MAX_PUPILS)


def named(store: Store, name: str) -> Pupil:
    """The pupil whom a person means by a name. The error offers the nearest one."""
    if pupil := store.pupils.find(name):
        return pupil
    near = look_alike(name, store.pupils.all())
    if near:
        raise ScorerError("usage", "tournament.error.no-pupil-but", name=tidy(name), near=near.name)
    raise ScorerError("usage", "tournament.error.no-pupil", name=tidy(name))


def rename(store: Store, pupil: Pupil, name: str) -> Pupil:
    """Renaming to a name that the class has merges the two. Gives the pupil as they now are."""
    if not (name := tidy(name)):
        raise ScorerError("usage", "tournament.error.no-name")
    with store.db.writing():
        other = store.pupils.find(name)
        if other and other.id != pupil.id:
            store.pupils.merge(pupil, other)
        else:
            store.pupils.rename(pupil, name)
        pupil = store.pupils.get((other or pupil).id)
        _reword_sheets(store, pupil)
        return pupil


def keep_apart(store: Store, one: Pupil, other: Pupil) -> None:
    """They are two people after all, so both belong on the list, and no merge is offered again."""
    with store.db.writing():
        store.pupils.confirm(one)
        store.pupils.confirm(other)
        store.settings.set("namesakes", [*store.settings.get("namesakes", []), sorted([one.id, other.id])])


def likely_merges(store: Store) -> list[LikelyMerge]:
    """Names with their words swapped, and names from sheets that are nearly someone else's."""
    with store.db.reading():
        pupils, apart = store.pupils.all(), store.settings.get("namesakes", [])
        pupils.sort(key=lambda pupil: not pupil.listed)
        words = {pupil.id: _words(pupil.name) for pupil in pupils}
        found: dict[int, tuple[float, LikelyMerge]] = {}
        for pupil, slip in combinations(pupils, 2):
            ours, theirs = words[pupil.id], words[slip.id]
            likeness = float(ours == theirs) if slip.listed else _likeness(ours, theirs)
            if likeness < ALIKE or (slip.id in found and found[slip.id][0] >= likeness):
                continue
            if sorted([pupil.id, slip.id]) not in apart and not store.pupils.have_met(pupil, slip):
                found[slip.id] = likeness, LikelyMerge(slip, pupil)
    return [merge for _, merge in found.values()]


def look_alike(name: str, pupils: Iterable[Pupil]) -> Pupil | None:
    scores = [(_likeness(_words(name), _words(pupil.name)), pupil) for pupil in pupils]
    likeness, pupil = max(scores, key=lambda pair: pair[0], default=(0, None))
    return pupil if likeness >= ALIKE else None


def _words(name: str) -> list[str]:
    """In alphabetical order, with Cyrillic and Latin letters that look the same made the same."""
    return sorted(name_key(word).upper().translate(LOOK_ALIKES) for word in re.split(r"[\s,.]+", name) if word)


def _likeness(ours: list[str], theirs: list[str]) -> float:
    """How alike two names are, from 0 to 1, by `difflib`'s ratio over their words in order.

    A name that is cut short, as `Ким А.` or `Анна` is of `Ким Анна`, gets just enough to count as alike.
    """
    if re.findall(r"\d+", " ".join(ours)) != re.findall(r"\d+", " ".join(theirs)):
        return 0  # Pupil 1 is not a slip for Pupil 2.
    orders = {" ".join(theirs), " ".join(reversed(theirs))}  # A slip in a first letter may change the order.
    spelling = max(SequenceMatcher(None, " ".join(ours), order).ratio() for order in orders)
    return max(spelling, ALIKE * (_shortens(ours, theirs) or _shortens(theirs, ours)))


def _shortens(short: list[str], full: list[str]) -> bool:
    """Whether two names share a word, and each word of `short` begins a word of `full`."""
    return bool({*short} & {*full}) and all(any(word.startswith(part) for word in full) for part in short)


def _reword_sheets(store: Store, pupil: Pupil) -> None:
    """Storing a sheet again puts its pupils' present names into its verdict."""
    for entry in store.sheets.of_pupil(pupil):
        store.put(store.sheets.scored(entry.id))
