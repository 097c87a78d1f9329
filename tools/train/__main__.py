"""Train the network further, on rendered pages and on any folders of labelled sheets.

OUT gets the rendered pages, a checkpoint and network.onnx. The same command resumes a run that was stopped.
"""

from pathlib import Path

import click
import cv2
import torch

from scorer.files import write_atomically
from scorer.vision.ink.network import WEIGHTS
from tools.train.labelled import labelled_pages
from tools.train.pages import rendered
from tools.train.run import Recipe, Run

VALIDATION_SEEDS = 1_000_000
"""The first of the pages that are held out. Training seeds stay below it."""

HELD_OUT = 5
"""One labelled sheet in this many is held out too."""


@click.command(help=__doc__)
@click.argument("out", type=click.Path(path_type=Path, file_okay=False))
@click.option("--start", default=WEIGHTS, type=click.Path(exists=True), help="Weights to start from: by default, ours.")
@click.option(
    "--labelled", multiple=True, type=click.Path(exists=True, file_okay=False), help="As `scorer export` writes."
)
@click.option("--seed", default=0, help="The first page's seed.")
@click.option("--pages", default=4000, help="Pages to render; each takes 0.6 MB of memory and of disk.")
@click.option("--validation-pages", default=150)
@click.option("--steps", default=7000)
@click.option("--rate", default=0.002, help="The peak learning rate, as a share of each layer's weights' size.")
@click.option("--checkpoint-every", default=1000, help="Steps.")
@click.option("--threads", default=1)
@click.option("--ship", is_flag=True, help="At the end, replace the package's weights.")
def main(
    out: Path,
    start: str,
    labelled: tuple[str, ...],
    seed: int,
    pages: int,
    validation_pages: int,
    steps: int,
    rate: float,
    checkpoint_every: int,
    threads: int,
    ship: bool,
) -> None:
    torch.set_num_threads(threads)
    cv2.setNumThreads(1)
    run = Run(Recipe(str(start), seed, pages, steps, rate, labelled), out)
    sheets = [page for folder in labelled for page in labelled_pages(Path(folder))]
    held_out = {
        "rendered": rendered(range(VALIDATION_SEEDS, VALIDATION_SEEDS + validation_pages), out / "pages"),
        "labelled": sheets[HELD_OUT - 1 :: HELD_OUT],
    }
    del sheets[HELD_OUT - 1 :: HELD_OUT]

    def report(step: int) -> None:
        for name, some in held_out.items():
            if parts := run.validate(some):
                figures = " ".join(f"{part} {value:.4f}" for part, value in parts.items())
                click.echo(f"step {step}, {name}: {sum(parts.values()):.4f} = {figures}")

    report(run.step)
    for step in run.train(rendered(range(seed, seed + pages), out / "pages"), sheets, checkpoint_every):
        report(step)
    if ship:
        write_atomically(WEIGHTS, (out / "network.onnx").read_bytes())


if __name__ == "__main__":
    main()
