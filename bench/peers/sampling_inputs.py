"""The network and images that the sampling peers share: NETWORK.onnx DATA SAMPLES [LIMIT]."""

import gzip
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import numpy_helper


@dataclass
class Job:
    weights: list[NDArray[np.float32]]  # Each is inputs × outputs.
    biases: list[NDArray[np.float32]]
    images: NDArray[np.uint8]
    labels: NDArray[np.uint8]
    samples: int

    def no_votes(self) -> NDArray[np.int32]:
        return np.zeros((len(self.labels), len(self.biases[-1])), np.int32)

    def report(self, votes: NDArray[Any]) -> None:
        print(f"accuracy {np.mean(votes.argmax(1) == self.labels):.4f}")


def read_idx(file: Path, header: int) -> NDArray[np.uint8]:
    return np.frombuffer(gzip.decompress(file.read_bytes()), np.uint8, offset=header)


def load_job() -> Job:
    graph, data = onnx.load(sys.argv[1]).graph, Path(sys.argv[2])
    tensors = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    weights, biases = [], []
    for node in graph.node:
        if node.op_type == "Gemm":
            transposed = any(item.name == "transB" and item.i for item in node.attribute)
            matrix = tensors[node.input[1]]
            weights.append(np.ascontiguousarray(matrix.T if transposed else matrix))
            biases.append(tensors[node.input[2]])
    limit = int(sys.argv[4]) if len(sys.argv) > 4 else None
    labels = read_idx(data / "t10k-labels-idx1-ubyte.gz", 8)
    images = read_idx(data / "t10k-images-idx3-ubyte.gz", 16).reshape(len(labels), -1)
    return Job(weights, biases, images[:limit], labels[:limit], int(sys.argv[3]))
