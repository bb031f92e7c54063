"""Times whole processes side by side, and judges their ratio against a target."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

ROOT = Path(__file__).resolve().parent.parent
COINSIM = ROOT / "build" / "coinsim"
THREADS = 2


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float = 0.0
    output: str = ""

    def scaled(self, factor: float) -> "Timing":
        """For a baseline too slow to run whole, whose time is linear in the work."""
        return Timing(self.seconds * factor, self.peak_mb, self.output)


@dataclass(frozen=True)
class Row:
    """A speed-up, baseline over ours, and the least that is wanted; 1/1.3 allows 1.3× slower."""

    header: ClassVar = ["Job", "coinsim", "Memory", "Baseline", "Its time", "Ratio", "Target"]
    job: str

    ours: Timing
    baseline_name: str = ""
    baseline: Timing | None = None
    target: float | None = None

    @property
    def speedup(self) -> float | None:
        return self.baseline.seconds / self.ours.seconds if self.baseline else None

    @property
    def missed(self) -> bool:
        return self.target is not None and self.speedup is not None and self.speedup < self.target

    def cells(self) -> list[str]:
        memory = f"{self.ours.peak_mb:.0f} MB" if self.ours.peak_mb else ""
        target = times(self.target) + (" (missed)" if self.missed else "")
        against = [self.baseline_name, seconds(self.baseline), times(self.speedup), target]
        return [self.job, seconds(self.ours), memory, *against]


def seconds(timing: Timing | None) -> str:
    return f"{timing.seconds:.3g} s" if timing else ""


def times(ratio: float | None) -> str:
    if ratio is None:
        return ""
    return f"{ratio:.3g}× faster" if ratio >= 1 else f"{1 / ratio:.3g}× the time"


def median_row(measure: Callable[[], Row], turns: int = 5) -> Row:
    """The turn with the median ratio, for a job that lies near its target."""
    return sorted((measure() for _ in range(turns)), key=lambda row: row.speedup or 0)[turns // 2]


def data_folder() -> Path:
    if "COINSIM_DATA" not in os.environ:
        sys.exit("The benchmarks need COINSIM_DATA; see docs/performance.md.")
    return Path(os.environ["COINSIM_DATA"]).resolve()


def time_command(command: Sequence[str | Path], repeats: int = 1) -> Timing:
    """The fastest of some runs, from start to exit, with numerical libraries on two threads."""
    limits = {name: str(THREADS) for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")}
    timings = []
    for _ in range(repeats):
        start = time.perf_counter()
        # A child of this process would inherit its peak memory.
        child = subprocess.run(
            ["/usr/bin/time", "-f", "\n%M", *command],
            capture_output=True,
            text=True,
            env=os.environ | limits,
        )
        elapsed = time.perf_counter() - start
        if child.returncode != 0:
            raise RuntimeError(f"{command} failed:\n{child.stderr}")
        timings.append(Timing(elapsed, int(child.stderr.split()[-1]) / 1024, child.stdout))
    return min(timings, key=lambda timing: timing.seconds)


def time_peer(script: str, *arguments: object, repeats: int = 1) -> Timing:
    """Runs a script of bench/peers/ in this interpreter."""
    command: list[str | Path] = [
        sys.executable,
        ROOT / "bench" / "peers" / script,
        *map(str, arguments),
    ]
    return time_command(command, repeats)


def time_study(study: Mapping[str, object], repeats: int = 1) -> Timing:
    """Runs `coinsim run` into a new folder each time. Paths in the study must be absolute."""
    with tempfile.TemporaryDirectory() as folder:
        file, out = Path(folder) / "study.json", Path(folder) / "out"
        file.write_text(json.dumps(study, default=str))
        timings = []
        for _ in range(repeats):
            shutil.rmtree(out, ignore_errors=True)
            command: list[str | Path] = [
                COINSIM,
                "run",
                file,
                "--out",
                out,
                "--threads",
                str(THREADS),
            ]
            timings.append(time_command(command))
    return min(timings, key=lambda timing: timing.seconds)
