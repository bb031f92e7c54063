"""Makes devices from measurements, as the command `fit` does."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native
from .calls import warn
from .folders import Folder, StrPath
from .inputs import Inputs


@dataclass(frozen=True, repr=False)
class Fit:
    """A fitted device's file. It can stand as a study's "device", and Jupyter shows its picture."""

    path: Path
    device: dict[str, Any]
    """What the file holds. Its key "fit" has each value's interval and evidence."""
    summary: str
    picture_svg: str
    _folder: Folder

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    def __repr__(self) -> str:
        return self.summary

    def _repr_svg_(self) -> str:
        return self.picture_svg


def fit(*measurements: Any, out: StrPath | None = None, **options: Any) -> Fit:
    """Fits switching curves and bitstreams: files, pandas frames, or arrays of bits.

    `options` are the command's, such as period_s=1e-9. Without `out`, the device's file lasts as
    long as the object returned.
    """
    folder = Folder()
    path = Path(out).absolute() if out is not None else folder.path / "device.json"
    inputs = Inputs(folder.path)
    files = [inputs.table_or_array(measurement) for measurement in measurements]
    result = json.loads(_native.fit(inputs.json({"files": files, **options}), path))
    warn(result["warnings"])
    return Fit(path, result["device"], result["summary"], result["picture_svg"], folder)
