"""What a column holds, by its heading: in a roster or in a class list, in English or Russian."""

import re

from scorer.formats.name_parts import GIVEN, SURNAME
from scorer.formats.names import MAX_NAME
from scorer.messages import catalogue

INK, PUPIL, PAIR = "ink:", "pupil", "pair"

_OF_SHEETS = {
    "file": r"(file|photo|image)s?( ?name)?|source|(имя |название )?(файл|фото|фотографи|сним)\w{0,2}",
    "page": r"page|страница|стр",
    "round": r"round|lesson|тур|раунд|урок",
    "id": r"id",
}
"""What the whole heading may say, in lower case and with no punctuation or numbering."""

_OF_NAMES = {
    SURNAME: r"(sur|last ?|family |second )names?|фамили[яи]|прізвище|nazwisko|příjmení|nachname|apellidos?|nom",
    GIVEN: r"(fore|first ?|given |christian )names?|имя|имена|ім я|imię|jméno|vorname|nombre|prénom",
    PUPIL: r"ф ?и( ?о)?|піб|names?|(pupil|student|learner|player|opponent|participant)s?|child(ren)?|uczeń|schüler"
    r"|(учени[кц]|учащ|обучающ|воспитанни|игрок|участни|соперник|ребен)\w{0,6}|дети",
    PAIR: r"pair(ing)?s?|пар[аы]",
}
"""A heading of names is made of these and of `_FILLER_WORDS` alone, so `Parent's name` and `Student ID` are none."""

_FILLER_WORDS = r"full|legal|of|the|and|s|и|i|a|полное|полностью|отчество|первый|второй"
_AROUND_INK = r"\b(pen|pencil|ink|player|pupil|student|name|(ручк|карандаш|чернил|цвет|игрок|ученик)\w{0,2})\b"
_AS_NAMES = ("first", "second")
"""Marks that go by these words do so alone: `First name` is no ink."""


def column_of(heading: str) -> str:
    """`file`, `page`, `round` or `id`; a kind of name; `INK` and an ink; or nothing for a column that is not ours."""
    words = " ".join(re.findall(r"[^\W\d_]+", heading[:MAX_NAME].casefold().replace("ё", "е")))
    if known := next((name for name, pattern in _OF_SHEETS.items() if re.fullmatch(pattern, words)), None):
        return known
    if len(heading) == 1 and heading.isalpha():
        return INK + heading.upper()
    return _ink(words) or _kind_of_name(words)


def _ink(words: str) -> str:
    """`INK` and the English name of the ink that a heading's words give, in either language; or nothing."""
    shade, _, ink = " ".join(re.sub(_AROUND_INK, " ", words).replace("gray", "grey").split()).rpartition(" ")
    shade = {"темно": "dark", "светло": "light"}.get(shade, shade)
    for english, russian in catalogue("ru", "inks")["name"].items():
        russian = russian.replace("ё", "е")
        declined = russian[:-2] + "(ий|ый|ой|яя|ая|ие|ые|им|ым|ей|ими|ыми)"
        said = words if english in _AS_NAMES else ink
        if shade in ("", "dark", "light") and re.fullmatch(f"{english}|{russian}|{declined}", said):
            return INK + f"{shade} {english}".strip()
    return ""


def _kind_of_name(words: str) -> str:
    """`SURNAME`, `GIVEN`, `PAIR` or `PUPIL`, if the words are a heading of names and no more; or nothing."""
    kinds = set()
    for kind, pattern in _OF_NAMES.items():
        words, found = re.subn(rf"\b({pattern})\b", " ", words)
        if found:
            kinds.add(kind)
    if not kinds or not re.fullmatch(rf"(\s*\b({_FILLER_WORDS})\b)*\s*", words):
        return ""
    parts = kinds & {SURNAME, GIVEN}
    return parts.pop() if len(parts) == 1 else PAIR if PAIR in kinds else PUPIL
