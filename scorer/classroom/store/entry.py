"""What a class remembers about one sheet, besides its board and its pictures."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from scorer.board import Pixel
from scorer.errors import ScorerError
from scorer.formats.names import name_key
from scorer.messages import LANGUAGES, say
from scorer.players import name_by_ink, printable
from scorer.referee import Options, arguments

STATUSES = ("ok", "review", "failed", "excluded")


@dataclass(frozen=True)
class Side:
    """One player of a sheet."""

    symbol: str
    ink: str
    colour: str
    person: str | None
    score: int

    def name(self, lang: str) -> str:
        return printable(self.person or name_by_ink(self.ink, lang))


@dataclass(frozen=True)
class VerdictSummary:
    """The referee's result in brief, with its words in `lang`, so that tables are made without judging again."""

    game: str
    sides: Sequence[Side]
    winner: str | None
    lang: str
    headline: str
    rules: Mapping[str, str] = field(default_factory=dict)
    rules_line: str = ""
    sure: bool = True
    confidence: float = 1.0
    """Of the worst doubt that matters."""
    corrected: bool = False
    board: Sequence[str] = ()
    """Empty for a result entered by hand."""
    notes: Sequence[str] = ()
    """For the table: the doubts that matter, and whatever else could change the winner."""
    sections: Sequence[tuple[str, Sequence[str]]] = ()
    """For the report: the explanation, as titles with their lines."""
    fingerprint: str = ""
    """Of the scores and the doubts that matter: what a person accepts."""
    needs_rules: bool = False
    """Whether the score hangs on rules that nobody has chosen."""


@dataclass(frozen=True)
class Failure:
    kind: str
    messages: Mapping[str, str]
    """By language."""

    @classmethod
    def of(cls, error: ScorerError) -> Failure:
        return cls(error.kind, {lang: printable(error.message(lang)) for lang in LANGUAGES})


@dataclass(frozen=True)
class Frame:
    """The stored straightened picture: its file in `sheets/`, and where the places are in it."""

    file: str
    pitch: int
    origin: Pixel


