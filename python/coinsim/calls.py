"""One call into the library: its progress, and what Python code raises while it runs."""

import json
import sys
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterable
from typing import Any

Progress = Callable[[str, float, int], None]
"""Gets the stage, and how many of how many steps are done. It may raise to cancel."""

_of_thread = threading.local()


class Call:
    def __init__(self, progress: Progress | bool = False) -> None:
        self.token = uuid.uuid4().hex
        self.error: BaseException | None = None
        self.noise_models: dict[str, Any] = {}
        self._progress = progress
        self._next_line = time.monotonic() + 2
        self._line = ""

    @staticmethod
    def current() -> "Call":
        return getattr(_of_thread, "call", None) or Call()

    def make(self, function: Callable[[Progress], str]) -> Any:
        """Parses what `function` returns. A noise model's exception replaces any other outcome."""
        outer, _of_thread.call = getattr(_of_thread, "call", None), self
        try:
            text = function(self._heartbeat)
        except Exception:
            if self.error is None:
                raise
        finally:
            _of_thread.call = outer
            self._show("")
        if self.error is not None:
            raise self.error
        return json.loads(text)

    def _heartbeat(self, stage: str, done: float, total: int) -> None:
        """The interpreter raises KeyboardInterrupt here, since this is when it gets to run."""
        if self.error is not None:
            raise RuntimeError("cancelled")
        if callable(self._progress):
            self._progress(stage, done, total)
        elif self._progress and time.monotonic() >= self._next_line:
            self._next_line = time.monotonic() + 0.5
            self._show(f"{stage}: {done / max(total, 1):.0%}")

    def _show(self, line: str) -> None:
        if line != self._line:
            print(
                f"\r{line:{len(self._line)}}", end="" if line else "\r", file=sys.stderr, flush=True
            )
            self._line = line


def warn(lines: Iterable[str], depth: int = 1) -> None:
    """`depth` counts the package's own frames below the user's."""
    for line in lines:
        warnings.warn(line, stacklevel=depth + 2)
