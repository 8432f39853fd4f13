"""Sum each paragraph up by its best words and the sentences that hold them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from licet.indexer.records import Document
from licet.indexer.terms.words import words
from licet.retrieval.studies.corpora.passages import paragraphs, sentence_texts
from licet.retrieval.studies.lsa.space import Space, cosines, inverse_frequency, require_words


@dataclass(frozen=True)
class Summary:
    document: str
    line: int  # Where the paragraph starts.
    words: tuple[str, ...]  # Best first.
    sentences: tuple[str, ...]  # In reading order.


def summarize(
    space: Space, documents: Iterable[Document], *, dimensions: int | None = None, top: int = 3
) -> Iterator[Summary]:
    """Summarize each paragraph that has a word of the space, be it from the corpus or new.

    A paragraph's vector is the sum of its words' vectors, each weighted by TF-IDF, so new text
    needs no new decomposition. A word scores its weight times its cosine with that sum. The
    sentences are the few that between them hold the best words.
    """
    require_words(space)
    vectors = space.vectors(dimensions)
    idf = inverse_frequency(space.spread, space.matrix.width)
    for document in documents:
        for paragraph in paragraphs(document):
            texts = sentence_texts(paragraph)
            held = [[word for word in words(text) if word in space.ids] for text in texts]
            counts = Counter(space.ids[word] for sentence in held for word in sentence)
            if not counts:
                continue
            ids = sorted(counts)
            weights = (1 + np.log([counts[n] for n in ids])) * idf[ids]
            rows = vectors[ids]
            scores = weights * cosines(rows, (rows.T @ weights)[np.newaxis])[:, 0]
            best = [space.words[ids[n]] for n in np.argsort(-scores, kind="stable")[:top]]
            chosen = tuple(texts[n] for n in _cover(held, best))
            yield Summary(document.name, paragraph[0].line, tuple(best), chosen)


def _cover(held: list[list[str]], wanted: list[str]) -> list[int]:
    """Take the sentence with the most words still missing, the earliest of equals, till none is."""
    missing = set(wanted)
    chosen = []
    while missing:
        chosen.append(max(range(len(held)), key=lambda n: len(missing.intersection(held[n]))))
        missing.difference_update(held[chosen[-1]])
    return sorted(chosen)
