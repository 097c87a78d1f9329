"""Every sentence that people read. The key `area.name` is `name` in `<language>/<area>.toml`.

A sentence is a `str.format` template. One that counts something is a list of its plural forms, chosen by `n`.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "ru")


@cache
def catalogue(lang: str, area: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / lang / f"{area}.toml").read_text(encoding="utf-8"))


def say(lang: str, key: str, /, **details: object) -> str:
    area, *path = key.split(".")
    entry: Any = catalogue(lang, area)
    for name in path:
        entry = entry[name]
    if isinstance(entry, list):
        entry = entry[_plural_form(lang, abs(int(str(details["n"]))))]
    return str(entry).format(**details)


def _plural_form(lang: str, n: int) -> int:
    """English has one and many; Russian has одно очко, два очка and пять очков."""
    if lang == "en":
        return int(n != 1)
    if 11 <= n % 100 <= 14:
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(n % 10, 2)


def without_options(sentence: str) -> str:
    """Drops a hint such as "(--rules classic)", which is of use only on the command line."""
    return re.sub(r" \(--[^)]*\)", "", sentence)
