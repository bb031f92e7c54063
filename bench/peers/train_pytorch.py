"""Trains 784-400-10 by one of coinsim's recipes in PyTorch, and prints the seconds it took.

Usage: train_pytorch.py FOLDER_OF_IDX_FILES paper|aware EPOCHS INPUTS
"""

import gzip
import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional


class Network:
    def __init__(self, start: tuple[float, float]) -> None:
        self.hidden = nn.Parameter(torch.empty(784, 400).uniform_(*start))
        self.output = nn.Parameter(torch.empty(400, 10).uniform_(*start))
        self.hidden_bias = nn.Parameter(torch.zeros(400))
        self.output_bias = nn.Parameter(torch.zeros(10))
        self.log_scale = nn.Parameter(torch.tensor(-4.0))

    def paper_loss(self, x: Tensor, labels: Tensor) -> Tensor:
        hidden = functional.dropout(torch.addmm(self.hidden_bias, x, self.hidden).relu(), 0.35)
        return functional.cross_entropy(torch.addmm(self.output_bias, hidden, self.output), labels)

    def aware_loss(self, x: Tensor, labels: Tensor) -> Tensor:
        """Without shifts, which could only slow it down."""
        sums, hidden_variance = coin_sums(x, self.hidden)
        hidden = (sums - sums.mean(0) + self.hidden_bias).relu()
        sums, output_variance = coin_sums(hidden, self.output)
        logits = (sums + self.output_bias) * self.log_scale.exp()
        bonus = 0.15 * hidden_variance + 1.5 * output_variance
        return functional.cross_entropy(logits, labels) - bonus


def coin_sums(x: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
    variance = weights.abs() - weights.square()
    spread = (x.square() @ variance + 1e-4).sqrt()
    return x @ weights + torch.randn_like(spread) * spread, variance.mean()


def read_idx(file: Path, header: int) -> Tensor:
    return torch.tensor(np.frombuffer(gzip.decompress(file.read_bytes()), np.uint8, offset=header))


def train(folder: Path, is_paper: bool, epochs: int, inputs: int) -> float:
    network = Network((0.25, 0.75) if is_paper else (-0.5, 0.5))
    optimiser = torch.optim.Adam(vars(network).values(), 0.001 if is_paper else 0.03, fused=True)
    loss = network.paper_loss if is_paper else network.aware_loss
    start = time.perf_counter()
    x = read_idx(folder / "train-images-idx3-ubyte.gz", 16).view(-1, 784)[:inputs] / 255
    labels = read_idx(folder / "train-labels-idx1-ubyte.gz", 8).long()
    for _ in range(epochs):
        for batch in torch.randperm(inputs).chunk(inputs // (80 if is_paper else 200)):
            optimiser.zero_grad()
            torch.autograd.backward(loss(x[batch], labels[batch]))
            optimiser.step()
            for weights in (network.hidden, network.output):
                weights.data.clamp_(0 if is_paper else -1, 1)
    return time.perf_counter() - start


if __name__ == "__main__":
    torch.set_flush_denormal(True)
    print(
        train(
            Path(sys.argv[1]),
            sys.argv[2] == "paper",
            int(sys.argv[3]),
            int(sys.argv[4]),
        )
    )
