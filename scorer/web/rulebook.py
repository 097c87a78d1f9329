"""The rules of each game, with small pictures. A picture is a typed board, and the referee rules on it."""

from functools import cache

from flask import Blueprint, abort, render_template

from scorer import referee
from scorer.messages import catalogue
from scorer.rules import GAMES
from scorer.web.access import pupils_too
from scorer.web.language import language

_RING = "1,1 2,1 3,1 3,2 3,3 2,3 1,3 1,2"
_CAPTURE = ("BBB BRB BBB", f"outline B: {_RING}")
_BLOCK, _PLUS = ("BB BB",), (".B. BBB .B.",)

PICTURES: dict[str, dict[str, list[tuple[str, ...]]]] = {
    "dots": {
        "capture": [("BBBB BRRB BBBB",)],
        "nested": [("RRRRR RBBBR RBRBR RBBBR RRRRR",)],
        "classic": [(".B. BRB .B.", "rules: classic")],
        "diagonal": [("BBB BRB BB.", "outline B: 1,1 2,1 3,1 3,2 2,3 1,3 1,2"), _CAPTURE],
        "gap": [("BBB BRB B.B", f"outline B: {_RING}"), _CAPTURE],
        "opponent": [("BBB BRB BRB", f"outline B: {_RING}"), _CAPTURE],
        "open": [("BBB BR. BBB", "outline B: 3,1 2,1 1,1 1,2 1,3 2,3 3,3"), _CAPTURE],
        "edge": [
            (".BRB. .BBB. ..... .....", "outline B: 2,1 2,2 3,2 4,2 4,1", "border: yes"),
            (".BBB. .BRB. .BBB. .....", "border: yes"),
        ],
        "repeat": [
            (
                "BBB.. BRB.. BBBBB ..BRB ..BBB",
                "outline B: 1,1 2,1 3,1 3,2 3,3 4,3 5,3 5,4 5,5 4,5 3,5 3,4 3,3 2,3 1,3 1,2",
            ),
            ("BBB.. BRB.. BBBBB ..BRB ..BBB",),
        ],
        "crosses": [
            (
                "BBBBBBB BRBBRRB BBBBBBB",
                "outline B: 1,1 2,1 3,1 4,1 4,2 4,3 3,3 2,3 1,3 1,2",
                "outline B: 3,1 4,1 5,1 6,1 7,1 7,2 7,3 6,3 5,3 4,3 3,3 3,2",
                "count: drawn",
            ),
            ("BBBBBBB BRBBRRB BBBBBBB",),
        ],
        "empty": [("BBB B.B BBB", f"outline B: {_RING}"), _CAPTURE],
    },
    "crystals": {
        "regular": [_BLOCK, _PLUS],
        "small": [("BB B.", "outline B: 1,1 2,1 1,2"), _BLOCK],
        "split": [("B.B .B. B.B", "outline B: 1,1 3,1 2,2 1,3 3,3"), _PLUS],
        "hole": [("BBB B.B BBB", f"outline B: {_RING}"), ("BBB BBB BBB",)],
        "asymmetric": [("BBB BBB", "outline B: 1,1 2,1 3,1 1,2 2,2 3,2"), _PLUS],
        "foreign": [("BB BR", "outline B: 1,1 2,1 1,2 2,2"), _BLOCK],
    },
}
"""By game and rule: rows, then other lines of a typed board. A rule that can be broken is shown broken, then kept."""

routes = Blueprint("rulebook", __name__, url_prefix="/rules")


@routes.get("")
@routes.get("/<game>")
@pupils_too
def show(game: str = "dots") -> str:
    if game not in GAMES:
        abort(404)
    parts, rules = catalogue(language(), "rulebook")[game], catalogue(language(), game)["rule"]
    return render_template("rulebook.html", game=game, parts=parts, rules=rules)


@cache
def pictures(game: str, rule: str) -> list[referee.Result]:
    boards = []
    for rows, *lines in PICTURES.get(game, {}).get(rule, []):
        border = [] if "border: yes" in lines else ["border: no"]
        boards.append("\n".join([f"game: {game}", *border, *rows.split(), *lines]).encode())
    return [referee.judge(referee.read(board)[0]) for board in boards]
