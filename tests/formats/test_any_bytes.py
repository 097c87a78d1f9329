"""Whatever a file holds, it gives a result that can be shown and saved, or one clear line."""

import json
import random

import pytest

import scorer
from scorer import ScorerError
from scorer.report import terminal
from scorer.report.export import export
from tests.boards import SEVEN_DOTS, SHORTCUT, scored, typed

RECORD = b"(;FF[4]GM[40]SZ[4:3]PB[A]AB[ba][ab:ac]AW[bb];B[cb];W[];B[bc.bcab](;W[dc])(;W[da]))"
SAVED = scored(".BR. BRBR .BR.", "border: no", "outline B: 1,2 2,1", rules="classic", corrections={(0, 1): "B"})
SAMPLES = {
    "dots": typed(SEVEN_DOTS, "players: B=Анна R=Boris", "rules: classic", "border: no", f"outline B: {SHORTCUT}"),
    "crystals": b"game: crystals\nB;B;\nB;B;R\noutline B: 1,1 2,1 1,2 2,2",
    "record": RECORD,
    "saved": export(SAVED, ".json"),
}


def survives(data):
    """Whether it was scored."""
    try:
        result = scorer.score(data)
    except ScorerError as error:
        assert error.kind in ("unreadable", "limit"), data
        assert all(len(error.message(lang).splitlines()) == 1 for lang in ("en", "ru")), data
        return False
    assert "\x1b[2J" not in terminal.verdict(result)
    assert scorer.score(export(result, ".json")).scores == result.scores, data
    return True


@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_files(kind):
    rng, sample, outcomes = random.Random(kind), SAMPLES[kind], set()
    for _ in range(600):
        data = bytearray(sample)
        for _ in range(rng.randint(1, 3)):
            at, start = rng.randrange(len(data) + 1), rng.randrange(len(sample))
            scraps = [
                b"",
                rng.randbytes(1),
                sample[start : start + rng.randint(1, 9)],
                rng.choice("-9ß²ǰ\n\t").encode(),
            ]
            data[at : at + rng.randint(0, 3)] = rng.choice(scraps)
        outcomes.add(survives(bytes(data)))
    assert outcomes == {True, False}


def test_noise():
    rng = random.Random(0)
    starts = [b"", b"\xff\xfe", b"\xef\xbb\xbf", b"{", b"(;"]
    assert sum(survives(rng.choice(starts) + rng.randbytes(rng.randint(0, 60))) for _ in range(500)) < 5


@pytest.mark.parametrize("start", [SAVED, scorer.score(RECORD)], ids=["corrected", "record"])
def test_a_saved_result_with_any_value_replaced(start):
    saved = start.to_dict()
    odd = [None, True, -1, 150, 10**30, 0.5, "", ".", "R", "\x1b[2J", "\ud800", [], [[]], [0, 0], {}]

    def visit(parent):
        for key in parent if isinstance(parent, dict) else range(min(1, len(parent))):
            kept = parent[key]
            for parent[key] in odd:
                yield survives(json.dumps(saved).encode())
            parent[key] = kept
            if isinstance(kept, dict | list):
                yield from visit(kept)

    assert set(visit(saved)) == {True, False}


@pytest.mark.parametrize(
    ("data", "kind", "cause"),
    [
        pytest.param(b"[" * 100_000, "limit", "nested", id="deep"),
        (b'{"format": 2}', "unreadable", "Update"),
        (b'{"name": "x"}', "unreadable", "not a result"),
        (b'{"format": 1, "status": "failed"}', "unreadable", "had failed"),
    ],
)
def test_json_that_is_no_saved_sheet(data, kind, cause):
    with pytest.raises(ScorerError, match=cause) as refusal:
        scorer.score(data)
    assert refusal.value.kind == kind
