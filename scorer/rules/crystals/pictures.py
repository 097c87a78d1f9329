"""The diagrams that illustrate the rules of Crystals."""

from scorer.rules.game import Pictures

_BLOCK, _PLUS = ("BB BB",), (".B. BBB .B.",)

PICTURES: Pictures = {
    "regular": [_BLOCK, _PLUS],
    "small": [("BB B.", "outline B: 1,1 2,1 1,2"), _BLOCK],
    "split": [("B.B .B. B.B", "outline B: 1,1 3,1 2,2 1,3 3,3"), _PLUS],
    "hole": [("BBB B.B BBB", "outline B: 1,1 2,1 3,1 3,2 3,3 2,3 1,3 1,2"), ("BBB BBB BBB",)],
    "asymmetric": [("BBB BBB", "outline B: 1,1 2,1 3,1 1,2 2,2 3,2"), _PLUS],
    "foreign": [("BB BR", "outline B: 1,1 2,1 1,2 2,2"), _BLOCK],
}
