"""Runs a study through the Python package, and prints the seconds that the call took.

Usage: coinsim_call.py PACKAGE_FOLDER STUDY_JSON THREADS
"""

import json
import math
import sys
import time

sys.path.insert(0, sys.argv[1])

import coinsim  # noqa: E402
import numpy  # noqa: E402, F401  A notebook has it loaded already.


class PythonDrift(coinsim.NoiseModel, name="python_drift"):
    sigma: float = 0.1
    time_constant_s: float = 1e-3
    state_per_cell = 1

    def __init__(self) -> None:
        self.update_interval_s = self.time_constant_s / 32

    def start(self, cells: coinsim.Cells) -> None:
        cells.state = cells.gaussians()

    def advance(self, cells: coinsim.Cells) -> None:
        kept = math.exp(-cells.elapsed_s / self.time_constant_s)
        cells.state = kept * cells.state + math.sqrt(1 - kept**2) * cells.gaussians()

    def apply(self, cells: coinsim.Cells) -> None:
        cells.add_to_logit(self.sigma * cells.state)


start = time.perf_counter()
results = coinsim.run(json.loads(sys.argv[2]), threads=int(sys.argv[3]), progress=False)
print(time.perf_counter() - start)
