"""Tests of the installed Python package. scripts/test-package runs them."""

import subprocess

import coinsim
import numpy as np
import pytest


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the package's copy of the program."""

    def run(*arguments):
        program = coinsim.PREFIX / "bin/coinsim"
        return subprocess.run([program, *arguments], capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def bitstream():
    def study(**device):
        workload = {"type": "bitstream", "probability": 0.5, "devices": 20, "flips": 2000}
        return {"workload": workload, "device": device}

    return study


@pytest.fixture
def network_study():
    network = coinsim.EXAMPLES / "networks/fashion_small.onnx"
    workload = {"type": "sampled_network", "network": network, "data": "fashion-mnist"}
    return {"workload": workload | {"limit": 100, "samples": 10}}


@pytest.fixture
def blobs():
    """Three classes that a line can tell apart."""
    random = np.random.default_rng(1)
    y = np.arange(600) % 3
    return (np.eye(3).repeat(4, axis=1)[y] + random.normal(0, 0.1, (600, 12))), y
