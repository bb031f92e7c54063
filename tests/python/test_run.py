import gc
import html
import json
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import coinsim
import numpy as np
import pandas as pd
import pytest


def test_python_and_the_command_line_agree(network_study, command):
    study = network_study | {"sweep": {"device.bias_bits": [2, 6]}, "repeats": 2, "seed": 7}
    Path("study.json").write_text(json.dumps(study, default=str))
    assert command("run", "study.json", "--out", "out").returncode == 0
    expected = pd.read_csv("out/results.csv")

    for results in (coinsim.run(study), coinsim.run("study.json", threads=1)):
        pd.testing.assert_frame_equal(
            results.frame, expected, check_dtype=False, rtol=1e-12, atol=0
        )
        assert (results.votes(3) == np.load(f"out/points/{expected.point[3]}/votes.npy")).all()
    assert len(results.summary) == 2
    assert results.energy(3).total.sum() == pytest.approx(expected.energy_j[3])
    assert results.table("samples", 3).accuracy.iloc[-1] == expected.accuracy[3]


def test_an_error_has_the_message_of_the_command_line(bitstream, command):
    Path("study.json").write_text(json.dumps(bitstream(bias_bit=4)))
    with pytest.raises(coinsim.InputError, match="bias_bits") as caught:
        coinsim.run("study.json")
    assert str(caught.value) in command("run", "study.json").stderr


@pytest.mark.parametrize("value", [float("nan"), np.inf, object(), {1, 2}])
def test_a_value_that_json_lacks_is_refused_by_its_key(bitstream, value):
    with pytest.raises(coinsim.InputError, match=r"device\.period_s"):
        coinsim.run(bitstream(period_s=value))


def test_numpy_values_and_set_reach_the_study(bitstream):
    study = bitstream() | {"sweep": {"workload.probability": np.array([0, 1.0])}}
    results = coinsim.run(study, set={"workload.flips": np.int32(1500)})
    assert results.bits(1).shape == (20, 1500)
    assert [results.bits(row).mean() for row in (0, 1)] == [0, 1]


@pytest.mark.parametrize("arrange", [np.asarray, np.asfortranarray, lambda x: x.astype(">f8")])
def test_arrays_give_the_result_of_their_file(network_study, arrange):
    x = np.random.default_rng(1).random((30, 784), dtype=np.float32)
    y = np.arange(30) % 10
    np.savez("data.npz", x=x, y=y)
    expected = coinsim.run(network_study, set={"workload.data": "data.npz"})
    results = coinsim.run(network_study, set={"workload.data": (arrange(x), y)})
    assert (results.votes() == expected.votes()).all()


def test_a_rerun_reuses_points_until_an_array_changes(network_study):
    x, y = np.zeros((5, 784), np.uint8), np.arange(5)
    network_study["workload"]["data"] = (x, y)
    first, second = (coinsim.run(network_study, out="out") for _ in range(2))
    x[0, 0] = 1
    third = coinsim.run(network_study, out="out")
    assert first.frame.point[0] == second.frame.point[0] != third.frame.point[0]


def test_a_temporary_folder_goes_with_its_results(bitstream):
    results = coinsim.run(bitstream())
    folder = results.folder
    assert (folder / "results.csv").exists()
    del results
    gc.collect()
    assert not folder.exists()
    assert not list(Path().iterdir())


def test_jupyter_gets_the_report_in_a_sandbox(bitstream):
    results = coinsim.run(bitstream() | {"name": '"></iframe>'})
    opening, page, closing = results._repr_html_().rsplit('"', 2)
    assert 'sandbox="allow-scripts allow-downloads"' in opening
    assert html.unescape(page) == results.report.html
    assert closing == "></iframe>"


def test_compare_holds_each_result(bitstream):
    page = coinsim.compare(coinsim.run(bitstream()), coinsim.run(bitstream(bias_bits=2)))
    assert page.html.count('class="results"') == 2


def test_ctrl_c_stops_a_long_run_and_leaves_the_package_usable(network_study):
    timer = threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        coinsim.run(network_study, set={"workload.samples": 100_000, "workload.limit": 10_000})
    assert time.monotonic() - start < 30
    assert coinsim.run(network_study).votes().sum() == 100 * 10


def test_calls_from_several_threads_give_what_they_give_alone(network_study):
    def votes(seed):
        return coinsim.run(network_study | {"seed": seed}).votes()

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(votes, range(4)))
    assert all((votes(seed) == together[seed]).all() for seed in range(4))
    assert (together[0] != together[1]).any()


def test_draws_open_in_arviz():
    arviz = pytest.importorskip("arviz")
    random = np.random.default_rng(1)
    dose = random.normal(size=200)
    table = pd.DataFrame({"dose": dose, "cured": (random.logistic(size=200) < dose).astype(int)})
    workload = {"type": "mcmc", "data": table, "target": "cured", "chains": 2, "draws": 2000}
    results = coinsim.run({"workload": workload})
    assert results.draws().shape == (2, 2000, 2)
    ours = results.table("summary").set_index("parameter")
    ess = arviz.ess(results.to_arviz())
    assert float(ess["dose"]) == pytest.approx(ours.ess["dose"], rel=0.02)
