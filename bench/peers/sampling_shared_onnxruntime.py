"""Synapse sampling with one matrix for all inputs, in int8 on onnxruntime's fused QGemm."""

from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from sampling_inputs import Job, load_job


def build_session(job: Job) -> Any:
    """The sampled matrices are inputs. Hidden values are bytes, which applies the ReLU."""
    constants: dict[str, Any] = {"one": np.float32(1), "u0": np.uint8(0), "s0": np.int8(0)}
    nodes, inputs = [], [helper.make_tensor_value_info("x0", TensorProto.UINT8, None)]
    values, step = job.images[:256] / 255, 1 / 255
    for i, (weights, bias) in enumerate(zip(job.weights, job.biases, strict=True)):
        constants |= {f"step{i}": np.float32(step), f"b{i}": np.round(bias / step).astype(np.int32)}
        inputs.append(helper.make_tensor_value_info(f"w{i}", TensorProto.INT8, weights.shape))
        operands = [f"x{i}", f"step{i}", "u0", f"w{i}", "one", "s0", f"b{i}"]
        if i + 1 < len(job.weights):
            operands += [f"step{i + 1}", "u0"]
        nodes.append(helper.make_node("QGemm", operands, [f"x{i + 1}"], domain="com.microsoft"))
        values = np.maximum(values @ weights + bias, 0)
        step = 1.5 * values.max() / 255
    logits = helper.make_tensor_value_info(f"x{len(nodes)}", TensorProto.FLOAT, None)
    tensors = [numpy_helper.from_array(np.asarray(v), name) for name, v in constants.items()]
    model = helper.make_model(
        helper.make_graph(nodes, "sampled", inputs, [logits], tensors),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
        ir_version=8,
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 2
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


job = load_job()
session = build_session(job)
rng = np.random.Generator(np.random.SFC64(1))
layers = [(np.abs(weights), np.sign(weights).astype(np.int8)) for weights in job.weights]
votes, rows = job.no_votes(), np.arange(len(job.images))
for _ in range(job.samples):
    feed = {
        f"w{i}": (rng.random(chance.shape, np.float32) < chance) * sign
        for i, (chance, sign) in enumerate(layers)
    }
    votes[rows, session.run(None, feed | {"x0": job.images})[0].argmax(1)] += 1
job.report(votes)
