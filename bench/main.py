"""Runs the benchmark cases named on the command line, or all of them, and prints a table.

A case is a module of bench/cases/ whose `measure()` yields rows such as `harness.Row`.
"""

import importlib
import sys

from harness import ROOT


def table_line(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def main() -> int:
    cases = sorted(file.stem for file in (ROOT / "bench" / "cases").glob("[a-z]*.py"))
    missed = False
    for case in sys.argv[1:] or cases:
        for index, row in enumerate(importlib.import_module(f"cases.{case}").measure()):
            if index == 0:
                print(f"\n### {case}\n\n{table_line(row.header)}\n{'|---' * len(row.header)}|")
            print(table_line(row.cells()), flush=True)
            missed |= row.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
