"""Time the slowest inputs: some given files, and the worst boards that a seeded search finds."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import click
from click.testing import CliRunner

from scorer.cli import group
from scorer.formats import photos
from tools.benchmark import hard_boards
from tools.benchmark.timing import AS_INSTALLED, SCORER, wait_for

BOARD_SECONDS, PICTURE_SECONDS, MEBIBYTES = 5, 8, 2048
"""What `docs/limits.md` promises."""

WORST = 6
"""The boards of the search that are timed again, as commands of their own."""

ON_EVERY_BOARD = (
    ("score",),
    ("score", "--rules=classic"),
    ("check", "--rules=classic", "--at=20,20"),
    ("score", "--game=crystals", "--count=best"),
)

OUTCOMES = {0: "answered", 1: "refused", 3: "review", 4: "answered"}
"""By exit status."""


@dataclass(frozen=True)
class Cost:
    """Of one command from start to exit, with any process that it started."""

    outcome: str
    seconds: float
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    mebibytes: float


def cost_of(arguments: Sequence[str], path: Path) -> Cost:
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([*SCORER, *arguments, "--json", path], env=AS_INSTALLED, **silent)
    seconds, mebibytes = wait_for(process)
    return Cost(OUTCOMES.get(process.returncode, "crashed"), seconds, mebibytes)


def written(case: hard_boards.Case, folder: Path) -> Path:
    path = folder / f"board{case.suffix}"
    path.write_text(case.text, encoding="utf-8")
    return path


def slowest_seeds(seeds: range, folder: Path) -> list[int]:
    """Tries every seed's board in this process, which spares starting Python for each."""
    seconds = {}
    with click.progressbar(seeds, label="Searching", file=sys.stderr) as progress:
        for seed in progress:
            case = hard_boards.draw(seed)
            path, start = written(case, folder), time.process_time()
            CliRunner().invoke(group, [*case.arguments, "--json", str(path)], catch_exceptions=False)
            seconds[seed] = time.process_time() - start
    return sorted(seconds, key=seconds.__getitem__, reverse=True)[:WORST]


def measure(files: Sequence[Path], seeds: range) -> Iterator[tuple[str, Cost, float]]:
    """Each input's name, its cost, and the seconds that it is allowed."""
    for path in files:
        if photos.is_picture(path.read_bytes()):
            yield f"{path.name}, score", cost_of(["score"], path), PICTURE_SECONDS
        else:
            yield from ((f"{path.name}, {' '.join(one)}", cost_of(one, path), BOARD_SECONDS) for one in ON_EVERY_BOARD)
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as apart:
        # A command's peak of memory counts its parent's, so the search is kept out of this process.
        for seed in apart.submit(slowest_seeds, seeds, Path(folder)).result():
            case = hard_boards.draw(seed)
            yield f"seed {seed}: {case.name}", cost_of(case.arguments, written(case, Path(folder))), BOARD_SECONDS


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--boards", default=300, show_default=True, help="How many boards the search tries.")
@click.option("--first-seed", default=0, show_default=True)
def main(files: Sequence[Path], boards: int, first_seed: int) -> None:
    within = True
    for name, cost, allowed in measure(files, range(first_seed, first_seed + boards)):
        is_good = cost.seconds <= allowed and cost.mebibytes <= MEBIBYTES and cost.outcome != "crashed"
        within &= is_good
        click.echo(
            f"{name:72}{cost.outcome:10}{cost.seconds:5.1f} s{cost.mebibytes:6.0f} MiB{'' if is_good else '  !'}"
        )
    sys.exit(0 if within else 1)


if __name__ == "__main__":
    main()
