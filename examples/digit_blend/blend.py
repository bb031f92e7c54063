"""Does a blend of two digits split the vote?

Fades test images of one digit into those of another, samples a network on every mixture, and
charts the share of the votes against the blend. Needs NumPy and Plotly.

    python3 blend.py NETWORK.onnx $COINSIM_DATA/mnist --digits 4 9
"""

import argparse
import gzip
import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from plotly.graph_objects import Figure  # type: ignore[import-not-found,import-untyped,unused-ignore]

BLENDS = np.linspace(0, 1, 11)


def read_idx(file: Path, header: int) -> NDArray[np.uint8]:
    return np.frombuffer(gzip.decompress(file.read_bytes()), np.uint8, offset=header)


def write_blends(mnist: Path, digits: list[int], pairs: int, file: Path) -> None:
    images = read_idx(mnist / "t10k-images-idx3-ubyte.gz", 16).reshape(-1, 28, 28)
    labels = read_idx(mnist / "t10k-labels-idx1-ubyte.gz", 8)
    first, second = (images[labels == digit][:pairs].astype(float) for digit in digits)
    blends = np.concatenate([(1 - blend) * first + blend * second for blend in BLENDS])
    nearer = np.repeat(np.where(BLENDS <= 0.5, *digits), pairs)
    np.savez(file, x=blends.round().astype(np.uint8), y=nearer)


def vote_shares(coinsim: str, network: Path, data: Path, out: Path) -> NDArray[np.float64]:
    """Returns blends x pairs x classes."""
    study = Path(__file__).with_name("study.json")
    keys = ["--set", f"workload.network={network}", "--set", f"workload.data={data}"]
    subprocess.run([coinsim, "run", str(study), "--out", str(out), *keys], check=True)
    point = (out / "results.csv").read_text().splitlines()[1].split(",")[0]
    votes = np.load(out / "points" / point / "votes.npy").reshape(len(BLENDS), -1, 10)
    return np.asarray(votes / votes.sum(axis=2, keepdims=True))


def summarise(shares: NDArray[np.float64], digits: list[int]) -> dict[str, NDArray[np.float64]]:
    """A mean of one half could also come from unanimous votes, so split votes are counted."""
    curves = {f"Votes for {digit}": shares[:, :, digit].mean(axis=1) for digit in digits}
    curves["Other votes"] = np.delete(shares, digits, axis=2).sum(axis=2).mean(axis=1)
    curves["Images with 10% for both"] = (shares[:, :, digits].min(axis=2) >= 0.1).mean(axis=1)
    return curves


def main() -> None:
    parser = argparse.ArgumentParser(description="Charts the vote on a blend of two digits.")
    parser.add_argument("network", type=Path)
    parser.add_argument("mnist", type=Path, help="the folder of MNIST's .gz files")
    parser.add_argument("--digits", type=int, nargs=2, default=[4, 9], choices=range(10))
    parser.add_argument("--out", type=Path, default=Path("results/digit_blend"))
    parser.add_argument("--coinsim", default="coinsim", help="the program")
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    data = given.out / "blends.npz"
    write_blends(given.mnist, given.digits, 200, data)
    shares = vote_shares(given.coinsim, given.network, data, given.out / "run")
    chart = Figure(layout={"template": "simple_white", "title": "Votes on a blend of two digits"})
    chart.update_xaxes(title=f"Share of {given.digits[1]} in the blend", tickformat=".0%")
    chart.update_yaxes(title="Share", tickformat=".0%")
    print(f"{'Blend':25}", *(f"{blend:.2f}" for blend in BLENDS))
    for name, curve in summarise(shares, given.digits).items():
        chart.add_scatter(x=BLENDS, y=curve, name=name, mode="lines+markers")
        print(f"{name:25}", *(f"{share:.2f}" for share in curve))
    chart.write_html(given.out / "blend.html")
    print(f"Chart: {given.out / 'blend.html'}")


if __name__ == "__main__":
    main()
