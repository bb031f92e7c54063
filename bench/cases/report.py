"""How long Chromium takes to start, and to draw every chart of a report on 10,000 points."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import COINSIM, Row, Timing, time_command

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
        browser = ["chromium", "--headless", "--no-sandbox", "--disable-background-networking"]
        options = [f"--user-data-dir={folder}/profile", "--virtual-time-budget=60000", "--dump-dom"]
        opening = time_command([*browser, *options, (folder / "out/report.html").as_uri()], 2)
    if '<body aria-busy="false"' not in opening.output:
        raise RuntimeError("Chromium stopped before the report was drawn")
    yield Row("Open a report of 10,000 points", Timing(opening.seconds), "5 s", Timing(5), 1)
