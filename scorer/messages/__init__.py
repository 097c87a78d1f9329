"""Every sentence that people read. The key `area.name` is `name` in `<language>/<area>.toml`.

A sentence is a `str.format` template. One that counts something is a list of its plural forms, chosen by `n`.
"""

import gettext
import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

PLURAL_RULES = {
    "en": "n != 1",
    "ru": "n%10 == 1 && n%100 != 11 ? 0 : n%10 >= 2 && n%10 <= 4 && (n%100 < 12 || n%100 > 14) ? 1 : 2",
}
"""For each language, which plural form a number takes, as in gettext's `Plural-Forms`: очко, очка or очков."""

LANGUAGES = tuple(PLURAL_RULES)

FOLDERS: dict[str, Path] = {}
"""For an area whose catalogues are kept elsewhere, the folder that holds its languages' folders."""


@cache
def catalogue(lang: str, area: str) -> dict[str, Any]:
    folder = FOLDERS.get(area, Path(__file__).parent)
    return tomllib.loads((folder / lang / f"{area}.toml").read_text(encoding="utf-8"))


def say(lang: str, key: str, /, **details: object) -> str:
    area, *path = key.split(".")
    entry: Any = catalogue(lang, area)
    for name in path:
        entry = entry[name]
    if isinstance(entry, list):
        entry = entry[_plural_rule(lang)(abs(int(str(details["n"]))))]
    return str(entry).format(**details)


@cache
def _plural_rule(lang: str) -> Callable[[int], int]:
    return gettext.c2py(PLURAL_RULES[lang])


def without_options(sentence: str) -> str:
    """Drops a hint such as "(--rules classic)", which is of use only on the command line."""
    return re.sub(r" \(--[^)]*\)", "", sentence)
