"""Turns a study that holds Python objects into JSON, saving arrays and networks as files."""

import hashlib
import json
import os
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from . import _native, torch_export
from ._native import InputError

_DATA_KEYS = ("data", "ood_data", "calibration_data")
_SHAPE_KEYS = ("resize", "crop", "label_column")


def _is_a(value: object, module: str, name: str) -> bool:
    """Imports nothing: a library that is not loaded has no objects."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def _is_array(value: object) -> bool:
    return hasattr(value, "__array__") and getattr(value, "ndim", 0) > 0


def _as_numpy(value: Any) -> Any:
    import numpy as np

    return np.asarray(value.detach().cpu() if _is_a(value, "torch", "Tensor") else value)


def _data_arrays(value: Any) -> dict[str, Any] | None:
    """The arrays of a data set given as x, as (x, y), or by their names in an .npz file."""
    if isinstance(value, tuple) and len(value) == 2 and _is_array(value[0]):
        return {"x": value[0], "y": value[1]}
    if isinstance(value, Mapping) and value and all(map(_is_array, value.values())):
        return dict(value)
    return {"x": value} if _is_array(value) else None


class Inputs:
    """Saves files below `folder`. `workload` has the keys that tell a torch module's input."""

    def __init__(self, folder: Path, workload: Callable[[], Mapping[str, Any]] = dict) -> None:
        self._folder = folder
        self._workload = workload
        self._saved: dict[int, tuple[object, str]] = {}

    def json(self, settings: Mapping[str, Any]) -> str:
        return json.dumps(self.plain(settings, ""))

    def plain(self, value: Any, key: str) -> Any:
        """`value`, the setting of a dotted `key`, in the types that JSON has."""
        if key.rpartition(".")[2] in _DATA_KEYS and (file := self._data_file(value)):
            return file
        if torch_export.is_module(value) or isinstance(value, torch_export.TorchNetwork):
            return self._save(value, "network.onnx", lambda file: self._export(value, file))
        if isinstance(value, os.PathLike):
            return os.path.abspath(value)
        if hasattr(value, "tolist"):
            return self.plain(value.tolist(), key)
        if isinstance(value, Mapping):
            inside = f"{key}." if key else ""
            return {name: self.plain(item, f"{inside}{name}") for name, item in value.items()}
        if isinstance(value, list | tuple | range):
            return [self.plain(item, key) for item in value]
        if isinstance(value, float) and value - value != 0:
            raise InputError(f"{key} is {value}, but a number must be finite.")
        if value is None or isinstance(value, str | int | float):
            return value
        raise InputError(f"{key} is a {type(value).__name__}, which a study cannot hold.")

    def table_or_array(self, value: Any) -> Any:
        """Saves a frame as CSV and an array as .npy, and leaves a path alone."""
        if _is_a(value, "pandas", "DataFrame"):
            return self._save(value, "table.csv", lambda file: value.to_csv(file, index=False))
        if _is_array(value):
            import numpy as np

            return self._save(value, "array.npy", lambda file: np.save(file, _as_numpy(value)))
        return value

    def _data_file(self, value: Any) -> str | None:
        if _is_a(value, "pandas", "DataFrame"):
            return str(self.table_or_array(value))
        if arrays := _data_arrays(value):
            import numpy as np

            named = {name: _as_numpy(array) for name, array in arrays.items()}
            return self._save(value, "data.npz", lambda file: np.savez(file, **named))
        return None

    def _export(self, network: Any, file: Path) -> None:
        if torch_export.is_module(network):
            network = torch_export.TorchNetwork(network)
        torch_export.export(network, self._data_shape, file)

    def _data_shape(self) -> Sequence[int]:
        workload = self._workload()
        data = self.plain(workload.get("data"), "data")
        if not isinstance(data, str):
            raise InputError(
                "A torch module takes its input's shape from workload.data, which is not set. "
                "Set it, or use coinsim.TorchNetwork(module, input_shape)."
            )
        options = {key: workload[key] for key in _SHAPE_KEYS if key in workload}
        return _native.input_shape(data, self.json(options))

    def _save(self, value: object, name: str, write: Callable[[Path], object]) -> str:
        """The folder is named for its contents, so a rerun finds its points and loses no file."""
        if id(value) not in self._saved:
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder) as draft:
                write(Path(draft) / name)
                files = sorted(Path(draft).iterdir())
                folder = self._folder / _digest(files)
                folder.mkdir(exist_ok=True)
                for file in files:
                    file.replace(folder / file.name)
            self._saved[id(value)] = value, str(folder / name)
        return self._saved[id(value)][1]


def _digest(files: Sequence[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            hashlib.file_digest(stream, lambda: digest)
    return digest.hexdigest()[:12]
