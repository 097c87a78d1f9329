"""The typed board: rows of letters, with optional lines for the game, its rules, the players and outlines.

People type it, or paste it from a chat, a letter, a table or the scorer's own verdict. `reading.parse` takes off one
layer after another until only the rows are left:

    lines       the text's lines, less a chat's stamps and a letter's quotation marks
    headings    `game:`, `players:`, `outline B:` and the like
    printout    what the scorer's own verdict says around its board
    emoji       coloured circles and squares, to letters
    frames      ruled lines, a table's header, numbered edges
    remarks     titles, greetings and other prose
    rows        the places themselves

A step that cannot tell what was meant refuses, and names the line. None guesses in a way that could change a score.
"""

from scorer.formats.typed.reading import parse
from scorer.formats.typed.writing import write

__all__ = ["parse", "write"]
