"""Fixtures for black-box tests of the program. COINSIM names it; the default is build/coinsim."""

import csv
import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """Runs coinsim in a folder of the test's own."""

    def __init__(self, folder):
        self.root = ROOT
        self.path = Path(os.environ.get("COINSIM", ROOT / "build/coinsim")).resolve()
        self.folder = folder

    def __call__(self, *arguments, status=0, **options):
        """The finished process. It must exit with `status`, unless that is None."""
        process = self.start(*arguments, **options)
        stdout, stderr = process.communicate(timeout=600)
        assert status is None or process.returncode == status, stderr
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def start(self, *arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [self.path, *map(str, arguments)]
        return subprocess.Popen(command, **{"cwd": self.folder, **pipes, **options})

    def write(self, study, name="study.json"):
        """Saves a dictionary as JSON, and returns the path."""
        (self.folder / name).write_text(json.dumps(study))
        return self.folder / name

    def rows(self, out="out"):
        """The rows of results.csv, as dictionaries of text."""
        with open(self.folder / out / "results.csv", newline="") as file:
            return list(csv.DictReader(file))

    def results(self, out="out", name="results.json"):
        return json.loads((self.folder / out / name).read_text())

    def run(self, study, *arguments, out="out"):
        """Runs a study, given as a dictionary, and returns its rows."""
        self("run", self.write(study), "--out", out, *arguments)
        return self.rows(out)


@pytest.fixture
def coinsim(tmp_path):
    return Program(tmp_path)


@pytest.fixture
def data():
    """The folder of outside data."""
    if "COINSIM_DATA" not in os.environ:
        pytest.skip("needs outside data, and COINSIM_DATA is not set")
    return Path(os.environ["COINSIM_DATA"]).resolve()
