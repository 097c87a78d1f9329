"""Train the network on rendered pages, from one seed, and write it into the package."""

import multiprocessing
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from scorer.vision.ink.density import PITCH
from scorer.vision.ink.network import FACTS, WEIGHTS
from tools.train.examples import CELLS, TRUTHS, Example, example
from tools.train.model import Network, export

CROP = 12
BATCH = 16
CROSSINGS, CELL_MIDDLES = np.s_[..., ::2, ::2], np.s_[..., 1::2, 1::2]


def crop(rng: Generator, page: Example) -> tuple[np.ndarray, ...]:
    """A part of the page, turned or mirrored, with its colours a little off or swapped."""
    x, y = np.clip(rng.integers(-2, CELLS - CROP + 3, 2), 0, CELLS - CROP)
    parts = [
        array[y * n : (y + CROP) * n + 1, x * n : (x + CROP) * n + 1]
        for array, n in ((page.density, PITCH), (page.truth, 2), (page.rings, 4))
    ]
    mirrors = rng.integers(2, size=3)
    parts = [part[:: 1 - 2 * mirrors[0], :: 1 - 2 * mirrors[1]] for part in parts]
    density, truth, rings = ((part.swapaxes(0, 1) if mirrors[2] else part)[:-1, :-1] for part in parts)
    order = list(range(len(TRUTHS)))
    if mirrors[0] != mirrors[1]:
        falling, rising = TRUTHS.index("falling"), TRUTHS.index("rising")
        order[falling], order[rising] = rising, falling
    channels = rng.permutation(3) if rng.random() < 0.25 else np.arange(3)
    order[TRUTHS.index("red") : TRUTHS.index("blue") + 1] = TRUTHS.index("red") + channels
    colours = np.eye(3, dtype=np.float32)[channels] * np.float32(np.exp(rng.normal(0.05, 0.15)) / 64)
    shift = rng.normal(0, 0.025, (3, 1)) + rng.normal(0, 0.04) - 0.5
    return (
        cv2.transform(np.ascontiguousarray(density).astype(np.float32), np.hstack([colours, shift])),
        truth[..., order],
        rings,
    )


def losses(out: Tensor, truths: Tensor, rings: Tensor) -> dict[str, Tensor]:
    said, truth = dict(zip(FACTS, out.unbind(1), strict=False)), dict(zip(TRUTHS, truths.unbind(3), strict=True))
    fits = (truth["unknown"].mean((1, 2), keepdim=True) < 1).float().expand_as(truth["unknown"])
    known, clean = 1 - truth["unknown"], fits * (1 - truth["spoilt"])
    crossings, cells = torch.zeros_like(known), torch.zeros_like(known)
    crossings[CROSSINGS], cells[CELL_MIDDLES] = 1, 1
    asked = {
        "dot": 4 * crossings * clean,
        "hollow": 2 * crossings * truth["dot"],
        "spoilt": (crossings + cells) * fits,
        "shade": 3 * cells * clean,
        "line": 1.5 * (1 - crossings - cells) * known,
        "falling": cells * known,
        "rising": cells * known,
        "covered": 0.3 * cells,
        "misfit": 0.3 * cells * torch.maximum(fits, truth["misfit"]),
    }
    wrong = functional.binary_cross_entropy_with_logits
    parts = {fact: 4 * wrong(said[fact], truth[fact], weight) for fact, weight in asked.items()}
    parts["ring"] = 1.5 * wrong(functional.pixel_shuffle(out[:, -8:-4], 2)[:, 0], rings, fits[:, :1, :1])

    # Pressure hides how strong an ink is, but not its hue, and the hue is what tells players apart.
    ink, true_ink = out[:, -4:-1], torch.stack([truth["red"], truth["green"], truth["blue"]], 1)
    hue, true_hue = (colour / colour.norm(dim=1, keepdim=True).clamp(min=0.1) for colour in (ink, true_ink))
    error = functional.smooth_l1_loss(hue, true_hue, reduction="none", beta=0.05) + 0.25 * (ink - true_ink).abs()
    inked = (truth["dot"] + truth["shade"]) * clean
    parts["ink"] = 7 * (error.sum(1) * inked).mean()
    missed = (hue - true_hue).norm(dim=1).detach()
    parts["ink error"] = (
        0.2 * ((missed * torch.exp(-out[:, -1].clamp(min=-6)) + out[:, -1].clamp(min=-6) + 3) * inked).mean()
    )
    return parts


@click.command(help=__doc__)
@click.option("--seed", default=0)
@click.option("--pages", default=9000, help="Pages to render; each takes 0.5 MB of memory.")
@click.option("--steps", default=38000)
@click.option("--threads", default=1)
@click.option("--out", default=WEIGHTS, type=click.Path(path_type=Path))
def main(seed: int, pages: int, steps: int, threads: int, out: Path) -> None:
    with multiprocessing.get_context("spawn").Pool(None, cv2.setNumThreads, (1,)) as pool:
        examples = list(pool.imap(example, range(seed * pages, (seed + 1) * pages), chunksize=20))
    train(examples, seed, steps, threads, out)


def train(examples: list[Example], seed: int, steps: int, threads: int, out: Path) -> None:
    rng = np.random.default_rng(seed)
    torch.manual_seed(seed)
    torch.set_num_threads(threads)
    cv2.setNumThreads(1)
    network = Network().to(memory_format=torch.channels_last)
    network.out.bias.data[:] = -3
    network.out.bias.data[-4:-1] = 0.5
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.05)
    recent: dict[str, float] = {}
    for step in range(1, steps + 1):
        crops = [crop(rng, examples[i]) for i in rng.integers(len(examples), size=BATCH)]
        density, truths, rings = (torch.from_numpy(np.stack(part)).float() for part in zip(*crops, strict=True))
        with torch.autocast("cpu", torch.bfloat16):
            said = network(density.permute(0, 3, 1, 2))
        parts = losses(said.float(), truths, rings)
        optimiser.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        schedule.step()
        recent = {name: 0.99 * recent.get(name, 0) + 0.01 * part.item() for name, part in parts.items()}
        if step % 500 == 0:
            click.echo(f"{step:6} " + " ".join(f"{name} {value:.4f}" for name, value in recent.items()))
    export(network, out)


if __name__ == "__main__":
    main()
