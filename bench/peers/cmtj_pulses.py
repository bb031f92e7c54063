"""Sends write pulses to the reference junction with cmtj's stochastic Heun solver.

Usage: cmtj_pulses.py PULSES PROCESSES. Prints the seconds that the pulses took, without start-up.
"""

import math
import multiprocessing
import sys
import time
from typing import Any

import cmtj

MU0 = 4e-7 * math.pi
AREA_M2 = math.pi * 20e-9**2
FAIR_CURRENT_A = 2.5705 * 38.1834e-6


def switches(_: int) -> bool:
    up, zero = cmtj.CVector(0, 0, 1), cmtj.CVector(0, 0, 0)
    start = cmtj.CVector(0.149, 0, 0.989)
    layer = cmtj.Layer.createSTTLayer(
        "free", start, up, MU0 * 1e6, 1.5e-9, AREA_M2, [zero] * 3, 0.02, 1.0, 0.0, 0.6
    )
    layer.setReferenceLayer(cmtj.CVector(0, 0, -1))
    junction = cmtj.Junction([layer])
    constant = cmtj.ScalarDriver.getConstantDriver
    junction.setLayerAnisotropyDriver("free", constant(1e5))
    junction.setLayerTemperatureDriver("free", constant(300))
    junction.setLayerCurrentDriver("free", constant(FAIR_CURRENT_A / AREA_M2))
    # cmtj's type stubs lack the choice of solver.
    heun: dict[str, Any] = {"solverMode": cmtj.SolverMode.Heun}
    junction.runSimulation(2e-9, 1e-12, 2e-9, **heun)
    return bool(junction.getLayerMagnetisation("free").z < 0)


if __name__ == "__main__":
    with multiprocessing.Pool(int(sys.argv[2])) as pool:
        began = time.perf_counter()
        outcomes = pool.map(switches, range(int(sys.argv[1])))
        print(time.perf_counter() - began, sum(outcomes) / len(outcomes))
