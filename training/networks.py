"""The reader and its teachers. Each gives every word piece a score for every class."""

import json

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import nn

from licet.indexer.claims.pieces import BODY, Cutter, shipped_cutter
from training.rows import MARKS

_DROPOUT = 0.2
_RARE = -11.0  # The first bias of a new class, since a sentence's odds are the sum of its pieces'.


class Head(nn.Module):
    """A class's weights are its own plus its topic's plus those of its stance and party.

    So a rare class learns from its kin. Saving folds the three into one.
    """

    def __init__(self, classes, width):
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(len(classes), width))
        self.bias = nn.Parameter(torch.full((len(classes),), _RARE))
        kin = [(name.partition("/")[0], f"/{name.partition('/')[2]}") for name in classes]
        groups = sorted({group for pair in kin for group in pair})
        self.shared = nn.Parameter(torch.zeros(len(groups), width))
        member = torch.tensor([[float(it in pair) for it in groups] for pair in kin])
        self.register_buffer("member", member, persistent=False)

    def folded(self):
        return self.weight + self.member @ self.shared

    def forward(self, states, parts):
        scores = nn.functional.linear(states, self.folded(), self.bias)
        return scores.masked_fill((parts != BODY)[..., None], -1e4)


class Student(nn.Module):
    """A two-layer bidirectional LSTM, which has no limit on length."""

    longest = 1000  # Pieces that training takes of a row.
    base = ""

    def __init__(self, classes, width):
        super().__init__()
        self.classes, self.cutter = classes, shipped_cutter()
        self.pieces = nn.Embedding(self.cutter.tokenizer.get_vocab_size(), width)
        self.parts = nn.Embedding(3, width)
        self.rnn = nn.LSTM(width, width, 2, batch_first=True, bidirectional=True)
        self.head = Head(classes, 2 * width)

    def forward(self, embedded, parts):
        states, _ = self.rnn(self._drop(embedded))
        return self.head(self._drop(states), parts)

    def _drop(self, states):
        """One mask for a whole sentence (Gal and Ghahramani 2016) is also far cheaper to draw."""
        if not self.training:
            return states
        return nn.functional.dropout1d(states.transpose(1, 2), _DROPOUT).transpose(1, 2)


class Teacher(nn.Module):
    """Any pretrained encoder of the transformers library."""

    longest = 400

    def __init__(self, classes, base):
        from transformers import AutoModel, AutoTokenizer

        super().__init__()
        self.classes, self.base = classes, base
        words = AutoTokenizer.from_pretrained(base)
        words.backend_tokenizer.no_truncation()
        words.backend_tokenizer.no_padding()
        special = words.cls_token_id, words.sep_token_id, words.unk_token_id
        self.cutter = Cutter(words.backend_tokenizer, *special)
        # On a CPU, eager attention with no dropout trains twice as fast.
        self.encoder = AutoModel.from_pretrained(base, attn_implementation="eager")
        self.pieces = self.encoder.get_input_embeddings().requires_grad_(False)
        self.parts = nn.Embedding(3, self.pieces.embedding_dim)
        nn.init.normal_(self.parts.weight, std=0.01)
        self.head = Head(classes, self.encoder.config.hidden_size)

    def forward(self, embedded, parts):
        self.encoder.train(self.training and embedded.is_cuda)
        return self.head(self.encoder(inputs_embeds=embedded)[0], parts)


def load(path, classes=()):
    """Load a student or a teacher, with a blank row for each of `classes` that it lacks."""
    with safe_open(path, "pt") as file:
        about = file.metadata()
    weights = {name: value.float() for name, value in load_file(path).items()}
    known = json.loads(about["classes"])
    classes = list(dict.fromkeys([*known, *MARKS, *classes]))
    if about.get("base"):
        network = Teacher(classes, about["base"])
    else:
        network = Student(classes, weights["parts.weight"].shape[1])
    for name, blank in network.head.state_dict(prefix="head.").items():
        weights[name] = (
            torch.cat([weights[name], blank[len(known) :]]) if name in weights else blank
        )
    network.load_state_dict(weights)
    return network.eval()


def save(network, path):
    weights = network.state_dict() | {"head.weight": network.head.folded()}
    del weights["head.shared"]
    about = {"classes": json.dumps(network.classes), "base": network.base}
    save_file({name: it.detach().half().cpu() for name, it in weights.items()}, path, about)
