"""Writes exports.npz: small networks as the real exporters save them, with inputs and logits.

Usage: make_exports.py keras|torch. Each run replaces that framework's entries.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

FILE = Path(__file__).with_name("exports.npz")
RANDOM = np.random.default_rng(0)


def keras_exports(file):
    import keras
    import tensorflow as tf
    import tf2onnx
    from keras import layers

    keras.utils.set_random_seed(0)
    image = keras.Input((13, 12, 3))
    y = layers.Conv2D(4, 3, strides=2, padding="same")(layers.Rescaling(0.5, -1)(image))
    y = layers.ReLU(6)(layers.BatchNormalization()(y))
    z = layers.DepthwiseConv2D(3, padding="same", dilation_rate=2, activation="swish")(y)
    gate = layers.Dense(4, activation="sigmoid")(layers.GlobalAveragePooling2D()(z))
    z = layers.Multiply()([z, layers.Reshape((1, 1, 4))(gate)])
    y = layers.ZeroPadding2D(((0, 1), (1, 0)))(layers.Add()([y, z]))
    y = layers.SeparableConv2D(6, 2, activation="hard_sigmoid")(y)
    pools = [kind(3, 2, "same")(y) for kind in (layers.MaxPooling2D, layers.AveragePooling2D)]
    y = layers.Conv2D(4, 1, activation="elu")(layers.Concatenate()(pools))
    y = layers.Dropout(0.5)(layers.Dense(7, activation="relu")(layers.Flatten()(y)))
    logits = layers.Dense(5)(y)
    model = keras.Model(image, layers.Softmax()(logits))
    model.set_weights([w + RANDOM.uniform(0, 0.2, w.shape) for w in model.get_weights()])
    x = RANDOM.normal(size=(3, 13, 12, 3)).astype(np.float32)
    model(x)
    expected = keras.Model(image, logits)(x).numpy()

    model.export(file, format="onnx", verbose=False)
    yield "keras", x, expected
    signature = [tf.TensorSpec((1, 13, 12, 3))]
    tf2onnx.convert.from_function(tf.function(model), signature, opset=11, output_path=file)
    yield "tf2onnx", x, expected


def torch_exports(file):
    import torch
    from torch import nn

    class Network(nn.Module):
        def __init__(self):
            super().__init__()
            self.stem = nn.Sequential(nn.Conv2d(3, 4, 3, 2, 1), nn.BatchNorm2d(4), nn.Hardswish())
            self.branch = nn.Sequential(nn.Conv2d(4, 4, 3, 1, 2, 2, groups=2), nn.GELU())
            self.head = nn.Sequential(nn.Linear(72, 7), nn.ReLU(), nn.Dropout(), nn.Linear(7, 5))

        def forward(self, x):
            y = self.stem(x)
            y = nn.functional.max_pool2d(torch.cat([y, y + self.branch(y)], 1), 2)
            return self.head(y.view(y.size(0), -1))

    torch.manual_seed(0)
    model = Network()
    x = torch.randn(3, 3, 13, 12)
    model(x)
    expected = model.eval()(x).detach().numpy()
    whole = nn.Sequential(model, nn.LogSoftmax(1)).eval()
    axes = {"input_names": ["x"], "dynamic_axes": {"x": {0: "n"}}}
    torch.onnx.export(whole, (x,), file, dynamo=False, **axes)
    yield "torchscript", x.numpy(), expected
    torch.onnx.export(whole, (x,), file, dynamic_shapes=({0: "n"},), external_data=False)
    yield "dynamo", x.numpy(), expected


def without_remarks(file):
    """Exporters note stack traces, with the paths of the computer that ran them."""
    import onnx

    model = onnx.load(file)
    graph = model.graph
    for part in [model, graph, *graph.node, *graph.input, *graph.output, *graph.value_info]:
        part.ClearField("metadata_props")
        part.ClearField("doc_string")
    return np.frombuffer(model.SerializeToString(), np.uint8)


if __name__ == "__main__":
    arrays = dict(np.load(FILE)) if FILE.exists() else {}
    with tempfile.TemporaryDirectory() as folder:
        exported = f"{folder}/network.onnx"
        for name, x, y in {"keras": keras_exports, "torch": torch_exports}[sys.argv[1]](exported):
            arrays |= {name: without_remarks(exported), f"{name}.x": x, f"{name}.y": y}
    np.savez_compressed(FILE, **arrays)
