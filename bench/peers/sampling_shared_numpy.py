"""Synapse sampling with one matrix for all inputs, in float32 on OpenBLAS."""

import numpy as np
from sampling_inputs import load_job

job = load_job()
rng = np.random.Generator(np.random.SFC64(1))
inputs = job.images.astype(np.float32) / 255
layers = [(np.abs(w), np.sign(w), b) for w, b in zip(job.weights, job.biases, strict=True)]
outputs = [np.empty((len(inputs), len(bias)), np.float32) for bias in job.biases]
votes, rows = job.no_votes(), np.arange(len(inputs))
for _ in range(job.samples):
    values = inputs
    for (chance, sign, bias), out in zip(layers, outputs, strict=True):
        values = np.matmul(values, (rng.random(chance.shape, np.float32) < chance) * sign, out=out)
        values += bias
        if out is not outputs[-1]:
            np.maximum(values, 0, out=values)
    votes[rows, values.argmax(1)] += 1
job.report(votes)
