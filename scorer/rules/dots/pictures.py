"""The diagrams that illustrate the rules of Dots."""

from scorer.rules.game import Pictures

_SQUARE = "1,1 2,1 3,1 3,2 3,3 2,3 1,3 1,2"
_CAPTURE = ("BBB BRB BBB", f"outline B: {_SQUARE}")

PICTURES: Pictures = {
    "capture": [("BBBB BRRB BBBB",)],
    "nested": [("RRRRR RBBBR RBRBR RBBBR RRRRR",)],
    "classic": [(".B. BRB .B.", "rules: classic")],
    "diagonal": [("BBB BRB BB.", "outline B: 1,1 2,1 3,1 3,2 2,3 1,3 1,2"), _CAPTURE],
    "gap": [("BBB BRB B.B", f"outline B: {_SQUARE}"), _CAPTURE],
    "opponent": [("BBB BRB BRB", f"outline B: {_SQUARE}"), _CAPTURE],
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
    "empty": [("BBB B.B BBB", f"outline B: {_SQUARE}"), _CAPTURE],
}
