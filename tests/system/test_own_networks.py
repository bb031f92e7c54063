"""Users' own networks and data, and the examples of convolutions and dropout."""

import shutil
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest

COLOURS = {"n02": (250, 10, 10), "n04": (10, 10, 250)}


def small_network(coinsim, name, file):
    networks = np.load(coinsim.root / "tests/workloads/graph/networks.npz")
    (coinsim.folder / file).write_bytes(networks[name].tobytes())


def write_png(file, pixels):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", pixels.shape[1], pixels.shape[0], 8, 2, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels.astype(np.uint8)))
    file.parent.mkdir(parents=True, exist_ok=True)
    chunks = map(chunk, (b"IHDR" + header, b"IDAT" + rows, b"IEND"))
    file.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))


def point_array(coinsim, row, name):
    return np.load(coinsim.folder / "out/points" / row["point"] / f"{name}.npy")


@pytest.fixture
def imagenet_a(coinsim):
    """The VGG16 study, on a network whose outputs 1 to 3 are an image's mean colour."""
    shutil.copy(coinsim.root / "examples/dropout/vgg16.json", coinsim.folder)
    small_network(coinsim, "mean_colour", "vgg16.onnx")
    (coinsim.folder / "imagenet_classes.txt").write_text("n01\nn02\nn03\nn04\nn05\n")
    for name, colour in COLOURS.items():
        for size in [(30, 50), (400, 300)]:
            file = coinsim.folder / f"imagenet-a/{name}/{size[0]} x.PNG"
            write_png(file, np.full((*size, 3), colour))
    (coinsim.folder / "imagenet-a/README.txt").write_text("Not a class.")
    return coinsim


def test_the_vgg16_study_scores_only_the_classes_of_its_folder(imagenet_a):
    imagenet_a("run", "vgg16.json", "--out", "out")
    rows = imagenet_a.rows()
    standardised = (np.array([*COLOURS.values()]) / 255 - [0.485, 0.456, 0.406]) / [
        0.229,
        0.224,
        0.225,
    ]
    logits = point_array(imagenet_a, rows[0], "logits")
    np.testing.assert_allclose(logits, standardised[[0, 1, 0, 1]][:, [0, 2]], rtol=1e-4)
    assert [float(row["deterministic_accuracy"]) for row in rows] == [1, 1, 1]


def test_class_folders_that_are_fewer_than_the_outputs_need_a_map(imagenet_a):
    refused = imagenet_a("run", "vgg16.json", "--set", "workload.class_map=null", status=2)
    assert "2 named classes" in refused.stderr
    assert "class_map" in refused.stderr


def test_a_damaged_image_is_named(imagenet_a):
    (imagenet_a.folder / "imagenet-a/n04/broken.jpg").write_bytes(b"\xff\xd8\xff")
    assert "broken.jpg" in imagenet_a("run", "vgg16.json", status=2).stderr


@pytest.mark.parametrize("form", [lambda x: x.astype(">f8"), np.asfortranarray, np.float16])
def test_arrays_of_any_form_give_the_logits_of_onnxruntime(coinsim, form):
    recorded = np.load(coinsim.root / "tests/workloads/graph/networks.npz")
    small_network(coinsim, "residual", "net.onnx")
    x, logits = recorded["residual.x"], recorded["residual.y"]
    one_hot = np.eye(5, dtype=bool)[logits.argmax(1)]
    np.savez_compressed(coinsim.folder / "d.npz", X=form(x.transpose(0, 2, 3, 1)), y=one_hot)
    keys = {"type": "sampled_network", "network": "net.onnx", "data": "d.npz", "sampling": "none"}
    (row,) = coinsim.run({"workload": keys})
    np.testing.assert_allclose(point_array(coinsim, row, "logits"), logits, atol=1e-3)
    assert float(row["accuracy"]) == 1


def test_a_network_gets_nothing_right_of_what_it_missed(coinsim):
    network = str(coinsim.root / "examples/networks/fashion_plain.onnx")
    keys = {"type": "sampled_network", "network": network, "data": "fashion-mnist"}
    (row,) = coinsim.run({"workload": {**keys, "missed_by": network, "sampling": "none"}})
    assert float(row["inputs"]) == pytest.approx(10000 - 8792, abs=2)
    assert float(row["accuracy"]) == 0


def test_the_dropout_table_has_five_rows(coinsim):
    script = coinsim.root / "examples/dropout/table.py"
    small = ["--seeds=2", "--epochs=1", "--train-limit=100", "--set=workload.limit=200"]
    command = [sys.executable, script, "--coinsim", coinsim.path, *small]
    table = subprocess.check_output(command, cwd=coinsim.folder, text=True).splitlines()[2:]
    assert [line.split()[1] for line in table] == ["none", "neuron", "neuron", "weight", "weight"]
