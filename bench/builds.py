"""Builds the other two interfaces to coinsim: the Python package and the example plug-in."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT

BUILD = ROOT / "build"


def cmake(*arguments: str | Path) -> None:
    subprocess.run(["cmake", *arguments], check=True, stdout=subprocess.DEVNULL)


def python_package() -> Path:
    """The folder to import it from."""
    package = BUILD / "bench-package"
    newest = max(file.stat().st_mtime for file in (BUILD / "lib").iterdir())
    if not package.exists() or package.stat().st_mtime < newest:
        shutil.rmtree(package, ignore_errors=True)
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([ROOT / "scripts" / "build-wheel", folder], check=True)
            pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target"]
            subprocess.run([*pip, package, *Path(folder).glob("*.whl")], check=True)
    return package


def example_plugin(folder: Path) -> Path:
    """It adds the noise model `trap`."""
    prefix, build = folder / "coinsim", folder / "plugin"
    cmake("--install", BUILD, "--prefix", prefix)
    cmake("-S", ROOT / "examples" / "plugin", "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
    cmake("--build", build)
    return build / "libtrap.so"
