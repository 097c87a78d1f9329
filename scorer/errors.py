"""The one exception for every failure that a person can cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from scorer.messages import say


class Translated(dict[str, str]):
    """A detail of a failure that is itself words: its text in each language."""


class ScorerError(Exception):
    """A failure with a `kind` for programs and a one-line `message` for people.

    A sheet fails as `missing`, `unreadable`, `limit`, `no-grid` or `no-game`; a wrong option is `usage`.
    """

    def __init__(self, kind: str, key: str, /, **details: object) -> None:
        super().__init__(kind, key)
        self.kind = kind
        self.key = key
        self.details = details
        self.lang = "en"

    @property
    def exit_status(self) -> int:
        return 2 if self.kind == "usage" else 1

    def message(self, lang: str) -> str:
        details = {name: one[lang] if isinstance(one, Translated) else one for name, one in self.details.items()}
        return say(lang, self.key, **details)

    def __str__(self) -> str:
        return self.message(self.lang)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(ScorerError, self.kind, self.key, **self.details), (), {"lang": self.lang}


@contextmanager
def in_language(lang: str) -> Iterator[None]:
    """A failure within prints itself in this language."""
    try:
        yield
    except ScorerError as error:
        error.lang = lang
        raise
