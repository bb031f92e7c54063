"""What a study costs beyond its points: start-up, bookkeeping, memory and idle cores."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from harness import COINSIM, Row, Timing, time_command, time_study

TINY = {"type": "bitstream", "devices": 1, "flips": 10, "nist_devices": 0}


def seeds(count: int, workload: Mapping[str, object]) -> dict[str, object]:
    return {"workload": workload, "sweep": {"seed": {"from": 1, "to": count}}}


def budget(job: str, ours: Timing, name: str, seconds: float) -> Row:
    return Row(job, ours, name, Timing(seconds), target=1)


def measure() -> Iterator[Row]:
    yield budget("A tiny study", time_study({"workload": TINY}, repeats=5), "50 ms", 0.05)
    yield budget("1,000 tiny points", time_study(seeds(1000, TINY)), "2 ms each", 2)
    with tempfile.TemporaryDirectory() as folder:
        study, out = Path(folder) / "study.json", Path(folder) / "out"

        def run(name: str, threads: int) -> Timing:
            command: list[str | Path] = [COINSIM, "run", study, "--out", out / name]
            return time_command([*command, "--threads", str(threads)])

        study.write_text(json.dumps(seeds(10_000, TINY)))
        yield budget("10,000 tiny points", run("many", 2), "2 ms each", 20)
        yield Row("The same again, all stored", run("many", 2))

        # One device is one thread's work, so only worker processes can use a second core.
        study.write_text(json.dumps(seeds(100, {**TINY, "flips": 10**7, "keep_bits": False})))
        yield Row("100 serial points, two cores", run("two", 2), "One core", run("one", 1))
