"""Fit a network to rows, and ask it about others."""

import math
import random
import time
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from licet.indexer.claims.pieces import BODY, HEADING
from training.rows import CONCERN, SUSPECT, Label

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# A processor that has to emulate it takes over twice as long as with float32.
_HAS_BFLOAT16 = DEVICE == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16", False)
_KEEP_HEADING = 0.7  # A sentence must also be readable with none.
_ANCHOR_WEIGHT = 0.4
_WARM_UP = 0.04
_FAINTEST = 0.02  # A teacher's smaller chances are not kept.


class EncodedRow(NamedTuple):
    place: int  # Among the rows.
    ids: array
    parts: array
    targets: list[tuple[int, float, int]]  # A class, its chance, and its anchor piece or -1.
    starts: array  # The first character of each piece's word, or -1 before the sentence.


@cache
def _cuts(cutter):
    """Cutting takes a tenth of an epoch, so each context is cut once."""
    return {}


def _cut(cutter, contexts):
    cuts = _cuts(cutter)
    new = iter({each for each in contexts if each not in cuts})
    while some := list(islice(new, 1000)):
        for context, pieces in zip(some, cutter.cut(some), strict=True):
            spans = pieces.spans(range(pieces.start, len(pieces.ids) - 1))
            starts = [-1] * pieces.start + [first for first, _ in spans]
            cuts[context] = [array("i", it) for it in (pieces.ids, pieces.parts, starts)]
    return map(cuts.get, contexts)


def _examples(network, rows, keep_heading=1.0):
    numbers = {name: number for number, name in enumerate(network.classes)}
    cuts = _cut(network.cutter, [row.context for row in rows])
    for place, (row, cut) in enumerate(zip(rows, cuts, strict=True)):
        if random.random() >= keep_heading:
            below = cut[1].count(HEADING) - 1  # The last piece is marked so too.
            cut = [each[:1] + each[below:] for each in cut]
        ids, parts, starts = cut
        targets = {}
        for label in row.labels:
            anchor = -1
            if label.at is not None:
                word = starts[bisect_right(starts, label.at) - 1]
                anchor = max(bisect_left(starts, word), parts.index(BODY))
            for name in [label.name, CONCERN] if label.flag else [label.name]:
                if name in numbers:
                    targets.setdefault(numbers[name], (numbers[name], label.chance, anchor))
        if len(ids) <= network.longest:
            yield EncodedRow(place, ids, parts, list(targets.values()), starts)


def _batches(found, pieces):
    """A batch holds one length only, so nothing is padded."""
    by_length = defaultdict(list)
    for example in found:
        by_length[len(example.ids)].append(example)
    for length, alike in by_length.items():
        random.shuffle(alike)
        count = math.ceil(len(alike) * length / pieces)
        yield from filter(None, (alike[first::count] for first in range(count)))


def _embed(network, batch, hidden=0.0):
    ids = torch.tensor(np.array([each.ids for each in batch]), device=DEVICE)
    parts = torch.tensor(np.array([each.parts for each in batch]), device=DEVICE)
    ids = ids.masked_fill(torch.rand(ids.shape, device=DEVICE) < hidden, network.cutter.unknown)
    return network.pieces(ids) + network.parts(parts), parts


def _scores(network, embedded, parts):
    with torch.autocast(DEVICE, torch.bfloat16, enabled=_HAS_BFLOAT16):
        return network(embedded, parts).float()


def _learn(network, batch, hidden, nudge):
    """With a `nudge`, learn again with the embeddings moved the worst way (Miyato et al. 2017)."""
    embedded, parts = _embed(network, batch, hidden)
    given, suspect = embedded.detach().requires_grad_(), network.classes.index(SUSPECT)
    loss = _loss(_scores(network, given, parts), batch, suspect)
    (loss / 100).backward()
    if nudge:
        size = nudge * given.detach().square().sum((1, 2), keepdim=True).sqrt()
        worst = size * functional.normalize(given.grad, dim=(1, 2), eps=1e-20)
        (_loss(_scores(network, given + worst, parts), batch, suspect) / 100).backward()
    embedded.backward(given.grad)
    return loss.item()


def _loss(scores, batch, suspect):
    """Which classes the sentence has, and at which piece each one stands."""
    whole = scores.logsumexp(1)
    listed = [(row, *target) for row, each in enumerate(batch) for target in each.targets]
    table = torch.tensor(listed or [(0, 0, 0, -1)], dtype=torch.float32, device=DEVICE)
    row, number, anchor = (table[:, column].long() for column in (0, 1, 3))
    wanted = torch.zeros_like(whole).index_put_((row, number), table[:, 2])
    known = torch.ones_like(whole)
    known[:, suspect] = 0  # Only some rows say whether they are harmless.
    known[row, number] = 1
    which = functional.binary_cross_entropy_with_logits(whole, wanted, known, reduction="sum")
    where = (whole[row, number] - scores[row, anchor, number]) * table[:, 2] * (anchor >= 0)
    return which + _ANCHOR_WEIGHT * where.sum()


def fit(
    network, draw_rows, *, epochs, rate, pieces, hidden=0.02, nudge=0, head_rate=None, report=print
):
    """Train on the rows that `draw_rows` gives for each epoch, about `pieces` at a step."""
    network.to(DEVICE)
    head = list(network.head.parameters())
    body = [it for name, it in network.named_parameters() if not name.startswith("head.")]
    groups = [{"params": body, "peak": rate}, {"params": head, "peak": head_rate or rate}]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.02, betas=(0.9, 0.98), fused=True)
    for epoch in range(epochs):
        began, total, waiting = time.monotonic(), 0.0, 0
        batches = list(_batches(_examples(network, draw_rows(), _KEEP_HEADING), pieces))
        random.shuffle(batches)
        network.train()
        for number, batch in enumerate(batches):
            total += _learn(network, batch, hidden, nudge)
            waiting += len(batch) * len(batch[0].ids)
            if waiting < 0.7 * pieces:  # A rare length makes a small batch.
                continue
            done = (epoch + number / len(batches)) / epochs
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(
                    done / _WARM_UP + 0.01, (1 - done) / (1 - _WARM_UP)
                )
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
            optimizer.step()
            optimizer.zero_grad()
            waiting = 0
        seconds, loss = time.monotonic() - began, total / sum(map(len, batches))
        report(f"Epoch {epoch + 1}: {seconds:.0f} s, loss {loss:.3f}")
    network.eval()


@torch.no_grad()
def predict(network, rows):
    """Return the rows with the network's chances as their labels, or None for one too long."""
    network.to(DEVICE).eval()
    answers = [None] * len(rows)
    for batch in _batches(_examples(network, rows), 4000):
        scores = _scores(network, *_embed(network, batch))
        chances, anchors = scores.logsumexp(1).sigmoid().cpu(), scores.argmax(1).cpu()
        for each in batch:
            answers[each.place] = replace(rows[each.place], labels=[])
        kept = chances >= _FAINTEST
        kept[:, network.classes.index(SUSPECT)] = True
        found = kept.nonzero().tolist(), chances[kept].tolist(), anchors[kept].tolist()
        for (row, number), chance, anchor in zip(*found, strict=True):
            label = Label(
                network.classes[number], batch[row].starts[anchor], chance=round(chance, 3)
            )
            answers[batch[row].place].labels.append(label)
    return answers
