"""Users' own networks and data, and the examples of convolutions and dropout."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

COLOURS = {"n02": (250, 10, 10), "n04": (10, 10, 250)}


def small_network(coinsim, name, file):
    networks = np.load(coinsim.root / "tests/workloads/graph/networks.npz")
    (coinsim.folder / file).write_bytes(networks[name].tobytes())


def write_png(file, pixels):
    file.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels.astype(np.uint8)).save(file)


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


def test_renaming_class_folders_relabels_a_stored_result(imagenet_a):
    exact = ["run", "vgg16.json", "--out", "out"]
    imagenet_a(*exact)
    folder = imagenet_a.folder / "imagenet-a"
    for old, new in [("n02", "held"), ("n04", "n02"), ("held", "n04")]:
        (folder / old).rename(folder / new)
    imagenet_a(*exact)
    assert float(imagenet_a.rows()[0]["accuracy"]) == 0


def test_strange_inputs_need_no_place_in_the_class_map(imagenet_a):
    write_png(imagenet_a.folder / "strange/grey/0.png", np.full((9, 9, 3), 100))
    imagenet_a("run", "vgg16.json", "--out", "out", "--set", "workload.ood_data=./strange")
    assert float(imagenet_a.rows()[0]["ood_auroc"]) >= 0.5


@pytest.mark.parametrize(
    ("mode", "options"),
    [("RGB", {}), ("RGB", {"progressive": True, "subsampling": 0}), ("L", {}), ("CMYK", {})],
)
def test_a_jpeg_is_decoded_and_resized_as_pillow_does_it(coinsim, mode, options):
    small_network(coinsim, "residual", "net.onnx")
    coarse = np.random.default_rng(0).integers(0, 256, (6, 8, 3), np.uint8)
    file = coinsim.folder / "photos/0/a.JPEG"
    file.parent.mkdir(parents=True)
    Image.fromarray(coarse).resize((70, 50)).convert(mode).save(file, **options)
    resized = Image.open(file).convert("RGB").resize((7, 5), Image.BILINEAR)
    np.savez(coinsim.folder / "d.npz", x=np.array(resized)[None, :, 1:6], y=[0])
    keys = {"type": "sampled_network", "network": "net.onnx", "sampling": "none"}
    (theirs,) = coinsim.run({"workload": {**keys, "data": "d.npz"}})
    expected = point_array(coinsim, theirs, "logits")
    (ours,) = coinsim.run({"workload": {**keys, "data": "./photos", "resize": 5, "crop": 5}})
    # Decoders may differ by one level in 255.
    tolerance = 0.02 * np.ptp(expected)
    np.testing.assert_allclose(point_array(coinsim, ours, "logits"), expected, atol=tolerance)


def test_inputs_that_overflow_the_weight_scales_are_refused(coinsim):
    network = str(coinsim.root / "examples/networks/fashion_plain.onnx")
    keys = {"type": "sampled_network", "network": network, "data": "fashion-mnist", "limit": 5}
    study = coinsim.write({"workload": {**keys, "input_scale": 1e9, "input_std": 1e-9}})
    assert "input_scale" in coinsim("run", study, status=2).stderr


def table_study(coinsim, rows, header, **keys):
    """Two features of the data go through a network that `coinsim train` makes for them."""
    (coinsim.folder / "d.csv").write_text("\n".join([header, *rows]))
    small = ["--hidden", 4, "--epochs", 200, "--label-column", "kind"]
    coinsim("train", "--data", "./d.csv", *small, "--out", "n.onnx")
    return {"workload": {"type": "sampled_network", "network": "n.onnx", "data": "d.csv", **keys}}


def test_other_tables_take_the_scale_of_the_data_and_need_no_labels(coinsim):
    rows = [f"{5 * i},{250 - 5 * i},{int(i > 25)}" for i in range(51)]
    keys = {"ood_data": "o.csv", "label_column": "kind", "sampling": "none", "combine": "softmax"}
    study = table_study(coinsim, [*rows, "255,0,1"], "a,b,kind", **keys)
    (coinsim.folder / "o.csv").write_text("\n".join(["a,b", *(row[:-2] for row in rows)]))
    assert float(coinsim.run(study)[0]["ood_auroc"]) == pytest.approx(0.5, abs=0.03)


def test_a_coordinate_called_y_is_not_the_label(coinsim):
    study = table_study(coinsim, [".5,1,ant", "2.5,0,bee", "1.5,1,Bee"], "x,y,kind")
    printed = coinsim("run", coinsim.write(study)).stdout
    assert 'labels from "kind"; classes "Bee", "ant", "bee"' in printed


def test_training_sizes_a_new_network_after_resizing(coinsim):
    small = ["--limit", 50, "--hidden", 3, "--epochs", 1, "--out", "n.onnx"]
    assert "196-3-10" in coinsim("train", "--data", "fashion-mnist", "--resize", 14, *small).stdout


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
