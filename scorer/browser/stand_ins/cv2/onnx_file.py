"""The little of an ONNX file that a plain network needs: its weights, and its nodes in the order that they run.

The numbers below are those of the fields in `onnx.proto`.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from .typing import MatLike

_TYPES = {1: np.float32, 7: np.int64, 10: np.float16}
_FIXED_BYTES = {1: 8, 5: 4}
"""By Protocol Buffers' wire type. Type 0 is a number, and type 2 is a length and that many bytes."""


@dataclass(frozen=True)
class Node:
    operator: str
    inputs: list[str]
    output: str
    attributes: dict[str, Any]
    """Each is a list of whole numbers, a text or an array."""


@dataclass(frozen=True)
class Graph:
    input: str
    output: str
    nodes: list[Node]
    weights: dict[str, MatLike]


def read_graph(data: MatLike) -> Graph:
    graph = _fields(_fields(data.data)[7][0])
    tensors = [_fields(tensor) for tensor in graph[5]]
    weights = {_text(tensor[8][0]): _array(tensor) for tensor in tensors}
    nodes = [_node(_fields(node)) for node in graph[1]]
    weights |= {node.output: node.attributes["value"] for node in nodes if node.operator == "Constant"}
    first, last = (_text(_fields(graph[field][0])[1][0]) for field in (11, 12))
    return Graph(first, last, [node for node in nodes if node.operator != "Constant"], weights)


def _node(fields: dict[int, list[Any]]) -> Node:
    attributes = {
        _text(one[1][0]): _array(_fields(one[5][0])) if one[5] else _text(one[4][0]) if one[4] else one[3] + one[8]
        for one in map(_fields, fields[5])
    }
    return Node(_text(fields[4][0]), [_text(name) for name in fields[1] if name], _text(fields[2][0]), attributes)


def _array(tensor: dict[int, list[Any]]) -> MatLike:
    return np.frombuffer(tensor[9][0], _TYPES[tensor[2][0]]).reshape(tensor[1])


def _text(data: memoryview) -> str:
    return str(data, "utf-8")


def _fields(message: memoryview) -> dict[int, list[Any]]:
    """A message's values by their field's number: each a number, or bytes."""
    fields: dict[int, list[Any]] = defaultdict(list)
    at = 0

    def number() -> int:
        nonlocal at
        value = shift = 0
        while True:
            byte, at = message[at], at + 1
            value, shift = value | (byte & 0x7F) << shift, shift + 7
            if byte < 0x80:
                return value

    while at < len(message):
        field, wire_type = divmod(number(), 8)
        if wire_type == 0:
            fields[field].append(number())
        else:
            length = _FIXED_BYTES.get(wire_type) or number()
            fields[field].append(message[at : at + length])
            at += length
    return fields
