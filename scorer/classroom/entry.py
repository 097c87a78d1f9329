"""What a class remembers about one sheet: small enough to keep a whole school's in memory."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from scorer.board import Pixel
from scorer.errors import ScorerError
from scorer.messages import LANGUAGES
from scorer.players import ink_name, printable

STATUSES = ("ok", "review", "failed", "excluded")


@dataclass(frozen=True)
class Side:
    symbol: str
    ink: str
    colour: str
    person: str | None
    score: int

    def name(self, lang: str) -> str:
        return printable(self.person or ink_name(self.ink, lang))


@dataclass(frozen=True)
class Verdict:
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
    id: str
    source: str
    page: int | None = None
    round: str = ""
    number: int = 0
    """The order of arrival: of two photos of one board, the later is the duplicate."""
    revision: int = 0
    verdict: Verdict | None = None
    failure: Failure | None = None
    accepted: bool = False
    excluded: bool = False
    replaced: bool = False
    """Excluded because the same file came again, mended."""
    replaces: Sequence[str] = ()
    """The ids of the sheets whose place a person gave to this one. Their files stand for it in later runs."""
    own_rules: bool = False
    """A person chose this sheet's rules, so the class's no longer apply."""
    file_rules: Mapping[str, str] = field(default_factory=dict)
    """What the file itself named."""
    listed: Mapping[str, str] = field(default_factory=dict)
    """The pupil for each ink, as a roster last gave them. Only a changed row overrides a person's later edit."""
    printed: Sequence[str] = ()
    """The names that came with the sheet, whether or not they are tied to an ink."""
    rescue: str = ""
    """The `--game`, `--size` and `--corners` that it was read with."""
    reread: bool = False
    """A person pointed the field out, and the photo was read again."""
    casual: bool = False
    """Sent from the page's first screen, as one game rather than as a class's sheet."""
    photo_scale: float | None = None
    frame: Frame | None = None
    digest: str = ""
    """Of the result's file, which `scorer score --save` may change behind the class's back."""
    duplicate_of: str | None = None
    """Worked out from the whole class, like `held`, and not stored."""
    held: bool = False
    """Whether it waits for a person because it is a duplicate."""

    @property
    def status(self) -> str:
        if self.excluded:
            return "excluded"
        if self.verdict is None:
            return "failed"
        return "ok" if self.accepted or (self.verdict.sure and not self.held) else "review"

    @property
    def title(self) -> str:
        return self.source if self.page is None else f"{self.source} #{self.page}"

    @property
    def sides(self) -> Sequence[Side]:
        return self.verdict.sides if self.verdict else ()

    @property
    def pupils(self) -> Mapping[str, str]:
        """By ink: those that it has now, or else the roster's."""
        return {side.ink: side.person for side in self.sides if side.person} or self.listed

    @property
    def by_hand(self) -> bool:
        return self.verdict is not None and not self.verdict.board

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name not in ("duplicate_of", "held")}

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Entry:
        verdict, failure, frame = saved["verdict"], saved["failure"], saved["frame"]
        parts = {
            "verdict": verdict and Verdict(**{**verdict, "sides": [Side(**side) for side in verdict["sides"]]}),
            "failure": failure and Failure(**failure),
            "frame": frame and Frame(frame["file"], frame["pitch"], (frame["origin"][0], frame["origin"][1])),
        }
        return cls(**{**saved, **parts})
