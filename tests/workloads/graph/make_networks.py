"""Writes networks.npz: small ONNX files, inputs, and onnxruntime's outputs for them."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

RANDOM = np.random.default_rng(0)
ARRAYS = {}


class Net:
    """`net.Conv(x, weights, strides=[2, 2])` adds a node, and gives the name of its output."""

    def __init__(self, shape, opset=20, batch="n"):
        self.shape, self.opset, self.batch = shape, opset, batch
        self.nodes, self.constants = [], []

    def __getattr__(self, operator):
        def add(*inputs, outputs=1, **attributes):
            name = f"{operator}{len(self.nodes)}"
            names = [name, *(f"{name}_{i}" for i in range(1, outputs))]
            operands = [self.operand(given) for given in inputs]
            self.nodes.append(helper.make_node(operator, operands, names, **attributes))
            return names if outputs > 1 else name

        return add

    def operand(self, given):
        if isinstance(given, str):
            return given
        array = np.asarray(given)
        array = array.astype(np.float32) if array.dtype == np.float64 else array
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def model(self, output):
        x = helper.make_tensor_value_info("x", 1, [self.batch, *self.shape])
        y = helper.make_tensor_value_info(output, 1, None)
        graph = helper.make_graph(self.nodes, "", [x], [y], self.constants)
        versions = [helper.make_opsetid("", self.opset)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def keep(self, name, output):
        ARRAYS[name] = np.frombuffer(self.model(output).SerializeToString(), np.uint8)

    def record(self, name, logits, output=None):
        self.keep(name, output or logits)
        session = onnxruntime.InferenceSession(self.model(logits).SerializeToString())
        ARRAYS[f"{name}.x"] = x = normal(3, *self.shape)
        ARRAYS[f"{name}.y"] = session.run(None, {"x": x})[0]


def normal(*shape):
    return (RANDOM.normal(size=shape) * 16).round().astype(np.float32) / 16


def statistics(count):
    return normal(count), normal(count), normal(count), abs(normal(count)) + 0.5


def convolutions():
    n = Net([4, 9, 8])
    y = n.Conv("x", normal(6, 2, 3, 2), normal(6), group=2, strides=[2, 1], pads=[1, 0, 2, 1])
    y = n.Conv(y, normal(6, 1, 3, 3), group=6, dilations=[1, 2], auto_pad="VALID")
    y = n.Conv(y, normal(17, 6, 2, 2), auto_pad="SAME_LOWER", strides=[1, 3])
    n.record("convolutions", n.Conv(y, normal(3, 17, 2, 2), auto_pad="SAME_UPPER"))
    n = Net([2, 11])
    y = n.Conv("x", normal(3, 2, 4), strides=[2], pads=[1, 2])
    n.record("signal", n.MaxPool(y, kernel_shape=[2]))
    n = Net([9, 7, 6])
    edges = {"kernel_shape": [3, 3], "strides": [2, 2], "pads": [1, 1, 1, 1], "ceil_mode": 1}
    pools = [n.AveragePool("x", count_include_pad=count, **edges) for count in (0, 1)]
    n.record("pools", n.Concat(*pools, n.MaxPool("x", **edges), axis=1))


def blocks():
    n = Net([3, 5, 5])
    a = n.Conv("x", normal(4, 3, 3, 3), pads=[1] * 4)
    b = n.Conv(n.Relu(n.BatchNormalization(a, *statistics(4))), normal(4, 4, 1, 1))
    y = n.Relu(n.Add(a, b))
    y = n.Mul(y, n.Sigmoid(n.GlobalAveragePool(y)))
    n.record("residual", n.Gemm(n.Flatten(y), normal(5, 100), normal(5), transB=1, alpha=0.5))
    n = Net([6, 6, 2], opset=11)
    y = n.Conv(n.Transpose("x", perm=[0, 3, 1, 2]), normal(3, 2, 3, 3))
    y = n.Transpose(n.Relu(y), perm=[0, 2, 3, 1])
    batch = n.Unsqueeze(n.Gather(n.Shape(y), 0), axes=[0])
    y = n.Reshape(y, n.Concat(batch, [-1], axis=0))
    y = n.Add(n.MatMul(y, normal(48, 4)), normal(4))
    n.record("channels_last", y, n.Identity(n.Softmax(y)))
    n = Net([2, 3], batch=3)
    y = n.Add(normal(4), n.MatMul(n.Dropout(n.Reshape("x", [3, -1])), normal(6, 4)))
    y = n.Gemm(n.Relu(n.BatchNormalization(y, *statistics(4))), normal(4, 2), beta=2.0)
    n.record("fixed_batch", y, n.Log(n.Softmax(y)))


def value_by_value():
    n = Net([12])
    names = "Sigmoid Tanh LeakyRelu Elu Selu HardSigmoid HardSwish Softplus Softsign Gelu Mish Erf"
    parts = [getattr(n, name)("x") for name in [*names.split(), "Softmax", "LogSoftmax"]]
    parts += [n.Gelu("x", approximate="tanh"), n.Clip("x", "", 0.5), n.PRelu("x", normal(12))]
    parts += [n.LayerNormalization("x", normal(12), normal(12)), n.Div(2.0, n.Exp("x"))]
    n.record("activations", n.Concat(*parts, axis=-1))
    n = Net([4, 3, 5])
    left, right = n.Split("x", [1, 3], axis=1, outputs=2)
    parts = [n.Pad(left, [0, 0, 1, 2, 0, 0, 2, -1], mode=mode) for mode in ("reflect", "constant")]
    parts += [n.Slice(right, [-1, 0], [-9, 9], [3, 1], [-2, 2]), n.Gather("x", [2, -3], axis=2)]
    parts += [n.ReduceMean("x", [1, -1], keepdims=0), n.MatMul("x", normal(5, 2))]
    n.record("selections", n.Concat(*map(n.Flatten, parts), axis=1))


def for_sampling():
    n = Net([4, 5, 5])
    signs = [RANDOM.integers(-1, 2, shape) * 1.0 for shape in [(6, 2, 3, 3), (6, 1, 2, 2), (24, 5)]]
    y = n.Relu(n.Conv("x", signs[0], group=2, pads=[1] * 4, strides=[2, 2]))
    n.keep("sure_weights", n.MatMul(n.Flatten(n.Conv(y, signs[1], group=6)), signs[2]))
    n = Net([1, 2, 2])
    y = n.Flatten(n.Conv("x", np.full((1, 1, 1, 1), 0.5)))
    n.keep("one_coin", n.Gemm(y, [[0.0, 1.0]] * 4, [3.5, 0.0]))
    n = Net([3, 224, 224])
    y = n.MatMul(n.Flatten(n.GlobalAveragePool("x")), np.eye(3))
    n.keep("mean_colour", n.MatMul(n.MatMul(y, np.eye(3)), np.eye(3, 5, 1)))


def faulty():
    n = Net([2])
    n.keep("unsupported", n.Sin("x", name="wave"))
    n = Net([2])
    n.keep("not_a_number", n.MatMul("x", [[1.0], [np.nan]]))
    n = Net([2])
    n.keep("misfit", n.MatMul("x", normal(3, 1)))
    n = Net([2])
    n.keep("vast", n.Add("x", n.ConstantOfShape([1 << 20, 1 << 20, 2])))
    n = Net([2])
    n.keep("wide_pad", n.Pad("x", [0, 0, 0, 70000]))
    for name, location in [("side_file", "weights"), ("outside", "../weights")]:
        n = Net([2])
        y = n.MatMul("x", normal(2, 1))
        onnx.external_data_helper.set_external_data(n.constants[0], location, offset=4)
        n.constants[0].ClearField("raw_data")
        n.keep(name, y)


if __name__ == "__main__":
    for make in (convolutions, blocks, value_by_value, for_sampling, faulty):
        make()
    np.savez_compressed(Path(__file__).with_name("networks.npz"), **ARRAYS)
