"""Tell which topic a sentence belongs to, or decline to, and what it lays down."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from licet.indexer.errors import require_positive
from licet.indexer.records import Claim, ClassifiedRelation, Reading, Sentence
from licet.indexer.topics.documents import BATCH
from licet.indexer.topics.model import Model
from licet.indexer.workers import usable_cores
from licet.retrieval.index import Index

_PLAINLY_ENGLISH_FROM = 0.95  # Only text that looks less on topic than this is worth checking.
_LEGAL_FROM = 0.5  # Below this, a text is likelier everyday text than the index's kind.


@dataclass(frozen=True, slots=True)
class Candidate:
    topic: str
    name: str
    score: float


@dataclass(frozen=True)
class Classification:
    """A sentence's topic, with the candidates kept even when they miss the cutoff."""

    text: str
    topic: str | None  # None below the cutoff. A score equal to the cutoff passes.
    name: str | None
    score: float  # The nearest topic's: 0 to 1, and the same on every engine and in any batch.
    cutoff: float
    nearest: tuple[Candidate, ...]  # Best first. Empty if no topic shares a term with it.
    relations: tuple[ClassifiedRelation, ...]
    english: bool  # Text in another language gets no topic, candidates, relations or claims.
    claims: tuple[Claim, ...]
    not_understood: tuple[Claim, ...]
    concern: float | None  # None if the sentence was not read.
    # `topic`, then each other named topic that reaches the cutoff and is likelier than not.
    topics: tuple[str, ...]


def classify(
    index: Index,
    sentences: Iterable[str] | str,
    *,
    cutoff: float | None = None,
    top: int = 3,
    relations: bool = True,
) -> list[Classification]:
    """Classify each sentence by itself, in order. One string is one sentence.

    Text that is not legal text gets no claims. Without `relations`, no sentence gets relations or
    claims, which is far quicker, and the reader is loaded only if the topics hold claim terms.
    """
    cutoff = index.choose_cutoff(cutoff)
    require_positive("number of nearest topics", top)

    def classify_batch(texts: list[str], readings: list[Reading] | None) -> list[Classification]:
        classified, on_topic = _classify(index, texts, readings, cutoff, top)
        for row in np.flatnonzero(on_topic < _LEGAL_FROM).tolist() if relations else ():
            classified[row] = replace(classified[row], claims=(), not_understood=(), concern=0.0)
        return classified

    # One batch is scored while the next is read, or is cut into terms.
    with ThreadPoolExecutor(min(usable_cores(), 2)) as pool:
        batches = [
            pool.submit(classify_batch, texts, _own_readings(texts) if relations else None)
            for texts in _batches([sentences] if isinstance(sentences, str) else sentences)
        ]
        return [each for batch in batches for each in batch.result()]


def classify_document(
    index: Index,
    sentences: Sequence[Sentence],
    *,
    readings: Sequence[Reading] | None = None,
    cutoff: float | None = None,
    top: int = 3,
) -> list[Classification]:
    """Classify a document's sentences, read under their lead-ins and with its own parties.

    A sentence keeps its claims however little it looks like legal text. Give `readings` if you
    have `interpret(sentences)` already.
    """
    cutoff = index.choose_cutoff(cutoff)
    require_positive("number of nearest topics", top)
    if readings is None:
        from licet.indexer.claims import interpret

        readings = interpret(sentences)
    results = []
    for start in range(0, len(sentences), BATCH):
        texts = [sentence.text for sentence in sentences[start : start + BATCH]]
        results += _classify(index, texts, readings[start : start + BATCH], cutoff, top)[0]
    return results


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    remaining = iter(texts)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def _own_readings(texts: Sequence[str]) -> list[Reading]:
    from licet.indexer.claims import interpret_contexts
    from licet.indexer.claims.impressions import alone

    return interpret_contexts(list(map(alone, texts)))


def _impressions(
    model: Model, texts: Sequence[str], readings: Sequence[Reading] | None
) -> list[bytes]:
    """Return each text's impression, and then again for each of its relations."""
    if not model.vocabulary.claims:
        return []
    from licet.indexer.claims.impressions import read_impressions

    pairs = list(zip(texts, readings or [Reading()] * len(texts), strict=True))
    unread = list(dict.fromkeys(text for text, reading in pairs if not reading.impression))
    fresh = dict(zip(unread, read_impressions(unread), strict=True))
    own = [reading.impression or fresh[text] for text, reading in pairs]
    return own + [it for it, (_, read) in zip(own, pairs, strict=True) for _ in read.relations]


def _classify(
    index: Index, texts: Sequence[str], readings: Sequence[Reading] | None, cutoff: float, top: int
) -> tuple[list[Classification], NDArray[np.float64]]:
    """Also return each text's chance of being on topic at all."""
    model, count = index.model, len(texts)
    phrases = [relation.text for reading in readings or () for relation in reading.relations]
    vectors = model.vectorize([*texts, *phrases], _impressions(model, texts, readings))
    raw = index.raw_scores(vectors)
    ranking = model.calibration.rank(raw[:count], vectors.lengths[:count], min(top, raw.shape[1]))
    further = model.calibration.further_topics(raw[:count], vectors.lengths[:count], ranking)
    relation_topics = (
        (topic if score >= cutoff else None, score)
        for topic, score in model.nearest(raw[count:], vectors.lengths[count:])
    )
    ids, names = list(index.names), list(index.names.values())
    results: list[Classification] = []
    for text, reading, places, scores in zip(
        texts,
        readings or [Reading()] * count,
        ranking.topics.tolist(),
        ranking.scores.tolist(),
        strict=True,
    ):
        nearest = tuple([
            Candidate(ids[place], names[place], score)
            for place, score in zip(places, scores, strict=True)
            if place >= 0
        ])  # fmt: skip
        classified = tuple([each.classified(*next(relation_topics)) for each in reading.relations])
        topic = name = None
        topics: tuple[str, ...] = ()
        if nearest and scores[0] >= cutoff:
            topic, name = nearest[0].topic, nearest[0].name
            topics = (topic,)
            if more := further.get(len(results)):
                topics += tuple([ids[place] for place, score in more if score >= cutoff])
        laid_down = reading.claims, reading.not_understood, reading.concern if readings else None
        results.append(
            Classification(
                text, topic, name, scores[0], cutoff, nearest, classified, True, *laid_down, topics
            )
        )
    on_topic = model.calibration.on_topic(raw[:count, -1])
    for row in _foreign(texts, np.flatnonzero(on_topic < _PLAINLY_ENGLISH_FROM).tolist()):
        concern = 0.0 if readings else None
        results[row] = Classification(
            texts[row], None, None, 0.0, cutoff, (), (), False, (), (), concern, ()
        )
    return results, on_topic


def _foreign(texts: Sequence[str], rows: Sequence[int]) -> list[int]:
    if not rows:
        return []
    from licet.indexer.reading.language import is_english

    return [row for row in rows if not is_english(texts[row])]
