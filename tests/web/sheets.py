"""Sheets whose verdicts and doubts are known, whatever the photo reader makes of things."""

import io
import json
from dataclasses import replace
from pathlib import Path

from PIL import Image

from scorer import referee
from scorer.board import Doubt

SAMPLES = Path(__file__).parents[2] / "samples"

WON = b"""
. . . . . R
. B B B . R
. B R B . .
. B B B . .
R . . . R .
"""
"""Blue 1:0, for a capture that nobody traced."""

RING = ((2, 2), (3, 2), (4, 2), (4, 3), (4, 4), (3, 4), (2, 4), (2, 3))

UNCLOSED = b"""
. . . . .
. B B B .
. B R B .
. B B . R
"""
"""0:0 by home rules, with a gap at 4,4; 1:0 by classic rules."""

CRYSTALS = b"""
game: crystals
B B . . R .
B B . R R R
. . . . . .
B B B . R R
B B B . R R
"""
"""4:4. Red's T lacks 5,3, and blue's 3 by 2 block holds a square."""

TWO_RINGS = b"""
B B B . R R R
B R B . R B R
B B B . R R R
. . . . . . .
B . R . . . .
"""


def doubtful(board=TWO_RINGS, *doubts):
    """A saved result. By default 1:1, but 7,3 may well be empty, 2,2 may be blue, and 1,5 changes nothing."""
    doubts = doubts or (
        Doubt("ink", ((2, 2),), 0.8, "B"),
        Doubt("mark", ((7, 3),), 0.55, "."),
        Doubt("mark", ((1, 5),), 0.5, "."),
    )
    sheet, _ = referee.read(board)
    return json.dumps(referee.judge(replace(sheet, reading=replace(sheet.reading, doubts=doubts))).to_dict()).encode()


def sample_scores(name):
    """The totals of a sample photo, from its typed board, highest first."""
    return sorted(referee.judge(referee.read(SAMPLES / f"{name}.txt")[0]).scores.values(), reverse=True)


def blank_photo():
    """A real picture with no game in it, which is quick to read."""
    photo = io.BytesIO()
    Image.new("RGB", (400, 300), "white").save(photo, "JPEG")
    return photo.getvalue()


FAULTY = UNCLOSED + b"outline B: 2,2 3,2 4,2 4,3 3,4 2,4 2,3"
"""The same, traced with a diagonal."""

THREE_CAPTURES = b"""
B B B B B B . R R R
B R B R R B . R B R
B B B B B B . R R R
"""
"""Blue 1 + 2, red 1."""

CLASSIC = b"""
. B . . B .
B R B B R B
. B . . B .
outline B: 2,1 3,2 2,3 1,2
outline B: 5,1 6,2 5,3 4,2
"""
"""Plainly played with diagonals: 2:0 that way, and 0:0 by home rules."""
