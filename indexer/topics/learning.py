"""Learn a whole model, and its topic documents, from a sample of a corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from licet.indexer.engines.interface import TermVector
from licet.indexer.errors import LicetError
from licet.indexer.records import Placement
from licet.indexer.settings import Settings
from licet.indexer.terms.claim_terms import Impress
from licet.indexer.terms.names import find_names
from licet.indexer.terms.vocabulary import Vocabulary, learn_vocabulary
from licet.indexer.topics.calibration import Calibration, Curve
from licet.indexer.topics.catalogue import CATALOGUE_TERMS, CatalogueLearner
from licet.indexer.topics.cutoffs import cutoff_from_labels, cutoff_from_off_topic
from licet.indexer.topics.discovery import Named, discover_topics
from licet.indexer.topics.documents import BatchScorer, document_matrix
from licet.indexer.topics.examples import Lessons, catalogue_lessons, off_topic_texts
from licet.indexer.topics.folds import assign_folds
from licet.indexer.topics.labels import FOLDS, LabelLearner, LabelMaterial
from licet.indexer.topics.methods.interface import Material
from licet.indexer.topics.model import HeldOut, Model, Taught, Topic, text_key
from licet.indexer.topics.naming import describe
from licet.indexer.topics.on_topic import learn_on_topic
from licet.indexer.topics.prior import shipped_prior
from licet.indexer.topics.weights import Matrix, train_weights

_CATALOGUE_FOLDS = 3
_ON_TOPIC_TEXTS = 500
_LONGEST_REPEATED = 4000  # Characters.


@dataclass(frozen=True)
class Learned:
    model: Model
    documents: list[TermVector]  # One for each topic, then the one that tells what is on topic.
    held_out: HeldOut


@dataclass(frozen=True)
class _Texts:
    """Texts as vectors to learn from."""

    texts: Sequence[str]
    vectors: Matrix
    lengths: NDArray[np.int64]

    @classmethod
    def of(
        cls, texts: Sequence[str], vocabulary: Vocabulary, impress: Impress | None = None
    ) -> "_Texts":
        """Without `impress`, the texts get no claim terms."""
        found = vocabulary.vectorize(texts)
        if impress and vocabulary.claims:
            found = vocabulary.with_claims(found, impress(texts))
        vectors = found.weights.matrix()
        # That a text holds a name or a number is no reason to give it a topic.
        vectors.data[np.isin(vectors.indices, vocabulary.placeholder_terms())] = 0
        vectors.eliminate_zeros()
        return cls(texts, vectors, found.lengths)


def holds_claim_terms(settings: Settings) -> bool:
    """Such topics are more accurate, but wait for the reader in a build and need it in a query."""
    return settings.labels is not None


def learn_model(
    sentences: Mapping[str, Sequence[Placement]],
    units: Sequence[str],
    lessons: Lessons,
    settings: Settings,
    impress: Impress,
) -> Learned:
    """Learn from `units`, the distinct sentences or relations in a sample of `sentences`.

    The same texts in the same order, with the same seed, give the same model.
    """
    # How a sum rounds depends on the threads that share it, and clusters would follow.
    with threadpool_limits(1, "blas"):
        learner = _Learner(sentences, units, lessons, settings, impress)
        if lessons.topics:
            learner.learn_named()
        if not settings.labels:
            learner.discover()
    return learner.finish()


class _Learner:
    def __init__(
        self,
        sentences: Mapping[str, Sequence[Placement]],
        units: Sequence[str],
        lessons: Lessons,
        settings: Settings,
        impress: Impress,
    ) -> None:
        self.lessons, self.settings, self.impress = lessons, settings, impress
        self.placements = sentences
        # The built-in texts give even a tiny corpus sound IDFs and a notion of what is off topic.
        legal = catalogue_lessons().texts()
        examples = lessons.texts()
        everyday = off_topic_texts()
        own_topics = lessons.topics if settings.labels else ()
        self.label_words = [topic.id.replace("_", " ") for topic in own_topics]
        taught = list(dict.fromkeys([*legal, *examples, *self.label_words]))
        names = frozenset[str]() if settings.keep_names else find_names([*sentences], spare=taught)
        self.vocabulary = learn_vocabulary(
            list(dict.fromkeys([*taught, *everyday, *units])),
            names=names,
            besides=shipped_prior().terms if lessons.built_in else (),
            claims=impress([]).terms if holds_claim_terms(settings) else (),
        )
        self.corpus = _Texts.of(units, self.vocabulary, impress)
        self.everyday = _Texts.of(everyday, self.vocabulary)
        self.examples = _Texts.of(examples, self.vocabulary, impress)

        own = examples if settings.labels else units
        # A large corpus is thinned and a small one repeated, so that each has the same say.
        some = [own[len(own) * step // _ON_TOPIC_TEXTS] for step in range(_ON_TOPIC_TEXTS) if own]
        on_topic = _Texts.of(
            [*legal, *(text[:_LONGEST_REPEATED] for text in some)], self.vocabulary
        )
        self.on_topic = learn_on_topic(on_topic.vectors, self.everyday.vectors)

        self.topics: list[Topic] = []
        self.documents: list[TermVector] = []
        self.calibration = Calibration((), Curve(), self.on_topic.curve, 0.0)
        self.held_out: HeldOut = {}
        self.cutoff = (0.0, "")

    def learn_named(self) -> None:
        lessons, examples, is_own = self.lessons, self.examples, bool(self.settings.labels)
        labels = lessons.labels()
        rows = [(example.document, example.text) for example in lessons.examples]
        folds = assign_folds(rows, FOLDS if is_own else _CATALOGUE_FOLDS, self.settings.seed)
        learner = self._label_learner(labels, folds) if is_own else None
        named = learner or CatalogueLearner(
            lessons, examples.vectors, examples.lengths, folds, self.vocabulary
        )
        held = named.held
        self.calibration = named.calibrate(self.calibration, held.fair)
        self.documents = named.weights.documents
        for topic, document, members in zip(lessons.topics, self.documents, labels.T, strict=True):
            texts = list(compress(examples.texts, members))
            self.topics.append(describe(topic, document, texts, self.vocabulary))

        raw = np.hstack([held.raw, self._raw(examples.vectors)[:, -1:]])
        nearest, scores = np.zeros(len(raw), np.int64), np.zeros(len(raw))
        further: dict[int, list[tuple[int, float]]] = {}
        for fold in np.unique(folds):  # The curve, too, must not have seen the rows it scores.
            own = np.flatnonzero(folds == fold)
            calibration = named.calibrate(self.calibration, held.fair & (folds != fold))
            ranking = calibration.rank(raw[own], examples.lengths[own], 2)
            nearest[own], scores[own] = ranking.topics[:, 0], ranking.scores[:, 0]
            more = calibration.further_topics(raw[own], examples.lengths[own], ranking)
            further |= {own.item(row): found for row, found in more.items()}
        if learner:
            parts = nearest[held.fair], scores[held.fair], labels[held.fair]
            self.cutoff = cutoff_from_labels(*parts, self.calibration.unlabelled)
        else:
            self._choose_cutoff(sure=True)
        ids = [topic.id for topic in self.topics]
        for row, example in enumerate(lessons.examples):
            key = text_key(example.text)
            earlier = self.held_out[key].rows if key in self.held_out else ()
            self.held_out[key] = Taught(
                ids[nearest[row]] if nearest[row] >= 0 else None,
                scores.item(row),
                tuple((ids[place], score) for place, score in further.get(row, ())),
                (*earlier, example) if is_own else (),
            )

    def _label_learner(self, labels: NDArray[np.bool_], folds: NDArray[np.int64]) -> LabelLearner:
        labelled = self.lessons.covered()
        rows = np.flatnonzero([text_key(text) not in labelled for text in self.corpus.texts])
        material = LabelMaterial(
            self.examples.vectors,
            self.examples.lengths,
            labels,
            folds,
            _Texts.of(self.label_words, self.vocabulary, self.impress).vectors,
            self.corpus.vectors[rows],
            self.corpus.lengths[rows],
            len(self.vocabulary.idf),
        )
        return LabelLearner(material, self.settings.seed)

    def discover(self) -> None:
        texts, vectors, lengths = self.corpus.texts, self.corpus.vectors, self.corpus.lengths
        raw, named = self._raw(vectors), None
        is_unnamed = np.diff(vectors.indptr) > 0
        if self.topics:
            is_named = self.calibration.rank(raw, lengths, 1).scores[:, 0] >= self.cutoff[0]
            named = Named([topic.name for topic in self.topics], vectors, lengths, is_named)
            is_unnamed &= ~is_named
        material = Material(
            texts,
            vectors,
            lengths,
            self.calibration.on_topic(raw[:, -1]),
            [self.placements.get(text, ()) for text in texts],
            np.zeros((len(texts), 0), np.float32),
            self.vocabulary,
            self._hints(),
        ).take(np.flatnonzero(is_unnamed))
        headings = [each.heading for each in {*chain.from_iterable(self.placements.values())}]
        found = discover_topics(material, self.settings, self.impress, headings, named)
        for topic, document in found.topics:
            self.topics.append(topic)
            self.documents.append(document)
        if not self.topics:
            raise LicetError(
                "The corpus has no words to learn topics from.",
                "Index more text, lower --min-confidence, or leave out --no-catalogue.",
            )
        self._choose_cutoff(sure=bool(named) or found.is_sifted)

    def _hints(self) -> Matrix | None:
        """Let what the catalogue knows of legal subjects guide the grouping of sentences."""
        if self.topics or self.settings.unit == "relation":
            return None
        catalogue = catalogue_lessons()
        examples = _Texts.of(catalogue.texts(), self.vocabulary)
        weights = train_weights(examples.vectors, catalogue.labels(), size=CATALOGUE_TERMS)
        return document_matrix(weights.documents, len(self.vocabulary))

    def _choose_cutoff(self, *, sure: bool) -> None:
        everyday = self.everyday
        if self.vocabulary.claims:
            everyday = _Texts.of(everyday.texts, self.vocabulary, self.impress)
        raw = self._raw(everyday.vectors)
        raw[:, -1] = self.on_topic.everyday_raw
        # While choosing, nothing holds a discovered topic back.
        open_race = replace(self.calibration, named_fits_from=2.0)
        scores = open_race.rank(raw, self.everyday.lengths, 1).scores[:, 0]
        self.cutoff = cutoff_from_off_topic(scores, sure=sure)
        self.calibration = replace(self.calibration, named_fits_from=self.cutoff[0])

    def _raw(self, vectors: Matrix) -> NDArray[np.float32]:
        documents = [*self.documents, self.on_topic.document]
        return BatchScorer(documents, len(self.vocabulary)).score(vectors)

    def finish(self) -> Learned:
        topics = tuple(self.topics)
        model = Model(self.settings, self.vocabulary, topics, self.calibration, *self.cutoff)
        return Learned(model, [*self.documents, self.on_topic.document], self.held_out)
