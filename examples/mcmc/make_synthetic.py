"""Prints the synthetic case study: a logistic regression on two standard normal predictors."""

import math
import random
import sys

COEFFICIENTS = (0.5, 1.0, -1.5)

points = int(sys.argv[1]) if len(sys.argv) > 1 else 1500
random.seed(1)
print("y,x1,x2")
for _ in range(points):
    x1, x2 = (round(random.gauss(0, 1), 3) for _ in range(2))
    margin = COEFFICIENTS[0] + COEFFICIENTS[1] * x1 + COEFFICIENTS[2] * x2
    print(f"{int(random.random() < 1 / (1 + math.exp(-margin)))},{x1},{x2}")
