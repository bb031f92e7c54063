"""The bitstream workload in NumPy: bitstream_numpy.py DEVICES FLIPS PROBABILITY RHO.

It flips by comparing random bytes, with more bits only on a tie, counts on packed words, and
splits the devices over two threads. It takes the same counts as coinsim and leaves out the drift
fit. The NIST tests get their statistics and no p-values, which spares importing SciPy.
"""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.uint64]
LAGS = (1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48)
NIST_DEVICES, NIST_FLIPS = 16, 1_000_000


def coins(rng: np.random.Generator, count: int, probability: float) -> Words:
    """`count` words of independent flips."""
    uniform = rng.bit_generator.random_raw(8 * count).view(np.uint8)
    leading, rest = divmod(probability * 256, 1)
    bits = uniform < np.uint8(leading)
    if rest:
        ties = np.flatnonzero(uniform == np.uint8(leading))
        bits[ties] = rng.random(ties.size) < rest
    return np.packbits(bits, bitorder="little").view(np.uint64)


def delayed(words: Words, lag: int) -> Words:
    shifted = words << np.uint64(lag)
    shifted[:, 1:] |= words[:, :-1] >> np.uint64(64 - lag)
    return shifted


def flips(rng: np.random.Generator, shape: tuple[int, int], p: float, rho: float) -> Words:
    """A chain keeps its last bit with chance rho. A doubling scan fills in those bits."""
    words = coins(rng, shape[0] * shape[1], p).reshape(shape)
    if rho:
        kept = coins(rng, words.size, rho).reshape(shape)
        words &= ~kept
        for lag in (1, 2, 4, 8, 16, 32):
            words |= kept & delayed(words, lag)
            kept &= delayed(kept, lag)
    return words


def ones(words: Words) -> int:
    return int(np.bitwise_count(words).sum(dtype=np.uint32))


def allan_sums(level: NDArray[np.float32]) -> list[float]:
    sums = []
    while level.shape[1] > 1:
        even, odd = level[:, :-1:2], level[:, 1::2]
        difference = even - odd
        sums.append(float(np.vdot(difference, difference)))
        level = even + odd
    return sums


def nist_statistics(words: Words) -> list[float]:
    bits = np.unpackbits(words.view(np.uint8), bitorder="little")
    walk = np.cumsum(2 * bits.view(np.int8) - 1, dtype=np.int32)
    blocks = np.bitwise_count(words[: words.size // 2 * 2]).reshape(-1, 2).sum(axis=1) - 64.0
    octets = np.ndarray((8 * words.size - 3,), np.uint32, words, strides=(1,))
    patterns = sum(np.bincount(octets >> k & 0xFFFF, minlength=1 << 16) for k in range(8))
    shorter = np.reshape(patterns, (32, -1)).sum(axis=0) + 1e-9
    runs = np.packbits(bits[: bits.size // 10_000 * 10_000].reshape(-1, 10_000), axis=1)
    longest = np.zeros(len(runs))
    for _ in range(16):
        longest += runs.any(axis=1)
        runs[:, :-1] &= runs[:, :-1] << 1 | runs[:, 1:] >> 7
    changes = np.count_nonzero(bits[1:] != bits[:-1])
    entropy = shorter @ np.log(shorter)
    sums = (
        walk.min(),
        walk.max(),
        blocks @ blocks,
        np.dot(patterns, patterns),
        longest.sum(),
    )
    return [float(value) for value in (*sums, changes, entropy)]


def measure(seed: int, devices: int, count: int, p: float, rho: float) -> tuple[float, float]:
    """The share of ones and of changes, among the other counts."""
    rng = np.random.Generator(np.random.SFC64(seed))
    step = max(16, (1 << 15) // devices)
    totals = np.zeros(len(LAGS) + 3)
    kept, sums = [], []
    for first in range(0, count // 64, step):
        words = flips(rng, (devices, min(step, count // 64 - first)), p, rho)
        sums.append(np.bitwise_count(words))
        totals[: len(LAGS)] += [ones(words ^ delayed(words, lag)) for lag in LAGS]
        totals[-3:-1] += ones(words[1:] & words[:-1]), ones(words[16:] & words[:-16])
        across = np.unpackbits(words.view(np.uint8), axis=1).sum(axis=0, dtype=np.uint16)
        totals[-1] += np.square(across, dtype=np.float32).sum()
        if first < NIST_FLIPS // 64:
            kept.append(words[: NIST_DEVICES // 2])
    for sequence in np.concatenate(kept, axis=1):
        nist_statistics(sequence[: NIST_FLIPS // 64])
    level = np.concatenate(sums, axis=1).astype(np.float32)
    share = float(level.mean()) / 64
    allan_sums(level)
    return share, totals[0] / (devices * count)


def main() -> None:
    devices, count = map(int, sys.argv[1:3])
    p, rho = map(float, sys.argv[3:5])
    with ThreadPoolExecutor(2) as pool:
        halves = list(pool.map(lambda seed: measure(seed, devices // 2, count, p, rho), (0, 1)))
    share, changes = np.mean(halves, axis=0)
    print(f"probability {share:.5f} autocorrelation {1 - changes / (2 * share * (1 - share)):.5f}")


if __name__ == "__main__":
    main()
