"""Time one edit and the Class screen in a class of 400 sheets, against the same in a class of 40."""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from statistics import median

import click

from scorer.classroom import Classroom
from scorer.classroom.tournament import pairing, pupils
from scorer.web.app import create_app
from scorer.web.site import Site

PUPILS, SIZES = 21, (40, 400)
"""Ten games and a bye in every round, so the latest round is as full in both classes."""

SIDE = 11
MAX_RATIO = 2.0
"""Ten times the sheets may make a request take this many times as long."""


def board(luck: random.Random) -> str:
    """A full field of Dots. Every board has as many marks, which is the worst case for the search for duplicates."""
    return "\n".join("".join(luck.choice("BR") for _ in range(SIDE)) for _ in range(SIDE))


def play(room: Classroom, sheets: int) -> None:
    """Pairs and plays rounds until the class has at least this many sheets."""
    luck = random.Random(0)
    pupils.add(room, [f"Pupil {number}" for number in range(PUPILS)])
    while room.sheets.count() < sheets:
        for each in room.rounds.pairings(pairing.pair_round(room, None, "dots", [])):
            if each.second:
                room.add(f'players: B="{each.first.name}" R="{each.second.name}"\n{board(luck)}'.encode(), "game.txt")


def requests(folder: Path, sheets: int) -> dict[str, Callable[[], int]]:
    """What is timed, as the page asks for it, each giving its status."""
    site = Site(folder)
    play(site.room(), sheets)
    client, id = create_app(site).test_client(), site.room().sheets.ids()[0]
    revision = "0"

    def edit() -> int:
        """Puts a dot right, and takes that back the next time."""
        nonlocal revision
        path = "undo" if int(revision) % 2 else "place"
        answer = client.post(f"/sheets/{id}/{path}", data={"revision": revision, "at": "1,1", "symbol": "."})
        revision = answer.headers["Scorer-Revision"]
        return answer.status_code

    return {
        "one edit": edit,
        "the sheet's screen": lambda: client.get(f"/sheets/{id}").status_code,
        "the Class screen": lambda: client.get("/class").status_code,
        "the Standings screen": lambda: client.get("/class/standings").status_code,
    }


def milliseconds(request: Callable[[], int]) -> float:
    """Of processor time, so that other programs do not count. Nor does the wait for the disk."""
    start = time.process_time()
    if (status := request()) >= HTTPStatus.MULTIPLE_CHOICES:
        raise click.ClickException(f"the page answered {status}")
    return 1000 * (time.process_time() - start)


@click.command(help=__doc__)
@click.option("--repeats", default=41)
def main(repeats: int) -> None:
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (requests(Path(scratch, str(size)), size) for size in SIZES)
        for what in small:
            times = [(milliseconds(small[what]), milliseconds(large[what])) for _ in range(repeats)]
            few, many = map(median, zip(*times, strict=True))
            has_target = what != "the Standings screen"  # It shows every game, so it grows with them.
            missed |= has_target and many / few > MAX_RATIO
            target = f"at most {MAX_RATIO}{' MISSED' * (many / few > MAX_RATIO)}" if has_target else ""
            click.echo(f"{what:22}{few:7.1f} ms at {SIZES[0]}{many:8.1f} ms at {SIZES[1]}{many / few:7.2f}  {target}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
