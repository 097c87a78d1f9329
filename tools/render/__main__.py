"""Write a folder of labelled sheets for each case that is named, or for all."""

import json
from pathlib import Path

import click
import cv2

from tools.render.cases import CASES, case


@click.command(help=__doc__)
@click.argument("out", type=click.Path(path_type=Path, file_okay=False))
@click.argument("names", nargs=-1, type=click.Choice(list(CASES)))
@click.option("--seed", default=0, help="The first sheet's seed.")
@click.option("--count", default=12, help="Sheets for each case.")
def main(out: Path, names: tuple[str, ...], seed: int, count: int) -> None:
    for name in names or CASES:
        (out / name).mkdir(parents=True, exist_ok=True)
        for number in range(seed, seed + count):
            sheet = case(name, number)
            (out / name / f"{number}.jpg").write_bytes(cv2.imencode(".jpg", sheet.pixels[..., ::-1])[1].tobytes())
            (out / name / f"{number}.json").write_text(json.dumps(sheet.label))


if __name__ == "__main__":
    main()
