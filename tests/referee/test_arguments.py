import json

import numpy as np
import pytest

import scorer

OPEN_RING = b"BBB\nBRB\nBB."


@pytest.mark.parametrize(
    "corrections",
    [{(3, 3): "B"}, {"3,3": "blue"}, ["3,3=B"], "3,3=B", [([3, 3], "B")], {tuple(np.array([3, 3])): "B"}],
)
def test_corrections_as_values_or_as_the_commands_text(corrections):
    result = scorer.score(OPEN_RING, corrections=corrections, size="3x3", corners="0,0 9,0 9,9 0,9")
    assert result.scores == {"B": 1, "R": 0}
    assert json.dumps(result.to_dict()["corrections"]) == '[{"at": [[3, 3]], "symbol": "B"}]'


@pytest.mark.parametrize(
    "wrong",
    [
        {"corrections": ["3,3"]},
        {"corrections": {(1.5, 2): "B"}},
        {"corrections": 3},
        {"size": 11},
        {"size": "big"},
        {"corners": "1,1"},
        {"corners": [1, 2, 3, 4]},
    ],
)
def test_a_wrong_argument_is_wrong_usage(wrong):
    with pytest.raises(scorer.ScorerError) as refusal:
        scorer.score(OPEN_RING, **wrong)
    assert refusal.value.kind == "usage"


def test_a_source_that_is_no_array_is_unreadable():
    with pytest.raises(scorer.ScorerError) as refusal:
        scorer.score([[1, 2]])
    assert refusal.value.kind == "unreadable"
