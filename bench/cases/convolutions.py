"""Convolutional networks: in float32, with weight dropout, and with every layer sampled.

coinsim is timed as a whole process. The peers time themselves, without Python's start-up.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from harness import ROOT, Row, Timing, data_folder, median_row, time_peer, time_study

EXPORT = """import sys, torch, torchvision
network = torchvision.models.get_model(sys.argv[1]).eval()
torch.onnx.export(network, (torch.zeros(1, 3, 224, 224),), sys.argv[2], dynamo=False)"""


def exported(name: str) -> Path:
    """A torchvision network with random weights, kept in the build folder."""
    file = ROOT / "build" / f"{name}.onnx"
    if not file.exists():
        subprocess.run([sys.executable, "-Wignore", "-c", EXPORT, name, file], check=True)
    return file


def random_images(folder: str, *shape: int) -> Path:
    file = Path(folder) / "images.npz"
    pixels = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    np.savez(file, x=pixels, y=np.zeros(len(pixels), np.int32))
    return file


def ours(network: Path, data: Path, **keys: object) -> Timing:
    return time_study(
        {"workload": {"type": "sampled_network", "network": network, "data": data, **keys}}
    )


def peer(script: str, *arguments: object) -> Timing:
    return Timing(float(time_peer(script, *arguments).output.split()[0]))


def float_pass(name: str, network: Path, data: Path) -> Row:
    baseline = peer("onnxruntime_pass.py", network, data)
    timing = ours(network, data, sampling="none")
    return Row(f"{name}, float32", timing, "onnxruntime", baseline, 1 / 1.5)


def measure() -> Iterator[Row]:
    resnet20 = data_folder() / "networks/cifar10_resnet20_pytorch.onnx"
    with tempfile.TemporaryDirectory() as folder:
        images = random_images(folder, 1000, 3, 32, 32)
        yield float_pass("ResNet-20, 1,000 images", resnet20, images)
        images = random_images(folder, 32, 3, 224, 224)
        yield float_pass("ResNet-18, 32 images", exported("resnet18"), images)
        images = random_images(folder, 100, 3, 224, 224)
        for name, model in (
            ("MobileNetV3", "mobilenet_v3_large"),
            ("EfficientNet-B0", "efficientnet_b0"),
        ):
            yield float_pass(f"{name}, 100 images", exported(model), images)
        images = random_images(folder, 12, 3, 224, 224)
        yield float_pass("VGG16, 12 images", exported("vgg16"), images)
        yield Row(
            "VGG16, 6 images, 100 weight-dropout samples",
            ours(exported("vgg16"), images, sampling="weight_dropout", limit=6),
            "PyTorch, convolutions once",
            peer("torch_weight_dropout.py").scaled(6),
            5,
        )
    scale = {"input_mean": [0.485, 0.456, 0.406], "input_std": [0.229, 0.224, 0.225]}
    yield median_row(
        lambda: Row(
            "ResNet-20, all layers sampled, 100 images, 100 samples",
            ours(resnet20, data_folder() / "cifar10/test_first1000.bin", limit=100, **scale),
            "PyTorch, fresh coins",
            peer("torch_sampled_convolutions.py", resnet20).scaled(100 * 100),
            5,
        )
    )
