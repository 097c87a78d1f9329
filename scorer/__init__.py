"""A referee for Dots and Crystals played on squared paper."""

from collections.abc import Iterable, Mapping, Sequence

from scorer.board import Pixel, Place
from scorer.errors import ScorerError
from scorer.messages import LANGUAGES
from scorer.referee import Options, Result, Source, arguments, judge, read
from scorer.sheet import Rules

__all__ = ["Result", "ScorerError", "score"]


def score(
    source: Source,
    *,
    game: str | None = None,
    rules: str | None = None,
    count: str | None = None,
    symmetry: str | None = None,
    size: tuple[int, int] | str | None = None,
    corners: Sequence[Pixel] | str | None = None,
    corrections: Mapping[Place, str] | Iterable[str | tuple[Place, str]] | None = None,
    lang: str = "en",
    page: int | None = None,
) -> Result:
    """Scores one sheet, given as a path, a file's bytes or an RGB `uint8` array.

    The options are those of `scorer score`, as values or as that command's text. `corrections` is `--set`, as in
    `{(4, 4): "B"}` or `["4,4=B"]`. A sheet that cannot be scored raises `ScorerError`, whose `kind` says why.
    """
    if lang not in LANGUAGES:
        raise ScorerError("usage", "input.choice", name="lang", value=lang, choices=", ".join(LANGUAGES))
    try:
        named, marks = Rules(rules, count, symmetry), arguments.marks(corrections)
        options = Options(None if game == "auto" else game, named, arguments.size(size), arguments.corners(corners))
        sheet, _ = read(source, options, page=page)
        return judge(sheet.with_marks(marks), lang=lang)
    except ScorerError as error:
        error.lang = lang
        raise
