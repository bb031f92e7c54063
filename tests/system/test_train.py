"""`coinsim train`, from data to a network that `coinsim run` samples."""

import pytest

SMALL = ("--data", "fashion-mnist", "--limit", "3000", "--threads", "1")


def test_a_trained_network_keeps_its_accuracy_on_two_bit_coins(coinsim, tmp_path):
    network = tmp_path / "new" / "net.onnx"
    options = ("--hidden", "48", "--epochs", "5", "--batch", "50", "--held-out", "0.1")
    assert "held-out accuracy" in coinsim("train", *SMALL, *options, "--out", network).stdout
    workload = {
        "network": str(network),
        "data": "fashion-mnist",
        "limit": 1000,
        "samples": 16,
    }
    (row,) = coinsim.run(
        {
            "workload": {"type": "sampled_network", **workload},
            "device": {"bias_bits": 2},
        }
    )
    assert float(row["deterministic_accuracy"]) > 0.75
    assert float(row["accuracy"]) > float(row["deterministic_accuracy"]) - 0.03
    assert float(row["error_auroc"]) > 0.7


def test_the_schedule_is_the_recipes_own_unless_it_is_given(coinsim):
    def trained(*schedule):
        small = ("--recipe", "paper", "--hidden", 4, "--epochs", 1, "--out", "n.onnx")
        coinsim("train", *SMALL, *small, *schedule)
        return (coinsim.folder / "n.onnx").read_bytes()

    assert trained() == trained("--schedule", "constant") != trained("--schedule", "one_cycle")


@pytest.mark.parametrize(
    "name",
    ["fashion_vgg", "mnist_cnn_keras2onnx", "mnist_cnn_cntk", "mnist_mlp_pytorch"],
)
def test_fine_tuning_at_a_tiny_rate_changes_no_answer(coinsim, data, tmp_path, name):
    def accuracy(network):
        workload = {
            "network": str(network),
            "data": images,
            "limit": 200,
            "sampling": "none",
        }
        return coinsim.run({"workload": {"type": "sampled_network", **workload}})[0]["accuracy"]

    images = "fashion-mnist" if name.startswith("fashion") else "mnist"
    source, tuned = data / "networks" / f"{name}.onnx", tmp_path / "tuned.onnx"
    options = (
        "--limit",
        "50",
        "--epochs",
        "1",
        "--learning-rate",
        "1e-9",
        "--dropout",
        "weight",
    )
    coinsim("train", "--data", images, "--from", source, *options, "--out", tuned)
    assert accuracy(tuned) == accuracy(source)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--dropout", "weight"), "--from"),
        (("--recipe", "paper", "--device", "coin.json"), "aware"),
        (("--epochs", "0"), "--epochs"),
        (("--device", "absent.json"), "absent.json"),
    ],
)
def test_a_bad_option_is_refused_by_name(coinsim, tmp_path, options, words):
    refused = coinsim("train", *SMALL, *options, "--out", tmp_path / "net.onnx", status=2)
    assert words in refused.stderr
