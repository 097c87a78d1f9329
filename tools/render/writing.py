"""Whatever else is on a page: handwriting, sums, tables, graphs, doodles, specks, and a Go board."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.render.page import Page
from tools.render.pens import Floats, Pen, pick_pen, shaky, smooth, turned, zigzag

Box = tuple[float, float, float, float]

# A glyph is strokes apart by spaces. Each pair of digits is a point: x to the right, y downwards, 0 to 9.
DIGITS = {
    "0": "4010041959848030",
    "1": "2360605959",
    "2": "1230708346090989",
    "3": "11507234348558 5808",
    "4": "30050585 7069",
    "5": "80202014145386491908",
    "6": "7020051959865416",
    "7": "1080803939 2575",
    "8": "7130123577591936 3671",
    "9": "73451340808277391908",
}
SIGNS = {
    "-": "1585",
    "+": "1585 5258",
    "=": "1484 1787",
    "x": "1389 8319",
    "(": "60232669",
    ")": "30737639",
    "/": "8019",
    ".": "4849",
    ":": "4344 4849",
    ",": "5839",
    "√": "051539395090",
    "A": "09505089 2676",
    "y": "1337 8329",
    "<": "83151588",
}
# Joined-up letters, with the line of writing at 6 and the small letters' top at 3.
LETTERS = [
    "063316367373 ", "0633331636636356 ", "06434316 ", "532305265453535686", "5323052654432383", "0644331416 ",
    "06503016 ", "06232306334336637366 ", "0623230923536446 ", "53230526535349 ", "062313265353492886",
    "43130526 ", "06234316 ", "0650202646541586", "06333316 ",
]  # fmt: skip
LOOPS = ["06543216", "0644221536", "06513016", "06233626", "06432226", "063511", "0635120436"]


def _points(stroke: str) -> Floats:
    return np.array([int(digit) for digit in stroke.strip()], float).reshape(-1, 2)


def write(rng: Generator, page: Page, pen: Pen, text: str, at: tuple[float, float], height: float) -> float:
    """Write digits and signs from the top left corner `at`; a `~` is a scrawled word. Returns the x reached."""
    x, y = at
    slant, wide = rng.uniform(-0.1, 0.45), rng.uniform(0.45, 0.75)
    for sign in text:
        strokes, advance = [], 12.0
        if sign == "~":
            alphabet = LETTERS if rng.random() < 0.6 else LOOPS  # A quick hand is all loops.
            letters = [_points(rng.choice(alphabet)) for _ in range(rng.integers(1, 9))]
            starts = np.cumsum([0] + [letter[:, 0].max() + 1 for letter in letters])
            joined = [letter + np.array([start, 0]) for letter, start in zip(letters, starts, strict=False)]
            strokes = [part * 1.6 for part in (joined if rng.random() < 0.3 else [np.vstack(joined)])]
            advance = starts[-1] * 1.6 + 5
        elif sign != " ":
            strokes = [_points(stroke) for stroke in (DIGITS | SIGNS)[sign].split()]
        for stroke in strokes:
            path = smooth(stroke + rng.normal(0, 0.35, stroke.shape)) / 9 * height * np.array([wide, 1])
            path[:, 0] += slant * (height - path[:, 1])
            page.stroke(pen, path + np.array([x, y + rng.normal(0, 0.04)]), force=rng.uniform(0.75, 1.1))
        x += advance / 9 * height * wide
    return x


def homework(rng: Generator, page: Page, box: Box) -> None:
    """Fill the box (left, top, right, bottom) with one kind of schoolwork."""
    if box[2] - box[0] >= 3 and box[3] - box[1] >= 1.5:
        kinds = [_notes, _notes, _notes, _notes, _table, _graph, _doodles, _print]
        kinds[rng.integers(len(kinds))](
            rng, page, pick_pen(rng, tool=rng.choice(["ballpoint", "gel", None, None])), box
        )


def _notes(rng: Generator, page: Page, pen: Pen, box: Box) -> None:
    left, y, right, bottom = box
    height, words = rng.uniform(0.5, 1.3), rng.choice([0.02, 0.15, 0.7])
    spacing = max(height * 1.1, rng.choice([1, 1.3, 2, 2]))
    while y + height < bottom:
        x, end = left + rng.uniform(0, 1.5), right - rng.uniform(0, 0.4) * (right - left)
        while x < end - 2 * height:
            word = rng.random() < words and x < end - 6 * height
            x = write(rng, page, pen, "~" if word else rng.choice([*DIGITS, *SIGNS, *"0x=1  "]), (x, y), height)
            if rng.random() < 0.015:  # A slip, scribbled over.
                scrawl = zigzag(rng, np.array([rng.uniform(0.4, 1), 0.3]), rng.uniform(0, 3), 0.17, 0.15)
                page.stroke(pen, scrawl.reshape(-1, 2) + np.array([x - 1, y + height / 2]))
        y += spacing


def _table(rng: Generator, page: Page, pen: Pen, box: Box) -> None:
    """A ruled table of figures, or noughts and crosses."""
    xs = np.arange(np.ceil(box[0]), box[2], rng.integers(1, 5)).astype(int)[: rng.integers(3, 9)]
    ys = np.arange(np.ceil(box[1]), box[3], rng.integers(1, 4)).astype(int)[: rng.integers(3, 9)]
    if len(xs) < 2 or len(ys) < 2:
        return
    for ends in [((x, ys[0]), (x, ys[-1])) for x in xs] + [((xs[0], y), (xs[-1], y)) for y in ys]:
        page.stroke(pen, shaky(rng, np.array(ends, float), 0.04))
        page.note_line(*ends)
    signs = list("0x ") if rng.random() < 0.4 else list(DIGITS)
    height = min(xs[1] - xs[0], ys[1] - ys[0]) * rng.uniform(0.5, 0.8)
    for x in xs[:-1]:
        for y in ys[:-1]:
            write(rng, page, pen, rng.choice(signs), (x + 0.15, y + 0.15), height)


def _graph(rng: Generator, page: Page, pen: Pen, box: Box) -> None:
    left, top, right, bottom = int(box[0] + 1), int(box[1] + 1), int(box[2]), int(box[3])
    if bottom - top < 2:
        return
    for end in ((left, top), (right, bottom)):
        page.stroke(pen, shaky(rng, np.array([(left, bottom), end], float), 0.02))
        page.note_line((left, bottom), end)
    for x in range(left + 1, right, int(rng.integers(1, 4))):
        page.stroke(pen, np.array([(x, bottom - 0.15), (x, bottom + 0.15)]))
    _doodles(rng, page, pen, box)


def _doodles(rng: Generator, page: Page, pen: Pen, box: Box) -> None:
    """Curves, boxes and arrows that take no notice of the ruling."""
    for _ in range(rng.integers(1, 5)):
        path = rng.uniform(box[:2], box[2:], (rng.integers(2, 7), 2))
        if rng.random() < 0.3:
            path = np.array([path[0], (path[1, 0], path[0, 1]), path[1], (path[0, 0], path[1, 1]), path[0]])
        else:
            path = smooth(path, int(rng.choice([0, 3, 3])))
        path = shaky(rng, path, 0.03)
        page.stroke(pen, path)
        for point in path:
            if np.abs(point - np.rint(point)).max() > 0.25:
                page.note(point, "unknown")
        write(rng, page, pen, rng.choice(list("<x1A")), (path[-1, 0] - 0.3, path[-1, 1] - 0.4), 0.8)


def _print(rng: Generator, page: Page, pen: Pen, box: Box) -> None:
    size = rng.uniform(0.5, 1.1)
    room = page.layer(pen)[int(box[1] * page.pitch) : int(box[3] * page.pitch), int(box[0] * page.pitch) :]
    text = np.zeros_like(room[:, : int((box[2] - box[0]) * page.pitch)])
    for y in np.arange(size, box[3] - box[1], size * rng.uniform(1.4, 3)):
        line = "".join(rng.choice(list("abcdeooghikmnpstuxABOX0123456789.,:      "), 70))
        cv2.putText(text, line, (0, int(y * page.pitch)), 0, size * page.pitch / 30, 255, int(rng.integers(1, 3)))
    room[:, : text.shape[1]] |= text


def specks(rng: Generator, page: Page, pen: Pen) -> None:
    """Slips of the pen, which keep clear of the crossings."""
    for _ in range(rng.poisson(page.cells[0] * page.cells[1] / rng.choice([40, 200]))):
        at = rng.uniform(0, page.cells)
        if np.linalg.norm(at - np.rint(at)) > 0.33:
            flick = turned(np.array([[0, 0], [rng.exponential(0.08), 0]]), rng.uniform(0, 7))
            page.stroke(pen, at + flick, force=rng.uniform(0.4, 1), coat=6, width=rng.uniform(0.04, 0.17))


def go_board(rng: Generator, page: Page, box: Box) -> None:
    """Stones that fill their crossings, on black lines."""
    left, top, right, bottom = (int(side) for side in box)
    black = Pen("black", "gel", (0.08, 0.08, 0.09), 0.05, 0, 1, 1)
    white = Pen("white", "gel", (1.0, 1.0, 1.0), 0.05, 0, 1, 1)
    wood = Pen("wood", "felt", (0.88, rng.uniform(0.65, 0.8), rng.uniform(0.3, 0.6)), 0.2, 0.1, rng.random(), 0)
    page.fill(wood, np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float))
    xs, ys = range(left + 1, right), range(top + 1, bottom)
    for ends in [((x, ys[0]), (x, ys[-1])) for x in xs] + [((xs[0], y), (xs[-1], y)) for y in ys]:
        page.stroke(black, np.array(ends, float))
        page.note_line(*ends, unknown=True)
    radius, fill = rng.uniform(0.45, 0.5), rng.uniform(0.2, 0.7)
    stone = radius * np.stack([np.cos(np.linspace(0, 2 * np.pi, 24)), np.sin(np.linspace(0, 2 * np.pi, 24))], axis=1)
    for x in xs:
        for y in ys:
            if rng.random() < fill:
                at = stone + rng.normal((x, y), 0.03)
                page.fill(black if rng.random() < 0.5 else white, at, coat=1)
                page.stroke(black, at, coat=2, force=0.6, width=0.03)
