"""How long Chromium takes to draw every chart of a report on 10,000 points."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import COINSIM, ROOT, Row, Timing, time_command

STUDY = {
    "workload": {"type": "bitstream", "devices": 1, "flips": 100, "keep_bits": False},
    "sweep": {
        "workload.probability": {"from": 0.1, "to": 0.9, "steps": 100},
        "device.noise.autocorrelation.rho": {"from": 0, "to": 0.9, "steps": 100},
    },
}


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "study.json").write_text(json.dumps(STUDY))
        time_command([COINSIM, "run", folder / "study.json", "--out", folder / "out"])
        page = (folder / "out" / "report.html").as_uri()
        # Debian's interpreter, which has python3-selenium once scripts/test has run.
        opening = time_command(["/usr/bin/python3", ROOT / "bench/peers/open_report.py", page])
    yield Row("Open a report of 10,000 points", Timing(float(opening.output)), "5 s", Timing(5), 1)
