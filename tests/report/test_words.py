import click
import pytest

import scorer
from scorer.report import terminal, words
from tests.boards import RING, SEVEN_DOTS, SHORTCUT, checked, scored, typed

TWO_CAPTURES = ("BBBBB BRBRB BBBBB", "outline B: 1,1 2,1 3,1 3,2 3,3 2,3 1,3 1,2")


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", "Not closed: 4,3 to 3,4 is a diagonal. A blue dot at 4,4 would close it and capture 1."),
        ("ru", "Не замкнуто: от 4,3 до 3,4 идёт диагональ. Синий замкнёт контур точкой на 4,4 и захватит 1."),
    ],
)
def test_the_answer_names_the_fault_and_the_remedy(lang, expected):
    assert words.answer(checked(scored(SEVEN_DOTS, lang=lang), contour=SHORTCUT)) == expected


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("game", ["dots", "crystals"])
def test_every_place_and_outline_gets_an_answer(game, lang):
    result = scored("BBBR.. BRBRR. BBBBRR .BBBRR .BBB..", game=game, lang=lang)
    claims = [{"at": (x, y)} for x in range(1, 7) for y in range(1, 6)]
    for places in (RING, SHORTCUT, "1,1", "1,1 2,1 3,1 3,2 3,3 2,3 1,3 1,2", "5,3 6,3 6,4 5,4", "0,1 1,1 4,4 1,1 2,1"):
        claims.append({"contour" if game == "dots" else "cells": places})
    answers = {words.answer(checked(result, **claim)) for claim in claims}
    assert len(answers) > 30
    assert all(answer[0].isupper() and answer.endswith(".") for answer in answers)


def test_the_verdict_lists_what_nobody_traced_and_both_totals():
    sections = {section.kind: section.lines for section in words.explain(scored(*TWO_CAPTURES))}
    assert sections == {
        "scoring": ["Blue captured 1 dot: 2,2."],
        "untraced": ["Blue captured 1 dot: 4,2."],
        "alternatives": ["If only traced captures count: blue 1, red 0."],
    }
    drawn = {section.kind: section.lines for section in words.explain(scored(*TWO_CAPTURES, count="drawn"))}
    assert drawn == sections | {"alternatives": ["If every capture counts: blue 2, red 0."]}


def test_the_first_line_says_when_the_count_decides_the_winner():
    result = scored("BB.RRR BB.RRR ...RRR", "outline B: 1,1 2,1 1,2 2,2", "players: B=Anna", game="crystals")
    assert words.headline(result) == "Red wins 9:4. But if only circled crystals count: Anna wins 4:0."


def test_the_terminal_board_has_numbers_signs_and_a_legend():
    text = terminal.verdict(scored("..... .BBB. .BRB. .BBBR", f"outline B: {SHORTCUT}"))
    assert text != click.unstyle(text)
    assert click.unstyle(text).splitlines()[3:12] == [
        "     1  2  3  4  5",
        "  1  .  .  .  .  .",
        "  2  .  B  B  B  .",
        "  3  .  B  R* B! .",
        "  4  .  B  B! B  R",
        "",
        "  B blue: 1 point",
        "  R red: 0 points",
        "  * captured   ! fault",
    ]


def test_a_wide_board_is_numbered_on_two_lines():
    tens, units, row = click.unstyle(terminal.verdict(scored("." * 29 + "B"))).splitlines()[3:6]
    assert tens[row.index("B")] + units[row.index("B")] == "30"


def test_a_run_of_like_faults_is_cut_short():
    answer = words.answer(checked(scored(".B. BRB .B."), contour="2,1 3,2 2,3 1,2"))
    assert answer.startswith("Not closed: 2,1 to 3,2 is a diagonal; 3,2 to 2,3 is a diagonal; and 2 more such faults.")


def test_an_outcome_inside_a_sentence_has_no_capital():
    result = scorer.score(typed("BB. BB.", "game: crystals", "players: B= R=", "outline B: 1,1 2,1"), lang="ru")
    assert words.headline(result).startswith("Побеждает синий, 4:0. Но если ")
    assert words.headline(result).endswith(": ничья, 0:0.")
