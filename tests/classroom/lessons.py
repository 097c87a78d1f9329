"""Typed sheets with known scores, and what a class folder says of them."""

import csv
from pathlib import Path


def board(blue, red, seed=0):
    """A Dots game with that score. `seed` scatters free dots, so that no two boards are alike."""
    rings = ["BBB. BRB. BBB."] * blue + ["RRR. RBR. RRR."] * red
    width = 4 * max(len(rings), 4)
    rows = ["".join(ring.split()[y] for ring in rings).ljust(width, ".") for y in range(3)]
    free = format(seed * 40503 % 2**14, "014b").translate(str.maketrans("01", "BR"))
    return "\n".join([*rows, "." * width, f"B{free}R".ljust(width, ".")]) + "\n"


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def table(folder="class"):
    with Path(folder, "results.csv").open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def column(name, folder="class"):
    return [row[name] for row in table(folder)]
