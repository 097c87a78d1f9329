"""A game of Dots in ink."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.render.games import Claim, Position, sides
from tools.render.page import FRACTION_BITS, Page
from tools.render.pens import Floats, Pen, loop, shaky, spare_pen, turned, zigzag
from tools.render.scene import Scene
from tools.render.writing import write


@dataclass(frozen=True)
class Hand:
    pen: Pen
    style: str
    radius: float
    aim: float
    """How far a dot strays from its crossing."""


def draw_dots(rng: Generator, page: Page, position: Position, origin: Floats, pens: list[Pen], scene: Scene) -> None:
    hands = [_hand(rng, pen, scene, player) for player, pen in enumerate(pens)]
    page.smallest_dot = min(hand.radius for hand in hands)
    spare = spare_pen(rng, pens[0])
    spots = {}
    for place, player in position.marks.items():
        hand, at = hands[player], origin + place
        pen = spare if scene.pen_change and player == 0 and rng.random() < 0.35 else hand.pen
        spots[place] = at + np.clip(rng.normal(0, hand.aim, 2), -0.23, 0.23)
        if scene.messy and rng.random() < 0.015:  # Drawn over the other player's dot.
            radius = max(hand.radius, hands[1 - player].radius)
            page.fill(
                pens[1 - player], spots[place] + turned(np.array([0.1, 0]), rng.uniform(0, 7)) + loop(rng, radius)
            )
            page.fill(pen, spots[place] + loop(rng, radius + 0.05), coat=1)
            page.note(at, "spoilt")
        _dot(rng, page, hand, pen, spots[place])
        page.note(at, "dot", *["hollow"] * (hand.style == "hollow"), pen=pen)
    follow, tremor = rng.uniform(0, 1), rng.uniform(0.01, 0.05)
    for claim in position.claims:
        corners = origin + np.array(claim.places)
        aimed = np.array([spots.get(place, origin + place) for place in claim.places])
        _trace(rng, page, hands[claim.player].pen, claim, corners, corners + follow * (aimed - corners), tremor)
    if scene.hatched:
        _hatch(rng, page, position, origin, pens)
    if rng.random() < 0.5 and scene.tally:
        for claim in position.claims:
            height = rng.uniform(0.45, 0.8)
            x, y = (
                origin
                + max(claim.places)
                + (rng.uniform(0.2, 0.35), rng.integers(-1, 1) + rng.normal(0.5 - height / 2, 0.12))
            )
            write(rng, page, pens[claim.player], str(rng.integers(1, 10)), (x, y), height)
    if scene.joined:
        far = len(position.marks) < 0.25 * position.size[0] * position.size[1]  # Lone dots are joined over the gaps.
        for (x, y), player in position.marks.items():
            for other in (end for n in range(1, 2 + 3 * far) for end in ((x + n, y), (x, y + n))):
                if position.marks.get(other) == player and rng.random() < 0.5:
                    page.stroke(pens[player], shaky(rng, np.array([spots[x, y], spots[other]]), tremor), coat=1)
                    page.note_line(origin + np.array((x, y)), origin + other)
    if scene.messy:
        _second_thoughts(rng, page, position, origin, hands)


def _hand(rng: Generator, pen: Pen, scene: Scene, player: int) -> Hand:
    style = scene.dots or str(rng.choice(["blot", "spiral", "cross", "hollow"], p=[0.58, 0.21, 0.18, 0.03]))
    if scene.one_pen:
        style = "hollow" if player else str(rng.choice(["blot", "spiral"]))
    radius = {
        "blot": max(rng.uniform(0.1, 0.3), pen.width * 1.02),
        "spiral": max(rng.uniform(0.12, 0.26), pen.width * 1.15),
        "cross": rng.uniform(0.2, 0.4) + pen.width / 3,
        "hollow": rng.uniform(0.14, 0.26) + pen.width / 2,
        "pinpoint": max(rng.uniform(0.07, 0.1), pen.width),
        "blob": rng.uniform(0.27, 0.36),
    }[style]
    return Hand(pen, style, radius, rng.uniform(0.05, 0.11) if scene.messy else rng.uniform(0.015, 0.07))


def _dot(rng: Generator, page: Page, hand: Hand, pen: Pen, at: Floats) -> None:
    radius, force = hand.radius * rng.uniform(0.82, 1.18), rng.uniform(0.85, 1.25)
    if hand.style == "hollow":
        page.stroke(pen, at + loop(rng, radius, rng.uniform(0.9, 1.3), rng.uniform(-0.1, 0.15)), force=force)
    elif hand.style == "cross":
        for angle in rng.normal((0.8, 2.35, 0.8, 2.35), 0.25)[: rng.choice([2, 2, 2, 3, 4])]:
            arm = turned(np.array([[-1.0, 0], [1, 0]]) * rng.uniform(0.8, 1.3, (2, 1)) * radius, angle)
            page.stroke(pen, at + arm + rng.normal(0, 0.02, (2, 2)), force=force)
    elif hand.style == "spiral":
        reach = max(radius - pen.width / 2, 0.03)
        page.stroke(pen, at + loop(rng, reach, 1.2 + reach / pen.width * rng.uniform(1, 1.6), 1), force=force)
        page.stroke(pen, at + loop(rng, reach * 0.6, 1.5, 1), force=force * 0.6, coat=1)
    else:
        page.fill(pen, at + loop(rng, radius - 0.5 / page.pitch), force=force)
    if rng.random() < 0.08:  # The pen drags as it lifts.
        tail = turned(np.array([[radius * 0.8, 0], [radius + rng.uniform(0.03, 0.18), 0.03]]), rng.uniform(0, 7))
        page.stroke(pen, at + tail, force=0.7, width=min(pen.width, 0.07))


def _trace(rng: Generator, page: Page, pen: Pen, claim: Claim, corners: Floats, path: Floats, tremor: float) -> None:
    closed = claim.fault != "open"
    path = np.vstack([path, path[:1]]) if closed else path
    for _ in range(1 + (rng.random() < 0.1)):
        page.stroke(pen, shaky(rng, path, tremor), force=rng.uniform(0.75, 1.1), coat=int(rng.random() < 0.7))
    for start, end in sides(list(map(tuple, corners)))[: None if closed else -1]:
        page.note_line(start, end)


def _hatch(rng: Generator, page: Page, position: Position, origin: Floats, pens: list[Pen]) -> None:
    angle, spacing = rng.choice([0.8, 2.35, rng.uniform(0, 3.1)]), rng.uniform(0.2, 0.55)
    tinted = rng.random() < 0.15
    for claim in position.claims:
        pen, corners = pens[claim.player], origin + np.array(claim.places)
        if claim.fault:
            continue
        if tinted:
            page.fill(pen, corners, force=rng.uniform(0.15, 0.4), coat=3)
            continue
        low, high = corners.min(axis=0), corners.max(axis=0)
        width = min(pen.width * rng.uniform(0.6, 1), 0.17)
        strokes = zigzag(rng, (high - low) / 2, angle + rng.normal(0, 0.1), max(spacing, width * 2.3), 0)
        if rng.random() < 0.5:  # Drawn with a ruler.
            strokes = (
                strokes[len(strokes) // 2] * 2
                + np.linspace(strokes[0].mean(0), strokes[-1].mean(0), len(strokes))[:, None]
            )
        lines, inside = np.zeros((2, *page.shape), np.uint8)
        thickness = max(1, round(width * page.pitch - 0.6))
        paths = list(page.fixed(strokes + (low + high) / 2))
        cv2.polylines(lines, paths, False, rng.uniform(150, 255), thickness, cv2.LINE_AA, FRACTION_BITS)
        cv2.fillPoly(inside, [page.fixed(corners + rng.normal(0, 0.04, corners.shape))], 255, shift=FRACTION_BITS)
        page.layer(pen, 3)[...] |= lines & inside


def _second_thoughts(rng: Generator, page: Page, position: Position, origin: Floats, hands: list[Hand]) -> None:
    """Dots that were rubbed out or crossed out."""
    traced = {place for claim in position.claims for place in claim.places}
    for _ in range(position.size[0] * position.size[1] // 25):
        place = int(rng.integers(position.size[0])), int(rng.integers(position.size[1]))
        if place in position.marks or place in traced:
            continue
        hand, at = hands[rng.integers(2)], origin + place
        if rng.random() < 0.6:
            page.fill(hand.pen, at + loop(rng, rng.uniform(0.3, 0.5)), force=rng.uniform(0.0, 0.08), coat=4)
            page.fill(hand.pen, at + loop(rng, hand.radius), force=rng.uniform(0.08, 0.28), coat=4)
            continue
        page.fill(hand.pen, at + loop(rng, max(min(hand.radius, 0.25), 0.16)))
        cross = np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]]) * rng.uniform(0.33, 0.48, (2, 2, 2))
        scrawl = zigzag(rng, np.array([0.38, 0.3]), rng.uniform(0, 3), 0.2, 0.07).reshape(-1, 2)
        page.stroke(hand.pen, at + (cross if rng.random() < 0.6 else scrawl), coat=1, width=min(hand.pen.width, 0.12))
        page.note(at, "spoilt", pen=hand.pen)
