"""Train the tagger's weights, on UD English EWT and the output of `labelling`. Needs PyTorch.

python -m benchmarks.training.tagger DATA LABELLED.tsv [EPOCHS]
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn

from benchmarks.training.treebank import Labelled, read_treebank
from licet.indexer.tagging.features import FEATURES_PER_WORD, word_features
from licet.indexer.tagging.network import (
    ACTIVATION_LIMIT,
    DILATIONS,
    GAP,
    WEIGHT_SCALE,
    WEIGHTS,
)

WIDTH = 48
ACTIVATION_SCALE = 24  # A stored activation is its real value times this.
BATCH_WORDS = 2048
LEARNING_RATE = 0.008
NO_TAG = -100  # PyTorch's loss skips this label.
# How often a feature must occur to be kept, by the letter that names its kind.
LEAST_COUNT = {"w": 3, "s": 12, "4": 12, "p": 12}


class Tagger(nn.Module):
    """The network of `licet.indexer.tagging.network`, in real numbers."""

    def __init__(self, feature_count: int, tag_count: int) -> None:
        super().__init__()
        self.embeddings = nn.EmbeddingBag(feature_count + 1, WIDTH, mode="sum", sparse=True)
        nn.init.normal_(self.embeddings.weight, std=0.05)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.output = nn.Linear(WIDTH, tag_count)

    def forward(self, rows: torch.Tensor, is_word: torch.Tensor) -> torch.Tensor:
        # Dropping features teaches the network to tag words that it has never seen.
        kept = (rows > 0) & (torch.rand(rows.shape) > torch.tensor([0.2, *[0.1] * 5, 0.02]))
        state = self.embeddings(rows, per_sample_weights=kept.float()) * is_word
        for step, layer in zip(DILATIONS, self.layers, strict=True):
            window = torch.cat([state.roll(step, 0), state, state.roll(-step, 0)], dim=1)
            state = (state + layer(window).relu()).clamp(max=ACTIVATION_LIMIT / ACTIVATION_SCALE)
            state = state * is_word
        return self.output(state)


def join_hyphens(sentence: Labelled) -> Labelled:
    """Rejoin the compounds that the treebank splits and our tokenizer keeps whole."""
    joined: Labelled = []
    for place, (word, tag) in enumerate(sentence):
        if len(joined) > 1 and joined[-1] == ("-", "HYPH"):
            before_noun = any(later.startswith("NN") for _, later in sentence[place + 1 :][:1])
            modifies = before_noun and not tag.startswith("NNP")
            joined[-2:] = [(f"{joined[-2][0]}-{word}", "JJ" if modifies else tag)]
        else:
            joined.append((word, tag))
    return joined


def shouted(sentences: list[Labelled], generator: random.Random) -> list[Labelled]:
    """Copy some sentences in capitals, as disclaimers are written."""
    chosen = generator.sample(sentences, len(sentences) // 14)
    return [[(word.upper(), tag) for word, tag in sentence] for sentence in chosen]


def choose_features(sentences: list[Labelled]) -> list[str]:
    counts: Counter[str] = Counter()
    for word, count in Counter(word for sentence in sentences for word, _ in sentence).items():
        counts.update(dict.fromkeys(word_features(word), count))
    return sorted(name for name, count in counts.items() if count >= LEAST_COUNT.get(name[0], 8))


def batches(encoded: list[np.ndarray], generator: random.Random) -> Iterator[torch.Tensor]:
    stream = np.concatenate(generator.sample(encoded, len(encoded)))
    yield from torch.from_numpy(stream).split(BATCH_WORDS)


def train(sentences: list[Labelled], features: list[str], tags: list[str], epochs: int) -> Tagger:
    row = {name: number for number, name in enumerate(features, 1)}
    words = {word for sentence in sentences for word, _ in sentence}
    rows = {word: [row.get(name, 0) for name in word_features(word)] for word in words}
    gap = [[0] * FEATURES_PER_WORD + [NO_TAG]] * GAP
    encoded = [np.array([[*rows[w], tags.index(t)] for w, t in s] + gap) for s in sentences]

    model = Tagger(len(features), len(tags))
    dense = [*model.layers.parameters(), *model.output.parameters()]
    optimizers = [
        torch.optim.SparseAdam(model.embeddings.parameters(), lr=LEARNING_RATE),
        torch.optim.AdamW(dense, lr=LEARNING_RATE, weight_decay=0.02),
    ]
    steps = epochs * (sum(map(len, encoded)) // BATCH_WORDS + 1)
    schedules = [torch.optim.lr_scheduler.LinearLR(each, 1, 0.01, steps) for each in optimizers]
    generator = random.Random(0)
    for epoch in range(epochs):
        losses = []
        for batch in batches(encoded, generator):
            labels = batch[:, -1]
            scores = model(batch[:, :-1], (labels != NO_TAG).unsqueeze(1))
            loss = nn.functional.cross_entropy(scores, labels, label_smoothing=0.02)
            model.zero_grad()
            loss.backward()
            for each in (*optimizers, *schedules):
                each.step()
            losses.append(loss.item())
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.4f}", file=sys.stderr)
    return model


def save(model: Tagger, features: list[str], tags: list[str]) -> None:
    def whole(values: torch.Tensor, scale: int, kind: type = np.int8) -> np.ndarray:
        limit = np.iinfo(kind).max
        return (values.detach().numpy() * scale).round().clip(-limit, limit).astype(kind)

    embeddings = whole(model.embeddings.weight, ACTIVATION_SCALE)
    embeddings[0] = 0
    layers = torch.stack([layer.weight.T.reshape(3, WIDTH, WIDTH) for layer in model.layers])
    biases = torch.stack([layer.bias for layer in model.layers])
    # Not compressed: inflating would take longer than all the rest of loading.
    np.savez(
        WEIGHTS,
        features=np.frombuffer("\n".join(features).encode(), np.uint8),
        tags=np.array(tags),
        embeddings=embeddings,
        layers=whole(layers, WEIGHT_SCALE),
        biases=whole(biases, ACTIVATION_SCALE, np.int16),
        output=whole(model.output.weight.T, WEIGHT_SCALE),
        output_bias=whole(model.output.bias, WEIGHT_SCALE * ACTIVATION_SCALE, np.int16),
    )


def main(shared: Path, labelled: Path, epochs: int = 8) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    treebank = read_treebank(shared / "data" / "ud_ewt" / "train.tsv")
    sentences = [*treebank, *read_treebank(labelled)]
    features = choose_features(sentences)
    sentences += map(join_hyphens, treebank)
    sentences += shouted(sentences, random.Random(0))
    tags = sorted({tag for sentence in sentences for _, tag in sentence})
    save(train(sentences, features, tags, epochs), features, tags)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), *map(int, sys.argv[3:]))
