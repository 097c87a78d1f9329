"""Render the pictures in samples/, each with its typed board."""

from pathlib import Path
from typing import Any

import cv2

from tools.render import sheet
from tools.render.label import typed

FOLDER = Path(__file__).parents[1] / "samples"

DOTS: dict[str, Any] = {"game": "dots", "inks": ("blue", "red"), "tool": "gel", "dots": "blot", "fill": 0.65}
CRYSTALS: dict[str, Any] = {"game": "crystals", "size": (14, 14), "tool": "pencil", "shading": "solid", "fill": 0.45}
SAMPLES: dict[str, tuple[int, dict[str, Any]]] = {
    "dots": (6, DOTS | {"size": (13, 11)}),
    "dots-disputed": (1, DOTS | {"fault": "diagonal"}),
    "dots-one-pen": (8, DOTS | {"one_pen": True}),
    "crystals": (5, CRYSTALS | {"inks": ("green", "orange")}),
    "crystals-three-players": (0, CRYSTALS | {"inks": ("blue", "red", "green"), "rings": "edges", "fill": 0.7}),
}

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, (seed, scene) in SAMPLES.items():
        made = sheet(seed, pixels=1100, tally=False, **scene)
        cv2.imencode(".jpg", made.pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tofile(FOLDER / f"{name}.jpg")
        (FOLDER / f"{name}.txt").write_text(f"# The board of {name}.jpg, which is rendered.\n{typed(made.label)}")
