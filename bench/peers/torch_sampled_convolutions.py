"""Samples every layer of a network, with fresh coins for each sample of each input.

Prints the seconds for one such pass, with start-up left out. Samples run side by side, as the
groups of one convolution.
"""

import sys
import time
from typing import Any

import onnx
import torch
from torch.nn import functional

SAMPLES = 16
PASSES = 100

graph = onnx.load(sys.argv[1]).graph
values = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
coins = {}
for node in graph.node:
    if node.op_type in ("Conv", "Gemm"):
        weights = values[node.input[1]]
        scale = weights.abs().amax(tuple(range(1, weights.dim())), keepdim=True)
        coins[node.input[1]] = (weights.abs() / scale, weights.sign() * scale)


def sampled(name: str) -> torch.Tensor:
    probability, value = coins[name]
    return torch.rand(SAMPLES, *value.shape).lt_(probability).mul_(value)


def apply(node: Any) -> torch.Tensor:
    x = values[node.input[0]]
    ints = {attribute.name: list(attribute.ints) for attribute in node.attribute}
    match node.op_type:
        case "Conv":
            kernel, bias = (
                sampled(node.input[1]).flatten(0, 1),
                values[node.input[2]].repeat(SAMPLES),
            )
            return functional.conv2d(x, kernel, bias, ints["strides"], ints["pads"][:2], 1, SAMPLES)
        case "Gemm":
            return (sampled(node.input[1]) @ x.reshape(SAMPLES, -1, 1))[..., 0] + values[
                node.input[2]
            ]
        case "Relu":
            return x.relu_()
        case "Add":
            return x + values[node.input[1]]
        case "GlobalAveragePool":
            return x.mean((2, 3))
    assert node.op_type == "Reshape"
    return x


with torch.inference_mode():
    for index in range(PASSES + 1):
        if index <= 1:
            start = time.perf_counter()
        values[graph.input[0].name] = torch.rand(1, 3, 32, 32).repeat(1, SAMPLES, 1, 1)
        for node in graph.node:
            if node.input:
                values[node.output[0]] = apply(node)
print((time.perf_counter() - start) / PASSES / SAMPLES)
