"""The words of a typed board, in either language."""

from functools import cache

from scorer.messages import LANGUAGES, catalogue
from scorer.sheet import CHOICES, GAME_NAMES

SETTINGS = {"game": GAME_NAMES, **CHOICES, "border": ("yes", "no")}
"""Each setting, and what it may be."""


@cache
def spellings() -> dict[str, str]:
    """The English keyword for each way to write one."""
    return {
        spelling: keyword
        for lang in LANGUAGES
        for keyword, written in catalogue(lang, "keywords").items()
        for spelling in written.split()
    }


def english(word: str) -> str:
    """The keyword that a word is; or else the word itself, in small letters."""
    word = word.lower().replace("ё", "е")
    return spellings().get(word, word)
