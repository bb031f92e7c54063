"""`coinsim train` against PyTorch on the same recipe. PyTorch's start-up is not counted."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness import COINSIM, THREADS, Row, data_folder, median_row, time_command, time_peer

EPOCHS = 3
INPUTS = 60000
FASHION = Path("/usr/share/datasets/fashion-mnist")


def compare(name: str, data: Path, recipe: str) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        options = f"--recipe {recipe} --epochs {EPOCHS} --threads {THREADS}".split()
        ours = time_command([COINSIM, "train", "--data", data, "--out", f"{folder}/n", *options])
    peer = time_peer("train_pytorch.py", data, recipe, EPOCHS, INPUTS)
    job = f"Train 784-400-10 on {name}, `{recipe}`, {EPOCHS} epochs"
    return Row(job, ours, "PyTorch, fused Adam", replace(peer, seconds=float(peer.output)), 2)


def measure() -> Iterator[Row]:
    for recipe in ("paper", "aware"):
        for name, data in (("MNIST", data_folder() / "mnist"), ("Fashion-MNIST", FASHION)):
            yield median_row(partial(compare, name, data, recipe), 3)
