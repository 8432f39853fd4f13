"""Learn the built-in topics' prior: `python -m training.catalogue WORK DATA`.

It learns from the reader's labelled sentences, the training parts of three public sets, and plain
questions. Only stems, pairs of stems and their weights are kept.
"""

import argparse
import tomllib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import hstack
from scipy.special import expit
from sklearn.preprocessing import normalize

from benchmarks.datasets import read_rows as read_table
from licet.indexer.claims import Context
from licet.indexer.claims.network import shipped_network
from licet.indexer.engines.interface import TermVector
from licet.indexer.terms.names import find_names
from licet.indexer.terms.vocabulary import learn_vocabulary
from licet.indexer.topics.documents import BatchScorer, topic_document
from licet.indexer.topics.examples import catalogue_lessons, off_topic_texts
from licet.indexer.topics.prior import PRIOR_FILE, Prior
from licet.indexer.topics.weights import Weights
from licet.retrieval.searching.question import as_the_terms_say
from training.gathering import OFF
from training.rows import read_rows
from training.store import load_labelled

# All were chosen on two fifths of the public sets' training documents, which were then held out.
TERMS_A_TOPIC = 3000  # On average.
FEWEST_SENTENCES = 4  # A rarer term would only make every index's vocabulary larger.
# They are few, and the only contracts and labels that people gave. More loses on license texts.
_PUBLIC_WEIGHT = 20.0
_QUESTION_WEIGHT = 6.0
_HARD_WEIGHT = 0.5
_NO_CLAIM_WEIGHT = 0.15  # Such a sentence may well be about a topic.
_REPEAT_FROM = 0.8  # The cosine at which a text nearly repeats one that is kept out.
_EPOCHS, _BATCH, _RATE = 6, 512, 5.0
_LOGITS_A_MARGIN = 4  # The examples' weights, with which these are blended, are an SVM's.


class Lesson(NamedTuple):
    text: str
    topics: set[str]
    weight: float


def reader_lessons(sentences):
    """A sentence teaches the topics of its claims, and an everyday one teaches that it has none."""
    for row in (it for it in load_labelled(sentences)[0] if it.set != "remarks"):
        topics = {name.partition("/")[0] for name in row.names} - {"other"}
        weight = (1 if topics else _NO_CLAIM_WEIGHT) * (_HARD_WEIGHT if row.set == "hard" else 1)
        yield Lesson(row.context.text, topics, weight)
    yield from (Lesson(row.context.text, set(), 1) for row in sentences if row.set == OFF)


def question_lessons():
    for topic, questions in _read_toml("questions.toml").items():
        yield from (Lesson(as_the_terms_say(it), {topic}, _QUESTION_WEIGHT) for it in questions)


def public_lessons(data):
    """A label teaches its usual topic, unless the reader is far surer of one of its others."""
    network = shipped_network()
    for name, meanings in _read_toml("public_labels.toml").items():
        rows = read_table(data / name / "train.jsonl")
        rows = [row for row in rows if meanings.keys() & row["labels"]]
        for row, read in zip(rows, network.run([Context(it["text"]) for it in rows]), strict=True):
            chances, topics = defaultdict(float), set()
            for number, form in network.forms.items():
                chances[form.topic] = min(chances[form.topic] + read.of.item(number), 1)
            for usual, *others in (meanings[it] for it in row["labels"] if it in meanings):
                likelier = [it for it in others if chances[it] > (1 + chances[usual]) / 2]
                topics.update(likelier or [usual])
            yield Lesson(row["text"], topics, _PUBLIC_WEIGHT)


def _read_toml(name):
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))


def learn_prior(lessons, kept_out):
    """Learn nothing from the texts that builds cross-validate on, nor from near `kept_out`."""
    catalogue = catalogue_lessons()
    topics, unseen = [it.id for it in catalogue.topics], {*catalogue.texts(), *off_topic_texts()}
    lessons = list({it.text: it for it in lessons if it.text not in unseen}.values())
    texts = [each.text for each in lessons]
    vocabulary = learn_vocabulary(texts, names=find_names(texts, spare=catalogue.texts()))
    vectors = vocabulary.vectorize(texts).weights.matrix()
    kept = ~_repeats(vectors, vocabulary.vectorize(kept_out).weights.matrix())
    common = np.bincount(vectors[kept].indices, minlength=len(vocabulary)) >= FEWEST_SENTENCES
    common[vocabulary.placeholder_terms()] = False
    vectors = vectors[kept][:, common]
    labels = np.array([[topic in each.topics for topic in topics] for each in lessons])[kept]
    importance = np.array([each.weight for each in lessons], np.float32)[kept]
    weights, biases = _regress(vectors, labels, importance)

    # A small weight of a common term does more than a large one of a rare term.
    effects = np.abs(weights.T) * np.sqrt(importance @ vectors.multiply(vectors))
    least = np.quantile(effects, 1 - TERMS_A_TOPIC / effects.shape[1])
    documents = [
        topic_document(terms, weights[terms, topic] / _LOGITS_A_MARGIN, size=len(terms))
        for topic, terms in enumerate(map(np.flatnonzero, effects > least))
    ]
    used = np.unique(np.concatenate([each.terms for each in documents]))
    documents = [TermVector(used.searchsorted(it.terms), it.weights) for it in documents]
    print(f"{kept.sum():,} sentences gave {len(used):,} terms. {(~kept).sum():,} were kept out.")
    terms = list(map(vocabulary.term, np.flatnonzero(common)[used]))
    return Prior(topics, terms, Weights(documents, biases / _LOGITS_A_MARGIN))


def _repeats(vectors, others):
    documents = [TermVector(row.indices, row.data) for row in normalize(others)]
    return BatchScorer(documents, vectors.shape[1]).nearest(normalize(vectors))[1] >= _REPEAT_FROM


def _regress(vectors, labels, importance):
    """Fit a logistic regression for each topic, by AdaGrad (Duchi et al. 2011).

    A term has one rate for all topics. That was more accurate than scikit-learn's regression or
    SVM, in a tenth of the time.
    """
    weights = np.zeros((vectors.shape[1] + 1, labels.shape[1]), np.float32)
    weights[-1] = np.log(labels.mean())  # The last term is in every text, and gives the biases.
    vectors = hstack([vectors, np.ones((len(labels), 1), np.float32)], format="csr")
    squares = np.ones((len(weights), 1), np.float32)
    shuffler = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        for rows in np.array_split(shuffler.permutation(len(labels)), len(labels) // _BATCH):
            terms = np.unique(vectors[rows].indices)
            batch = vectors[rows][:, terms]
            errors = (expit(batch @ weights[terms]) - labels[rows]) * importance[rows, None]
            gradients = batch.T @ errors
            squares[terms] += np.square(gradients).sum(axis=1, keepdims=True)
            weights[terms] -= _RATE * gradients / np.sqrt(squares[terms])
    return weights[:-1], weights[-1].astype(float)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "work", type=Path, help="the folder that `python -m training gather` filled"
    )
    parser.add_argument("data", type=Path, help="the benchmarks' folder")
    given = parser.parse_args()
    sentences, data = read_rows(given.work / "sentences.jsonl.gz"), given.data / "data"
    kept_out = [row["text"] for row in read_table(data / "catalogue_dev.jsonl")]
    lessons = [*reader_lessons(sentences), *public_lessons(data), *question_lessons()]
    learn_prior(lessons, kept_out).save(PRIOR_FILE)
