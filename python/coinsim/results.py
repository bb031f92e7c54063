"""What `run`, `spec` and `compare` give back."""

from __future__ import annotations

import html
import json
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .folders import Folder, StrPath

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray


def _frame(rows: Any) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(rows)


def _numbers(figures: dict[str, float | None]) -> dict[str, float]:
    return {name: float("nan") if value is None else value for name, value in figures.items()}


class Report:
    """A page of charts and tables. Jupyter shows it inline."""

    def __init__(self, text: str) -> None:
        self.html = text

    def save(self, file: StrPath) -> None:
        Path(file).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        """The sandbox keeps the page and the notebook apart."""
        return (
            '<iframe title="coinsim report" sandbox="allow-scripts allow-downloads" '
            f'style="width: 100%; height: 800px; border: 0" srcdoc="{html.escape(self.html)}">'
            "</iframe>"
        )


class Results:
    """The rows of a study: one for each point and repeat. A `row` is an index into `frame`."""

    def __init__(self, folder: Folder, contents: dict[str, Any]) -> None:
        self._folder = folder
        self.json = contents
        """What results.json holds."""

    @property
    def folder(self) -> Path:
        """Unless `out` named it, it is removed together with this object."""
        return self._folder.path

    @cached_property
    def frame(self) -> pd.DataFrame:
        """The columns of results.csv. An undefined figure is NaN."""
        return _frame(
            {
                "point": row["point"],
                "repeat": row["repeat"],
                **row["swept"],
                **_numbers(row["figures"]),
            }
            for row in self.json["points"]
        )

    @cached_property
    def summary(self) -> pd.DataFrame:
        """One row for each point, with its figures pooled over the repeats."""
        return _frame({**row["swept"], **_numbers(row["figures"])} for row in self.json["summary"])

    @property
    def report(self) -> Report:
        return Report((self.folder / "report.html").read_text(encoding="utf-8"))

    def array(self, name: str, row: int = 0) -> NDArray[Any]:
        """NAME.npy of the row's folder."""
        import numpy as np

        folder = self.folder / "points" / self.json["points"][row]["point"]
        names = sorted(file.stem for file in folder.glob("*.npy"))
        if name not in names:
            raise KeyError(f"row {row} has no array {name!r}; it has {names}")
        array: NDArray[Any] = np.load(folder / f"{name}.npy")
        return array

    def votes(self, row: int = 0) -> NDArray[Any]:
        """Inputs × classes."""
        return self.array("votes", row)

    def draws(self, row: int = 0) -> NDArray[Any]:
        """Chains × draws × parameters."""
        return self.array("draws", row)

    def bits(self, row: int = 0) -> NDArray[Any]:
        """Devices × flips."""
        return self.array("bits", row)

    def table(self, name: str, row: int = 0) -> pd.DataFrame:
        """One of the workload's tables, such as "samples" or "summary"."""
        tables = self._whole_row(row)["tables"]
        if name not in tables:
            raise KeyError(f"row {row} has no table {name!r}; it has {list(tables)}")
        return _frame(tables[name])

    def energy(self, row: int = 0) -> pd.DataFrame:
        """The ledger: each event with its count, price and total in joules."""
        return _frame(self._whole_row(row)["energy"])

    def to_arviz(self, row: int = 0) -> Any:
        """The row's draws as the posterior, with a variable for each parameter."""
        import arviz

        names = self._whole_row(row)["tables"]["summary"]["parameter"]
        draws = self.draws(row)
        posterior = {name: draws[:, :, index] for index, name in enumerate(names)}
        if arviz.__version__.startswith("0."):
            return arviz.from_dict(posterior=posterior)
        return arviz.from_dict({"posterior": posterior})

    def _whole_row(self, row: int) -> Any:
        brief = self.json["points"][row]
        return brief if "tables" in brief else self._stored_rows[brief["point"]]

    @cached_property
    def _stored_rows(self) -> dict[str, Any]:
        """A large study leaves its ledgers and tables on disk until they are asked for."""
        stored = json.loads((self.folder / "results.json").read_bytes())
        return {row["point"]: row for row in stored["points"]}

    def __repr__(self) -> str:
        shown = [*self.json["swept"], *self.json["headline"]]
        return str(self.summary.filter(shown).to_string(index=False, max_rows=40))

    def _repr_html_(self) -> str:
        return self.report._repr_html_()


class Specification:
    """The loosest devices that meet a study's requirements. It prints as a data sheet."""

    def __init__(self, contents: dict[str, Any]) -> None:
        self.json = contents
        """What spec.json holds. Its "answers" has one entry for each point of the sweep."""

    @property
    def limits(self) -> Any:
        """Each relaxed key's loosest value alone."""
        return self._only_answer()["limits"]

    @property
    def together(self) -> Any:
        """Values that were verified jointly."""
        return self._only_answer()["together"]

    @property
    def frame(self) -> pd.DataFrame:
        """The jointly verified values, with a row for each point of the sweep."""
        return _frame({**one["swept"], **(one["together"] or {})} for one in self.json["answers"])

    def _only_answer(self) -> Any:
        if len(self.json["answers"]) != 1:
            raise ValueError('a sweep has an answer for each point: see frame or json["answers"]')
        return self.json["answers"][0]

    def __repr__(self) -> str:
        return "\n\n".join(
            "\n".join(
                [*(f"{key}={value}" for key, value in one["swept"].items()), *one["data_sheet"]]
            )
            for one in self.json["answers"]
        )


class RunError(RuntimeError):
    """Some points failed, for a cause other than the input. `results` has the rest."""

    results: Results | Specification
