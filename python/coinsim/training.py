"""Trains networks for coins, as the command `train` does."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _native
from .calls import Call, Progress
from .folders import Folder, StrPath
from .inputs import Inputs


@dataclass(frozen=True)
class Network:
    """A trained network's ONNX file. It can stand as a study's "network"."""

    path: Path
    description: str
    epochs: list[dict[str, float | None]] = field(repr=False)
    """Each epoch's "loss" and "held_out_accuracy"."""
    kept_epoch: int
    _folder: Folder = field(repr=False)

    def __fspath__(self) -> str:
        return os.fspath(self.path)


def train(
    data: Any,
    *,
    out: StrPath | None = None,
    start_from: Any = None,
    device: Any = None,
    threads: int = 0,
    progress: Progress | bool = True,
    **options: Any,
) -> Network:
    """Trains a dense network on `data`: a name, a path, or arrays (x, y).

    `options` are the command's, such as recipe="aware", hidden=[400], epochs=20. `start_from` is
    its --from, and may be a torch module. `device` is a file, a Fit or a dictionary. Without `out`,
    the network's file lasts as long as the object returned.
    """
    folder, scratch = Folder(), Folder()
    path = Path(out).absolute() if out is not None else folder.path / "network.onnx"
    inputs = Inputs(scratch.path, lambda: {"data": data, **options})
    if isinstance(device, dict):
        (scratch.path / "device.json").write_text(inputs.json(device))
        device = scratch.path / "device.json"
    given = {"data": data, "out": path, "from": start_from, "device": device, **options}
    settings = inputs.json({key: value for key, value in given.items() if value is not None})
    report = Call(progress).make(lambda heartbeat: _native.train(settings, threads, heartbeat))
    return Network(path, report["description"], report["epochs"], report["kept_epoch"], folder)
