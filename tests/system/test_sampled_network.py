"""The main job, through the command line. COINSIM_LONG_TESTS=1 adds the whole reference table."""

import gzip
import os
import re
import statistics
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

FASHION = {
    "type": "sampled_network",
    "network": str(ROOT / "examples/networks/fashion_paper.onnx"),
    "data": "fashion-mnist",
    "weight_scaling": "none",
}

# Percent correct at 1, 100 and 1,000 samples, from a PyTorch simulation of the same networks that
# takes column sums as Gaussian.
REFERENCE = {
    (None, None): {"mnist": (37.0, 92.0, 95.0), "fashion": (26.2, 68.9, 79.7)},
    (8, "nearest"): {"mnist": (37.0, 92.3, 95.1), "fashion": (26.4, 68.7, 79.8)},
    (6, "nearest"): {"mnist": (37.4, 92.7, 95.5), "fashion": (27.4, 69.5, 80.7)},
    (4, "nearest"): {"mnist": (40.0, 94.7, 96.9), "fashion": (29.2, 71.0, 82.5)},
    (6, "down"): {"mnist": (39.4, 94.5, 96.8), "fashion": (28.7, 71.2, 82.3)},
    (8, "up"): {"mnist": (36.0, 91.6, 94.3), "fashion": (24.4, 64.5, 78.1)},
    (6, "up"): {"mnist": (32.3, 85.3, 89.9), "fashion": (18.8, 47.3, 59.9)},
}
DETERMINISTIC = {"mnist": 0.9644, "fashion": 0.8361}
long_test = pytest.mark.skipif(
    "COINSIM_LONG_TESTS" not in os.environ, reason="takes minutes; set COINSIM_LONG_TESTS=1"
)


def run_reference(coinsim, request, name, coins, samples):
    workload = FASHION | {"samples": samples}
    if name == "mnist":
        data = request.getfixturevalue("data")
        workload |= {"network": str(data / "networks/mnist_paper.onnx"), "data": "mnist"}
    device = {"bias_bits": coins[0], "rounding": coins[1]} if coins[0] else {}
    (row,) = coinsim.run({"workload": workload, "device": device})
    assert float(row["deterministic_accuracy"]) == pytest.approx(DETERMINISTIC[name], abs=2e-4)
    return 100 * float(row["single_sample_accuracy"]), 100 * float(row["accuracy"])


@pytest.mark.parametrize(("name", "coins"), [("mnist", (None, None)), ("fashion", (6, "up"))])
def test_reference_accuracy_at_100_samples(coinsim, request, name, coins):
    single, voted = run_reference(coinsim, request, name, coins, 100)
    assert (single, voted) == pytest.approx(REFERENCE[coins][name][:2], abs=1)


@long_test
@pytest.mark.parametrize(("name", "points"), [("mnist", 0.6), ("fashion", 1)])
@pytest.mark.parametrize("coins", REFERENCE, ids=str)
def test_reference_accuracy_at_1000_samples(coinsim, request, coins, name, points):
    _, voted = run_reference(coinsim, request, name, coins, 1000)
    print(f"{name} {coins}: {voted:.2f}%")
    assert voted == pytest.approx(REFERENCE[coins][name][2], abs=points)


@pytest.mark.parametrize(("inputs_per_flip", "limit", "samples"), [(1, 300, 20), ("all", 1000, 50)])
def test_each_seeds_interval_covers_the_mean_of_all(coinsim, inputs_per_flip, limit, samples):
    study = {
        "workload": FASHION | {"limit": limit, "samples": samples},
        "hardware": {"inputs_per_flip": inputs_per_flip},
        "repeats": 40,
    }
    rows = coinsim.run(study)
    mean = statistics.mean(float(row["accuracy"]) for row in rows)
    covered = sum(float(row["accuracy_low"]) <= mean <= float(row["accuracy_high"]) for row in rows)
    assert covered >= 35  # A true 95% interval gives fewer once in 70 times.
    half_width = statistics.mean(float(r["accuracy_high"]) - float(r["accuracy"]) for r in rows)
    assert half_width < 5 * statistics.stdev(float(row["accuracy"]) for row in rows)


