"""Learn an index's labels again with more rows, from what the index holds of its corpus."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from licet.indexer.building.progress import Progress, silent
from licet.indexer.building.recollection import Recollection
from licet.indexer.building.sample import Sample
from licet.indexer.building.units import needs_relations, select_units
from licet.indexer.engines.interface import Generation, IndexedDocument, IndexedSentence
from licet.indexer.engines.locate import open_engine
from licet.indexer.errors import LicetError
from licet.indexer.reading.corpus import Paths, path_list
from licet.indexer.terms.claim_terms import Impressions, claim_codes, from_codes
from licet.indexer.terms.vocabulary import PROBES
from licet.indexer.topics.corrections import cell, read_labels, sentence_id, with_indexed_text
from licet.indexer.topics.documents import BatchScorer
from licet.indexer.topics.examples import no_labels, own_lessons
from licet.indexer.topics.model import (
    Example,
    Model,
    attachments,
    load_held_out,
    load_model,
    text_key,
)


@dataclass(frozen=True)
class LearningReport:
    location: str
    rows: int  # All that the topics are now learned from.
    new_rows: int
    changed_rows: int  # Texts that had other labels.
    unlabelled_rows: int
    new_topics: dict[str, int]  # Each with its number of rows.
    lost_topics: tuple[str, ...]  # No row has them any more.
    cutoff: float
    discarded_cutoff: float | None  # It was saved for the old scores.


def learn_labels(
    location: str | Path,
    tables: Paths,
    *,
    text_column: str | None = None,
    label_column: str | None = None,
    progress: Progress = silent,
) -> LearningReport:
    """Add the tables' rows to those of an index of labels, and classify its corpus anew.

    A text's newest labels replace its older ones. No document is read again, so the corpus's files
    need not be there. Saved names stay, and a saved cutoff goes.
    """
    engine = open_engine(location)
    engine.open().close()  # Taking the lock would make a folder where there is no index.
    with engine.writer() as writer, closing(engine.open()) as current:
        old, choices = load_model(current), current.choices
        if not (old.settings.labels and old.vocabulary.claims):
            raise LicetError(
                f"The index at {engine.location} holds no labelled rows to add to.",
                "Build one with `licet index PATH --labels TABLE`.",
            )
        ids = {topic.id: topic.id for topic in old.standing_topics}
        now = ids | old.merged
        spellings = {name: now[topic] for topic, name in choices.names.items()} | now
        options = {"text_column": text_column, "label_column": label_column}
        given = [read_labels(it, **options, spellings=spellings) for it in path_list(tables)]
        for path, rows in zip(path_list(tables), given, strict=True):
            if all(row.labels is None for row in rows):
                raise no_labels(rows, str(path))
        corpus = _StoredCorpus(current, old, {cell(it, "id") for rows in given for it in rows})

        before = {key: taught.rows for key, taught in load_held_out(current).items()}
        after = dict(before)
        for rows in given:
            newest: dict[int, tuple[Example, ...]] = {}
            for row in (with_indexed_text(it, corpus.by_id) for it in rows):
                if row.labels is not None:
                    key = text_key(row.text)
                    newest[key] = (*newest.get(key, ()), Example(row.text, row.labels, row.doc))
            after |= newest
        lessons = own_lessons([each for rows in after.values() for each in rows])
        if not lessons.topics:
            raise LicetError("These labels would leave no topic.", "Give some row a label.")

        progress("Learning topics", 0, None)
        from licet.indexer.topics.learning import learn_model

        learned = learn_model(corpus.sentences, corpus.units, lessons, old.settings, corpus.impress)
        progress("Learning topics", 1, 1)
        model = learned.model
        scorer = BatchScorer(learned.documents, len(model.vocabulary))

        def documents() -> Iterator[IndexedDocument]:
            for done, document in enumerate(current.documents(), 1):
                yield replace(document, sentences=_classified(document.sentences, model, scorer))
                progress("Classifying", done, current.counts.documents)

        stored = attachments(model, learned.held_out)
        writer.rewrite(stored, learned.documents, documents(), erase=False)
        sizes = Counter(label for each in lessons.examples for label in each.labels)
        names = {topic: name for topic, name in choices.names.items() if topic in sizes}
        writer.save(replace(choices, names=names, cutoff=None, cutoff_reason=None))
    return LearningReport(
        location=engine.location,
        rows=len(lessons.examples),
        new_rows=sum(len(rows) for key, rows in after.items() if key not in before),
        changed_rows=sum(_labels(rows) != _labels(after[key]) for key, rows in before.items()),
        unlabelled_rows=sum(row.labels is None for rows in given for row in rows),
        new_topics={topic: sizes[topic] for topic in sorted(sizes.keys() - ids)},
        lost_topics=tuple(topic for topic in ids if topic not in sizes),
        cutoff=model.cutoff,
        discarded_cutoff=choices.cutoff,
    )


def _labels(rows: Sequence[Example]) -> set[str]:
    return {label for row in rows for label in row.labels}


class _StoredCorpus:
    """A sample of an index's sentences, with the claim terms that it stored for them."""

    def __init__(self, generation: Generation, model: Model, wanted_ids: set[str]) -> None:
        self._terms = model.vocabulary.claims
        self._reader = Recollection()
        sample = Sample[IndexedSentence](model.settings.seed)
        wanted: dict[str, IndexedSentence] = {}
        for document in generation.documents():
            body = [each for each in document.sentences if not each.sentence.heading]
            sample.add((each.sentence.text, each) for each in body or document.sentences)
            for each in body:
                if (name := sentence_id(each.sentence.text)) in wanted_ids:
                    wanted.setdefault(name, each)
        sampled = sample.values()
        self.by_id: Mapping[str, str] = {name: it.sentence.text for name, it in wanted.items()}
        self._codes = {it.sentence.text: it.claim_terms for it in (*sampled, *wanted.values())}
        self.units = [each.sentence.text for each in sampled]
        self.sentences = dict.fromkeys(self.units, ())
        if needs_relations(model.settings):
            relations = [(each.sentence.text, each.relations) for each in sampled]
            self.units = select_units(relations, model.settings, self.impress)

    def impress(self, texts: Sequence[str]) -> Impressions:
        unread = [text for text in texts if text not in self._codes]
        codes = claim_codes(self._reader.impress(unread), self._terms)
        self._codes.update(zip(unread, codes, strict=True))
        return from_codes([self._codes[text] for text in texts], self._terms)


def _classified(
    sentences: Sequence[IndexedSentence], model: Model, scorer: BatchScorer
) -> tuple[IndexedSentence, ...]:
    vocabulary = model.vocabulary
    pairs = [(each.sentence.text, each.claim_terms) for each in sentences]
    pairs += [(it.text, each.claim_terms) for each in sentences for it in each.relations]
    stems = vocabulary.vectorize([text for text, _ in pairs])
    impressions = from_codes([codes for _, codes in pairs], vocabulary.claims)
    vectors = vocabulary.with_claims(stems, impressions)
    found = list(model.nearest(scorer.score(vectors.weights.matrix()), vectors.lengths))
    of_relations = iter(found[len(sentences) :])
    return tuple(
        replace(
            each,
            topic=topic,
            score=score,
            probes=probes,
            relations=tuple(it.classified(*next(of_relations)) for it in each.relations),
        )
        for each, (topic, score), probes in zip(
            sentences, found, vocabulary.rarest_terms(stems, PROBES), strict=False
        )
    )
