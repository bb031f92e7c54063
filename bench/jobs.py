"""Every feature as a job whose work is proportional to a scale. The usual size is scale 1."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import made_up
from harness import ROOT

EXAMPLES = ROOT / "examples"
Keys = Mapping[str, Any]


@dataclass(frozen=True)
class Job:
    """`run` and `spec` take a study. `fit` and `train` take a file, and options."""

    command: str
    subject: Keys | Path
    options: Keys = field(default_factory=dict)


Feature = tuple[str, Callable[[float], Job]]

DEVICES: dict[str, Keys] = {
    "ideal": {},
    **{name: {"type": name} for name in ("stt", "sot", "vcma", "telegraph", "prng")},
    "lfsr": {"type": "lfsr", "bias_bits": 8},
    "table": {
        "type": "table",
        "voltage_v": [0.4, 0.55, 0.6, 0.65, 0.95],
        "probability": [0.001, 0.24, 0.5, 0.72, 0.998],
    },
    "slow noise": {
        "noise": {
            "variation": {"sigma": 0.1},
            "temperature": {"kelvin": 305},
            "drift": {"sigma": 0.1},
            "offset": {"p": 0.01},
            "stuck": {"at_0": 0.01},
        },
        "trim": {"flips": 1000},
    },
    "autocorrelation": {"noise": {"autocorrelation": {"rho": 0.3}}},
    "common_mode": {"noise": {"common_mode": {"sigma": 0.1}}},
    "jitter": {"noise": {"jitter": {"sigma": 0.01}}},
    "neighbour": {"noise": {"neighbour": {"rho": 0.2}}},
}


class Jobs:
    """The inputs that it makes up go into `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.dense_network = made_up.dense_network(folder)

    def dense(self, scale: float, count: int = 500, form: str = "npz", **keys: Any) -> Job:
        data = made_up.dense_inputs(self.folder, int(count * scale), form)
        rest: Keys = {name: keys.pop(name) for name in ("device", "hardware") if name in keys}
        workload = {"type": "sampled_network", "network": self.dense_network, "data": data}
        return Job("run", {"workload": workload | keys, **rest})

    def convolutions(self, scale: float, count: int, **keys: Any) -> Job:
        workload = {
            "type": "sampled_network",
            "network": EXAMPLES / "networks" / "fashion_vgg.onnx",
            "data": "fashion-mnist",
            "limit": int(count * scale),
        }
        return Job("run", {"workload": workload | keys})

    def bitstream(self, scale: float, device: Keys, flips: int = 500_000) -> Job:
        workload = {"type": "bitstream", "devices": 37, "flips": int(flips * scale)}
        return Job("run", {"workload": workload | {"keep_bits": False}, "device": device})

    def mcmc(self, scale: float, device: Keys, draws: int = 1000, **keys: Any) -> Job:
        data = {"data": made_up.regression_table(self.folder, 777), "target": "y"}
        workload = {"type": "mcmc", "draws": int(draws * scale), **data}
        return Job("run", {"workload": workload | keys, "device": device})

    def sweep(self, scale: float) -> Job:
        workload = {"type": "bitstream", "devices": 1, "flips": 100}
        return Job(
            "run", {"workload": workload, "sweep": {"seed": {"from": 1, "to": int(200 * scale)}}}
        )

    def spec(self, scale: float) -> Job:
        workload = {"type": "bitstream", "flips": int(100_000 * scale), "keep_bits": False}
        question = {
            "require": {"autocorrelation": {"at_most": 0.2}},
            "relax": {"device.noise.autocorrelation.rho": [0, 0.5]},
        }
        return Job("spec", {"workload": workload, **question})

    def train(self, scale: float, **options: Any) -> Job:
        data = made_up.dense_inputs(self.folder, int(4000 * scale), "npz")
        return Job("train", data, {"epochs": 5, **options})

    def devices(self) -> Iterator[Feature]:
        for name, device in DEVICES.items():
            yield f"{name}: network", partial(self.dense, device=device)
            yield f"{name}: bitstream", partial(self.bitstream, device=device)
            yield f"{name}: MCMC", partial(self.mcmc, device=device)
        trace = {"type": "trace", "recording": made_up.recorded_bits(self.folder, 400_000_000)}
        yield "trace: dropout", partial(self.dense, device=trace, sampling="neuron_dropout")
        yield "trace: bitstream", partial(self.bitstream, device=trace)
        yield "trace: MCMC", partial(self.mcmc, device=trace)
        spin = {"type": "macrospin"}
        few: Keys = {"sampling": "neuron_dropout", "samples": 10, "count": 10}
        yield "macrospin: dropout", partial(self.dense, device=spin, **few)
        yield "macrospin: bitstream", partial(self.bitstream, device=spin, flips=300)
        for name, value in (("xor", 4), ("spacing", 8), ("von_neumann", True)):
            yield (
                f"{name}: bitstream",
                partial(self.bitstream, device={"conditioning": {name: value}}),
            )

    def networks(self) -> Iterator[Feature]:
        yield "Shared coins", partial(self.dense, count=5000, hardware={"inputs_per_flip": "all"})
        yield (
            "Analog readout",
            partial(self.dense, count=200, hardware={"readout": {"type": "analog"}}),
        )
        yield "4 coins per synapse", partial(self.dense, coins_per_synapse=4)
        yield "Early stopping", partial(self.dense, stop_confidence=0.99)
        yield "Neuron dropout", partial(self.dense, count=2000, sampling="neuron_dropout")
        yield "Weight dropout", partial(self.dense, count=2000, sampling="weight_dropout")
        yield "Convolutions in float32", partial(self.convolutions, count=1000, sampling="none")
        yield "Kernels sampled once", partial(self.convolutions, count=50, samples=20)
        yield (
            "Kernels sampled at every use",
            partial(self.convolutions, count=10, samples=10, kernel_sampling="per_use"),
        )
        for form, count in (("npz", 30_000), ("idx", 30_000), ("csv", 10_000), ("png", 3000)):
            yield f"Loading {form}", partial(self.dense, count=count, form=form, sampling="none")

    def others(self) -> Iterator[Feature]:
        yield "MCMC in double precision", partial(self.mcmc, device={}, sampler="double")
        yield "MCMC on float lanes", partial(self.mcmc, device={}, lane="float")
        yield "Training, aware", partial(self.train, hidden=77)
        yield "Training, paper", partial(self.train, hidden=77, recipe="paper")
        yield "Fine-tuning", partial(self.train, start_from=self.dense_network)
        yield (
            "Fitting a curve",
            lambda scale: Job("fit", made_up.switching_curve(self.folder, int(50_000 * scale))),
        )
        yield (
            "Fitting a bitstream",
            lambda scale: Job("fit", made_up.recorded_bits(self.folder, int(1e8 * scale))),
        )
        yield "Sweep and its report", self.sweep
        yield "Specification", self.spec

    def features(self) -> list[Feature]:
        return [*self.devices(), *self.networks(), *self.others()]
