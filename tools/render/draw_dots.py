"""A game of Dots in ink."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.render.games import Position, Tracing, sides, within
from tools.render.page import FRACTION_BITS, Page
from tools.render.pens import Floats, Pen, loop, pick_pen, shaky, smooth, spare_pen, turned, zigzag
from tools.render.scene import Scene
from tools.render.signs import Sign, invent
from tools.render.writing import write


@dataclass(frozen=True)
class Hand:
    pen: Pen
    style: str
    radius: float
    aim: float
    """How far a dot strays from its crossing."""
    sign: Sign | None = None

    @property
    def shape(self) -> str | None:
        """What people would call its marks."""
        return self.sign.name if self.sign else {"hollow": "hollow", "cross": "crosses"}.get(self.style, "filled")


def draw_dots(
    rng: Generator,
    page: Page,
    position: Position,
    origin: Floats,
    pens: list[Pen],
    signs: list[Sign | None],
    scene: Scene,
) -> None:
    hands = [_hand(rng, pen, scene, player) for player, pen in enumerate(pens)]
    hands = [replace(h, sign=sign, radius=sign.radius) if sign else h for h, sign in zip(hands, signs, strict=True)]
    stray = 0.33 if scene.sloppy else 0.23
    page.smallest_dot = min(hand.radius for hand in hands)
    spare = spare_pen(rng, pens[0])
    spots = {}
    for place, player in position.marks.items():
        hand, at = hands[player], origin + place
        pen = spare if scene.pen_change and player == 0 and rng.random() < 0.35 else hand.pen
        spots[place] = at + np.clip(rng.normal(0, hand.aim, 2), -stray, stray)
        if scene.messy and rng.random() < 0.015 * scene.messy:  # Drawn over the other player's dot.
            radius = max(hand.radius, hands[1 - player].radius)
            page.fill(
                pens[1 - player], spots[place] + turned(np.array([0.1, 0]), rng.uniform(0, 7)) + loop(rng, radius)
            )
            page.fill(pen, spots[place] + loop(rng, radius + 0.05), coat=1)
            page.note(at, "spoilt")
        _dot(rng, page, hand, pen, spots[place])
        page.note(at, "dot", hand.shape, pen=pen, player=player)
    follow, tremor = rng.uniform(0, 1), rng.uniform(0.01, 0.05)
    tracers = pens
    if scene.third_pen:
        third = pick_pen(rng, str(rng.choice(["grey", "grey", "black", "green", "red"])))
        tracers = [replace(third, width=min(third.width, 0.12, page.smallest_dot), opacity=0)] * 2
    for claim in position.claims:
        corners = origin + np.array(claim.places)
        aimed = np.array([spots.get(place, origin + place) for place in claim.places])
        path = corners + follow * (aimed - corners)
        if scene.tracing == "loose":
            _lasso(rng, page, tracers[claim.player], claim, origin, 0.25 + 0.25 * follow, tremor)
        else:
            _trace(rng, page, tracers[claim.player], claim, corners, path, tremor, scene.tracing == "rounded")
    if scene.hatched or scene.coloured_in:
        _hatch(rng, page, position, origin, pens, scene.coloured_in)
    if scene.struck:
        _strike_out(rng, page, position, spots, pens)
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
    if scene.one_pen and not scene.signs:
        style = "hollow" if player else str(rng.choice(["blot", "spiral"]))
    radius = {
        "blot": max(rng.uniform(0.1, 0.3), pen.width * 1.02),
        "spiral": max(rng.uniform(0.12, 0.26), pen.width * 1.15),
        "cross": rng.uniform(0.2, 0.4) + pen.width / 3,
        "hollow": rng.uniform(0.14, 0.26) + pen.width / 2,
        "pinpoint": max(rng.uniform(0.07, 0.1), pen.width),
        "blob": rng.uniform(0.27, 0.36),
    }[style]
    aim = (0.1, 0.16) if scene.sloppy else (0.05, 0.11) if scene.messy else (0.015, 0.07)
    return Hand(pen, style, radius, rng.uniform(*aim))


def _dot(rng: Generator, page: Page, hand: Hand, pen: Pen, at: Floats) -> None:
    radius, force = hand.radius * rng.uniform(0.82, 1.18), rng.uniform(0.85, 1.25)
    if hand.sign:
        hand.sign.draw(rng, page, pen, at)
    elif hand.style == "hollow":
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


def _trace(
    rng: Generator, page: Page, pen: Pen, claim: Tracing, corners: Floats, path: Floats, tremor: float, rounded: bool
) -> None:
    closed = claim.fault != "open"
    path = np.vstack([path, path[:1]]) if closed else path
    if rounded:
        path = smooth(np.vstack([path, path[1:2]]))[3:-2] if closed else smooth(path)
    for _ in range(1 + (rng.random() < 0.1)):
        page.stroke(pen, shaky(rng, path, tremor), force=rng.uniform(0.75, 1.1), coat=int(rng.random() < 0.7))
    for start, end in sides(list(map(tuple, corners)))[: None if closed else -1]:
        page.note_line(start, end)


def _lasso(rng: Generator, page: Page, pen: Pen, claim: Tracing, origin: Floats, gap: float, tremor: float) -> None:
    """A loop `gap` outside the chain, which follows it into its bays or swings past them."""
    fine, low = 10, np.min(claim.places, axis=0) - 2
    points = (np.array(claim.places) - low) * fine
    area = np.zeros(points.max(axis=0)[::-1] + 2 * fine, np.uint8)
    cv2.fillPoly(area, [cv2.convexHull(points) if rng.random() < 0.3 else points], 1)
    beyond = cv2.GaussianBlur(cv2.distanceTransform(1 - area, cv2.DIST_L2, 5), (0, 0), fine * rng.uniform(0.05, 0.25))
    inside = (beyond < fine * (gap + rng.normal(0.05, 0.04))).astype(np.uint8)
    around = max(cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)[::4, 0]
    around = np.roll(around, rng.integers(len(around)), axis=0) / fine + low + origin
    path = np.vstack([around, around[: rng.integers(1, 6)] + rng.normal(0, 0.05, 2)])
    page.stroke(pen, shaky(rng, smooth(path), tremor), force=rng.uniform(0.75, 1.1), coat=1)
    page.note_ring(around)
    page.note_circled(origin, within(claim.places))


def _strike_out(
    rng: Generator, page: Page, position: Position, spots: dict[tuple[int, int], Floats], pens: list[Pen]
) -> None:
    pens = [replace(pen, width=min(pen.width, 0.12, page.smallest_dot * 0.8), opacity=0) for pen in pens]
    sign = invent(rng, pens[0], True, str(rng.choice(["cross", "cross", "cross", "strokes", "ring"])))
    for claim in position.claims:
        for place in sorted(within(claim.places)) if not claim.fault else ():
            if position.marks.get(place, claim.player) != claim.player:
                sign.draw(rng, page, pens[claim.player], spots[place], coat=7)


def _hatch(rng: Generator, page: Page, position: Position, origin: Floats, pens: list[Pen], closely: bool) -> None:
    angle = rng.choice([0.8, 2.35, rng.uniform(0, 3.1)])
    spacing = rng.uniform(0.1, 0.22) if closely else rng.uniform(0.2, 0.55)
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
        strokes = zigzag(
            rng, (high - low) / 2, angle + rng.normal(0, 0.1), max(spacing, width * (1.4 if closely else 2.3)), 0
        )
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
        page.layer(replace(pen, opacity=0, pressure=0.8 * pen.pressure) if closely else pen, 3)[...] |= lines & inside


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
