"""Sweep cutoffs without labels, by how alike the relations that each topic keeps are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from licet.indexer.building.progress import Progress, silent
from licet.indexer.building.sample import Sample
from licet.indexer.errors import LicetError, require_share
from licet.indexer.records import ClassifiedRelation
from licet.retrieval.evaluation.levenshtein import similarities
from licet.retrieval.index import Index

UNIFORM_ABOVE = 0.70
USUAL_CUTOFFS = tuple(step / 20 for step in range(20))
_MOST_COMPARED = 50  # Relations of one topic at one cutoff, which make 1,225 pairs.
_MOST_RELATIONS = 300_000


@dataclass(frozen=True)
class UniformityAtCutoff:
    cutoff: float
    coverage: float  # The share of distinct relations that keep a topic.
    uniformity: float | None  # None when no topic keeps two relations.
    uniform_topics: int
    topics: int  # Those that keep at least two relations.


@dataclass(frozen=True)
class UniformityEvaluation:
    cutoffs: tuple[UniformityAtCutoff, ...]
    cutoff: float  # The one asked about, or the index's own.
    relations: int
    index: str  # Its location.


def evaluate_uniformity(
    index: Index,
    *,
    cutoff: float | None = None,
    cutoffs: Sequence[float] = USUAL_CUTOFFS,
    progress: Progress = silent,
) -> UniformityEvaluation:
    """Measure the index's relations. Each wording counts once, since copies are always alike."""
    cutoff = index.choose_cutoff(cutoff)
    cutoffs = sorted({*cutoffs, cutoff})
    seed = index.model.settings.seed
    sample = Sample[ClassifiedRelation](seed, _MOST_RELATIONS)
    for done, document in enumerate(index.generation.documents(), 1):
        relations = [relation for each in document.sentences for relation in each.relations]
        sample.add((relation.text.lower(), relation) for relation in relations)
        progress("Reading", done, index.generation.counts.documents)
    scored = [(relation.text, relation.topic, relation.score) for relation in sample.values()]
    sweep = sweep_uniformity(scored, cutoffs, progress)
    return UniformityEvaluation(sweep, cutoff, len(scored), index.engine.location)


def sweep_uniformity(
    scored: Sequence[tuple[str, str | None, float]],
    cutoffs: Sequence[float],
    progress: Progress = silent,
) -> tuple[UniformityAtCutoff, ...]:
    """Sweep (text, nearest topic, score) triples. A large topic is judged by its first ones."""
    for cutoff in cutoffs:
        require_share("cutoff", cutoff)
    if not scored:
        raise LicetError("There are no relations to evaluate.", "Index whole sentences.")
    by_topic: dict[str, list[tuple[str, float]]] = defaultdict(list)
    for text, topic, score in scored:
        if topic is not None:
            by_topic[topic].append((text, score))
    kept = dict.fromkeys(cutoffs, 0)
    uniformities: dict[float, list[float]] = {cutoff: [] for cutoff in cutoffs}
    for done, members in enumerate(by_topic.values(), 1):
        measured: dict[tuple[str, ...], float] = {}
        for cutoff in kept:
            members_kept = [text for text, score in members if score >= cutoff]
            kept[cutoff] += len(members_kept)
            if len(compared := tuple(members_kept[:_MOST_COMPARED])) >= 2:
                if compared not in measured:
                    measured[compared] = _mean_similarity(compared)
                uniformities[cutoff].append(measured[compared])
        progress("Comparing", done, len(by_topic))
    return tuple(
        UniformityAtCutoff(
            cutoff,
            kept[cutoff] / len(scored),
            sum(values) / len(values) if values else None,
            sum(value > UNIFORM_ABOVE for value in values),
            len(values),
        )
        for cutoff, values in uniformities.items()
    )


def _mean_similarity(texts: Sequence[str]) -> float:
    return float(similarities(texts)[np.triu_indices(len(texts), 1)].mean())
