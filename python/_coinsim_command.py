"""The `coinsim` command. It stands outside the package, so that it need not import it."""

import os
import signal
import sys


def main() -> None:
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and exec keeps that.
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "coinsim", "bin", "coinsim")
    os.execv(program, ["coinsim", *sys.argv[1:]])
