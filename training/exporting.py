"""Write a student as the int8 ONNX file that licet ships."""

import json
import warnings

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from licet.indexer.claims.pieces import BODY


class _Shipped(nn.Module):
    """Takes one sentence's pieces and parts, and gives each class its chance and its anchor."""

    def __init__(self, student, calibration):
        super().__init__()
        self.pieces, self.parts, self.rnn = student.pieces, student.parts, student.rnn
        self.head = nn.Linear(*reversed(student.head.weight.shape))
        self.head.load_state_dict({"weight": student.head.folded(), "bias": student.head.bias})
        lines = [calibration["concern"], *[calibration["claims"]] * (len(student.classes) - 1)]
        self.slope, self.shift = torch.tensor(lines).T

    def forward(self, words):
        pieces, parts = words[0], words[1]
        states = self.rnn((self.pieces(pieces) + self.parts(parts))[None])[0][0]
        own = (parts == BODY).nonzero()[:, 0]
        scores = self.head(states[own])
        best, anchors = scores.max(0)
        # ONNX Runtime's own log-sum-exp is several times slower than these steps.
        logits = best + (scores - best).exp().sum(0).log()
        return (logits * self.slope + self.shift).sigmoid(), anchors + own[0]


def export(student, calibration, path):
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Shipped(student, calibration).eval(),
            (torch.full((2, 9), BODY),),
            path,
            input_names=["words"],
            output_names=["chances", "anchors"],
            dynamic_axes={"words": {1: "length"}},
            dynamo=False,
        )
    quantize_dynamic(path, path, weight_type=QuantType.QInt8, per_channel=True)
    model = onnx.load(path)
    forms = [
        [None if part in ("other", "None") else part for part in name.split("/")]
        for name in student.classes[1:]
    ]
    about = {name: str(calibration[name]) for name in ("cutoff", "doubted_from")}
    onnx.helper.set_model_props(model, about | {"forms": json.dumps(forms)})
    onnx.save(model, path)
