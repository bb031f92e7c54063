#!/usr/bin/env python3
"""Prints the five-row table of Monte Carlo dropout: none, and each kind before and after tuning."""

import argparse
import csv
import json
import shutil
import statistics
import subprocess
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PREPROCESSING = ("input_scale", "input_mean", "input_std", "resize", "crop")
KINDS = ("neuron", "weight")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", nargs="?", default=HERE / "fashion.json")
    parser.add_argument("--train-data", default="fashion-mnist", help="never the hard set")
    parser.add_argument("--train-limit", type=int, help="tune on the first N inputs only")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--out", type=Path, default=Path("results/dropout-table"))
    parser.add_argument(
        "--coinsim", default=shutil.which("coinsim") or HERE / "../../build/coinsim"
    )
    return parser.parse_args()


def coinsim(arguments: argparse.Namespace, *words: object) -> None:
    command = [str(word) for word in (arguments.coinsim, *words)]
    if status := subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode:
        raise SystemExit(status)


def run(arguments: argparse.Namespace, name: str, *settings: str) -> list[dict[str, str]]:
    """Runs the study into a folder of this name, and returns its rows."""
    options = [word for setting in (*arguments.set, *settings) for word in ("--set", setting)]
    coinsim(arguments, "run", arguments.study, "--out", arguments.out / name, *options)
    with open(arguments.out / name / "results.csv", newline="") as file:
        return list(csv.DictReader(file))


def fine_tune(arguments: argparse.Namespace, keys: dict[str, Any], kind: str, seed: int) -> str:
    """Tunes the study's network with its preprocessing and rate, and returns the new file."""
    file = (arguments.out / f"{kind}-{seed}.onnx").resolve()
    options = ["--from", keys["network"], "--dropout", kind, "--seed", seed]
    options += ["--data", arguments.train_data, "--epochs", arguments.epochs, "--out", file]
    options += ["--limit", arguments.train_limit] if arguments.train_limit else []
    for key in (*PREPROCESSING, "dropout_rate"):
        given = keys.get(key)
        for value in given if isinstance(given, list) else [given]:
            options += [] if value is None else [f"--{key.replace('_', '-')}={value}"]
    coinsim(arguments, "train", *options)
    return str(file)


def print_row(dropout: str, tuned: str, rows: list[dict[str, str]]) -> None:
    cells = [dropout, tuned]
    for figure in ("accuracy", "uce"):
        values = [float(row[figure]) for row in rows]
        spread = f" ± {statistics.stdev(values):.4f}" if len(values) > 1 else ""
        cells.append(f"{statistics.mean(values):.4f}{spread}")
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    arguments = parse_arguments()
    plain = run(arguments, "untuned", f"repeats={arguments.seeds}")
    points = json.loads((arguments.out / "untuned/results.json").read_text())["points"]
    keys = points[-1]["resolved"]["workload"]
    print("| Dropout | Fine-tuned | Accuracy | UCE |\n|---|---|---|---|")
    print_row("none", "", [row for row in plain if row["workload.sampling"] == "none"][:1])
    for kind in KINDS:
        sampling = f"{kind}_dropout"
        print_row(kind, "no", [row for row in plain if row["workload.sampling"] == sampling])
        seeds = list(range(1, arguments.seeds + 1))
        networks = [fine_tune(arguments, keys, kind, seed) for seed in seeds]
        sweep = json.dumps({"together": {"workload.network": networks, "seed": seeds}})
        settings = ("repeats=1", f"sweep={sweep}", f"workload.sampling={sampling}")
        print_row(kind, "yes", run(arguments, f"tuned-{kind}", *settings))


if __name__ == "__main__":
    main()
