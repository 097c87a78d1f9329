"""A result that has no photo: only the game, the pupils and their scores."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.classroom.entry import Entry, Side, Verdict
from scorer.classroom.scoring import Scored
from scorer.errors import ScorerError
from scorer.formats.roster import pupil_key
from scorer.formats.saved import FORMAT
from scorer.messages import say
from scorer.players import players_for
from scorer.rules import GAMES
from scorer.rules.game import winner
from scorer.sheet import MAX_SIDE

_SYMBOLS = "BRGO"


def scored(entry: Entry, game: str, scores: Sequence[tuple[str, int]], lang: str) -> Scored:
    pupils = {pupil_key(name) for name, _ in scores} - {""}
    sensible = all(0 <= score <= MAX_SIDE**2 for _, score in scores)
    if game not in GAMES or not sensible or not 2 <= len(pupils) == len(scores) <= len(_SYMBOLS):
        raise ScorerError("usage", "classroom.error.by-hand", most=len(_SYMBOLS), top=MAX_SIDE**2)
    players = players_for(_SYMBOLS[: len(scores)])
    sides = [Side(p.symbol, p.name, p.colour, *score) for p, score in zip(players, scores, strict=True)]
    best = winner({side.symbol: side.score for side in sides})
    ranked = sorted(sides, key=lambda side: -side.score)
    total = ":".join(str(side.score) for side in ranked)
    headline = say(lang, "classroom.by-hand." + ("win" if best else "draw"), name=ranked[0].name(lang), score=total)
    verdict = Verdict(game, sides, best, lang, headline, rules_line=say(lang, f"classroom.game.{game}"))
    result = {
        "format": FORMAT,
        "source": entry.source,
        "status": "ok",
        "game": game,
        "players": [
            {"symbol": s.symbol, "name": s.ink, "colour": s.colour, "person": s.person, "score": s.score} for s in sides
        ],
        "winner": best,
    }
    return Scored(replace(entry, verdict=verdict), result)