@dataclass(frozen=True)
class Entry:
    """One sheet of a class: where it came from, its verdict or failure, and what people have done with it."""

    id: str
    source: str
    """Its path, with forward slashes on every system."""
    page: int | None = None
    round: str = ""
    number: int = 0
    """The order of arrival: of two photos of one board, the later is the duplicate. 0 until it is stored."""
    revision: int = 0
    part: int = 1
    """Which game of its picture it is."""
    origin: str = ""
    """For any part but the first, the first's id: the one that the file's bytes and page give."""
    verdict: VerdictSummary | None = None
    failure: Failure | None = None
    acceptances: Sequence[str] = ()
    """The fingerprints of the results that a person has accepted. One holds whenever the sheet has that result."""
    other_game: bool = False
    """A person accepted it while it was held as a repeat of another sheet."""
    excluded: bool = False
    replaced: bool = False
    """Excluded because the same file came again, corrected."""
    replaces: Sequence[str] = ()
    """The ids of the sheets whose place a person gave to this one. Their files stand for it from then on."""
    own_rules: bool = False
    """A person chose this sheet's rules, so the class's no longer apply."""
    file_rules: Mapping[str, str] = field(default_factory=dict)
    """What the file itself named."""
    listed: Mapping[str, str] = field(default_factory=dict)
    """The pupil for each ink, as a roster last gave them. Only a changed row overrides a person's later edit."""
    printed: Sequence[str] = ()
    """The names that came with the sheet, whether or not they are tied to an ink."""
    pairing: str = ""
    """The code of the pairing that it was printed for."""
    rescue: str = ""
    """The `--game`, `--size` and `--corners` that it was read with."""
    hints: Mapping[str, Any] = field(default_factory=dict)
    """The same as values, so that the photo can be read that way again."""
    reread: bool = False
    """A person pointed the field out, and the photo was read again."""
    casual: bool = False
    """Sent from the page's first screen, as one game rather than as a class's sheet."""
    from_pupil: bool = False
    checked: bool = False
    """The teacher has edited it, so the pupil who sent it no longer may."""
    photo_scale: float | None = None
    frame: Frame | None = None
    duplicate_of: str | None = None
    """The earlier sheet that it may repeat. This and the next two are worked out from the class, and not stored."""
    same_board: bool = False
    """Whether it shares that sheet's board, rather than only its round and pupils."""
    held: bool = False
    """Whether it waits for a person to say that it is another game."""

    @property
    def status(self) -> str:
        if self.excluded:
            return "excluded"
        if self.verdict is None:
            return "failed"
        return "ok" if self.is_trusted and not self.held else "review"

    @property
    def accepted(self) -> bool:
        return self.verdict is not None and self.verdict.fingerprint in self.acceptances and not self.pupil_twice

    @property
    def acceptable(self) -> bool:
        """A score under rules that nobody chose, or with one pupil on both sides, is nobody's to accept."""
        return self.verdict is not None and not self.verdict.needs_rules and not self.pupil_twice

    @property
    def is_trusted(self) -> bool:
        """Whether its own result needs no person: the referee is sure of it, or a person has accepted it."""
        return self.accepted or (self.verdict is not None and self.verdict.sure and not self.pupil_twice)

    @property
    def pupil_twice(self) -> bool:
        people = [name_key(side.person) for side in self.sides if side.person]
        return len(set(people)) < len(people)

    def seats(self, name: str) -> bool:
        """Whether this is the name of one of its players."""
        return any(side.person and name_key(side.person) == name_key(name) for side in self.sides)

    @property
    def unnamed(self) -> bool:
        return not self.excluded and not all(side.person for side in self.sides)

    @property
    def open_to_pupil(self) -> bool:
        """Whether the pupil who sent it may still name its players, or send a better photo."""
        return self.from_pupil and not self.checked

    @property
    def title(self) -> str:
        page = "" if self.page is None else f" #{self.page}"
        return f"{self.source}{page}" + (f" ({self.part})" if self.part > 1 else "")

    def source_in(self, lang: str) -> str:
        """Its path. A result with no photo has words for one, stored in the language of whoever entered it."""
        return say(lang, "classroom.by-hand.source") if self.by_hand else self.source

    def title_in(self, lang: str) -> str:
        return self.source_in(lang) if self.by_hand else self.title

    def is_worded_in(self, lang: str) -> bool:
        """Whether its sentences can be shown as they are. A failure has them in every language."""
        return self.verdict is None or self.verdict.lang == lang

    @property
    def sides(self) -> Sequence[Side]:
        return self.verdict.sides if self.verdict else ()

    @property
    def pupils(self) -> Mapping[str, str]:
        """By ink: those that it has now, or else the roster's."""
        return {side.ink: side.person for side in self.sides if side.person} or self.listed

    @property
    def options(self) -> Options:
        """How it was read."""
        hints = self.hints
        return Options(
            hints.get("game"), size=arguments.size(hints.get("size")), corners=arguments.corners(hints.get("corners"))
        )

    @property
    def by_hand(self) -> bool:
        return self.verdict is not None and not self.verdict.board

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name not in _WORKED_OUT}

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Entry:
        verdict, failure, frame = saved.get("verdict"), saved["failure"], saved["frame"]
        parts = {
            "verdict": verdict and VerdictSummary(**{**verdict, "sides": [Side(**side) for side in verdict["sides"]]}),
            "failure": failure and Failure(**failure),
            "frame": frame and Frame(frame["file"], frame["pitch"], (frame["origin"][0], frame["origin"][1])),
        }
        return cls(**{**saved, **parts})


_WORKED_OUT = ("duplicate_of", "same_board", "held")


def natural(name: str) -> list[str]:
    """A key that sorts `IMG_2` before `IMG_10`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())]
