"""The games' rules: positions in, scores and reasons out. No pixels, files or sentences."""

from scorer.rules.crystals import Crystals
from scorer.rules.dots import Dots
from scorer.rules.game import Game

GAMES: dict[str, Game] = {game.name: game for game in (Dots(), Crystals())}
