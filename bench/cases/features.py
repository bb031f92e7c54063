"""Every feature through every interface, at a tenth of its usual size and at ten times it.

$BENCH_ONLY keeps the features whose name contains it.
"""

import importlib
import json
import os
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from builds import example_plugin, python_package
from harness import COINSIM, THREADS, Timing, time_command
from jobs import Job, Jobs

SMALL, USUAL, LARGE = 0.1, 1, 10
MOST_GROWTH = 13


@dataclass(frozen=True)
class FeatureRow:
    header: ClassVar = [
        "Feature",
        "Command line, s",
        "Python, s",
        "With a plug-in, s",
        "Growth",
        "Memory, MB",
    ]
    name: str
    command_line: Mapping[float, Timing]
    python: Mapping[float, Timing]
    plugin: Mapping[float, Timing]

    @property
    def missed(self) -> bool:
        usual, large = self.command_line[USUAL], self.command_line[LARGE]
        return max(large.seconds / usual.seconds, large.peak_mb / usual.peak_mb) > MOST_GROWTH

    def cells(self) -> list[str]:
        usual, large = self.command_line[USUAL], self.command_line[LARGE]
        times = [
            f"{one[SMALL].seconds:.2f} / {one[LARGE].seconds:.2f}" if one else ""
            for one in (self.command_line, self.python, self.plugin)
        ]
        growth = f"{large.seconds / usual.seconds:.1f}×" + (" (missed)" if self.missed else "")
        return [self.name, *times, growth, f"{usual.peak_mb:.0f} / {large.peak_mb:.0f}"]


def by_command_line(job: Job, folder: Path) -> Timing:
    arguments: list[str | Path] = []
    if isinstance(job.subject, Path):
        arguments += ["--data", job.subject] if job.command == "train" else [job.subject]
    else:
        (folder / "study.json").write_text(json.dumps(job.subject, default=str))
        arguments.append(folder / "study.json")
    for name, value in job.options.items():
        arguments += [f"--{name.removeprefix('start_')}", str(value)]
    if job.command != "fit":
        arguments += ["--threads", str(THREADS)]
    with tempfile.TemporaryDirectory() as out:
        return time_command([COINSIM, job.command, *arguments, "--out", f"{out}/out"])


def by_python(job: Job, package: Any) -> Timing:
    """From the call to its return."""
    quietly = {} if job.command == "fit" else {"threads": THREADS, "progress": False}
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        result = getattr(package, job.command)(job.subject, **job.options, **quietly)
    seconds = time.perf_counter() - start
    del result
    return Timing(seconds)


def with_plugin(job: Job, plugin: Path) -> Job | None:
    """The example plug-in's traps, on top of the job's own noise, if its coins can have any."""
    if isinstance(job.subject, Path) or job.subject["workload"].get("sampling") == "none":
        return None
    device = dict(job.subject.get("device", {}))
    if device.get("type") == "trace":
        return None
    device["noise"] = {**device.get("noise", {}), "trap": {"shift": 0.05}}
    return Job(job.command, {**job.subject, "device": device, "plugins": [plugin]})


def measure() -> Iterator[FeatureRow]:
    sys.path.insert(0, str(python_package()))
    package = importlib.import_module("coinsim")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        plugin = example_plugin(folder)
        for feature, job_of in Jobs(folder).features():
            if os.environ.get("BENCH_ONLY", "") not in feature:
                continue
            jobs = {scale: job_of(scale) for scale in (SMALL, USUAL, LARGE)}
            plugged = {scale: with_plugin(jobs[scale], plugin) for scale in (SMALL, LARGE)}
            yield FeatureRow(
                feature,
                {scale: by_command_line(job, folder) for scale, job in jobs.items()},
                {scale: by_python(jobs[scale], package) for scale in (SMALL, LARGE)},
                {scale: by_command_line(job, folder) for scale, job in plugged.items() if job},
            )
