import math
import traceback

import coinsim
import numpy as np
import pytest


class Wander(coinsim.NoiseModel, name="wander"):
    """The built-in drift, written again."""

    sigma: float = coinsim.parameter(0.1, "Standard deviation of the logit", at_least=0)
    time_constant_s: float = 1e-3
    state_per_cell = 1

    @property
    def update_interval_s(self):
        return self.time_constant_s / 32

    def start(self, cells):
        cells.state = cells.gaussians()

    def advance(self, cells):
        kept = math.exp(-cells.elapsed_s / self.time_constant_s)
        cells.state = kept * cells.state + math.sqrt(1 - kept**2) * cells.gaussians()

    def apply(self, cells):
        cells.add_to_logit(self.sigma * cells.state)


def define(name, **members):
    return type("Model", (coinsim.NoiseModel,), members, name=name)


def test_drift_has_the_covariance_of_theory(bitstream):
    study = bitstream(noise={"wander": {"sigma": 1, "time_constant_s": 200e-9}})
    bits = coinsim.run(study, set={"workload.devices": 2000}).bits() - 0.5
    # E[(σ(x) − ½)(σ(y) − ½)] for standard normals with correlation 1/e, by quadrature.
    z, weights = np.polynomial.hermite_e.hermegauss(40)
    later = np.tanh((z[:, None] / math.e + math.sqrt(1 - math.e**-2) * z) / 2) @ weights
    expected = (weights * np.tanh(z / 2) * later).sum() / weights.sum() ** 2 / 4
    by_device = (bits[:, :-200] * bits[:, 200:]).mean(axis=1)
    error = by_device.std() / math.sqrt(len(by_device))
    assert abs(by_device.mean() - expected) < 4 * error < expected / 5


def test_a_model_gives_the_bits_of_its_built_in_twin(bitstream):
    class Sticky(coinsim.NoiseModel, name="sticky"):
        rho: float
        stage = "chain"

        def apply(self, cells):
            cells.correlation += self.rho * (1 - cells.correlation)

    ours, built_in = (
        coinsim.run(bitstream(noise={name: {"rho": 0.75}}))
        for name in ("sticky", "autocorrelation")
    )
    assert (ours.bits() == built_in.bits()).all()
    with pytest.raises(coinsim.InputError, match="rho"):
        coinsim.run(bitstream(noise={"sticky": {}}))


def test_votes_do_not_depend_on_the_threads(network_study):
    study = network_study | {"device": {"noise": {"wander": {"time_constant_s": 1e-5}}}}
    study["sweep"] = {"device.noise.wander.sigma": [0.5, 2]}
    one, many = coinsim.run(study, threads=1), coinsim.run(study)
    assert (one.votes(1) == many.votes(1)).all()
    assert (one.votes(0) != one.votes(1)).any()


def test_keys_are_checked_and_listed_like_any_others(bitstream):
    assert "Standard deviation of the logit" in coinsim.describe("wander")
    with pytest.raises(coinsim.InputError, match=r"wander\.sigma.*-1"):
        coinsim.run(bitstream(noise={"wander": {"sigma": -1}}))
    with pytest.raises(coinsim.InputError, match="already has that name"):
        define("drift")


def test_cells_know_their_place(bitstream):
    def apply(self, cells):
        cells.probability = (cells.row * 16 + cells.column) % 2

    define("striped", apply=apply)
    bits = coinsim.run(bitstream(noise={"striped": {}})).bits()
    assert bits.mean(axis=1).tolist() == [0, 1] * 10


def test_an_exception_arrives_with_its_traceback_and_its_arrays(network_study):
    def apply(self, cells):
        probability = cells.probability
        raise ZeroDivisionError(probability)

    define("broken", apply=apply)
    with pytest.raises(ZeroDivisionError) as caught:
        coinsim.run(network_study, set={"device.noise.broken": {}})
    assert traceback.extract_tb(caught.tb)[-1].line == "raise ZeroDivisionError(probability)"
    coinsim.run(network_study)
    kept = caught.value.args[0]
    assert 0 <= kept.min() < kept.max() <= 1


def test_a_changed_model_never_reuses_a_stale_point(bitstream):
    for level in (0, 1):
        define("level", apply=lambda self, cells, level=level: cells.probability.fill(level))
        assert coinsim.run(bitstream(noise={"level": {}}), out="out").bits().mean() == level


def test_a_fixed_revision_lets_a_rerun_reuse_points(bitstream):
    study = bitstream(noise={"wander": {"revision": "first"}})
    first, second = (coinsim.run(study, out="out").frame.point[0] for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"apply": lambda self, cells: cells.probability / 2}, "return None"),
        ({"apply": lambda self, cells: cells.probability.fill(2)}, "probability of 2"),
        ({"apply": lambda self, cells: cells.add_to_logit([1, 2])}, "each cell"),
        ({"state_per_cell": 1, "advance": lambda self, cells: None}, "never run"),
        ({"state_per_cell": 1, "start": lambda self, cells: cells.add_to_logit(1)}, "in apply"),
        ({"state_per_cell": 1, "apply": lambda self, cells: cells.state.fill(1)}, "read-only"),
    ],
)
def test_a_mistake_that_would_have_no_effect_is_refused(bitstream, members, message):
    define("mistaken", **members)
    with pytest.raises((TypeError, ValueError), match=message):
        coinsim.run(bitstream(noise={"mistaken": {}}))
