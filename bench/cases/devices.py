"""Imperfect devices against the ideal one, a plug-in against a built-in, and the macrospin."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from builds import cmake, example_plugin
from harness import ROOT, THREADS, Row, Timing, time_peer, time_study

IMPERFECT = {
    "noise": {
        "variation": {"sigma": 0.2},
        "drift": {"sigma": 0.2, "time_constant_s": 1e-3},
        "autocorrelation": {"rho": 0.5},
    }
}
TRAP = {"noise": {"trap": {"dwell_time_s": 1e-3}}}


def network_job(
    device: object, inputs_per_flip: object, inputs: int, samples: int
) -> dict[str, object]:
    workload = {
        "type": "sampled_network",
        "network": ROOT / "examples" / "networks" / "fashion_paper.onnx",
        "data": "fashion-mnist",
        "weight_scaling": "none",
        "limit": inputs,
        "samples": samples,
    }
    hardware = {"inputs_per_flip": inputs_per_flip}
    return {"workload": workload, "hardware": hardware, "device": device}


def against_ideal() -> Iterator[Row]:
    for name, job, slowdown in (
        ("10,000 images × 1,000 samples, shared flips", ("all", 10_000, 1000), 1.3),
        ("1,000 images × 100 samples, fresh coins", (1, 1000, 100), 4),
    ):
        ideal = time_study(network_job({}, *job))
        ours = time_study(network_job(IMPERFECT, *job))
        yield Row(
            f"Variation, drift and correlation: {name}", ours, "ideal device", ideal, 1 / slowdown
        )


def plugin_against_built_in() -> Row:
    """Few images and a long clock period make the model update at every flip."""
    job = network_job(TRAP, "all", 16, 2000) | {
        "hardware": {"inputs_per_flip": "all", "clock_hz": 1e6}
    }
    cmake("--build", ROOT / "build", "--target", "devices_with_trap")
    with mock.patch.dict(os.environ, LD_LIBRARY_PATH=str(ROOT / "build" / "bench" / "with_trap")):
        built_in = time_study(job, repeats=3)
    with tempfile.TemporaryDirectory() as folder:
        plugin = time_study(job | {"plugins": [example_plugin(Path(folder))]}, repeats=3)
    return Row(
        "Example plug-in, updated at each flip", plugin, "the same built in", built_in, 1 / 1.2
    )


def macrospin_against_cmtj() -> Row:
    devices, flips, peer_pulses = 32, 1250, 2000
    workload = {"type": "bitstream", "devices": devices, "columns": devices, "flips": flips}
    ours = time_study({"workload": workload, "device": {"type": "macrospin"}})
    peer = Timing(float(time_peer("cmtj_pulses.py", peer_pulses, THREADS).output.split()[0]))
    return Row(
        "Macrospin: 40,000 pulses of 2,000 Heun steps",
        ours,
        "cmtj, scaled from 2,000 pulses",
        peer.scaled(devices * flips / peer_pulses),
        10,
    )


def measure() -> Iterator[Row]:
    yield from against_ideal()
    yield plugin_against_built_in()
    yield macrospin_against_cmtj()
