"""What the program prints, and its exit status."""

import json
import os
import shutil

import jsonschema
import pytest

BITSTREAM = {"type": "bitstream", "devices": 4, "flips": 1000, "probability": 0.3}


@pytest.fixture
def toy(coinsim):
    """A study of the tests' own plug-in."""
    plugin = shutil.copy(coinsim.path.parent / "lib/libtoy_plugin.so", coinsim.folder)
    return {"plugins": [plugin], "workload": {"type": "toy"}}


def test_a_run_prints_a_table_and_writes_its_files(coinsim, toy):
    study = coinsim.write({**toy, "sweep": {"workload.bits": [1, 2]}})
    lines = coinsim("run", study, "--set", "workload.samples=10").stdout.splitlines()
    assert lines[0] == "A toy"
    assert lines[1].split() == ["workload.bits", "accuracy", "cycles"]
    assert lines[2].split()[:2] == ["1", "0.7000"]
    folder = coinsim.folder / "results/study"
    assert lines[-1] == "Report: results/study/report.html"
    assert (folder / "report.html").exists()
    row = coinsim.rows(folder)[0]
    assert row["undefined"] == ""
    assert (folder / "points" / row["point"] / "votes.npy").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "absent.json"], "absent.json"),
        (["run", "study.json", "--set", "device.bias_bit=3"], '"bias_bits"'),
        (["run", "study.json", "--set", "seed"], "KEY=VALUE"),
        (["run", "study.json", "--threads", "-1"], "--threads"),
        (["run", "study.json", "--shard", "0/2"], "K from 1"),
        (["run", "study.json", "--out", "study.json"], "--out"),
        (["run", "study.json", "--trace", "absent/wave.vcd"], "absent/wave.vcd"),
        (["run", "study.json", "--fast"], "--fast"),
        (["spec", "study.json"], "require"),
        (["report", "absent"], "absent"),
        (["list", "drfit"], '"drift"'),
        (["lst"], '"list"'),
        ([], "Usage"),
    ],
)
def test_a_fault_in_the_input_gives_status_2(coinsim, arguments, message):
    coinsim.write({"workload": BITSTREAM})
    assert message in coinsim(*arguments, status=2).stderr


@pytest.mark.parametrize(
    ("fault", "status", "cause"),
    [("input", 2, "bad input"), ("internal", 1, "the toy broke"), ("crash", 1, "signal 9")],
)
def test_a_failed_point_shows_in_the_status_while_the_rest_go_on(
    coinsim, toy, fault, status, cause
):
    study = coinsim.write({**toy, "repeats": 3, "sweep": {"workload.fault": [fault, "none"]}})
    stderr = coinsim("run", study, "--out", "out", status=status).stderr
    assert f"workload.fault={fault}" in stderr
    assert cause in stderr
    assert [row["workload.fault"] for row in coinsim.rows()] == ["none"] * 3


def test_merging_shards_names_a_constant_that_priced_nothing(coinsim, toy):
    study = coinsim.write({**toy, "repeats": 2, "hardware": {"technology": {"row_drive_j": 1}}})
    for shard in ("1/2", "2/2"):
        coinsim("run", study, "--out", "out", "--shard", shard)
    assert "row_drive_j is not used" in coinsim("report", "out", status=2).stderr


def test_a_changed_plugin_never_reuses_a_point(coinsim, toy):
    before = coinsim.run(toy)
    assert coinsim.run(toy) == before
    with open(toy["plugins"][0], "ab") as library:
        library.write(b"rebuilt")
    assert coinsim.run(toy)[0]["point"] != before[0]["point"]
    assert coinsim.rows("out/earlier/1") == before


def test_other_code_is_another_version_and_never_reuses_a_point(coinsim):
    study = coinsim.write({"workload": BITSTREAM})
    library = (coinsim.path.parent / "lib/libcoinsim_devices.so").read_bytes()
    build_id = library.index(b"\x03\0\0\0GNU\0") + 8
    other = coinsim.folder / "lib/libcoinsim_devices.so"
    other.parent.mkdir()
    other.write_bytes(library[:build_id] + b"rebuilt!" + library[build_id + 8 :])
    changed = {**os.environ, "LD_LIBRARY_PATH": str(other.parent)}
    assert coinsim("--version").stdout != coinsim("--version", env=changed).stdout
    coinsim("run", study, "--out", "out")
    coinsim("run", study, "--out", "out", env=changed)
    assert coinsim.rows()[0]["point"] != coinsim.rows("out/earlier/1")[0]["point"]


