"""Run the trained reader. docs/reader.md says how it was made."""

import json
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from licet.indexer.claims.context import Context
from licet.indexer.claims.familiarity import favored
from licet.indexer.claims.pieces import BODY, Pieces, Window, shipped_cutter
from licet.indexer.records import Party, Stance
from licet.indexer.workers import usable_cores

WEIGHTS = Path(__file__).with_name("reader.onnx")
CONCERN = 0  # The class that says that a lawyer would flag the sentence,
SUSPECT = 1  # and the one that says that it is more than a harmless remark. The rest are forms.
PINNED = 2  # Units at the end of each direction's state that only fix its scale.
_BATCH = 18  # Twice as quick as one sentence at a time. More outgrow the processor's cache.
_MOST_PADDED = 1.5

_Answer = tuple[NDArray[np.float32], NDArray[np.int32], NDArray[np.float32]]


class Form(NamedTuple):
    """A class of the reader: one kind of claim."""

    topic: str | None
    stance: Stance
    party: Party | None


class Chances(NamedTuple):
    of: NDArray[np.float32]  # For each class, the calibrated chance that the sentence has it,
    anchors: NDArray[np.int32]  # and, unless that is slight, the piece that speaks most for it.
    # The mean of the pieces' states. It changes with the weights, so an index must not store it.
    state: NDArray[np.float32]
    pieces: Pieces


class Network:
    def __init__(self, weights: Path) -> None:
        # Unless told before it loads, ONNX Runtime reports to Microsoft (its Privacy.md).
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # In case the caller had loaded it already.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Without this, int8 sums overflow on x86 processors that lack VNNI, and claims change.
        options.add_session_config_entry("session.x64quantprecision", "1")
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        about = self._session.get_modelmeta().custom_metadata_map
        self.forms = {
            number: Form(*form) for number, form in enumerate(json.loads(about["forms"]), 2)
        }
        self.cutoff = float(about["cutoff"])
        self.doubted_from = float(about["doubted_from"])
        self.harmless_below = float(about["harmless_below"])
        self.suspect_from = float(about["suspect_from"])
        self._slopes, self._shifts = np.array(json.loads(about["lines"]), np.float32).T

    def run(self, contexts: Sequence[Context]) -> list[Chances]:
        """A sentence gets the very same numbers in any batch: training/exporting.py says how."""
        cut = shipped_cutter().cut(contexts)
        windows = [(at, window) for at, pieces in enumerate(cut) for window in pieces.windows()]
        batches = list(_alike([len(window.ids) for _, window in windows]))
        asked = ([windows[at][1] for at in batch] for batch in batches)
        answers: dict[int, _Answer] = {}
        with ThreadPoolExecutor(usable_cores()) as pool:
            found = pool.map(self._read, asked) if len(batches) > 1 else map(self._read, asked)
            for batch, each in zip(batches, found, strict=True):
                answers.update(zip(batch, each, strict=True))
        read: list[Chances] = []
        for number, (at, _) in enumerate(windows):
            of, anchors, state = answers[number]
            if at < len(read):  # A later stretch of a very long sentence.
                so_far = read.pop()
                anchors = np.where(of > so_far.of, anchors, so_far.anchors)
                of, state = np.maximum(of, so_far.of), so_far.state
            read.append(Chances(of, anchors, state, cut[at]))
        for one in read:
            one.of[SUSPECT] = favored(one.of.item(SUSPECT), one.pieces)
        return read

    def embed(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return the sum of each word's pieces' embeddings. Words that it reads alike lie close."""
        cut = shipped_cutter().tokenizer.encode_batch(list(words), add_special_tokens=False)
        ids = [each.ids or [shipped_cutter().unknown] for each in cut]
        distinct, places = np.unique(np.concatenate(ids, dtype=np.int32), return_inverse=True)
        row = distinct[None]
        inputs = {"pieces": row, "parts": row * 0, "lengths": np.ones_like(distinct)}
        vectors: NDArray[np.float32] = self._session.run(["embedded"], inputs)[0][0]
        return np.add.reduceat(vectors[places], np.cumsum([0, *map(len, ids[:-1])]))

    def _read(self, windows: list[Window]) -> list[_Answer]:
        lengths = np.array([len(each.ids) for each in windows], np.int32)
        pieces, parts = np.zeros((2, lengths.max(), len(windows)), np.int32)
        for column, each in enumerate(windows):
            pieces[: len(each.ids), column], parts[: len(each.ids), column] = each.ids, each.parts
        scores, states = self._session.run(
            ["scores", "states"], {"pieces": pieces, "parts": parts, "lengths": lengths}
        )
        # NumPy adds along the first axis in order, so padding does not even change the rounding.
        is_context = parts != BODY
        scores[is_context], states[is_context] = -np.inf, 0
        best = scores.max(0)
        scores -= best
        logits = best + np.log(np.exp(scores, out=scores).sum(0))
        with np.errstate(over="ignore"):
            chances = 1 / (1 + np.exp(-logits * self._slopes - self._shifts))
        is_asked = chances >= self.doubted_from
        is_asked[:, CONCERN] = True
        rows, columns = is_asked.nonzero()
        anchors = np.zeros(chances.shape, np.int32)
        shifts = np.array([each.shift for each in windows])
        anchors[rows, columns] = scores[:, rows, columns].argmax(0) + shifts[rows]
        sums = states.sum(0).reshape(len(windows), 2, -1)[..., :-PINNED].reshape(len(windows), -1)
        means = sums / (~is_context).sum(0, dtype=np.float32)[:, None]
        return list(zip(chances, anchors, means, strict=True))


def _alike(lengths: list[int]) -> Iterator[list[int]]:
    """Put the places of lengths into batches that need little padding."""
    batch: list[int] = []
    for at in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) == _BATCH or lengths[at] > lengths[batch[0]] * _MOST_PADDED):
            yield batch
            batch = []
        batch.append(at)
    if batch:
        yield batch


@cache
def shipped_network() -> Network:
    return Network(WEIGHTS)
