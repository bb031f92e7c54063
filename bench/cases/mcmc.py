"""The MCMC block against a NumPy Metropolis sampler, and its growth with points and draws."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import COINSIM, ROOT, Row, Timing, data_folder, time_peer, time_study
from made_up import regression_table

EXAMPLES = ROOT / "examples" / "mcmc"
CHAINS = 4
ALONE = {"comparison_draws": 0}


def ours(data: dict[str, object], iterations: int, **keys: object) -> Timing:
    workload = {"type": "mcmc", "chains": CHAINS, "draws": iterations // CHAINS}
    return time_study({"workload": workload | data | keys})


def numpy_loop(table: Path, iterations: int, timed: int) -> Timing:
    seconds = float(time_peer("metropolis.py", table, timed).output)
    return Timing(seconds).scaled(iterations / timed)


def mnist_table(folder: Path) -> Path:
    """The principal components that coinsim derives, so that NumPy samples the same posterior."""
    command: list[str | Path] = [COINSIM, "run", EXAMPLES / "mnist.json", "--out", folder / "out"]
    subprocess.run([*command, "--set", "workload.draws=4"], check=True, capture_output=True)
    return next(folder.glob("out/points/*/data.csv"))


def synthetic_table(folder: Path, points: int) -> dict[str, object]:
    return {"data": regression_table(folder, points), "target": "y"}


def mnist_rows(folder: Path) -> Iterator[Row]:
    data: dict[str, object] = {"data": data_folder() / "mnist", "classes": [7, 9], "limit": 2000}
    iterations = 1_000_000
    baseline = numpy_loop(mnist_table(folder), iterations, timed=100_000)
    job, name = "MCMC, MNIST 7 against 9, 10⁶ iterations", "NumPy Metropolis loop"
    yield Row(job, ours(data, iterations, **ALONE), name, baseline, 2)
    yield Row(f"{job}, with reference and speed-ups", ours(data, iterations), name, baseline, 2)
    float_lane = ours(data, iterations // 10, lane="float", **ALONE)
    yield Row("MCMC, the same with float lanes, 10⁵ iterations", float_lane)


def growth_rows(folder: Path) -> Iterator[Row]:
    small, large = (synthetic_table(folder, points) for points in (20_000, 200_000))
    tenfold = ours(small, 10_000, **ALONE).scaled(10)
    name = "10 × (20,000 points, 10⁴ iterations)"
    yield Row("MCMC, 200,000 points", ours(large, 10_000, **ALONE), name, tenfold, 1 / 1.3)
    yield Row("MCMC, 10⁵ iterations", ours(small, 100_000, **ALONE), name, tenfold, 1 / 1.3)


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield from mnist_rows(Path(folder))
        yield from growth_rows(Path(folder))
