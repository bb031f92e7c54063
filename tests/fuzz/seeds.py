"""Writes small, valid inputs from which a fuzz target starts: seeds.py TARGET FOLDER."""

import gzip
import io
import json
import struct
import sys
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper

ROOT = Path(__file__).resolve().parents[2]


def saved(save, *arrays, **named):
    buffer = io.BytesIO()
    save(buffer, *arrays, **named)
    return buffer.getvalue()


def checked_in(pattern):
    return [path.read_bytes() for path in sorted(ROOT.glob(pattern)) if path.stat().st_size < 8000]


def tables():
    return [
        b"x,y,label\n1,2.5,0\n3,NA,1\n",
        b"\xef\xbb\xbfTitle;;\r\n\r\nV;P;n\r\nmV;%;\r\n500;1,5;10\r\n600;55,5;10\r\n700;99;10\r\n",
        b'# t (us) T [K]\n0 300\n1 "3,5"\n',
        b',a,"b\n""c"""\n0,1,yes\n1,2,no\n',
        b"0.4\t0\n\t\n0.5\t4.0E-01\n0.6\t45%\n0.7\t0.9\n",
        b"current_uA,295K,300K\n1,0.1,\n2,0.4,0.3\n3,0.9,0.6\n4,1,0.9\n",
        b"v,switched,trials,temperature (C)\n1,1,9,20\n2,5,9,20\n3,8,9,20\n",
    ]


def arrays():
    grid = np.arange(12).reshape(3, 4) % 2
    plain = [saved(np.save, grid.astype(kind)) for kind in ("u1", ">i2", "<f2", ">f8", "?")]
    packed = [saved(save, x=grid, y=grid[:, 1]) for save in (np.savez, np.savez_compressed)]
    return [*plain, saved(np.save, np.asfortranarray(grid)), *packed]


def data_sets():
    images = struct.pack(">4I", 0x803, 2, 2, 2) + bytes(range(8))
    labels = struct.pack(">2I", 0x801, 2) + b"\1\2"
    idx = [images + b"labels" + part for part in (labels, gzip.compress(labels))]
    return [
        *idx,
        b"\3" + bytes(3072),
        *arrays()[-2:],
        *tables()[:2],
        b"label,a,b\n1,0,255\n",
    ]


def network(shape, *steps):
    """Each step is an operator, its constant inputs and its attributes."""
    nodes, constants = [], []
    for index, (operator, inputs, attributes) in enumerate(steps):
        names = [f"c{index}{position}" for position in range(len(inputs))]
        constants += map(numpy_helper.from_array, inputs, names)
        nodes.append(
            helper.make_node(operator, [f"{index}", *names], [f"{index + 1}"], **attributes)
        )
    first = helper.make_tensor_value_info("0", TensorProto.FLOAT, shape)
    last = helper.make_tensor_value_info(f"{len(steps)}", TensorProto.FLOAT, None)
    graph = helper.make_graph(nodes, "", [first], [last], constants)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)]).SerializeToString()


def networks():
    def ones(*shape):
        return np.ones(shape, "f4")

    window = {"kernel_shape": [2, 2], "strides": [2, 2], "pads": [0, 0, 1, 1]}
    heads = [
        [
            (
                "Conv",
                [ones(2, 2, 2, 2), ones(2)],
                {**window, "dilations": [1, 1], "group": 1},
            )
        ],
        [
            ("BatchNormalization", [ones(2)] * 4, {}),
            ("MaxPool", [], window),
            ("Relu", [], {}),
        ],
        [("Pad", [np.array([0, 0, 1, 1] * 2)], {}), ("AveragePool", [], window)],
        [("Transpose", [], {"perm": [0, 2, 3, 1]}), ("Mul", [ones(2)], {})],
        [("Slice", [np.array([0]), np.array([1]), np.array([1])], {})],
        [
            ("Gather", [np.array([1, 0])], {"axis": 1}),
            ("ReduceMean", [], {"axes": [2, 3]}),
        ],
        [
            ("Reshape", [np.array([-1, 18])], {}),
            ("Gemm", [ones(2, 18), ones(2)], {"transB": 1}),
        ],
        [("Flatten", [], {}), ("MatMul", [ones(18, 1)], {}), ("Add", [ones(1)], {})],
    ]
    tail = [("Flatten", [], {}), ("Softmax", [], {"axis": 1})]
    return [network([1, 2, 3, 3], *head, *tail) for head in heads]


def technologies():
    whole = json.loads((ROOT / "models/technology.json").read_text())
    return [json.dumps(whole, separators=(",", ":")).encode()]


SEEDS = {
    "table": tables,
    "bits": lambda: [
        b"0110 1\n0101\n",
        b"t_s,a\n0,1\n1,-1\n2,1\n3,1\n",
        *arrays()[:-2],
    ],
    "fit": lambda: [
        *tables(),
        bytes(np.random.default_rng(1).integers(48, 50, 1200, "u1")),
    ],
    "npy": arrays,
    "data": data_sets,
    "onnx": networks,
    "study": lambda: checked_in("examples/**/*.json"),
    "technology": technologies,
}

for index, seed in enumerate(SEEDS[sys.argv[1]]()):
    Path(sys.argv[2], f"seed-{index}").write_bytes(seed)
