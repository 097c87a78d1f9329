"""The rules that a class plays by."""

from collections.abc import Iterable
from dataclasses import replace

from scorer.classroom.store import Store, verdicts
from scorer.classroom.store.entry import Entry
from scorer.classroom.store.verdicts import Scored
from scorer.errors import ScorerError
from scorer.messages import say
from scorer.rules import GAMES
from scorer.sheet import Rules


def change(store: Store, rules: Rules, ids: Iterable[str] | None = None) -> list[tuple[Entry, ScorerError]]:
    """Makes these the class's rules and scores those sheets, or all, by them: in one transaction, or not at all.

    A sheet whose rules a person chose is spared. So is one that cannot be scored this way; those are returned.
    """
    for game in GAMES.values():
        game.rules_in_force(rules)  # Rules that clash would fail that game's sheets in every later run.
    wanted = None if ids is None else set(ids)

    def chosen() -> list[Scored]:
        with store.db.reading():
            return [store.sheets.scored(id) for id in store.sheets.ids() if wanted is None or id in wanted]

    # Judging may be slow, so it is done ahead, while others can still write.
    ahead = {old.entry.id: (old.entry, _under(rules, old, store.lang)) for old in chosen()}
    kept = []
    with store.db.writing():
        store.settings.rules = rules
        for old in chosen():
            seen, new = ahead.get(old.entry.id, (None, None))
            if seen != old.entry:
                new = _under(rules, old, store.lang)
            if isinstance(new, ScorerError):
                kept.append((old.entry, new))
            elif new:
                store.put(new)
    return kept


def why_kept(entry: Entry, error: ScorerError, lang: str) -> str:
    return say(lang, "classroom.batch.kept", title=entry.title, reason=error.message(lang))


def _under(rules: Rules, scored: Scored, lang: str) -> Scored | ScorerError | None:
    """None if these rules change nothing for the sheet."""
    entry, sheet = scored.entry, scored.sheet()
    named = rules.over(Rules(**entry.file_rules))
    if sheet is None or entry.own_rules or named == sheet.named:
        return None
    try:
        return verdicts.judged(entry, replace(sheet, named=named), lang)
    except ScorerError as error:
        return error
