"""Synapse sampling with fresh coins from torch.bernoulli. Prints the seconds of the loop alone."""

import time

import torch
from sampling_inputs import load_job

job = load_job()
layers = [
    (torch.tensor(w).abs(), torch.tensor(w).sign(), torch.tensor(b))
    for w, b in zip(job.weights, job.biases, strict=True)
]
votes = job.no_votes()
start = time.perf_counter()
for index, image in enumerate(torch.tensor(job.images) / 255):
    values = image.expand(job.samples, 1, -1)
    for depth, (chance, sign, bias) in enumerate(layers):
        matrices = torch.bernoulli(chance.expand(job.samples, -1, -1)).mul_(sign)
        values = torch.bmm(values.relu() if depth else values, matrices) + bias
    votes[index] = torch.bincount(values[:, 0].argmax(1), minlength=votes.shape[1]).numpy()
print(time.perf_counter() - start)
