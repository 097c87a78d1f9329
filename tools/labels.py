"""Folders of labelled sheets: each `NAME.jpg`, or any other input, beside its `NAME.json`."""

import json
from pathlib import Path
from typing import Any

Label = dict[str, Any]
"""As docs/formats.md describes it. A picture of no game has `game: null` and nothing else."""


def labelled(folder: Path) -> list[tuple[Path, Label]]:
    """The folder's inputs with their labels, by name. One that no person has confirmed is no truth, and is left out."""
    inputs = (path for path in sorted(folder.iterdir()) if path.suffix != ".json")
    pairs = [(path, json.loads(file.read_bytes())) for path in inputs if (file := path.with_suffix(".json")).exists()]
    return [(path, label) for path, label in pairs if label.get("confirmed", True)]


def options(label: Label) -> dict[str, str]:
    """The label's command-line options as keywords of `scorer.score`."""
    words = label.get("options", [])
    return {flag.removeprefix("--"): value for flag, value in zip(words[::2], words[1::2], strict=True)}
