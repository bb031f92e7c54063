"""A simulator of stochastic hardware: accuracy against energy and cycles, for imperfect coins."""

from . import _native
from ._native import InputError
from .cells import Cells
from .devices import Fit, fit
from .noise import NoiseModel, parameter
from .results import Report, Results, RunError, Specification
from .studies import compare, describe, run, spec
from .torch_export import TorchNetwork
from .training import Network, train

__version__ = _native.version

EXAMPLES = _native.resource_path("examples")
"""The folder of example studies and networks."""

PREFIX = EXAMPLES.parents[2]
"""The installation, for CMAKE_PREFIX_PATH."""

__all__ = [
    "EXAMPLES",
    "PREFIX",
    "Cells",
    "Fit",
    "InputError",
    "Network",
    "NoiseModel",
    "Report",
    "Results",
    "RunError",
    "Specification",
    "TorchNetwork",
    "compare",
    "describe",
    "fit",
    "parameter",
    "run",
    "spec",
    "train",
]
