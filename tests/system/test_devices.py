"""Each noise model alone as the bitstream workload reports it, and the example studies."""

import math

import numpy as np
import pytest

NORMAL = np.linspace(-8, 8, 1601)
WEIGHTS = np.exp(-(NORMAL**2) / 2) / np.exp(-(NORMAL**2) / 2).sum()
# The variance of sigmoid(N / 2).
SPREAD = WEIGHTS @ (np.tanh(NORMAL / 4) / 2) ** 2
YEAR_S = 365 * 86400


def bitstream(coinsim, device, **workload):
    workload = {"type": "bitstream", "devices": 1024, "flips": 2000, "nist_devices": 0} | workload
    return coinsim.run({"workload": workload, "device": device})[0]


@pytest.mark.parametrize(
    ("noise", "figure", "expected", "tolerance"),
    [
        ({"offset": {"p": 0.1}}, "probability", 0.6, 0.0015),
        ({"temperature": {"kelvin": 310}}, "probability", 1 / (1 + math.exp(-0.24)), 0.0015),
        ({"stuck": {"at_0": 0.3}}, "probability", 0.35, 0.03),
        ({"variation": {"sigma": 0.5}}, "probability_spread", math.sqrt(SPREAD), 0.01),
        ({"drift": {"sigma": 0.5, "time_constant_s": 5e-8}}, "autocorrelation", 4 * SPREAD, 0.007),
        ({"autocorrelation": {"rho": 0.4}}, "autocorrelation", 0.4, 0.004),
        ({"common_mode": {"sigma": 0.5}}, "common_correlation", 4 * SPREAD, 0.007),
        ({"neighbour": {"rho": 0.3}}, "cross_correlation", 0.3, 0.01),
    ],
)
def test_a_noise_model_moves_its_figure_as_theory_says(coinsim, noise, figure, expected, tolerance):
    assert float(bitstream(coinsim, {"noise": noise})[figure]) == pytest.approx(
        expected, abs=tolerance
    )


def test_jitter_lifts_a_probability_of_zero(coinsim):
    row = bitstream(coinsim, {"noise": {"jitter": {"sigma": 0.125}}}, probability=0)
    assert float(row["probability"]) == pytest.approx(0.0499, abs=0.0007)


def test_a_year_of_ageing_passes_on_the_timeline(coinsim):
    device = {"period_s": YEAR_S / 2000, "noise": {"drift": {"ageing_per_s": 1 / YEAR_S}}}
    row = bitstream(coinsim, device)
    assert float(row["time_s"]) == pytest.approx(YEAR_S)
    # The mean of sigmoid(x) over [0, 1].
    assert float(row["probability"]) == pytest.approx(math.log((1 + math.e) / 2), abs=0.0015)


def test_a_measured_curve_calibrated_at_300_k_is_off_at_305_k(coinsim, data):
    coinsim("fit", *sorted((data / "switching").iterdir()), "--out", "fitted.json")
    row = bitstream(coinsim, {"file": "fitted.json", "noise": {"temperature": {"kelvin": 305}}})
    assert float(row["probability"]) == pytest.approx(0.527, abs=0.003)


def example(coinsim, name, figure="accuracy"):
    small = ["--set", "workload.limit=100", "--set", "workload.samples=20"]
    coinsim("run", coinsim.root / "examples" / name, "--out", "out", *small)
    return [float(row[figure]) for row in coinsim.rows()]


@pytest.mark.parametrize("name", ["drift.json", "telegraph_clock.json"])
def test_an_example_loses_accuracy_along_its_sweep(coinsim, name):
    accuracies = example(coinsim, name)
    assert accuracies[-1] < accuracies[0] - 0.1


def test_interleaving_wins_back_what_correlation_costs(coinsim):
    independent, _, _, _, together, interleaved, *_ = example(coinsim, "correlation.json")
    assert together < interleaved - 0.1
    assert interleaved == pytest.approx(independent, abs=0.1)


def test_the_device_types_rank_by_the_energy_of_their_flips(coinsim):
    energies = example(coinsim, "device_types.json", "energy_per_input_j")
    _, telegraph, stt, sot, vcma, _, lfsr, shared_lfsr, _ = energies
    assert telegraph < sot < stt < vcma
    assert shared_lfsr < lfsr
