"""The main job: synapse sampling of 10,000 inputs, with shared coins and with fresh ones."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Row, Timing, data_folder, time_peer, time_study
from made_up import dense_inputs, dense_network

INPUTS = 10_000
TORCH_INPUTS = 10


def time_ours(network: Path, data: Path, samples: int, inputs_per_flip: int | str) -> Timing:
    workload = {"type": "sampled_network", "network": network, "data": data}
    return time_study(
        {
            "workload": workload | {"samples": samples, "weight_scaling": "none"},
            "hardware": {"inputs_per_flip": inputs_per_flip},
        }
    )


def measure_job(name: str, network: Path, data: Path, has_targets: bool) -> Iterator[Row]:
    def target(ratio: float) -> float | None:
        return ratio if has_targets else None

    job, ours = f"{name}, 1,000 samples, shared coins", time_ours(network, data, 1000, "all")
    numpy = time_peer("sampling_shared_numpy.py", network, data, 1000)
    yield Row(job, ours, "NumPy float32", numpy, target(5))
    int8 = time_peer("sampling_shared_onnxruntime.py", network, data, 1000)
    yield Row(job, ours, "onnxruntime int8", int8, target(2.5))

    job, ours = f"{name}, 100 samples, fresh coins", time_ours(network, data, 100, 1)
    numpy = time_peer("sampling_fresh_numpy.py", network, data, 100)
    yield Row(job, ours, "NumPy, 8-bit thresholds", numpy, target(5))
    torch = time_peer("sampling_fresh_torch.py", network, data, 100, TORCH_INPUTS)
    scaled = Timing(float(torch.output)).scaled(INPUTS / TORCH_INPUTS)
    yield Row(job, ours, f"torch.bernoulli, from {TORCH_INPUTS} inputs", scaled, target(100))


def measure() -> Iterator[Row]:
    networks = data_folder() / "networks"
    fashion = Path("/usr/share/datasets/fashion-mnist")
    yield from measure_job("MNIST", networks / "mnist_paper.onnx", data_folder() / "mnist", True)
    yield from measure_job("Fashion-MNIST", networks / "fashion_paper.onnx", fashion, True)
    with tempfile.TemporaryDirectory() as folder:
        network, data = dense_network(Path(folder)), dense_inputs(Path(folder), INPUTS)
        yield from measure_job("300-77-41-5", network, data, False)
