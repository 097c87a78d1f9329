"""A referee for Dots and Crystals played on squared paper."""

from collections.abc import Mapping, Sequence

from scorer.board import Pixel, Place
from scorer.errors import ScorerError
from scorer.messages import LANGUAGES
from scorer.referee import Options, Result, Source, judge, read
from scorer.sheet import Rules

__all__ = ["Result", "ScorerError", "score"]


def score(
    source: Source,
    *,
    game: str | None = None,
    rules: str | None = None,
    count: str | None = None,
    symmetry: str | None = None,
    size: tuple[int, int] | None = None,
    corners: Sequence[Pixel] | None = None,
    corrections: Mapping[Place, str] | None = None,
    lang: str = "en",
    page: int | None = None,
) -> Result:
    """Scores one sheet, given as a path, a file's bytes or an RGB `uint8` array.

    The options are those of `scorer score`; `corrections` is `--set`, as in `{(4, 4): "B"}`. A sheet that cannot be
    scored raises `ScorerError`, whose `kind` says why.
    """
    if lang not in LANGUAGES:
        raise ScorerError("usage", "input.choice", name="lang", value=lang, choices=", ".join(LANGUAGES))
    try:
        pixels = None if corners is None else tuple((float(x), float(y)) for x, y in corners)
        options = Options(None if game == "auto" else game, Rules(rules, count, symmetry), size, pixels)
        sheet, _ = read(source, options, page=page)
        return judge(sheet.with_marks(corrections or {}), lang=lang)
    except ScorerError as error:
        error.lang = lang
        raise
