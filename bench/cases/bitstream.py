"""The bitstream workload and fitting, against NumPy."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import COINSIM, Row, time_command, time_peer, time_study
from made_up import recorded_bits

JOBS = (
    ("fair coins", 16, 64_000_000, 0.5, 0.0),
    ("p = 0.3", 256, 4_000_000, 0.3, 0.0),
    ("p = 0.3, rho = 0.4", 256, 4_000_000, 0.3, 0.4),
    ("p = 0.3", 65_536, 16_384, 0.3, 0.0),
)


def bench_rows() -> Iterator[Row]:
    for name, devices, flips, probability, rho in JOBS:
        sizes = {"devices": devices, "flips": flips}
        study = {
            "workload": {"type": "bitstream", "probability": probability, **sizes},
            "device": {"noise": {"autocorrelation": {"rho": rho}} if rho else {}},
        }
        peer = time_peer("bitstream_numpy.py", devices, flips, probability, rho, repeats=2)
        job = f"bitstream, {devices:,} devices × {flips:,} flips, {name}"
        yield Row(job, time_study(study, repeats=2), "NumPy on packed words", peer, 2)


def fit_row(folder: Path) -> Row:
    stream = recorded_bits(folder, 100_000_000)
    ours = time_command([COINSIM, "fit", stream, "--out", folder / "device.json"], repeats=2)
    peer = time_peer("stream_counts_numpy.py", stream, repeats=2)
    return Row("fit, 100,000,000 recorded flips", ours, "NumPy, the counts alone", peer, 2)


def measure() -> Iterator[Row]:
    yield from bench_rows()
    with tempfile.TemporaryDirectory() as folder:
        yield fit_row(Path(folder))
