"""Run the trained reader. docs/reader.md says how it was made."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from licet.indexer.claims.context import Context
from licet.indexer.claims.pieces import Pieces, shipped_cutter
from licet.indexer.records import Party, Stance

WEIGHTS = Path(__file__).with_name("reader.onnx")
CONCERN = 0  # The class that says that a lawyer would flag the sentence,
SUSPECT = 1  # and the one that says that it is more than a harmless remark. The rest are forms.
_SHARE = 64  # Sentences that a thread takes at a time.


class Form(NamedTuple):
    """A class of the reader: one kind of claim."""

    topic: str | None
    stance: Stance
    party: Party | None


class Chances(NamedTuple):
    of: NDArray[np.float32]  # For each class, the calibrated chance that the sentence has it,
    anchors: NDArray[np.int64]  # and the piece that speaks most for it.
    # The mean of the pieces' states. It changes with the weights, so an index must not store it.
    state: NDArray[np.float32]
    pieces: Pieces


class Network:
    def __init__(self, weights: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        about = self._session.get_modelmeta().custom_metadata_map
        self.forms = {
            number: Form(*form) for number, form in enumerate(json.loads(about["forms"]), 2)
        }
        self.cutoff = float(about["cutoff"])
        self.doubted_from = float(about["doubted_from"])
        self.harmless_below = float(about["harmless_below"])

    def run(self, contexts: Sequence[Context]) -> list[Chances]:
        shares = [contexts[first : first + _SHARE] for first in range(0, len(contexts), _SHARE)]
        if len(shares) < 2:
            return self._run(contexts)
        with ThreadPoolExecutor(_threads()) as pool:
            return [each for share in pool.map(self._run, shares) for each in share]

    def _run(self, contexts: Sequence[Context]) -> list[Chances]:
        # One at a time: quantizing scales a whole batch, so neighbors would change an answer.
        return list(map(self._read, shipped_cutter().cut(contexts)))

    def _read(self, pieces: Pieces) -> Chances:
        (words, _), *later = pieces.windows()
        chances, anchors, state = self._session.run(None, {"words": np.array(words)})
        for words, shift in later:
            more, places, _ = self._session.run(None, {"words": np.array(words)})
            anchors = np.where(more > chances, places + shift, anchors)
            chances = np.maximum(more, chances)
        return Chances(chances, anchors, state, pieces)


@cache
def shipped_network() -> Network:
    return Network(WEIGHTS)


def _threads() -> int:
    """A build's workers already fill the cores, and say so as they do to every other library."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdecimal() and int(limit) else min(os.cpu_count() or 1, 8)
