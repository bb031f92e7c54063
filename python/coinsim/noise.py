"""Noise models written in Python. They join the same registry as those written in C++."""

import dataclasses
import inspect
import math
import typing
from typing import Any, Literal

from . import _native
from .calls import Call
from .cells import Cells

Stage = Literal["variation", "temperature", "drift", "common_mode", "jitter", "chain", "stuck"]

_latest: dict[str, type["NoiseModel"]] = {}


@dataclasses.dataclass(frozen=True)
class _Parameter:
    default: bool | int | float | str | None
    meaning: str = ""
    unit: str = ""
    at_least: float | None = None
    above: float | None = None
    at_most: float | None = None
    below: float | None = None
    name: str = ""
    required: bool = False


def parameter(
    default: bool | int | float | str | None = None,
    meaning: str = "",
    *,
    unit: str = "",
    at_least: float | None = None,
    above: float | None = None,
    at_most: float | None = None,
    below: float | None = None,
) -> Any:
    """A noise model's key, with its meaning and range. With no default it is required."""
    return _Parameter(default, meaning, unit, at_least, above, at_most, below)


class NoiseModel:
    """Subclass it with a name, `class Tilt(NoiseModel, name="tilt")`, to add device.noise.tilt.

    Annotated attributes are its keys in a study. The methods run on many blocks of cells at once,
    on several threads, so whatever changes belongs in `cells.state`.
    """

    stage: Stage = "drift"
    """Where it acts among the other models."""
    state_per_cell: int = 0
    update_interval_s: float = math.inf
    """Device time between calls of `advance`; 0 is every flip. It may be a property."""

    def __init_subclass__(cls, name: str | None = None) -> None:
        if name is None:
            return
        if cls.stage not in typing.get_args(Stage):
            raise TypeError(f"stage is {cls.stage!r}, but must be one of {typing.get_args(Stage)}")
        _parameters_of(cls)
        if name not in _latest:
            summary = (cls.__doc__ or "Written in Python").strip().partition("\n")[0]
            _native.register_noise_model(name, summary, lambda: _Definition(name))
        _latest[name] = cls

    def start(self, cells: Cells) -> None:
        """Sets the state at time zero."""

    def advance(self, cells: Cells) -> None:
        """Moves the state on by `cells.elapsed_s`."""

    def apply(self, cells: Cells) -> None:
        """Changes how the cells flip. It runs again, on fresh values, after each advance."""
        raise NotImplementedError(f"{type(self).__name__} needs a method apply(self, cells)")


def _parameters_of(model: type[NoiseModel]) -> list[_Parameter]:
    parameters = []
    for name, kind in typing.get_type_hints(model).items():
        if name in NoiseModel.__annotations__ or typing.get_origin(kind) is typing.ClassVar:
            continue
        if kind not in (bool, int, float, str) or name == "revision":
            raise TypeError(
                f"{model.__name__}.{name}: a key is a bool, int, float or str, and is not named "
                "revision. Mark other attributes as ClassVar."
            )
        given = getattr(model, name, None)
        declared = given if isinstance(given, _Parameter) else _Parameter(given)
        default = kind() if declared.default is None else kind(declared.default)
        required = declared.default is None
        parameters.append(
            dataclasses.replace(declared, name=name, default=default, required=required)
        )
    named = {parameter.name for parameter in parameters}
    for name, _ in inspect.getmembers(model, lambda member: isinstance(member, _Parameter)):
        if name not in named:
            raise TypeError(f"{model.__name__}.{name} needs a type, as in {name}: float = ...")
    return parameters


class _Definition:
    """What the library holds for one use of a model. A call keeps the class that it first saw."""

    def __init__(self, name: str) -> None:
        self._call = Call.current()
        self._type: type[NoiseModel] = self._call.noise_models.setdefault(name, _latest[name])
        self.stage = typing.get_args(Stage).index(self._type.stage)
        # No hash sees all that Python code depends on, so by default no stored point is reused.
        meaning = "Stored points are reused while this stays the same; by default, never"
        revision = _Parameter(self._call.token, meaning, name="revision")
        self.parameters = [*_parameters_of(self._type), revision]

    def prepare(self, values: dict[str, object]) -> tuple[int, float]:
        try:
            self._model = self._type.__new__(self._type)
            vars(self._model).update(values)
            self._type.__init__(self._model)
            return self._checked_timing()
        except BaseException as error:
            self._call.error = self._call.error or error
            raise

    def call(self, method: str, block: _native.Block) -> bool:
        """False if the model raised an exception, which then waits for the caller."""
        try:
            cells = Cells(block, self._model.state_per_cell, applying=method == "apply")
            if getattr(self._model, method)(cells) is not None:
                raise TypeError(
                    f"{self._type.__name__}.{method} must change cells, and return None"
                )
        except BaseException as error:
            self._call.error = self._call.error or error
            return False
        finally:
            block.close()
        return True

    def _checked_timing(self) -> tuple[int, float]:
        name = self._type.__name__
        count, interval_s = self._model.state_per_cell, float(self._model.update_interval_s)
        if not (0 <= count <= 1024 and interval_s >= 0):
            raise ValueError(
                f"{name} has state_per_cell {count} and update_interval_s {interval_s}, but the "
                "first must be from 0 to 1024, and the second at least 0"
            )
        advances = self._type.advance is not NoiseModel.advance
        if count == 0 and (advances or self._type.start is not NoiseModel.start):
            raise ValueError(f"{name} has no state to start or advance. Set state_per_cell = 1.")
        if advances and interval_s == math.inf:
            raise ValueError(f"{name}.advance would never run. Set update_interval_s.")
        return count, interval_s
