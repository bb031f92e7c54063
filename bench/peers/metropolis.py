"""Random-walk Metropolis for a logistic regression, in NumPy and double precision.

Usage: metropolis.py TABLE.csv ITERATIONS. The target is the first column. Prints the seconds that
the sampling loop took, without start-up, loading or tuning.
"""

import math
import sys
import time

import numpy as np

PRIOR_PRECISION = 1 / 10**2

table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
iterations = int(sys.argv[2])
rows = np.column_stack([np.ones(len(table)), table[:, 1:]]) * (1 - 2 * table[:, :1])
rows = np.asfortranarray(rows)  # −ℓ = log(1 + exp(row·θ))
size = rows.shape[1]

theta = np.zeros(size)
for _ in range(20):
    miss = 1 / (1 + np.exp(-rows @ theta))
    hessian = (rows.T * (miss * (1 - miss))) @ rows + PRIOR_PRECISION * np.eye(size)
    theta -= np.linalg.solve(hessian, rows.T @ miss + PRIOR_PRECISION * theta)
shape = 2.38 / math.sqrt(size) * np.linalg.cholesky(np.linalg.inv(hessian))

start = time.perf_counter()
generator = np.random.default_rng(1)
steps = generator.standard_normal((iterations, size)) @ shape.T
allowances = generator.standard_exponential(iterations).tolist()
draws = np.empty((iterations, size))
work = np.empty(len(rows))
energy = math.inf
for index in range(iterations):
    proposal = theta + steps[index]
    np.dot(rows, proposal, out=work)
    np.log1p(np.exp(work, out=work), out=work)
    proposed = work.sum() + PRIOR_PRECISION / 2 * proposal.dot(proposal)
    if proposed - energy < allowances[index]:
        theta, energy = proposal, proposed
    draws[index] = theta
print(time.perf_counter() - start)
