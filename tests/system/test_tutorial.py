"""Runs the commands of docs/tutorial.md, and the other example of coinsim spec, on few images."""

import re
import shlex

import pytest

SMALL = ("--set", "workload.limit=20", "--set", "require.accuracy.at_least=0.01")


@pytest.fixture(autouse=True)
def examples(coinsim):
    (coinsim.folder / "examples").symlink_to(coinsim.root / "examples")


def test_the_tutorial_ends_in_a_specification(coinsim):
    page = (coinsim.root / "docs/tutorial.md").read_text().replace("\\\n", "")
    for command in re.findall(r"^coinsim (.*)", page, re.MULTILINE):
        arguments = shlex.split(command)
        stdout = coinsim(*arguments, *(() if arguments[0] == "fit" else SMALL)).stdout
    assert re.search(r"Together: at least \d bits? \(steps of [\d.]+ mV", stdout)


def test_the_junction_may_spend_more_against_a_private_lfsr_than_a_shared_one(coinsim):
    coinsim("spec", "examples/mtj_or_lfsr.json", "--out", "out", *SMALL)
    junction = coinsim.results(name="spec.json")["answers"][0]
    rivals = {rival["against"]: rival["flip_energy_j"] or 0 for rival in junction["break_even"]}
    assert rivals["device=devices/lfsr.json"] > rivals["device=devices/shared_lfsr.json"]
    assert "the int8 baseline" in rivals


def test_a_requirement_on_an_undefined_figure_is_refused(coinsim):
    network = str(coinsim.root / "examples/networks/fashion_small.onnx")
    study = {
        "workload": {"type": "sampled_network", "network": network, "data": "fashion-mnist"},
        "require": {"ood_auroc": {"at_least": 0.5}},
        "relax": {"device.bias_bits": [4, 1]},
    }
    refused = coinsim("spec", coinsim.write(study), "--set", "workload.limit=20", status=2)
    assert '"ood_auroc" is undefined' in refused.stderr
