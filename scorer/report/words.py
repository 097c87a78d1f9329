"""The verdict in plain sentences, in the result's language."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorer.board import EMPTY
from scorer.formats.text import write_place
from scorer.messages import catalogue, say
from scorer.players import ink_name, printable
from scorer.referee import Check, Result
from scorer.referee.reasons import Reasons, sentence
from scorer.rules.game import Scores, Scoring, winner

MAX_MISSING = 24
"""Missing places named in an answer: more than in other sentences, as people go on to play them."""


@dataclass(frozen=True)
class Section:
    kind: str
    """`doubts`, `scoring`, `untraced`, `faults`, `alternatives`, `notes` or `corrections`."""
    title: str
    lines: list[str]


def headline(result: Result) -> str:
    """Who won. If that hangs on something the players have not said, the other outcome is given too."""
    reasons = result.reasons
    if ending := result.sheet.record.ending:
        return sentence(reasons.say("ended", result=reasons.recorded(ending), totals=reasons.totals(result.scores)))
    text = sentence(_outcome(result, result.verdict.scores))
    for other in result.alternatives:
        if other.likely:
            return reasons.say(
                "two-rules", first=_outcome(result, result.verdict.scores), second=_outcome(result, other.scores)
            )
        if other.note == "count":
            count = reasons.rules(other.rules, unlike=result.rules)
            text += " " + reasons.say("other-count", count=count, verdict=_outcome(result, other.scores))
    return text


def _outcome(result: Result, scores: Scores) -> str:
    reasons = result.reasons
    totals = sorted((scores.get(player.symbol, 0) for player in result.players), reverse=True)
    score = ":".join(map(str, totals))
    if len(totals) == 1:
        name, points = reasons.name(result.players[0].symbol), reasons.say("points", n=totals[0])
        return reasons.say("alone", name=name, points=points)
    best = winner(scores)
    return reasons.say("wins", name=reasons.name(best), score=score) if best else reasons.say("draw", score=score)


def rules_line(result: Result) -> str:
    return f"{result.reasons.of_game('name')}: {result.reasons.rules(result.rules)}"


def explain(result: Result) -> list[Section]:
    """Why, with whatever needs a person's eye first. Empty sections are left out."""
    reasons = result.reasons
    # Where nothing at all is drawn, the players were not drawing, and there is no news in what they left out.
    expects_tracing = result.rulings and result.rules.count == "all"
    unnoticed = [item for item in result.scoring if expects_tracing and not item.drawn]
    uncounted = [
        item
        for other in result.alternatives
        for item in other.verdict.scoring
        if result.rules.count == "drawn" and other.rules.count == "all" and not item.drawn
    ]
    scored = _scored(result, [item for item in result.scoring if item.drawn or not expects_tracing])
    rejected = [
        sentence(
            reasons.of_game(
                "rejected",
                name=reasons.name(r.outline.player),
                at=write_place(r.outline.places[0]),
                faults=reasons.clauses(r.faults),
            )
        )
        for r in result.rulings
        if not r.valid
    ]
    # A note or a doubt has its own sentence, and other rules are no news unless they change the winner.
    alternatives = [
        reasons.say(
            "alternative", rules=reasons.rules(other.rules, unlike=result.rules), totals=reasons.totals_under(other)
        )
        for other in result.alternatives
        if not other.note and other.rules.rules == result.rules.rules
    ]
    sections = [
        Section("doubts", reasons.say("title.doubts"), [reasons.doubt(one) for one in result.doubts if one.matters]),
        Section(
            "scoring", reasons.of_game("title.scoring"), scored if result.scoring else [reasons.of_game("nothing")]
        ),
        Section("untraced", reasons.of_game("title.untraced"), _scored(result, unnoticed)),
        Section("untraced", reasons.of_game("title.uncounted"), _scored(result, uncounted)),
        Section("faults", reasons.of_game("title.faults"), rejected),
        Section("alternatives", reasons.say("title.alternatives"), alternatives),
        Section("notes", reasons.say("title.notes"), [note.message for note in result.notes]),
        Section("corrections", reasons.say("title.corrections"), list(_corrections(result))),
    ]
    return [section for section in sections if section.lines]


def answer(check: Check) -> str:
    """The ruling on a claim, and what would mend it."""
    result, finding, reasons = check.result, check.finding, check.result.reasons
    form = "place" if finding.at else "outline"
    details = {
        "name": reasons.name(finding.player),
        "at": write_place(finding.at or finding.places[0]),
        "points": reasons.say("points", n=finding.score),
    }
    if finding.valid:
        return reasons.of_game(f"{form}.holds", n=finding.score, **details)
    parts = []
    if finding.at:
        parts.append(reasons.of_game("place.fails" if finding.at in result.board.marks else "place.vacant", **details))
    if finding.faults and finding.places:
        kind = finding.faults[0].kind
        kind = kind if kind in catalogue(result.lang, result.game.name)["refusal"] else "other"
        parts.append(reasons.of_game(f"refusal.{kind}", faults=reasons.clauses(finding.faults)))
    if finding.counted:
        parts.append(_remedy(check, form))
    return " ".join(parts)


def _remedy(check: Check, form: str) -> str:
    finding, reasons = check.finding, check.result.reasons
    if not finding.missing:
        return reasons.of_game(
            f"{form}.{'hopeless' if finding.missing is None else 'complete'}", score=len(finding.counted)
        )
    ink = next(printable(ink_name(p.name, reasons.lang)) for p in check.result.players if p.symbol == finding.player)
    if len(finding.missing) == 1:
        ink = say(reasons.lang, f"inks.one.{'vowel' if ink[0].lower() in 'aeiou' else 'consonant'}", ink=ink)
    at, n = reasons.places(finding.missing, MAX_MISSING), min(len(finding.missing), 2)
    return sentence(reasons.of_game(f"{form}.missing", ink=ink, at=at, n=n, score=len(finding.counted)))


def _scored(result: Result, items: Iterable[Scoring]) -> list[str]:
    order = [player.symbol for player in result.players]
    return [_one_scored(result.reasons, item) for item in sorted(items, key=lambda item: order.index(item.player))]


def _one_scored(reasons: Reasons, item: Scoring) -> str:
    ends = {"first": write_place(item.counted[0]), "last": write_place(item.counted[-1])}
    return sentence(
        reasons.of_game("scored", name=reasons.name(item.player), n=item.score, at=reasons.places(item.counted), **ends)
    )


def _corrections(result: Result) -> Iterator[str]:
    reasons = result.reasons
    for correction in (correction.moved(result.shift) for correction in result.sheet.corrections):
        if correction.symbol:
            name = reasons.say("empty") if correction.symbol == EMPTY else reasons.name(correction.symbol)
            yield reasons.say("correction.set", at=reasons.places(correction.at), name=name)
        elif correction.at:
            yield reasons.say("correction.confirmed", at=reasons.places(correction.at))
        for kind, outlines in (("drop", correction.drop), ("add", correction.add)):
            for outline in outlines:
                at = write_place(outline.places[0])
                yield sentence(reasons.say(f"correction.{kind}", name=reasons.name(outline.player), at=at))
