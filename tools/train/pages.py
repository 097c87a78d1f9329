"""Rendered pages, kept on disk so that a stopped run does not render them again."""

import io
import multiprocessing
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from scorer.files import write_atomically
from tools.train.examples import Example, example


def rendered(seeds: range, folder: Path) -> list[Example]:
    """The page of each seed. Those that `folder` lacks are rendered on every core."""
    folder.mkdir(parents=True, exist_ok=True)
    if missing := [seed for seed in seeds if not (folder / f"{seed}.npz").exists()]:
        with multiprocessing.get_context("spawn").Pool(None, cv2.setNumThreads, (1,)) as pool:
            pool.map(partial(_render, folder), missing, chunksize=10)
    return [Example(**np.load(folder / f"{seed}.npz")) for seed in seeds]


def _render(folder: Path, seed: int) -> None:
    file = io.BytesIO()
    np.savez(file, **vars(example(seed)))
    write_atomically(folder / f"{seed}.npz", file.getvalue())
