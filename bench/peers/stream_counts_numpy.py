"""The counts behind `coinsim fit` in NumPy: stream_counts_numpy.py STREAM.bin."""

import sys

import numpy as np
from bitstream_numpy import LAGS, allan_sums, delayed, ones


def main() -> None:
    bits = np.unpackbits(np.fromfile(sys.argv[1], np.uint8))
    words = np.packbits(bits, bitorder="little").view(np.uint64).reshape(1, -1)
    changes = [ones(words ^ delayed(words, lag)) for lag in LAGS]
    print(ones(words), changes, allan_sums(np.bitwise_count(words).astype(np.float32)))


if __name__ == "__main__":
    main()
