"""Decide whose mark stands at each place of a field, and how sure that is."""

from dataclasses import dataclass
from itertools import combinations
from string import ascii_uppercase

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.board import EMPTY, Doubt, Place, Player
from scorer.vision.ink import inks
from scorer.vision.ink.inks import Floats
from scorer.vision.ink.network import Map

SURE = 0.95
"""A reading with a smaller chance than this is a doubt. docs/accuracy.md has the calibration."""

CLEAR = 0.9
"""A mark with this chance is beyond dispute."""

SPOILT = 0.35
"""Past this chance that a mark was crossed out or drawn over, only a person can say what was meant."""

ONE_PEN = 0.3
"""A thin ring and a thick blot of one pen may differ in colour by this much."""

SIMILAR = 0.55
"""Inks this near could be one, tinted by a shadow."""

MINGLED = 0.4
"""Players mingle: more than this share of one's marks have the other's within two cells."""

CORNERED = 0.25
"""A third player's marks reach over more of the field than this."""


@dataclass(frozen=True)
class Places:
    """The network's word on one game's places."""

    taken: Map
    spoilt: Map
    ink: Map
    hollow: Map | None = None
    tone: Map | None = None

    def part(self, window: tuple[slice, slice]) -> "Places":
        return Places(**{name: whole[window] for name, whole in vars(self).items() if whole is not None})

    @property
    def marked(self) -> NDArray[np.bool_]:
        return self.taken > 0.5


@dataclass(frozen=True)
class Marks:
    owners: dict[Place, str]
    players: tuple[Player, ...]
    doubts: tuple[Doubt, ...]


def read_marks(places: Places, expected_players: int | None) -> Marks:
    rows, columns = np.nonzero((places.taken > 1 - SURE) | (places.spoilt > SPOILT))
    taken, spoilt = places.taken[rows, columns], places.spoilt[rows, columns] > SPOILT
    colours = places.ink[rows, columns].astype(float)
    if places.tone is not None:
        colours = inks.with_tints(colours, places.tone[rows, columns].astype(float))
    clear = (taken > CLEAR) & ~spoilt
    clear = clear if clear.any() else taken > 0.5
    found = inks.group(colours[clear], expected_players)
    chances = found.chances(colours)
    separate = found.separate and not _parted_by_light(found, chances[clear], np.stack([rows, columns], axis=1)[clear])
    players = _players(found.absorbances)
    names = [inks.kin(absorbance) for absorbance in found.absorbances]
    separate &= len(names) < 3 or len(set(names)) == len(names)  # Two of one name may be a change of pen.
    if places.hollow is not None and _one_pen(found, chances[clear], places.hollow[rows, columns][clear]):
        hollow, shade = places.hollow[rows, columns], inks.colour(np.median(colours[clear, :3], axis=0))
        chances, separate = np.stack([1 - hollow, hollow], axis=1), True
        players = [Player("X", "filled", shade), Player("O", "hollow", shade)]

    owners, doubts = {}, [] if separate else [Doubt("inks")]
    for i, ranks in enumerate(np.argsort(-chances, axis=1)):
        at = int(columns[i]) + 1, int(rows[i]) + 1
        first, chance = players[ranks[0]].symbol, float(taken[i])
        there = chance > 0.5
        if there:
            owners[at] = first
        confidence = min(max(chance, 1 - chance), 1 - SPOILT if spoilt[i] else 1)
        if confidence < SURE:
            doubts.append(Doubt("mark", (at,), confidence, EMPTY if there else first))
        if len(players) > 1:
            rival = max(chance * float(chances[i, ranks[1]]), SPOILT * spoilt[i])
            if rival > 1 - SURE:
                doubts.append(Doubt("ink", (at,), 1 - rival, players[ranks[1]].symbol))
    return Marks(owners, tuple(sorted(players, key=lambda player: (player.name, player.symbol))), tuple(doubts))


def _parted_by_light(found: inks.Inks, chances: Floats, places: NDArray[np.intp]) -> bool:
    """Whether an ink keeps to its own part of the field, as another ink would if a shadow tinted it there."""
    owners = chances.argmax(axis=1)
    spans = [np.prod(np.ptp(places[owners == ink], axis=0) + 1) for ink in np.unique(owners)]
    if len(spans) > 2 and min(spans) < CORNERED * max(spans):
        return True
    for pair in combinations(np.unique(owners), 2):
        if np.linalg.norm(found.centres[pair[0]] - found.centres[pair[1]]) < SIMILAR:
            fewer, more = sorted((places[owners == ink] for ink in pair), key=len)
            near = np.zeros(places.max(axis=0) + 1, np.uint8)
            near[more[:, 0], more[:, 1]] = 1
            if cv2.dilate(near, np.ones((5, 5), np.uint8))[fewer[:, 0], fewer[:, 1]].mean() < MINGLED:
                return True
    return False


def _one_pen(found: inks.Inks, chances: Floats, hollow: Map) -> bool:
    """Whether filled against hollow, rather than colour, tells the players apart."""
    rarer = min((hollow > 0.9).sum(), (hollow < 0.1).sum())
    main = found.centres[np.argsort(-chances.sum(axis=0))[:2], :3]
    apart = float(np.linalg.norm(main[0] - main[-1]))
    return bool(rarer > 0 and (len(main) == 1 or (apart < ONE_PEN and rarer > 0.15 * len(hollow))))


def _players(absorbances: Floats) -> list[Player]:
    """A player for each ink. Its symbol is its name's first letter that no commoner ink has taken."""
    names = [inks.name(absorbance) for absorbance in absorbances]
    for name in sorted(set(names)):
        twins = sorted((i for i, other in enumerate(names) if other == name), key=lambda i: absorbances[i].sum())
        if len(twins) > 1:
            pale, deep = ("grey", "black") if name in ("grey", "black") else (f"light {name}", f"dark {name}")
            names[twins[0]], names[twins[-1]] = pale, deep
    symbols: dict[int, str] = {}
    for i in sorted(
        range(len(names)), key=lambda i: (names[i].split()[-1] not in ("blue", "red", "green", "purple"), names[i])
    ):
        letters = _LETTERS.get(names[i], names[i].split()[-1][0].upper() + names[i].upper()) + ascii_uppercase
        symbols[i] = next(letter for letter in letters if letter.isalpha() and letter not in symbols.values())
    return [Player(symbols[i], names[i], inks.colour(absorbances[i])) for i in range(len(names))]


_LETTERS = {"black": "K", "brown": "N", "grey": "GA"}
