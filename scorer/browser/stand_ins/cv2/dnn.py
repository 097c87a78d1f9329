"""Runs an ONNX network on TensorFlow.js, whose vector instructions make it several times quicker than OpenCV.js.

ONNX holds a batch as pictures × channels × rows × columns, and TensorFlow.js wants the channels last.
"""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from scorer.browser import host

from .onnx_file import Graph, Node, read_graph
from .typing import MatLike

OPERATORS = ("Add", "Concat", "Conv", "Relu", "Resize")

_CHANNELS_LAST, _CHANNELS_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)


def readNetFromONNX(buffer: MatLike) -> "Net":
    return Net(read_graph(buffer))


class Net:
    def __init__(self, graph: Graph) -> None:
        if unknown := {node.operator for node in graph.nodes} - set(OPERATORS):
            raise NotImplementedError(f"The browser cannot run {', '.join(sorted(unknown))}.")
        self._graph, self._nodes = graph, _with_fused_relus(graph.nodes)
        self._kernels = {
            name: _tensor(_as_kernel(graph.weights[name]))
            for node in graph.nodes
            if node.operator == "Conv"
            for name in node.inputs[1:]
        }

    def setInput(self, blob: MatLike) -> None:
        self._input = blob

    def forward(self) -> MatLike:
        """Each layer is freed after its last use: those of a large page would not fit a phone together."""
        layers = {self._graph.input: _tensor(self._input.transpose(_CHANNELS_LAST))}
        last_use = {name: node for node in self._nodes for name in node.inputs}
        try:
            for node in self._nodes:
                layers[node.output] = self._run(node, [layers[name] for name in node.inputs if name in layers])
                for name in [name for name in layers if last_use.get(name) is node]:
                    layers.pop(name).dispose()
            last = layers[self._graph.output]
            output = np.empty(tuple(last.shape), np.float32)
            last.dataSync().assign_to(output.reshape(-1))
            return output.transpose(_CHANNELS_FIRST)
        finally:
            for layer in layers.values():
                layer.dispose()

    def _run(self, node: Node, inputs: list[Any]) -> Any:
        tf, given = host.shell().tf, node.attributes
        match node.operator:
            case "Conv":
                top, left, bottom, right = given["pads"]
                layer = {
                    "x": inputs[0],
                    "filter": self._kernels[node.inputs[1]],
                    "bias": self._kernels[node.inputs[2]],
                    "strides": given["strides"],
                    "dilations": given["dilations"],
                    "pad": [[0, 0], [top, bottom], [left, right], [0, 0]],
                    "activation": given.get("activation", "linear"),
                }
                return tf.fused.conv2d(host.to_js(layer))
            case "Resize" if given["mode"] == "nearest":
                sides = np.array(list(inputs[0].shape)[1:3]) * self._graph.weights[node.inputs[-1]][2:]
                return tf.image.resizeNearestNeighbor(inputs[0], host.to_js(sides.astype(int).tolist()))
            case "Concat":
                return tf.concat(host.to_js(inputs), _CHANNELS_LAST.index(given["axis"][0]))
            case "Add":
                return tf.add(*inputs)
            case "Relu":
                return tf.relu(*inputs)
        raise NotImplementedError(f"The browser cannot run {node}.")


def _with_fused_relus(nodes: list[Node]) -> list[Node]:
    """A convolution whose only reader is the ReLU after it does both at once."""
    readers = Counter(name for node in nodes for name in node.inputs)
    fused: list[Node] = []
    for node in nodes:
        before = fused[-1] if fused and node.inputs == [fused[-1].output] else None
        if node.operator == "Relu" and before and before.operator == "Conv" and readers[before.output] == 1:
            fused[-1] = replace(before, output=node.output, attributes=before.attributes | {"activation": "relu"})
        else:
            fused.append(node)
    return fused


def _as_kernel(weights: MatLike) -> MatLike:
    """Rows × columns × inputs × outputs. A bias stays as it is."""
    return weights.transpose(2, 3, 1, 0) if weights.ndim > 1 else weights


def _tensor(array: MatLike) -> Any:
    values = np.ascontiguousarray(array, np.float32).reshape(-1)
    return host.shell().tf.tensor(host.to_js(values), host.to_js(array.shape))
