"""click's own words (Usage, Options, Error) in the reader's language.

click asks gettext for them, which needs compiled catalogues and heeds only the system's locale. So its look-ups are
pointed at `usage.toml`, whose English side quotes click. A phrase that is not there stays in English.
"""

from collections.abc import Callable

from click import core, decorators, exceptions, formatting, parser, types

from scorer.messages import catalogue


def translate_click(language: Callable[[], str]) -> None:
    def gettext(phrase: str) -> str:
        keys = {english: key for key, english in catalogue("en", "usage").items()}
        return str(catalogue(language(), "usage")[keys[phrase]]) if phrase in keys else phrase

    def ngettext(one: str, many: str, n: int) -> str:
        return gettext(one if n == 1 else many)

    for module in (core, decorators, exceptions, formatting, parser, types):
        vars(module).update(_=gettext, ngettext=ngettext)
