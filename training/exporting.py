"""Write a student as the int8 ONNX file that licet ships.

ONNX Runtime's int8 operators scale their input by its range over a whole batch, so a sentence's
answer would depend on its neighbors. Here every layer has two more units, which are *pinned* at the
highest and the lowest value that any unit can take. That fixes each range, and with it each answer.
"""

import json

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from licet.indexer.claims.network import PINNED
from training.rows import MARKS

_SATURATED = 20.0  # A gate that is given this is wide open, and its tanh is 1.
_ENDS = np.array([1, -1], np.float32)
_GATES = [0, 3, 1, 2]  # From PyTorch's order, i f g o, to ONNX's, i o f g.
_RUNTIME = "com.microsoft"


class _Graph:
    def __init__(self):
        self.nodes, self.constants = [], []

    def add(self, operator, *inputs, name=None, **attributes):
        """Return the name of a new node's output. An input is such a name, or an array."""
        name = name or f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, map(self._name, inputs), [name], **attributes))
        return name

    def _name(self, value):
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name


def export(student, calibration, path):
    """The graph takes pieces and parts by place and sentence, and gives three arrays likewise."""
    weights = {name: value.numpy() for name, value in student.state_dict().items()}
    names = [*MARKS, *(name for name in student.classes if name not in MARKS)]
    order = list(map(student.classes.index, names))
    graph = _Graph()
    states = _embed(graph, weights["pieces.weight"], weights["parts.weight"])
    for layer in range(student.rnn.num_layers):
        states = _recur(graph, states, weights, layer)
    head = _with_pinned_inputs(
        student.head.folded().detach().numpy()[order], student.rnn.hidden_size
    )
    bias = weights["head.bias"][order]
    graph.add(
        "DynamicQuantizeMatMul", states, *_quantized(head.T), bias, name="scores", domain=_RUNTIME
    )
    graph.add("Identity", states, name="states")
    ends = [
        [helper.make_tensor_value_info(name, kind, None) for name in names]
        for names, kind in (
            (("pieces", "parts", "lengths"), TensorProto.INT32),
            (("scores", "states", "embedded"), TensorProto.FLOAT),
        )
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "reader", *ends, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=8,
    )
    helper.set_model_props(model, _about(names, calibration))
    onnx.save(model, path)


def _embed(graph, pieces, parts):
    step = np.array(np.abs(pieces).max() / 127, np.float32)
    table = np.rint(pieces / step).astype(np.int8)
    widest = max(np.abs(table * step + part).max() for part in parts)
    parts = np.hstack([parts, np.tile(_ENDS * widest * 1.001, (len(parts), 1))], dtype=np.float32)
    words = graph.add("Gather", np.pad(table, [(0, 0), (0, PINNED)]), "pieces")
    words = graph.add("DequantizeLinear", words, step, name="embedded")
    return graph.add("Add", words, graph.add("Gather", parts, "parts"))


def _recur(graph, inputs, weights, layer):
    def gates(name):
        """Return an array by direction, gate and unit, with blanks for the pinned units."""
        both = np.stack([weights[f"rnn.{name}_l{layer}{end}"] for end in ("", "_reverse")])
        both = both.reshape(2, 4, width, -1)[:, _GATES]
        return np.pad(both, [(0, 0), (0, 0), (0, PINNED), (0, 0)])

    def matrix(name):
        wide = _with_pinned_inputs(gates(name), width)
        return _quantized(wide.reshape(2, 4 * units, -1).transpose(0, 2, 1))

    width = weights["parts.weight"].shape[1]
    units = width + PINNED
    bias = (gates("bias_ih") + gates("bias_hh"))[..., 0]
    bias[:, :3, width:], bias[:, 3, width:] = _SATURATED, _ENDS * _SATURATED
    bias = np.pad(bias.reshape(2, -1), [(0, 0), (0, 4 * units)])
    cell = np.tile(np.pad(_ENDS * _SATURATED, (width, 0)), (2, 1, 1))
    shape = graph.add("Concat", graph.add("Shape", "lengths"), np.array([1]), axis=0)
    (across, *across_scale), (along, *along_scale) = matrix("weight_ih"), matrix("weight_hh")
    states = graph.add(
        "DynamicQuantizeLSTM",
        *(inputs, across, along, bias, "lengths", "", graph.add("Expand", cell, shape), ""),
        *across_scale,
        *along_scale,
        domain=_RUNTIME,
        direction="bidirectional",
        hidden_size=units,
    )
    states = graph.add("Transpose", states, perm=[0, 2, 1, 3])
    return graph.add("Reshape", states, np.array([0, 0, -1]))


def _with_pinned_inputs(weights, width):
    """Each `width` of inputs is followed by the pinned ones, which have no weight."""
    apart = weights.reshape(*weights.shape[:-1], -1, width)
    padded = np.pad(apart, [(0, 0)] * (apart.ndim - 1) + [(0, PINNED)])
    return padded.reshape(*weights.shape[:-1], -1)


def _quantized(matrix):
    """Return int8 weights, with a scale and a zero point for each column."""
    scale = np.maximum(np.abs(matrix).max(-2), 1e-6).astype(np.float32) / 127
    whole = np.rint(matrix / scale[..., None, :]).astype(np.int8)
    return whole, scale, np.zeros(scale.shape, np.int8)


def _about(names, calibration):
    forms = [
        [None if part in ("other", "None") else part for part in name.split("/")]
        for name in names[len(MARKS) :]
    ]
    lines = [calibration["lines"][name if name in MARKS else "claims"] for name in names]
    about = calibration["cutoffs"] | {"forms": forms, "lines": lines}
    return {name: json.dumps(value) for name, value in about.items()}
