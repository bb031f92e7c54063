"""Each noise model alone, as the bitstream workload and a crossbar see it; and the examples."""

import math

import numpy as np
import pytest
