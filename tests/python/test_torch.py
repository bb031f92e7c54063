import coinsim
import numpy as np
import pytest

torch = pytest.importorskip("torch")
nn = torch.nn


def exact_accuracy(network, data):
    workload = {"type": "sampled_network", "network": network, "data": data, "sampling": "none"}
    return coinsim.run({"workload": workload}).frame.accuracy[0]


@pytest.mark.parametrize(
    ("layers", "stored", "expected"),
    [
        (lambda: [nn.Linear(36, 20), nn.ReLU(), nn.Dropout(), nn.Linear(20, 5)], (6, 6), (36,)),
        (
            lambda: [nn.Conv2d(1, 4, 3), nn.ReLU(), nn.Flatten(), nn.Linear(64, 5)],
            (6, 6),
            (1, 6, 6),
        ),
    ],
)
def test_a_module_classifies_as_it_does_in_torch(layers, stored, expected):
    torch.manual_seed(1)
    module, x = nn.Sequential(*layers()), 10 * torch.randn(100, *stored)
    y = module.eval()(x.reshape(-1, *expected)).argmax(1)
    assert len(np.unique(y.numpy())) > 2
    assert exact_accuracy(module.train(), (x, y)) == 1
    assert module.training


def test_a_module_that_fits_no_arrangement_of_the_data_asks_for_its_shape():
    with pytest.raises(coinsim.InputError, match=r"\(784,\).*TorchNetwork"):
        exact_accuracy(nn.Linear(10, 3), "fashion-mnist")


def test_a_module_that_takes_either_channel_order_asks_for_its_shape():
    module = nn.Sequential(nn.Flatten(), nn.Linear(75, 3))
    with pytest.raises(coinsim.InputError, match=r"\(3, 5, 5\).*\(5, 5, 3\)"):
        exact_accuracy(module, (np.zeros((4, 5, 5, 3), np.float32), np.zeros(4, int)))


def test_a_study_file_without_data_gives_a_module_no_shape(tmp_path):
    study = tmp_path / "study.json"
    study.write_text('{"workload": {"type": "sampled_network"}}')
    with pytest.raises(coinsim.InputError, match="which is not set"):
        coinsim.run(study, set={"workload.network": nn.Linear(10, 3)})
