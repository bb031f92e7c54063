"""Writes seeded inputs of any size, in shapes that nothing was tuned to."""

import gzip
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
from harness import ROOT
from onnx import TensorProto, helper, numpy_helper
from PIL import Image

WIDTHS = (300, 77, 41, 5)


def dense_network(folder: Path) -> Path:
    """Signed random weights, in layers of `WIDTHS`."""
    rng = np.random.default_rng(1)
    nodes, tensors = [], []
    for i, shape in enumerate(pairwise(WIDTHS)):
        weights = rng.uniform(-0.3, 0.3, shape).astype(np.float32)
        tensors += [numpy_helper.from_array(weights, f"w{i}")]
        tensors += [numpy_helper.from_array(weights[0], f"b{i}")]
        nodes += [helper.make_node("Gemm", [f"x{i}", f"w{i}", f"b{i}"], [f"y{i}"])]
        nodes += [helper.make_node("Relu", [f"y{i}"], [f"x{i + 1}"])]
    ends = [("x0", WIDTHS[0]), (f"y{len(WIDTHS) - 2}", WIDTHS[-1])]
    first, last = (helper.make_tensor_value_info(n, TensorProto.FLOAT, ["n", w]) for n, w in ends)
    graph = helper.make_graph(nodes[:-1], "odd", [first], [last], tensors)
    onnx.save(helper.make_model(graph), folder / "odd.onnx")
    return folder / "odd.onnx"


def dense_inputs(folder: Path, count: int, form: str = "idx") -> Path:
    """Random bytes, of which half are zero, as "idx", "npz", "csv" or "png"."""
    path = folder / f"{count}.{form}"
    if path.exists():
        return path
    rng = np.random.default_rng(count)
    x = rng.integers(-255, 256, (count, 15, 20), np.int16).clip(0).astype(np.uint8)
    y = (np.arange(count) % WIDTHS[-1]).astype(np.uint8)
    if form == "npz":
        np.savez(path, x=x, y=y)
    elif form == "csv":
        header = ",".join(["label", *(f"x{i}" for i in range(WIDTHS[0]))])
        table = np.column_stack([y, x.reshape(count, -1)])
        np.savetxt(path, table, "%d", ",", header=header, comments="")
    elif form == "png":
        for index, (pixels, label) in enumerate(zip(x, y, strict=True)):
            (path / str(label)).mkdir(parents=True, exist_ok=True)
            Image.fromarray(pixels).save(path / f"{label}/{index}.png")
    else:
        path.mkdir()
        for name, array in (("images-idx3", x), ("labels-idx1", y)):
            header_bytes = np.array([0x800 + array.ndim, *array.shape], ">u4").tobytes()
            contents = gzip.compress(header_bytes + array.tobytes(), 1)
            (path / f"t10k-{name}-ubyte.gz").write_bytes(contents)
    return path


def regression_table(folder: Path, points: int) -> Path:
    """Its target is the column y."""
    file = folder / f"regression{points}.csv"
    script = ROOT / "examples" / "mcmc" / "make_synthetic.py"
    file.write_bytes(subprocess.check_output([sys.executable, str(script), str(points)]))
    return file


def recorded_bits(folder: Path, count: int) -> Path:
    file = folder / f"{count}.bin"
    file.write_bytes(np.random.default_rng(1).bytes(count // 8))
    return file


def switching_curve(folder: Path, pulses: int) -> Path:
    """One row for each pulse, at 41 voltages."""
    rng = np.random.default_rng(1)
    volts = rng.choice(np.linspace(0.4, 0.8, 41), pulses)
    switched = rng.random(pulses) < 1 / (1 + (0.6 / volts) ** 15)
    file = folder / f"curve{pulses}.csv"
    table = np.column_stack([volts, switched, np.ones(pulses)])
    np.savetxt(file, table, "%g", ",", header="voltage (V),switched,trials", comments="")
    return file
