"""One float32 pass over the inputs of an .npz. Prints the seconds taken, from loading on."""

import sys
import time

import numpy as np
import onnxruntime

start = time.perf_counter()
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 2
session = onnxruntime.InferenceSession(sys.argv[1], options)
(given,) = session.get_inputs()
data = np.load(sys.argv[2])
inputs = data["x"].reshape(-1, 1, *given.shape[1:]) / np.float32(255)
answers = [session.run(None, {given.name: x})[0].argmax() for x in inputs]
print(time.perf_counter() - start, np.mean(answers == data["y"]))
