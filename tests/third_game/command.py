"""The `scorer` command with Rows in it. A batch's workers import this module too, and so know the game."""

from scorer.cli import main
from scorer.rules import register
from tests.third_game.rows import Rows

register(Rows())

if __name__ == "__main__":
    main()
