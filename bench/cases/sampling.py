"""The main job: synapse sampling of 10,000 inputs, with shared coins and with fresh ones."""

import gzip
import struct
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
from harness import Row, Timing, data_folder, time_peer, time_study
from onnx import TensorProto, helper, numpy_helper

INPUTS = 10_000
TORCH_INPUTS = 10


def write_odd_job(folder: Path, widths: tuple[int, ...] = (300, 77, 41, 5)) -> Path:
    """A network of signed random weights, and random bytes of which half are zero."""
    rng = np.random.default_rng(1)
    nodes, tensors = [], []
    for i, shape in enumerate(pairwise(widths)):
        weights = rng.uniform(-0.3, 0.3, shape).astype(np.float32)
        tensors += [numpy_helper.from_array(weights, f"w{i}")]
        tensors += [numpy_helper.from_array(weights[0], f"b{i}")]
        nodes += [helper.make_node("Gemm", [f"x{i}", f"w{i}", f"b{i}"], [f"y{i}"])]
        nodes += [helper.make_node("Relu", [f"y{i}"], [f"x{i + 1}"])]
    ends = [("x0", widths[0]), (f"y{len(widths) - 2}", widths[-1])]
    first, last = (helper.make_tensor_value_info(n, TensorProto.FLOAT, ["n", w]) for n, w in ends)
    graph = helper.make_graph(nodes[:-1], "odd", [first], [last], tensors)
    onnx.save(helper.make_model(graph), folder / "odd.onnx")

    images = rng.integers(-255, 256, (INPUTS, widths[0])).clip(0).astype(np.uint8)
    labels = rng.integers(0, widths[-1], INPUTS).astype(np.uint8)
    for name, contents in {
        "images-idx3": struct.pack(">4I", 0x803, INPUTS, 1, widths[0]) + images.tobytes(),
        "labels-idx1": struct.pack(">2I", 0x801, INPUTS) + labels.tobytes(),
    }.items():
        (folder / f"t10k-{name}-ubyte.gz").write_bytes(gzip.compress(contents))
    return folder / "odd.onnx"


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
        yield from measure_job("300-77-41-5", write_odd_job(Path(folder)), Path(folder), False)
