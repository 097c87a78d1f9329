"""What a person can do to the sheets of a class. Each edit names the revision that it was made on."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from scorer import referee
from scorer.classroom.intake import inputs, scoring
from scorer.classroom.intake.intake import Arrival, Intake, Taken
from scorer.classroom.intake.workers import InProcess, Workers
from scorer.classroom.store import Store, duplicates, pictures, seating, verdicts
from scorer.classroom.store.entry import Entry
from scorer.classroom.store.folder import digest
from scorer.classroom.store.verdicts import Scored
from scorer.classroom.tournament import class_rules
from scorer.errors import ScorerError
from scorer.formats.names import name_key, tidy
from scorer.messages import say
from scorer.rules import GAMES
from scorer.sheet import MAX_SIDE, Rules, Sheet

MAX_SCORE = MAX_SIDE**2


class StaleEdit(ScorerError):
    """The sheet has changed since the revision that the edit was made on."""


def most_players(game: str) -> int:
    """As many as the game allows, and a result has columns for."""
    return min(GAMES[game].max_players, len(verdicts.BY_HAND_SYMBOLS))


class Classroom(Store):
    """An edit is worked out with nothing locked, and then stored only if the sheet is still as it was."""

    def __init__(self, path: Path | str, lang: str = "en", workers: Workers | None = None) -> None:
        super().__init__(path, lang)
        self.intake = Intake(self, workers or InProcess())

    def add(
        self,
        file: bytes | Path,
        name: str,
        round: str | None = None,
        *,
        casual: bool = False,
        refusable: bool = False,
        from_pupil: bool = False,
    ) -> Taken:
        """Takes in one file, as `scorer batch` would. Its sheets join that round, or else the latest."""
        items = self.intake.unpack([inputs.Item(inputs.source_name(name), file)])
        if from_pupil and len(items) > 1:
            raise ScorerError("usage", "classroom.error.one-sheet")
        arrival = Arrival(
            tidy(round) or self.rounds.current_name(), casual=casual, refusable=refusable, from_pupil=from_pupil
        )
        return self.intake.take(items, arrival)

    def enter(
        self, game: str, scores: Sequence[tuple[str, int]], round: str | None = None, token: str | None = None
    ) -> Entry:
        """Adds a result that has no photo. Sent again with the same `token`, it is not added twice."""
        id = digest(repr((token, game, scores, round)).encode() if token else os.urandom(16))
        entry = Entry(id, say(self.lang, "classroom.by-hand.source"), round=tidy(round))
        with self.db.writing():
            return self.sheets.find(id) or self.put(self._by_hand(entry, game, scores))

    def set_scores(self, id: str, revision: int, game: str, scores: Sequence[tuple[str, int]]) -> Entry:
        """Changes a result that has no photo."""
        entry = self.current(id, revision).entry
        if not entry.by_hand:
            raise ScorerError("usage", "classroom.error.has-board")
        return self._commit("scores", self._by_hand(entry, game, scores))

    def save(self, id: str, revision: int, sheet: Sheet, *, always: Rules | None = None) -> Entry:
        """Stores a corrected sheet. If its rules were changed, the class's no longer apply to it.

        Rules that these people `always` play by become the class's, for the sheets that come later.
        """
        old = self.current(id, revision)
        chosen = sheet.named != sheet_of(old).named
        scored = verdicts.judged(
            dataclasses.replace(old.entry, own_rules=old.entry.own_rules or chosen), sheet, self.lang
        )
        with self.db.writing():
            former_rules = self.settings.rules
            if always:
                class_rules.change(self, always.over(former_rules), ids=())
            return self._commit(
                "rules" if chosen else "correction", scored, former_rules=former_rules if always else None
            )

    def undo(self, id: str, revision: int) -> tuple[Entry, str]:
        """Takes back the last action on a sheet, and gives the sheet with that action's name.

        Once its history is used up, the corrections that its result holds are taken back one by one.
        """
        now = self.current(id, revision)
        step = self.history.last(now)
        if step is None and not now.result.get("corrections"):
            raise ScorerError("usage", "classroom.error.nothing-to-undo")
        if step is None:
            before = verdicts.judged(now.entry, sheet_of(now).undone(), self.lang)
        else:
            before = self.history.before(step, now, self.lang)
        with self.db.writing():
            self.current(id, revision)
            if step:
                self.history.drop(id, step)
            if step and step.class_rules is not None:
                self.settings.rules = Rules(**step.class_rules)
            if before.entry.id != id:
                self.history.hand_over(id, before.entry.id)
                self.remove(id)
            return self.put(before.changed(checked=True)), step.action if step else "correction"

    def can_undo(self, scored: Scored) -> bool:
        return bool(self.history.last(scored) or scored.result.get("corrections"))

    def assign(
        self,
        id: str,
        revision: int,
        people: Mapping[str, str | None],
        *,
        round: str | None = None,
        by_pupil: bool = False,
    ) -> Entry:
        """Names the players, by their symbols, and moves the sheet if a round is given."""
        old = self.current(id, revision)
        names = {side.symbol: tidy(people.get(side.symbol, side.person)) for side in old.entry.sides}
        if old.entry.by_hand and not all(names.values()):
            raise ScorerError("usage", "tournament.error.no-name")
        self._require_different(list(filter(None, names.values())))
        if not names:
            raise ScorerError("usage", "classroom.error.no-board")
        return self._commit("names", verdicts.reworded(old, self.lang, names), round=tidy(round), by_pupil=by_pupil)

    def mark(
        self,
        id: str,
        revision: int,
        accepted: bool | None = None,
        excluded: bool | None = None,
        round: str | None = None,
    ) -> Entry:
        """Accepts a doubtful result, leaves a sheet out of the standings, or moves it. None changes nothing."""
        scored = self.current(id, revision)
        if accepted is not None:
            scored = _accepted(scored) if accepted else _unaccepted(scored)
        if excluded is not None:
            scored = scored.changed(excluded=excluded, replaced=scored.entry.replaced and excluded)
        return self._commit("mark", scored, round=tidy(round))

    def reread(self, id: str, revision: int, options: referee.Options) -> Entry:
        """Reads the stored photo again. The pupils stay; corrections, whose places may have moved, do not."""
        old = self.current(id, revision)
        photo = pictures.photo(self, old.entry)
        if photo is None:
            raise ScorerError("usage", "classroom.error.no-photo")
        options = dataclasses.replace(options, rules=options.rules.over(self._rules_of(old)))
        if old.entry.part > 1 and not options.corners:  # Or the picture's first game would be read in its place.
            options = dataclasses.replace(options, corners=sheet_of(old).reading.corners)
        job = scoring.Job(inputs.Item(old.entry.source, photo), old.entry, options, self.lang)
        ((_, (scored, *_)),) = self.intake.score(scoring.score_again, [job])
        if scored.error:
            raise scored.error
        return self._commit("reread", scored.changed(reread=True))

    def replace(self, id: str, revision: int, file: bytes | Path, name: str, *, by_pupil: bool = False) -> Entry:
        """Puts another file in a sheet's place, with the same round and pupils. The old id leads to the new sheet."""
        old = self.current(id, revision)
        item, *more = self.intake.unpack([inputs.Item(inputs.source_name(name), file)])
        if more:
            raise ScorerError("usage", "classroom.error.one-sheet")
        options = referee.Options(rules=self._rules_of(old))
        job = scoring.Job(item, Entry(item.id, item.source, item.page), options, self.lang, replacing=old.entry)
        ((_, (scored, *more_games)),) = self.intake.score(scoring.score, [job])
        if scored.error or more_games:
            raise scored.error or ScorerError("usage", "classroom.error.one-sheet")
        with self.db.writing():
            if here := [entry for entry in self.sheets.of_file(item.id) if entry.id != id or item.id == id]:
                raise ScorerError("usage", "classroom.error.already-here", title=here[0].title)
            return self._put_in_place_of(self.current(id, revision).entry, scored, by_pupil=by_pupil)

    def take_retake(self, new: Entry, earlier_ids: Sequence[str]) -> Entry:
        """A pupil's new photo takes the place of one of their earlier ones, if it is the same game and no worse."""
        with self.db.writing():
            for old in filter(None, map(self.sheets.find, earlier_ids)):
                if (
                    old.id != new.id
                    and old.open_to_pupil
                    and duplicates.is_same_game(old, new)
                    and new.is_trusted >= old.is_trusted
                ):
                    scored = self.sheets.scored(new.id)
                    sheet = seating.with_pupils_of(sheet_of(scored), old)
                    return self._put_in_place_of(old, verdicts.judged(new, sheet, self.lang), by_pupil=True)
            return new

    def delete(self, id: str, revision: int) -> None:
        with self.db.writing():
            self.remove(self.current(id, revision).entry.id)

    def current(self, id: str, revision: int) -> Scored:
        """The sheet, if it is still the one that an edit was made on."""
        with self.db.reading():
            if self.sheets.successor(id):
                raise StaleEdit("stale", "classroom.error.replaced")
            scored = self.sheets.scored(id)
        if scored.entry.revision != revision:
            raise StaleEdit("stale", "classroom.error.stale")
        return scored

    def _commit(
        self, action: str, scored: Scored, *, round: str = "", by_pupil: bool = False, former_rules: Rules | None = None
    ) -> Entry:
        """Stores an edit if its sheet is unchanged, and records it for Undo unless a pupil made it.

        `former_rules` are the class's rules from before the edit, if it has changed those too.
        """
        with self.db.writing():
            old = self.current(scored.entry.id, scored.entry.revision)
            entry = self.put(scored.changed(round=round or old.entry.round, checked=old.entry.checked or not by_pupil))
            if not by_pupil:
                self.history.record(action, old, self.sheets.scored(entry.id), former_rules)
            return entry

    def _put_in_place_of(self, old: Entry, new: Scored, *, by_pupil: bool) -> Entry:
        """Stores a new sheet with an old one's round, number and history, and removes the old one.

        A teacher can undo that. Of a photo that its pupil takes back, nothing is kept.
        """
        replaces = [id for id in (*old.replaces, old.id) if id != new.entry.id]
        kept = {name: getattr(old, name) for name in ("round", "number", "own_rules", "listed", "casual", "from_pupil")}
        before = self.sheets.scored(old.id)
        self.history.hand_over(old.id, new.entry.id)
        self.remove(old.id)
        entry = self.put(new.changed(**kept, replaces=replaces, checked=not by_pupil))
        if not by_pupil:
            self.history.record("replace", before, self.sheets.scored(entry.id))
        return entry

    def _by_hand(self, entry: Entry, game: str, scores: Sequence[tuple[str, int]]) -> Scored:
        """A result with no photo. Raises `usage` unless the game, the names and the scores make sense."""
        most = most_players(game) if game in GAMES else 2
        sensible = all(tidy(name) and 0 <= score <= MAX_SCORE for name, score in scores)
        if game not in GAMES or not sensible or not 2 <= len(scores) <= most:
            key = "by-hand-two" if most == 2 else "by-hand"
            raise ScorerError("usage", f"classroom.error.{key}", most=most, top=MAX_SCORE)
        self._require_different([name for name, _ in scores])
        return verdicts.by_hand(entry, game, [(tidy(name), score) for name, score in scores], self.lang)

    def _require_different(self, names: Sequence[str]) -> None:
        people = [self.pupils.find(name) or name_key(name) for name in names]
        if len(set(people)) < len(people):
            raise ScorerError("usage", "classroom.error.pupil-twice")

    def _rules_of(self, scored: Scored) -> Rules:
        return sheet_of(scored).named if scored.entry.own_rules else self.settings.rules


def sheet_of(scored: Scored) -> Sheet:
    """The stored sheet to correct. Raises `usage` for one that failed or was entered by hand."""
    sheet = scored.sheet()
    if sheet is None:
        raise ScorerError("usage", "classroom.error.no-board")
    return sheet


def _accepted(scored: Scored) -> Scored:
    """An acceptance belongs to the result that the person saw."""
    entry, verdict = scored.entry, scored.entry.verdict
    if verdict is None:
        raise ScorerError("usage", "classroom.error.no-board")
    if not entry.acceptable:
        raise ScorerError("usage", "classroom.error." + ("choose-rules" if verdict.needs_rules else "pupil-twice"))
    acceptances = list(dict.fromkeys([*entry.acceptances, verdict.fingerprint]))
    return scored.changed(acceptances=acceptances, other_game=entry.other_game or entry.held)


def _unaccepted(scored: Scored) -> Scored:
    return scored.changed(acceptances=[], other_game=False)
