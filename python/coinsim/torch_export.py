"""Saves a torch.nn.Module as ONNX, which is what the simulator reads."""

import copy
import math
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._native import InputError

_exporting = threading.Lock()  # The exporter has global state.


@dataclass(frozen=True)
class TorchNetwork:
    """A module with the shape of one input, for when the data's shape does not tell it."""

    module: Any
    input_shape: Sequence[int] | None = None


def is_module(value: object) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.nn.Module)


def export(network: TorchNetwork, data_shape: Callable[[], Sequence[int]], file: Path) -> None:
    """Works on a copy, so the user's module keeps its mode, type and device."""
    torch = sys.modules["torch"]
    module = copy.deepcopy(network.module).cpu().float().eval()
    shapes = [network.input_shape] if network.input_shape else _arrangements(data_shape())
    example = _accepted_example(module, shapes)
    if len(shapes) == 3 and len(shapes[1]) == 3 and shapes[1][2] > 1:
        _require_one_channel_order(module, shapes[0], shapes[1])
    with _exporting, warnings.catch_warnings(action="ignore", category=FutureWarning):
        torch.onnx.export(module, (example,), str(file), verbose=False)


def _arrangements(shape: Sequence[int]) -> list[Sequence[int]]:
    """The ways in which a module may expect an input of this shape: channels first, then flat."""
    if len(shape) == 2:
        return [(1, *shape), shape, (math.prod(shape),)]
    if len(shape) == 3 and shape[2] <= 4 < shape[0]:
        return [(shape[2], *shape[:2]), shape, (math.prod(shape),)]
    return [shape, (math.prod(shape),)]


def _require_one_channel_order(module: Any, first: Sequence[int], last: Sequence[int]) -> None:
    """A module that flattens its input takes either order, and only one of them is right."""
    try:
        for shape in (first, last):
            _accepted_example(module, [shape])
    except InputError:
        return
    raise InputError(
        f"The torch module accepts inputs of shape {tuple(first)} and {tuple(last)}. "
        "Say which it was trained on, with coinsim.TorchNetwork(module, input_shape)."
    )


def _accepted_example(module: Any, shapes: Sequence[Sequence[int]]) -> Any:
    torch = sys.modules["torch"]
    refusal = None
    for shape in shapes:
        example = torch.zeros(1, *shape)
        try:
            with torch.no_grad():
                if module(example).shape[:-1] == (1,):
                    return example
        except (RuntimeError, ValueError, IndexError) as error:
            refusal = error
    tried = " or ".join(dict.fromkeys(str(tuple(shape)) for shape in shapes))
    raise InputError(
        f"The torch module gives no row of class scores for an input of shape {tried}. "
        "Give the shape with coinsim.TorchNetwork(module, input_shape)."
    ) from refusal
