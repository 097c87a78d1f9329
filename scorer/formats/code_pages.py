"""Tells which code page a table of names was saved in.

General detectors need more text than a class list has. Names say more than their length suggests, though: each is
spelt within one alphabet, begins with its capital, and has no signs inside it.
"""

import re
from contextlib import suppress

from scorer.formats.text import decode_text, wide_encoding

_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_WESTERN = ("áéíñóúü", "àâæçéèêëîïôœùûü", "äöüß", "àèéìòù", "áâãàçéêíóôõú", "åäöé", "åæøé", "áðéíóúýþæö")
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ")

_CODE_PAGES = {
    "cp1251": (_CYRILLIC, _CYRILLIC + "ґєії", _CYRILLIC + "іў"),
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "cp866": (_CYRILLIC,),
    "mac_cyrillic": (_CYRILLIC, _CYRILLIC + "ґєії"),
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
    "cp852": _CENTRAL,
    "mac_latin2": _CENTRAL,
    "iso8859_2": _CENTRAL,
    "koi8_r": (_CYRILLIC,),
    "cp1254": ("çğıi̇öşüâ",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž"),
    "kz1048": (_CYRILLIC + "әғқңөұүһі",),
}
"""Those of Windows, DOS and the Mac, the likeliest first, each with the alphabets that it was made for."""

_SAMPLE_BYTES = 2**13
_PUNCTUATION = "№«»„“”‘’–—…•\u00a0"
_WORD = re.compile(rf"(?:[A-Za-z]|[^\x00-\x7f{_PUNCTUATION}])+")
_SIGN_IN_WORD = re.compile(r"[^\W\d][№«„“•…»”–—][^\W\d]|(?<![^\s,;])[…»”’][^\W\d]")

_NO_CAPITAL = 0.1
"""The oddness of a word with no capital. DOS and the Mac differ from Windows mostly in their capitals."""

_MIXED_ALPHABETS = 0.2
"""The oddness of a whole list in more than one alphabet: slight, since a class may have several languages."""

MAX_ODDNESS = 0.5
"""Of the best reading, for each of its words. Above this, the text is in none of these alphabets."""


def decode_table(data: bytes) -> str:
    """The text of a CSV or text file. Raises what `decode_text` does for a file that is no text."""
    with suppress(UnicodeDecodeError):
        if wide_encoding(data) or data.decode():
            return decode_text(data)
    decode_text(bytes(byte for byte in data[:_SAMPLE_BYTES] if byte < 0x80) + b".")  # Refuses a binary file.
    sample = b"\n".join(re.findall(rb"[^\r\n]*[\x80-\xff][^\r\n]*", data[:_SAMPLE_BYTES]))
    oddness = {name: _oddness(sample.decode(name, errors="replace"), name) for name in _CODE_PAGES}
    best = min(oddness, key=oddness.__getitem__)
    if oddness[best] > MAX_ODDNESS:
        from charset_normalizer import from_bytes

        if guess := from_bytes(data).best():
            return str(guess)
    return data.decode(best, errors="replace").rstrip("\x1a")


def _oddness(text: str, code_page: str) -> float:
    """How unlike names a reading is: 0 for none of the faults below, and about 1 if each word has one."""
    alphabets = [set(letters) for letters in _CODE_PAGES[code_page]]
    words = [word for word in _WORD.findall(text) if not word.isascii()]
    faults = float(len(_SIGN_IN_WORD.findall(text)))
    for word in words:
        own = {letter for letter in word.lower() if not letter.isascii()}
        latin = sum(letter.isascii() for letter in word)
        faults += not any(own <= alphabet for alphabet in alphabets)
        faults += not (word.istitle() or word.islower() or word.isupper())
        faults += _NO_CAPITAL * (not word.istitle())
        # Cyrillic shares no word with Latin letters, and no Latin word is all accents.
        faults += bool(latin) if own & set(_CYRILLIC) else len(word) > 1 and not latin
    letters = {letter for word in words for letter in word.lower() if not letter.isascii()}
    faults += _MIXED_ALPHABETS * (not any(letters <= alphabet for alphabet in alphabets))
    return faults / max(len(words), 1)
