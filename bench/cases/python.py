"""A Python call beside the command line, and a Python noise model beside the built-in one."""

import json
from collections.abc import Iterator, Mapping

from builds import python_package
from harness import THREADS, Row, Timing, data_folder, time_peer, time_study


def time_call(study: Mapping[str, object]) -> Timing:
    """From the call to its return, in an interpreter that has imported the package."""
    text = json.dumps(study, default=str)
    run = time_peer("coinsim_call.py", python_package(), text, THREADS)
    return Timing(float(run.output), run.peak_mb)


def main_job(samples: int, inputs_per_flip: int | str, **noise: object) -> dict[str, object]:
    workload = {
        "type": "sampled_network",
        "network": data_folder() / "networks" / "fashion_paper.onnx",
        "data": "fashion-mnist",
        "weight_scaling": "none",
        "samples": samples,
    }
    hardware = {"inputs_per_flip": inputs_per_flip}
    return {"workload": workload, "hardware": hardware, "device": {"noise": noise}}


def measure() -> Iterator[Row]:
    study = main_job(100, "all")
    turns = [(time_call(study), time_study(study)) for _ in range(4)]
    call, command = (min(side, key=lambda one: one.seconds) for side in zip(*turns, strict=True))
    yield Row("Python call, 100 shared samples", call, "command line", command, 1 / 1.05)

    drift = {"sigma": 0.3}
    for label, samples, inputs_per_flip in (("100 shared", 100, "all"), ("20 fresh", 20, 1)):
        ours = time_call(main_job(samples, inputs_per_flip, python_drift=drift))
        built_in = time_study(main_job(samples, inputs_per_flip, drift=drift))
        yield Row(f"Python drift model, {label} samples", ours, "built-in drift", built_in, 1 / 1.5)
