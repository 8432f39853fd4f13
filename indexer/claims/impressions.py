"""What the reader makes of a sentence before anything is decided, as numbers to learn from."""

from collections.abc import Sequence

import numpy as np

from licet.indexer.claims.context import Context, in_context
from licet.indexer.claims.network import CONCERN, SUSPECT, Chances, shipped_network
from licet.indexer.reading.content import clean, flatten
from licet.indexer.records import Sentence
from licet.indexer.terms.claim_terms import Impressions


def pack_impression(chances: Chances) -> bytes:
    """Return what a `Reading` keeps, so that no sentence need go through the network twice."""
    return np.concatenate([chances.of, chances.state], dtype=np.float16).tobytes()


def claim_term_names() -> dict[str, int]:
    """Name the reader's classes, whose numbers change with its weights, and give each number."""
    forms = shipped_network().forms.items()
    return {"concern": CONCERN} | {"/".join(it or "" for it in form): at for at, form in forms}


def alone(text: str) -> Context:
    """Place a text that comes from no document."""
    return in_context([Sentence(flatten(clean(text)))])[0]


def read_impressions(texts: Sequence[str]) -> list[bytes]:
    """Read each text by itself, without the grammar, and pack its impression."""
    return list(map(pack_impression, shipped_network().run(list(map(alone, texts)))))


def unpack_impressions(packed: Sequence[bytes]) -> Impressions:
    names = claim_term_names()
    classes = max(names.values()) + 1
    rows = np.frombuffer(b"".join(packed), np.float16)
    rows = rows.reshape(len(packed), -1 if packed else classes)
    chances = rows[:, list(names.values())]
    harmless = rows[:, SUSPECT] < shipped_network().harmless_below
    return Impressions(tuple(names), chances, rows[:, classes:], harmless)
