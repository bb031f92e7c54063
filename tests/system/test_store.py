"""Whatever happens to a run, the next one gives the results.csv of a clean run."""

import os
import random
import resource
import signal
import time

import pytest

STUDY = {
    "workload": {"type": "bitstream", "devices": 4, "flips": 2000, "nist_devices": 0},
    "sweep": {"workload.probability": {"from": 0.1, "to": 0.9, "steps": 40}},
    "repeats": 2,
}
RUN = ("run", "study.json", "--out", "out")


@pytest.fixture
def clean(coinsim):
    rows = coinsim.run(STUDY, "--threads", 1, out="clean")
    assert len(rows) == 80
    return rows


def stored_points(coinsim):
    return len(list(coinsim.folder.glob("out/points/*")))


def await_points(coinsim, process, count):
    while process.poll() is None and stored_points(coinsim) < count:
        time.sleep(0.002)


def test_sigkill_at_random_moments(coinsim, clean):
    moments = random.Random(1)
    for count in [0, *sorted(moments.sample(range(80), 7)), 80, 80]:
        process = coinsim.start(*RUN)
        await_points(coinsim, process, count)
        time.sleep(moments.uniform(0, 0.03))
        process.kill()
        process.communicate()  # It returns only when the workers have gone too.
    coinsim(*RUN)
    assert coinsim.rows() == clean


def test_ctrl_c(coinsim, clean):
    process = coinsim.start(
        *RUN,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    await_points(coinsim, process, 5)
    os.killpg(process.pid, signal.SIGINT)
    process.communicate()
    assert process.returncode == -signal.SIGINT
    assert f"Reused {stored_points(coinsim)} " in coinsim(*RUN).stderr
    assert coinsim.rows() == clean


def test_a_full_disk(coinsim, clean):
    # The limits stop, in turn, plan.json, a point, results.json and report.html.
    for size in (100, 5000, 100_000, 4_000_000):

        def fill_disk(size=size):
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        assert "cannot write" in coinsim(*RUN, status=1, preexec_fn=fill_disk).stderr
    coinsim(*RUN)
    assert coinsim.rows() == clean
    assert not list(coinsim.folder.glob("out/.drafts/*"))


def test_two_runs_in_one_folder_at_once(coinsim, clean):
    for process in [coinsim.start(*RUN), coinsim.start(*RUN)]:
        assert process.communicate()
        assert process.returncode == 0
    assert coinsim.rows() == clean


def test_two_studies_in_one_folder_at_once_both_keep_their_results(coinsim, clean):
    for process in [coinsim.start(*RUN), coinsim.start(*RUN, "--set", "seed=2")]:
        assert process.communicate()
        assert process.returncode == 0
    kept = [coinsim.rows(file.parent) for file in coinsim.folder.glob("out/**/results.csv")]
    assert sorted(rows == clean for rows in kept) == [False, True]


def test_shards(coinsim, clean):
    for shard in ("3/3", "1/3"):
        coinsim(*RUN, "--shard", shard)
    assert "runs are missing" in coinsim("report", "out", status=1).stderr
    coinsim(*RUN, "--shard", "2/3")
    coinsim("report", "out")
    assert coinsim.rows() == clean


def test_memory_grows_little_with_the_number_of_points(coinsim):
    def peak_kilobytes(points):
        sweep = {"seed": {"from": 1, "to": points}}
        study = coinsim.write({"workload": {**STUDY["workload"], "flips": 10}, "sweep": sweep})
        process = coinsim.start("run", study, "--out", "out", stdout=None, stderr=None)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return usage.ru_maxrss

    assert -peak_kilobytes(100) + peak_kilobytes(1100) < 1000 * 3
