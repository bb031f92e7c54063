"""Synapse sampling with fresh coins for every input, as fast as NumPy allows.

Raw random bytes meet 8-bit thresholds, which is biased. Rows whose input is zero are skipped, and
two processes share the inputs.
"""

import multiprocessing
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sampling_inputs import load_job

job = load_job()
thresholds = [np.minimum(np.round(np.abs(w) * 256), 255).astype(np.uint8) for w in job.weights]
signs = [np.sign(w).astype(np.int8) if (w < 0).any() else None for w in job.weights]
CHUNK = 4  # Samples whose coins stay in cache together.


def flips(bits: np.random.SFC64, layer: int, rows: NDArray[Any], chunk: int) -> Iterator[Any]:
    threshold, sign = thresholds[layer][rows], signs[layer]
    sign = None if sign is None else sign[rows]
    for done in range(0, job.samples, chunk):
        samples = min(chunk, job.samples - done)
        count = samples * threshold.size
        uniforms = bits.random_raw(count // 8 + 1).view(np.uint8)[:count]
        coins = uniforms.reshape(samples, *threshold.shape) < threshold
        yield coins.view(np.uint8) if sign is None else coins.view(np.int8) * sign


def sample_image(bits: np.random.SFC64, image: NDArray[np.uint8]) -> NDArray[Any]:
    rows = np.flatnonzero(image)
    # 16-bit sums are the fastest, and the columns of these networks stay within them.
    pixels = image[rows].astype(np.uint16 if signs[0] is None else np.int16)
    sums = [np.einsum("srw,r->sw", coins, pixels) for coins in flips(bits, 0, rows, CHUNK)]
    values = np.concatenate(sums) * np.float32(1 / 255) + job.biases[0]
    for layer in range(1, len(thresholds)):
        rows = np.flatnonzero((values > 0).any(0))
        coins = next(flips(bits, layer, rows, job.samples)).astype(np.float32)
        values = (np.maximum(values[:, None, rows], 0) @ coins)[:, 0] + job.biases[layer]
    return np.bincount(values.argmax(1), minlength=values.shape[1])


def sample_half(half: int) -> NDArray[Any]:
    bits = np.random.SFC64(half)
    return np.array([sample_image(bits, image) for image in np.array_split(job.images, 2)[half]])


with multiprocessing.get_context("fork").Pool(2) as pool:
    job.report(np.concatenate(pool.map(sample_half, range(2))))
