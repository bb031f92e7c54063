"""What a noise model sees: a block of cells at one moment of device time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, get_args

from . import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    Floats = NDArray[np.float32]

Sharing = Literal["tile", "row", "column", "array"]
_CELLS_IN_A_ROW = 16


class _Array:
    """An array with a value for each cell. Assigning to it fills it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, cells: Cells, owner: type) -> Floats:
        array: Floats = getattr(cells._block, self._name)()
        if self._name == "state" and cells._state_per_cell > 1:
            array = array.reshape(cells._state_per_cell, -1)
        array.flags.writeable = (self._name == "state") != cells._applying
        return array

    def __set__(self, cells: Cells, values: ArrayLike) -> None:
        cells._require_applying(self._name, self._name != "state")
        self.__get__(cells, Cells)[...] = values


class Cells:
    """Each cell is a two-state chain: P(next = 1) = p + ρ (previous − p).

    `start` and `advance` may change only `state`, and `apply` anything else.
    """

    __slots__ = ("_applying", "_block", "_state_per_cell")

    probability = _Array()
    """p, the long-run share of ones."""
    correlation = _Array()
    """ρ between one flip and the next."""
    state = _Array()
    """The model's own. With a `state_per_cell` above 1, it has a row for each variable."""
    dwell_factor = _Array()
    """Multiplies the dwell time. Empty unless the source has one."""

    def __init__(self, block: _native.Block, state_per_cell: int, applying: bool) -> None:
        self._block = block
        self._state_per_cell = state_per_cell
        self._applying = applying

    def __len__(self) -> int:
        return len(self._block.probability())

    @property
    def time_s(self) -> float:
        """Since the first flip."""
        return self._block.time_s

    @property
    def elapsed_s(self) -> float:
        """Since this model's previous update."""
        return self._block.elapsed_s

    @property
    def flip_interval_s(self) -> float:
        return self._block.flip_interval_s

    @property
    def kelvin(self) -> float:
        """A change reaches the models that follow."""
        return self._block.kelvin

    @kelvin.setter
    def kelvin(self, value: float) -> None:
        self._require_applying("kelvin")
        self._block.kelvin = float(value)

    @property
    def row(self) -> NDArray[np.int64]:
        """Each cell's row in its array."""
        import numpy as np

        return np.repeat(
            np.array(self._block.rows(), np.int64) + self._block.first_row, _CELLS_IN_A_ROW
        )

    @property
    def column(self) -> NDArray[np.int64]:
        """Each cell's column. Cells past the array's last column are padding."""
        import numpy as np

        return np.arange(len(self)) % _CELLS_IN_A_ROW + self._block.first_column

    def gaussians(self, draw: int = 0) -> Floats:
        """A standard normal number for each cell, fixed by the seed, cell, update and `draw`."""
        return self._block.gaussians(draw)

    def uniforms(self, draw: int = 0) -> Floats:
        return self._block.uniforms(draw)

    def shared_gaussians(self, sharing: Sharing) -> Floats:
        """As `gaussians`, but all cells of a tile, row, column or array get the same number."""
        if sharing not in get_args(Sharing):
            raise ValueError(f"sharing is {sharing!r}, but must be one of {get_args(Sharing)}")
        return self._block.shared_gaussians(get_args(Sharing).index(sharing))

    def add_to_logit(self, shift: ArrayLike) -> None:
        """logit(p) += shift. A cell at exactly 0 or 1 stays there."""
        self._block.add_to_logit(self._for_each_cell(shift))

    def add_to_drive(self, shift: ArrayLike) -> None:
        """Moves each cell along its switching curve, in volts or amperes."""
        self._block.add_to_drive(self._for_each_cell(shift))

    def _for_each_cell(self, shift: ArrayLike) -> Floats:
        import numpy as np

        self._require_applying("probability")
        values = np.ascontiguousarray(shift, np.float32)
        return np.full(len(self), values) if values.size == 1 else values

    def _require_applying(self, name: str, applying: bool = True) -> None:
        if self._applying != applying:
            place = "apply" if applying else "start or advance"
            raise ValueError(f"a noise model may change {name} only in {place}")
