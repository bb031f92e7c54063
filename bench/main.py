"""Runs the benchmark cases named on the command line, or all of them, and prints a table.

A case is a module of bench/cases/ whose `measure()` yields `harness.Row`s.
"""

import importlib
import sys

from harness import ROOT, Row, Timing


def seconds(timing: Timing | None) -> str:
    return f"{timing.seconds:.3g} s" if timing else ""


def times(ratio: float | None) -> str:
    if ratio is None:
        return ""
    return f"{ratio:.3g}× faster" if ratio >= 1 else f"{1 / ratio:.3g}× the time"


def table_line(row: Row) -> str:
    memory = f"{row.ours.peak_mb:.0f} MB" if row.ours.peak_mb else ""
    target = times(row.target) + (" (missed)" if row.missed else "")
    cells = [row.job, seconds(row.ours), memory, row.baseline_name, seconds(row.baseline)]
    return f"| {' | '.join([*cells, times(row.speedup), target])} |"


def main() -> int:
    cases = sorted(file.stem for file in (ROOT / "bench" / "cases").glob("[a-z]*.py"))
    missed = False
    for case in sys.argv[1:] or cases:
        print(f"\n### {case}\n\n| Job | coinsim | Memory | Baseline | Its time | Ratio | Target |")
        print("|---" * 7 + "|")
        for row in importlib.import_module(f"cases.{case}").measure():
            print(table_line(row), flush=True)
            missed |= row.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
