"""Runs studies, as the commands `run`, `spec`, `report` and `list` do."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from . import _native
from .calls import Call, Progress, warn
from .folders import Folder, StrPath
from .inputs import Inputs
from .results import Report, Results, RunError, Specification

Study = Mapping[str, Any] | StrPath

_PROGRAM = Path(_native.__file__).parent / "bin" / "coinsim"


def run(
    study: Study,
    *,
    set: Mapping[str, Any] | None = None,
    out: StrPath | None = None,
    threads: int = 0,
    progress: Progress | bool = True,
) -> Results:
    """Runs a study, given as a dictionary or a file.

    `set` replaces dotted keys. With `out`, results stay in that folder, and a rerun skips the
    finished points. `threads` is the most cores to use; 0 is all.
    """
    folder = Folder(out)
    contents = _call(_native.run, study, set or {}, folder, threads, progress)
    results = Results(folder, contents)
    _report_problems(results)
    return results


def spec(
    study: Study,
    *,
    set: Mapping[str, Any] | None = None,
    out: StrPath | None = None,
    threads: int = 0,
    progress: Progress | bool = True,
) -> Specification:
    """Finds the loosest values of the study's "relax" keys that meet its "require"."""
    found = Specification(_call(_native.spec, study, set or {}, Folder(out), threads, progress))
    warn(line for answer in found.json["answers"] for line in answer["warnings"])
    _report_problems(found)
    return found


def compare(*results: Results | StrPath) -> Report:
    """One report that shows several results, or result folders, side by side."""
    if not results:
        raise TypeError("compare needs at least one result")
    folders = [one.folder if isinstance(one, Results) else Path(one) for one in results]
    scratch = Folder()
    _native.report(folders, scratch.path / "report.html")
    return Report((scratch.path / "report.html").read_text(encoding="utf-8"))


def describe(name: str | None = None) -> str:
    """Every model, or the keys of one model or section."""
    return _native.describe(name)


def _call(
    function: Callable[..., str],
    study: Study,
    changes: Mapping[str, Any],
    folder: Folder,
    threads: int,
    progress: Progress | bool,
) -> Any:
    if threads < 0:
        raise _native.InputError(f"threads is {threads}, but must be at least 0.")
    inputs = Inputs(folder.path / "inputs", lambda: _workload_of(study, changes))
    file, text = (None, inputs.json(study)) if isinstance(study, Mapping) else (Path(study), "")
    arguments = (file, text, inputs.json(changes), folder.path, threads, _PROGRAM)
    return Call(progress).make(lambda heartbeat: function(*arguments, heartbeat))


def _workload_of(study: Study, changes: Mapping[str, Any]) -> dict[str, Any]:
    if isinstance(study, Mapping):
        workload = dict(study.get("workload", {}))
    else:
        workload = json.loads(_native.read_json(Path(study))).get("workload", {})
        data = workload.get("data")
        if isinstance(data, str) and (beside := Path(study).parent / data).exists():
            workload["data"] = beside
    return workload | {key.removeprefix("workload."): value for key, value in changes.items()}


def _report_problems(results: Results | Specification) -> None:
    warn(results.json.get("warnings", []), depth=2)
    failures = results.json.get("failures", [])
    if not failures:
        return
    lines = [
        ", ".join(
            [*(f"{key}={value}" for key, value in failure["swept"].items()), failure["error"]]
        )
        for failure in failures[:10]
    ]
    if len(failures) > len(lines):
        lines.append(f"and {len(failures) - len(lines)} more")
    is_input_error = all(failure["is_input_error"] for failure in failures)
    error: Any = (_native.InputError if is_input_error else RunError)("\n".join(lines))
    error.results = results
    raise error