def test_threads_and_block_size_change_nothing(coinsim):
    study = {"workload": FASHION | {"limit": 70, "samples": 9}}
    outcomes = []
    for out, options in {"a": ["--threads", 1], "b": ["--set", "simulation.block=1"]}.items():
        (row,) = coinsim.run(study, *options, out=out)
        votes = np.load(coinsim.folder / out / "points" / row["point"] / "votes.npy")
        outcomes.append((votes.tolist(), row["cycles"], row["energy_j"]))
    assert outcomes[0] == outcomes[1]
    assert votes.shape == (70, 10)
    assert (votes.sum(1) == 9).all()


def test_a_trace_shows_items_moving_down_the_pipeline(coinsim):
    (row,) = coinsim.run({"workload": FASHION | {"limit": 2, "samples": 3}}, "--trace", "run.vcd")
    text = (coinsim.folder / "run.vcd").read_text()
    code = re.search(r"\$scope module vote_counter \$end.*? (\S+) +items_done", text, re.S)[1]
    time, changes = 0, {}
    for line in text.split("$enddefinitions")[1].splitlines():
        if line.startswith("#"):
            time = int(line[1:])
        elif line.endswith(" " + code):
            changes[int(line[1:].split()[0], 2)] = time
    assert list(changes) == list(range(7))
    assert changes[2] - changes[1] == 8000  # Eight input bits, in picoseconds.
    assert changes[6] == 1000 * int(row["cycles"])


def test_a_damaged_network_and_a_bad_key_give_status_2(coinsim):
    whole = (ROOT / "examples/networks/fashion_paper.onnx").read_bytes()
    (coinsim.folder / "cut.onnx").write_bytes(whole[:50_000])
    for change, cause in [({"network": "cut.onnx"}, "cut.onnx"), ({"sampels": 3}, '"samples"')]:
        study = coinsim.write({"workload": FASHION | change})
        assert cause in coinsim("run", study, status=2).stderr


def fashion_images(count):
    folder = Path("/usr/share/datasets/fashion-mnist")
    images = gzip.decompress((folder / "t10k-images-idx3-ubyte.gz").read_bytes())[16:]
    labels = gzip.decompress((folder / "t10k-labels-idx1-ubyte.gz").read_bytes())[8:]
    images = np.frombuffer(images, np.uint8).reshape(-1, 28, 28)
    return images[:count], np.frombuffer(labels, np.uint8)[:count]


def test_data_sorted_by_class_scores_as_well_as_shuffled_data(coinsim, data):
    images, labels = fashion_images(10_000)
    order = np.argsort(labels)
    np.savez(coinsim.folder / "mixed.npz", x=images, y=labels)
    np.savez(coinsim.folder / "sorted.npz", x=images[order], y=labels[order])
    network = str(data / "networks/fashion_plain.onnx")
    study = {
        "workload": {"type": "sampled_network", "network": network, "samples": 20},
        "sweep": {"workload.data": ["mixed.npz", "sorted.npz"]},
    }
    mixed, in_order = (float(row["accuracy"]) for row in coinsim.run(study))
    assert in_order == pytest.approx(mixed, abs=0.01)


def test_results_may_lie_inside_the_data_folder(coinsim):
    for file in Path("/usr/share/datasets/fashion-mnist").glob("t10k*"):
        (coinsim.folder / file.name).write_bytes(file.read_bytes())
    study = {"workload": FASHION | {"data": ".", "limit": 5}, "repeats": 3}
    assert coinsim.run(study) == coinsim.run(study)
    assert len(list((coinsim.folder / "out/points").iterdir())) == 3


def test_settings_that_the_hardware_could_not_follow_are_refused(coinsim):
    for workload, hardware, key in [
        ({"coins_per_synapse": 64}, {"tile_rows": 8}, "tile_rows"),
        ({"kernel_sampling": "per_use"}, {}, "kernel_sampling"),
    ]:
        study = coinsim.write({"workload": FASHION | workload, "hardware": hardware})
        assert key in coinsim("run", study, status=2).stderr
