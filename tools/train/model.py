"""The network's layers, and their export to the file that ships in the package."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from scorer.files import write_atomically
from scorer.vision.ink.network import FACTS

OUTPUTS = len(FACTS) + 4 + 4


def _conv(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):
    """From 16 pixels a cell down to one, where it sees some ten cells around, and back up to two."""

    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(_conv(3, 16, 2, 5), _conv(16, 32, 2), _conv(32, 32), _conv(32, 64, 2))
        self.marks = _conv(64, 64)
        self.down = _conv(64, 64, 2)
        self.context = nn.ModuleList(_conv(64, 64) for _ in range(3))
        self.up = nn.Upsample(scale_factor=2)
        self.head = nn.Sequential(_conv(64, 64), _conv(64, 64, size=1))
        self.out = nn.Conv2d(64, OUTPUTS, 1)

    def forward(self, density: Tensor) -> Tensor:
        fine = self.strokes(density)
        fine = fine + self.marks(fine)
        coarse = self.down(fine)
        for layer in self.context:
            coarse = coarse + layer(coarse)
        return self.out(fine + self.head(fine + self.up(coarse)))


def export(network: Network, path: Path) -> None:
    scratch = path.with_suffix(".part")
    free = {"density": {2: "height", 3: "width"}}
    sample = (torch.zeros(1, 3, 64, 64),)
    torch.onnx.export(network.eval(), sample, scratch, input_names=["density"], dynamic_axes=free, dynamo=False)
    model = onnx.load(scratch)
    scratch.unlink()
    for node in model.graph.node:
        node.doc_string = ""
    write_atomically(path, model.SerializeToString())
