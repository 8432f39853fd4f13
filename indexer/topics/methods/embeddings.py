"""Sentence embeddings, cached on disk because they cost far more than the rest of indexing."""

import math
import os
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path
from xxhash import xxh3_128_hexdigest

from licet.indexer.errors import LicetError
from licet.indexer.terms.svd import unit_rows

if not (find_spec("sentence_transformers") and find_spec("diskcache")):
    raise LicetError(
        "--model needs sentence-transformers and diskcache, and one is not installed.",
        "Run `pip install sentence-transformers diskcache`, or leave out --model.",
    )

_SAVE_EVERY = 2000  # Texts, so that an interrupted run keeps most of its work.


def embed(texts: Sequence[str], model_name: str) -> NDArray[np.float32]:
    """Return a unit vector for each text, on a GPU where there is one."""
    from diskcache import Cache

    identity = _identity(model_name)
    keys = [xxh3_128_hexdigest(f"{identity}\0{text}".encode()) for text in texts]
    with Cache(user_cache_path("licet") / "embeddings") as cache:
        found = {key: vector for key in keys if (vector := cache.get(key)) is not None}
        missing = sorted(
            {(len(t), k, t) for k, t in zip(keys, texts, strict=True) if k not in found}
        )
        model = _load(model_name) if missing else None
        for start in range(0, len(missing), _SAVE_EVERY):
            batch = missing[start : start + _SAVE_EVERY]
            vectors = _embed_whole(model, [text for _, _, text in batch])
            with cache.transact():
                for (_, key, _), vector in zip(batch, vectors, strict=True):
                    cache[key] = found[key] = vector.astype("<f4").tobytes()
    return np.stack([np.frombuffer(found[key], "<f4") for key in keys])


def _identity(model_name: str) -> str:
    """Name a model so that a folder whose files change is a new one."""
    folder = Path(model_name)
    if not folder.is_dir():
        return model_name
    stamps = [(str(path), path.stat().st_mtime_ns) for path in folder.resolve().rglob("*")]
    return repr(sorted(stamps))


def _load(model_name: str) -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")  # They would tear licet's own.
    from sentence_transformers import SentenceTransformer

    try:
        return SentenceTransformer(model_name)
    except (OSError, ValueError) as error:
        raise LicetError(
            f"The embedding model {model_name!r} cannot be loaded: {str(error).splitlines()[0]}",
            "Give --model a model's name on the Hugging Face hub, or a folder that holds one.",
        ) from error


def _embed_whole(model: Any, texts: Sequence[str]) -> NDArray[np.float32]:
    """Embed a text that is longer than the model reads in pieces, and average them by length."""
    if model.max_seq_length in (None, math.inf):  # A static model reads a text of any length.
        return unit_rows(model.encode(list(texts), show_progress_bar=False))
    room = model.max_seq_length - model.tokenizer.num_special_tokens_to_add()
    spans = model.tokenizer(
        list(texts), add_special_tokens=False, return_offsets_mapping=True, verbose=False
    )["offset_mapping"]
    pieces, owners = [], []
    for owner, (text, tokens) in enumerate(zip(texts, spans, strict=True)):
        cuts = [0, *(start for start, _ in tokens[room::room]), len(text)]
        pieces += [text[start:end] for start, end in pairwise(cuts)]
        owners += [owner] * (len(cuts) - 1)
    vectors = model.encode(pieces, normalize_embeddings=True, show_progress_bar=False)
    sums = np.zeros((len(texts), vectors.shape[1]), np.float32)
    np.add.at(sums, owners, vectors * np.array([[len(piece)] for piece in pieces]))
    return unit_rows(sums)
