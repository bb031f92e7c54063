"""The mcmc workload, through the program."""

import csv
from pathlib import Path

import numpy as np
import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "mcmc"
SHORT = ["--set", "workload.draws=50", "--set", "workload.chains=2"]


def test_the_summary_describes_the_saved_draws_at_any_thread_count(coinsim):
    workload = {"type": "mcmc", "data": str(EXAMPLES / "synthetic.csv"), "target": "y"}
    saved = []
    for threads in "12":
        [row] = coinsim.run({"workload": workload}, *SHORT, "--threads", threads, out=threads)
        folder = coinsim.folder / threads / "points" / row["point"]
        saved.append(np.load(folder / "draws.npy"))
    with open(folder / "summary.csv", newline="") as file:
        summary = list(csv.DictReader(file))
    assert saved[0].shape == (2, 50, 3)
    assert np.array_equal(*saved)
    assert [line["parameter"] for line in summary] == ["intercept", "x1", "x2"]
    assert np.allclose([float(line["mean"]) for line in summary], saved[0].mean(axis=(0, 1)))


@pytest.mark.parametrize(
    ("example", "exact"),
    [
        ("synthetic", "1"),
        ("designs", "11111"),
        ("precision", "10" * 7),
        ("accept_test", "00000"),
        ("coin_offset", "011011001001"),
        ("drift", "01" * 4),
        ("correlation", "001" * 3),
        ("telegraph_clock", "11100000"),
    ],
)
def test_each_example_says_which_designs_are_exact(coinsim, example, exact):
    alone = ["--set", "workload.comparison_draws=0"]
    coinsim("run", EXAMPLES / f"{example}.json", "--out", "out", *SHORT, *alone)
    assert "".join(row["exact"] for row in coinsim.rows()) == exact
