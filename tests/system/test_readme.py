"""The README's study and commands work as written, and every link in the docs leads somewhere."""

import re
import subprocess

import pytest
from conftest import ROOT


def test_the_readme_study_runs(coinsim):
    section = (ROOT / "README.md").read_text().split("## Run a study")[1]
    study, commands = re.findall(r"```\w+\n(.*?)```", section, re.S)[:2]
    (coinsim.folder / "study.json").write_text(study.replace('"limit": 1000', '"limit": 100'))
    (coinsim.folder / "examples").symlink_to(ROOT / "examples")
    (coinsim.folder / "build").symlink_to(coinsim.path.parent)
    subprocess.run(["sh", "-ec", commands], cwd=coinsim.folder, check=True)
    accuracies = [float(row["accuracy"]) for row in coinsim.rows("results/mine")]
    assert len(accuracies) == 6
    assert accuracies[2] < accuracies[0] - 0.1  # Correlation 0.9 leaves about 5 of 100 samples.


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
