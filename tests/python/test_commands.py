"""train, fit and spec give what their commands give."""

import json
from pathlib import Path

import coinsim
import numpy as np
import pandas as pd
import pytest


def test_a_network_trained_on_arrays_is_that_of_the_command(blobs, command):
    np.savez("blobs.npz", x=blobs[0], y=blobs[1])
    command("train", "--data", "blobs.npz", "--hidden", "16", "--epochs", "20", "--out", "net.onnx")
    network = coinsim.train(blobs, hidden=[16], epochs=20)
    assert len(network.epochs) == 20

    ours, theirs = (
        coinsim.run({"workload": {"type": "sampled_network", "network": file, "data": blobs}})
        for file in (network, "net.onnx")
    )
    assert (ours.votes() == theirs.votes()).all()
    assert ours.frame.accuracy[0] > 0.95


def test_progress_can_cancel_training(blobs):
    def cancel(stage, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        coinsim.train(blobs, out="net.onnx", progress=cancel)
    assert not Path("net.onnx").exists()
    with pytest.raises(coinsim.InputError, match="epochs"):
        coinsim.train(blobs, epoch=1)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_fit_of_bits_finds_their_correlation_and_runs_as_a_device(bitstream):
    study = bitstream(noise={"autocorrelation": {"rho": 0.4}})
    fitted = coinsim.fit(coinsim.run(study).bits(), period_s=1e-9)
    assert fitted.device["noise"]["autocorrelation"]["rho"] == pytest.approx(0.4, abs=0.02)
    again = coinsim.run(study | {"device": fitted, "seed": 2})
    assert again.frame.autocorrelation[0] == pytest.approx(0.4, abs=0.03)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_fit_of_a_frame_is_that_of_its_file(command):
    volts = np.linspace(0.2, 0.6, 21)
    curve = pd.DataFrame({"voltage_v": volts, "probability": 1 / (1 + np.exp(-30 * (volts - 0.4)))})
    curve.to_csv("curve.csv", index=False)
    command("fit", "curve.csv", "--out", "device.json")
    expected = json.loads(Path("device.json").read_text())
    assert coinsim.fit(curve).device["probability"] == expected["probability"]


def test_spec_finds_the_bits_that_a_probability_needs(bitstream):
    # 5/16 is exact from four bits on, and rounds to 1/4 at three.
    study = bitstream() | {
        "require": {"probability": {"at_least": 0.29, "at_most": 0.335}},
        "relax": {"device.bias_bits": [8, 1]},
    }
    found = coinsim.spec(study, set={"workload.probability": 5 / 16})
    assert found.limits == found.together == {"device.bias_bits": 4}
    assert "at least 4" in repr(found)
