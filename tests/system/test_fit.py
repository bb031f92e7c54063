"""coinsim fit and the bitstream workload, as a user runs them."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest


def test_the_example_fits_and_then_runs_like_its_recording(coinsim):
    examples = coinsim.root / "examples/fit"
    files = [examples / "synthetic_curves.csv", examples / "synthetic_stream.bin"]
    printed = coinsim("fit", *files, "--period-s", "1e-6", "--out", "device.json").stdout
    assert "assumed" in printed
    assert "lack of fit" in printed
    assert len(ElementTree.parse(coinsim.folder / "device.svg").findall("{*}g")) == 4

    found = json.loads((coinsim.folder / "device.json").read_text())["fit"]["parameters"]
    truth = json.loads((examples / "synthetic_stream.json").read_text().split("\n", 2)[2])
    for model, keys in truth["device"]["noise"].items():
        for key, value in keys.items():
            entry = found[f"noise.{model}.{key}"]
            assert entry["low"] < value < entry["high"]

    workload = {"type": "bitstream", "devices": 64, "flips": 100_000}
    (row,) = coinsim.run({"workload": workload, "device": "device.json"})
    recorded = np.unpackbits(np.fromfile(files[1], np.uint8))
    lag_one = np.corrcoef(recorded[1:], recorded[:-1])[0, 1]
    assert float(row["probability"]) == pytest.approx(recorded.mean(), abs=0.005)
    assert float(row["autocorrelation"]) == pytest.approx(lag_one, abs=0.003)
    assert float(row["flip_interval_s"]) == pytest.approx(1e-6)


def test_a_bad_measurement_is_the_users_fault_and_writes_nothing(coinsim):
    (coinsim.folder / "curve.csv").write_text("v,p\n0.5,2\n0.6,40\n0.7,95\n")
    refusal = coinsim("fit", "curve.csv", "--out", "device.json", status=2).stderr
    assert "curve.csv, line 2" in refusal
    assert "--percent" in refusal
    assert not (coinsim.folder / "device.json").exists()
    coinsim("fit", "curve.csv", "--percent", "--out", "device.json")


def test_kept_and_exported_bits_are_those_that_the_figures_describe(coinsim):
    workload = {"type": "bitstream", "devices": 3, "flips": 8000, "export_packed": True}
    (row,) = coinsim.run({"workload": workload})
    point = coinsim.folder / "out/points" / row["point"]
    bits = np.load(point / "bits.npy")
    assert bits.shape == (3, 8000)
    assert bits.dtype == np.uint8
    assert float(row["probability"]) == pytest.approx(bits.mean())
    assert (point / "bits.bin").read_bytes() == np.packbits(bits).tobytes()


@pytest.mark.parametrize(
    "top",
    ["V,% switched,trials", "V,percent switched,trials", "Switching probability in %\nV,p,trials"],
)
def test_percentages_are_read_as_neither_counts_nor_fractions(coinsim, top):
    def fitted(header, scale):
        shares = {0.3: 0.02, 0.4: 0.2, 0.5: 0.56, 0.6: 0.86, 0.7: 0.98}
        rows = [f"{volts},{share * scale:g},150" for volts, share in shares.items()]
        (coinsim.folder / "curve.csv").write_text("\n".join([header, *rows]))
        coinsim("fit", "curve.csv", "--out", "device.json")
        return coinsim.results(".", "device.json")["probability"]

    assert fitted(top, 100) == pytest.approx(fitted("V,probability,trials", 1))
