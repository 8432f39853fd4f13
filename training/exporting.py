"""Write a student as the int8 ONNX file that licet ships."""

import json
import warnings

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from licet.indexer.claims.pieces import BODY
from training.rows import MARKS


class _Shipped(nn.Module):
    """Takes one sentence's pieces and parts, and gives what `Chances` holds."""

    def __init__(self, student, calibration):
        super().__init__()
        self.pieces, self.parts, self.rnn = student.pieces, student.parts, student.rnn
        order = list(map(student.classes.index, [*MARKS, *_forms(student)]))
        weight, bias = student.head.folded()[order], student.head.bias[order]
        self.head = nn.Linear(*reversed(weight.shape))
        self.head.load_state_dict({"weight": weight, "bias": bias})
        lines = [calibration["lines"][name] for name in (*MARKS, *["claims"] * (len(order) - 2))]
        self.slope, self.shift = torch.tensor(lines).T

    def forward(self, words):
        pieces, parts = words[0], words[1]
        states = self.rnn((self.pieces(pieces) + self.parts(parts))[None])[0][0]
        own = (parts == BODY).nonzero()[:, 0]
        states = states[own]
        scores = self.head(states)
        best, anchors = scores.max(0)
        # ONNX Runtime's own log-sum-exp is several times slower than these steps.
        logits = best + (scores - best).exp().sum(0).log()
        return (logits * self.slope + self.shift).sigmoid(), anchors + own[0], states.mean(0)


def _forms(student):
    return [name for name in student.classes if name not in MARKS]


def export(student, calibration, path):
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Shipped(student, calibration).eval(),
            (torch.full((2, 9), BODY),),
            path,
            input_names=["words"],
            output_names=["chances", "anchors", "state"],
            dynamic_axes={"words": {1: "length"}},
            dynamo=False,
        )
    quantize_dynamic(path, path, weight_type=QuantType.QInt8, per_channel=True)
    model = onnx.load(path)
    forms = [
        [None if part in ("other", "None") else part for part in name.split("/")]
        for name in _forms(student)
    ]
    about = {name: str(value) for name, value in calibration["cutoffs"].items()}
    onnx.helper.set_model_props(model, about | {"forms": json.dumps(forms)})
    onnx.save(model, path)