def test_a_study_is_read_as_editors_save_it(coinsim):
    clean = coinsim.run({"workload": BITSTREAM})
    text = "// A comment\n" + json.dumps({"workload": BITSTREAM}, indent="\t")
    (coinsim.folder / "saved.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    coinsim("run", "saved.json", "--out", "saved")
    assert coinsim.rows("saved") == clean


def test_workloads_with_different_figures_share_one_table(coinsim, toy):
    rows = coinsim.run({**toy, "sweep": {"workload": [{"type": "toy"}, BITSTREAM]}})
    assert [row["accuracy"] != "" for row in rows] == [True, False]
    assert [row["probability"] != "" for row in rows] == [False, True]


def test_a_trace_is_written_even_for_a_stored_point(coinsim):
    rows = coinsim.run({"workload": BITSTREAM})
    assert coinsim.run({"workload": BITSTREAM}, "--trace", "wave.vcd") == rows
    assert "$enddefinitions" in (coinsim.folder / "wave.vcd").read_text()


def test_two_studies_are_reported_side_by_side(coinsim):
    for name, bits in (("coarse", 1), ("fine", 8)):
        study = {"name": name, "workload": BITSTREAM, "device": {"bias_bits": bits}}
        coinsim.run(study, out=name)
    coinsim("report", "coarse", "fine", "--out", "both.html")
    page = (coinsim.folder / "both.html").read_text()
    assert '"name":"coarse"' in page
    assert '"name":"fine"' in page


def test_spec_prints_a_data_sheet_in_physical_units(coinsim):
    # The curve rises by 0.1 in 10 mV, and lies 10 mV lower at 310 K than at 300 K.
    curves = {
        "type": "table",
        "voltage_v": [0.45, 0.55, 0.44, 0.54],
        "probability": [0, 1, 0, 1],
        "temperature_k": [300, 300, 310, 310],
    }
    study = {
        "workload": {**BITSTREAM, "probability": 0.5, "flips": 100000, "nist_devices": 0},
        "device": curves,
        "require": {"probability": {"at_most": 0.5550}},
        "relax": {"device.noise.offset.p": [0, 0.4]},
    }
    stdout = coinsim("spec", coinsim.write(study), "--out", "out").stdout
    assert "offset p at most 0.05 (5 mV, as much as 5 K)" in stdout
    assert coinsim.results(name="spec.json")["together"] == {"device.noise.offset.p": 0.05}


def test_list_describes_models_and_plugins(coinsim, toy):
    assert "bitstream" in coinsim("list").stdout
    assert "device.noise.drift.time_constant_s" in coinsim("list", "drift").stdout
    assert "workload.bits  [8]" in coinsim("list", "toy", "--plugin", toy["plugins"][0]).stdout


def test_the_schema_accepts_good_studies_and_refuses_bad_ones(coinsim):
    schema = json.loads(coinsim("list", "--schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    is_valid = jsonschema.Draft7Validator(schema).is_valid
    study = {"workload": BITSTREAM, "sweep": {"device.bias_bits": [1, 2]}}
    assert is_valid({**study, "device": "junction.json"})
    assert is_valid({**study, "device": {"bias_bits": None, "noise": {"drift": {"sigma": 1}}}})
    assert not is_valid({**study, "device": {"bias_bit": 1}})
    assert not is_valid({**study, "device": {"bias_bits": -1}})
    assert not is_valid({**study, "device": {"type": "nonesuch"}})


@pytest.mark.parametrize(
    ("option", "page"), [("--markdown", "reference.md"), ("--schema", "study.schema.json")]
)
def test_the_generated_docs_are_current(coinsim, option, page):
    is_current = (coinsim.root / "docs" / page).read_text() == coinsim("list", option).stdout
    assert is_current, "run scripts/reference"
