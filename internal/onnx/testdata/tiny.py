"""Write a CTC model that hears tones: output k wins in a frame that holds 125·(k+1) Hz, and the blank in any other.

Usage: tiny.py FILE OUTPUTS BLANK STRIDE [mask|features]
"""

import sys

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

path, outputs, blank, stride, *kind = sys.argv[1:]
outputs, blank, stride = int(outputs), int(blank), int(stride)
phases = 2 * np.pi * 125 * np.arange(1, outputs + 1)[:, None, None] * np.arange(400) / 16000
bias = np.zeros(outputs)
bias[blank] = 6
constants = {
    "cos": np.cos(phases).astype("f") / 20,
    "sin": np.sin(phases).astype("f") / 20,
    "bias": bias.astype("f"),
    "one": np.array([1]),
}
nodes = [
    helper.make_node("Unsqueeze", ["audio", "one"], ["channel"]),
    helper.make_node("Conv", ["channel", "cos"], ["re"], strides=[stride]),
    helper.make_node("Conv", ["channel", "sin"], ["im"], strides=[stride]),
    helper.make_node("Mul", ["re", "re"], ["re2"]),
    helper.make_node("Mul", ["im", "im"], ["im2"]),
    helper.make_node("Add", ["re2", "im2"], ["power"]),
    helper.make_node("Sqrt", ["power"], ["level"]),
    helper.make_node("Transpose", ["level"], ["frames"], perm=[0, 2, 1]),
    helper.make_node("Add", ["frames", "bias"], ["logits"]),
]
inputs = [helper.make_tensor_value_info("audio", TensorProto.FLOAT, [1, "samples"])]
if kind == ["mask"]:
    inputs.insert(0, helper.make_tensor_value_info("attention_mask", TensorProto.INT64, [1, "samples"]))
if kind == ["features"]:
    inputs.append(helper.make_tensor_value_info("input_features", TensorProto.FLOAT, [1, 80, "frames"]))
result = helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, "frames", outputs])
graph = helper.make_graph(
    nodes, "tones", inputs, [result], [numpy_helper.from_array(v, k) for k, v in constants.items()]
)
onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), path)
