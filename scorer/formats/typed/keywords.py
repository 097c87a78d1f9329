"""The words of a typed board, in either language."""

from functools import cache

from scorer.messages import LANGUAGES, catalogue
from scorer.rules import GAMES, all_choices


def settings() -> dict[str, tuple[str, ...]]:
    """Each setting, and what it may be."""
    return {"game": tuple(GAMES), **all_choices(), "border": ("yes", "no")}


def spellings() -> dict[str, str]:
    """The English keyword for each way to write one: the words that all boards share, and each game's own."""
    return _spellings(tuple(GAMES))


@cache
def _spellings(games: tuple[str, ...]) -> dict[str, str]:
    tables = [catalogue(lang, "keywords") for lang in LANGUAGES]
    tables += [catalogue(lang, game)["keywords"] for lang in LANGUAGES for game in games]
    return {spelling: keyword for table in tables for keyword, written in table.items() for spelling in written.split()}


def english(word: str) -> str:
    """The keyword that a word is; or else the word itself, in small letters."""
    word = word.lower().replace("ё", "е")
    return spellings().get(word, word)
