"""What Dots apps have agreed on, beyond SGF's grammar."""

import re
from string import ascii_letters

DOTS = "40"
"""The game's number in `GM`."""

COORDINATES = ascii_letters
"""The letter for each x or y, from 1."""

MAX_SIDE = len(COORDINATES)

SYMBOLS = {"B": "B", "W": "R"}
"""SGF's black is blue, and its white is red."""

_USUAL_TERMS = re.compile(
    r"""
    # Names for the rules that the scorer follows.
      \b(?: home | classic(?:al)? | russian | standard | default | sport | dots | rules
          | домашние | классические | русские | спортивные | точки | правила )\b
    # Switches, as in `Holes=1,Stop=1` or `sui1startPos2`: in their usual position, or with no bearing on captures.
    | (?: punish | lastsafe | scoreterr | (?:captureby)?border | (?:dots)?captureemptybases? ) [=:]? (?: 0 | false )
    | (?: holes | mustsurr | minarea | (?:dots)?freecaptureddots ) [=:]? (?: 1 | true )
    | (?: addturn | pass | stop | instantwin | sui(?:cide)? | startpos(?:israndom)? ) [=:]? (?: [0-9]+ | true | false )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def changes_captures(rules: str) -> bool:
    """Whether an `RU` value may capture otherwise than the scorer does. A term that is not known here may."""
    return any(char.isalnum() for char in _USUAL_TERMS.sub("", rules))
