"""Compare settings by learning topics anew, with each, from an index's sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from licet.indexer.building.progress import Progress, silent
from licet.indexer.building.recollection import Recollection
from licet.indexer.building.sample import Sample, SentenceSample
from licet.indexer.building.units import needs_relations, select_units
from licet.indexer.errors import require_share
from licet.indexer.records import Placement, Relation
from licet.indexer.settings import Method, Settings, Unit
from licet.indexer.terms.claim_terms import Impress
from licet.indexer.topics.documents import BATCH, BatchScorer
from licet.indexer.topics.examples import Lessons
from licet.indexer.topics.learning import learn_model
from licet.retrieval.evaluation.uniformity import UniformityAtCutoff, sweep_uniformity
from licet.retrieval.index import Index


@dataclass(frozen=True)
class GridCell:
    method: Method
    topics: int
    min_confidence: float
    unit: Unit
    discovered: int  # Fewer than `topics` where the corpus is too small.
    cutoffs: tuple[UniformityAtCutoff, ...]  # Empty where no relation is confident enough.


def evaluate_grid(
    index: Index,
    *,
    methods: Sequence[Method] | None = None,
    topics: Sequence[int] | None = None,
    confidences: Sequence[float] | None = None,
    units: Sequence[Unit] | None = None,
    cutoffs: Sequence[float] | None = None,
    progress: Progress = silent,
) -> list[GridCell]:
    """Measure every combination, with no catalogue. An axis left out takes its defaults.

    Every cell is judged on the same relations, whatever it learned from. The index is unchanged.
    """
    cutoffs = cutoffs or (0.0, 0.4, 0.6, 0.8)
    for cutoff in cutoffs:
        require_share("cutoff", cutoff)
    base = replace(index.model.settings, catalogue=False, catalogue_file=None, labels=None)
    grid = [
        replace(base, method=method, topics=count, min_confidence=confidence, unit=unit)
        for method, count, confidence, unit in product(
            methods or ("lda", "lsa"),
            topics or (80, 200, 300),
            confidences or (0.0, 0.5, 0.75),
            units or ("sentence", "relation"),
        )
    ]
    sample = Sample[tuple[str, Sequence[Relation]]](base.seed)
    placed = SentenceSample(base.seed)
    for document in index.generation.documents():
        placed.add(document.entry.name, [each.sentence for each in document.sentences])
        body = [each for each in document.sentences if not each.sentence.heading]
        sample.add((each.sentence.text, (each.sentence.text, each.relations)) for each in body)
    sentences, placements = sample.values(), placed.placements()
    judged = Sample[str](base.seed, 300_000)
    judged.add((each.text.lower(), each.text) for _, found in sentences for each in found)
    phrases = judged.values()
    cells = []
    impress = Recollection().impress
    for done, settings in enumerate(grid):
        progress("Comparing settings", done, len(grid))
        discovered, sweep = _measure(sentences, placements, phrases, settings, cutoffs, impress)
        cells.append(
            GridCell(
                settings.method,
                settings.topics or 0,
                settings.min_confidence,
                settings.unit,
                discovered,
                sweep,
            )
        )
    return cells


def _measure(
    sentences: Sequence[tuple[str, Sequence[Relation]]],
    placements: Mapping[str, Sequence[Placement]],
    phrases: Sequence[str],
    settings: Settings,
    cutoffs: Sequence[float],
    impress: Impress,
) -> tuple[int, tuple[UniformityAtCutoff, ...]]:
    texts = [text for text, _ in sentences]
    units = select_units(sentences, settings, impress) if needs_relations(settings) else texts
    if not units:
        return 0, ()
    learned = learn_model(placements, units, Lessons(), settings, impress)
    model = learned.model
    scorer = BatchScorer(learned.documents, len(model.vocabulary))
    scored = []
    for start in range(0, len(phrases), BATCH):
        batch = phrases[start : start + BATCH]
        vectors = model.vocabulary.vectorize(batch)
        nearest = model.nearest(scorer.score(vectors.weights.matrix()), vectors.lengths)
        scored += [(text, *found) for text, found in zip(batch, nearest, strict=True)]
    return len(model.topics), sweep_uniformity(scored, cutoffs)
