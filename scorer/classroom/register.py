"""The class's entries in memory, kept in step with its folder."""

from __future__ import annotations

import json
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from scorer import referee
from scorer.board import Picture
from scorer.classroom import by_hand, duplicates, scoring
from scorer.classroom.entry import Entry
from scorer.classroom.folder import OVERLAY, PHOTO, RESULT, Folder, digest
from scorer.classroom.inputs import natural
from scorer.classroom.standings import Standing, spellings, standings
from scorer.errors import ScorerError
from scorer.formats.roster import MAX_NAME, pupil_key
from scorer.players import printable
from scorer.rules import GAMES
from scorer.sheet import Rules, Sheet


class Register:
    """Holds the folder's lock until closed. Any thread may call any method."""

    def __init__(self, path: Path | str, lang: str = "en") -> None:
        self.path, self.lang = Path(path), lang
        self.folder = Folder(self.path)
        self._mutex = threading.RLock()
        self._stored: dict[str, Entry] = {}
        self._patterns: dict[str, duplicates.Pattern] = {}
        self._flagged: dict[str, Entry] | None = None
        try:
            self.settings = self.folder.load_settings()
            for entry in self.folder.load_entries():
                self._remember(entry)
                if entry.digest != digest(self.folder.read(entry.id, RESULT) or b""):
                    self._catch_up(entry)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.folder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def rules(self) -> Rules:
        return Rules(**self.settings.rules)

    @property
    def rounds(self) -> list[str]:
        return list(self.settings.rounds)

    def entries_by_id(self) -> Mapping[str, Entry]:
        with self._mutex:
            if self._flagged is None:
                rounds = {name: at for at, name in enumerate(self.settings.rounds)}
                flagged = list(duplicates.flag(self._stored.values(), self._patterns))
                flagged.sort(key=lambda e: (rounds.get(e.round, 0), e.by_hand, natural(e.source), e.page or 0))
                self._flagged = {entry.id: entry for entry in flagged}
            return self._flagged

    def entries(self) -> list[Entry]:
        """By round, then by name."""
        return list(self.entries_by_id().values())

    def entry(self, id: str) -> Entry:
        try:
            return self.entries_by_id()[id]
        except KeyError:
            raise ScorerError("missing", "classroom.error.no-sheet") from None

    def stored(self, id: str) -> Entry | None:
        """An entry with no search for duplicates, for a caller that changes many in a row."""
        return self._stored.get(id)

    def queue(self) -> list[Entry]:
        """The sheets that need a person: the least sure first, then those that failed."""
        waiting = [entry for entry in self.entries() if entry.status in ("review", "failed")]
        return sorted(waiting, key=lambda entry: (not entry.verdict, entry.verdict.confidence if entry.verdict else 0))

    def standings(self) -> dict[str, list[Standing]]:
        return standings(self.entries())

    def pupils(self) -> list[str]:
        return [name for _, name in sorted(spellings(self.entries()).items())]

    def sheet(self, id: str) -> Sheet | None:
        """None for a sheet that failed or was entered by hand."""
        with self._mutex:
            entry = self.entry(id)
            return self.load(entry) if entry.verdict and entry.verdict.board else None

    def picture(self, id: str) -> Picture | None:
        with self._mutex:
            frame = self.entry(id).frame
            data = self.folder.read(id, frame.file) if frame else None
        return Picture(scoring.from_jpeg(data), frame.pitch, frame.origin) if frame and data else None

    def photo(self, id: str) -> bytes | None:
        """The upright, reduced photo as a JPEG with no metadata."""
        return self.folder.read(self.entry(id).id, PHOTO)

    def overlay(self, id: str) -> bytes | None:
        """A JPEG. An edit only removes the old one; it is drawn again here, when it is wanted."""
        with self._mutex:
            entry = self.entry(id)
            drawn = self.folder.read(id, OVERLAY)
            if drawn is None and entry.verdict and (sheet := self.sheet(id)):
                drawn = scoring.draw(referee.judge(sheet, lang=entry.verdict.lang), self.picture(id))
                self.folder.save_picture(id, OVERLAY, drawn)
            return drawn

    def remember_rules(self, rules: Rules) -> None:
        """Refuses rules that some game cannot be scored by, or they would fail its sheets in every later run."""
        for game in GAMES.values():
            game.settle(rules)
        with self._mutex:
            self.settings.rules = rules.to_dict()
            self.folder.save_settings(self.settings)

    def open_round(self, name: str | None) -> str:
        """The round of that name, begun if it is new; with no name, the latest."""
        with self._mutex:
            rounds = self.settings.rounds
            name = tidy(name) or (rounds[-1] if rounds else "1")
            known = next((known for known in rounds if pupil_key(known) == pupil_key(name)), None)
            if known is None:
                rounds.append(name)
                self.folder.save_settings(self.settings)
            return known or name

    def next_number(self) -> int:
        with self._mutex:
            return max((entry.number for entry in self._stored.values()), default=0) + 1

    def load(self, entry: Entry) -> Sheet:
        try:
            saved = json.loads(self.folder.read(entry.id, RESULT) or b"")
            return replace(referee.load(saved), source=entry.source, page=entry.page)
        except (ValueError, RecursionError, ScorerError):
            path = self.folder.file(entry.id, RESULT)
            raise ScorerError("unreadable", "classroom.error.damaged", path=str(path)) from None

    def put(self, scored: scoring.Scored) -> None:
        """Stores a sheet, new or changed, as its next revision."""
        with self._mutex:
            old = self._stored.get(scored.entry.id)
            entry = replace(scored.entry, revision=old.revision + 1 if old else 0)
            self._remember(self.folder.save(entry, scored.result, scored.pictures))
            if old and old.frame and old.frame != entry.frame:
                self.folder.file(old.id, old.frame.file).unlink(missing_ok=True)

    def put_entry(self, entry: Entry) -> None:
        """Stores a change that leaves the result as it is."""
        with self._mutex:
            self._remember(self.folder.save(replace(entry, revision=self._stored[entry.id].revision + 1), None, {}))

    def put_sheet(self, entry: Entry, sheet: Sheet) -> None:
        self.put(scoring.judged(entry, referee.judge(sheet, lang=self.lang)))

    def put_scores(self, entry: Entry, game: str, scores: Sequence[tuple[str | None, int]]) -> None:
        self.put(by_hand.scored(entry, game, [(tidy(name), score) for name, score in scores], self.lang))

    def remove(self, id: str) -> None:
        with self._mutex:
            self.folder.delete(id)
            del self._stored[id], self._patterns[id]
            self._flagged = None

    def translate(self) -> None:
        """Brings every stored verdict's words into `lang`."""
        for id in self.entries_by_id():
            with self._mutex:
                entry = self._stored.get(id)
                if entry and entry.verdict and entry.verdict.lang != self.lang:
                    if entry.by_hand:
                        scores = [(side.name(self.lang), side.score) for side in entry.sides]
                        scored = by_hand.scored(entry, entry.verdict.game, scores, self.lang)
                    else:
                        scored = scoring.judged(entry, referee.judge(self.load(entry), lang=self.lang))
                    self._remember(self.folder.save(scored.entry, scored.result, {}))  # No edit: the revision stays.

    def _catch_up(self, entry: Entry) -> None:
        """The result's file changed and its entry did not: `scorer score --save` did it, or a run was killed."""
        if entry.verdict is None:
            return  # The next run tries a failed sheet again anyway.
        if entry.by_hand:
            self.put_scores(entry, entry.verdict.game, [(side.person, side.score) for side in entry.sides])
        else:
            self.put_sheet(entry, self.load(entry))

    def _remember(self, entry: Entry) -> None:
        self._stored[entry.id] = replace(entry, duplicate_of=None, held=False)
        self._patterns[entry.id] = duplicates.Pattern.of(entry.verdict.board if entry.verdict else ())
        self._flagged = None


def tidy(name: str | None) -> str:
    """A pupil's or a round's name as someone typed it, made fit to store."""
    return printable(" ".join((name or "").split()))[:MAX_NAME]
