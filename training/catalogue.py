"""Learn the built-in topics' prior from labelled sentences: `python -m training.catalogue WORK`.

A sentence teaches the topics of its claims. One with no claim teaches nothing, since it may well
be about a topic. Only stems, pairs of stems and their weights are kept.
"""

import argparse
from pathlib import Path

import numpy as np

from licet.indexer.engines.interface import TermVector
from licet.indexer.terms.names import find_names
from licet.indexer.terms.vocabulary import learn_vocabulary
from licet.indexer.topics.examples import catalogue_lessons
from licet.indexer.topics.prior import PRIOR_FILE, Prior
from licet.indexer.topics.weights import Weights, train_weights
from training.rows import read_rows
from training.store import load_labelled

TERMS_A_TOPIC = 2500
FEWEST_SENTENCES = 4  # A rarer term would only make every index's vocabulary larger.


def learn_prior(rows):
    lessons = catalogue_lessons()
    topics, examples = [topic.id for topic in lessons.topics], set(lessons.texts())
    taught = {
        row.context.text: found
        for row in rows
        if (found := {name.partition("/")[0] for name in row.names}.intersection(topics))
        and row.context.text not in examples
    }
    texts = list(taught)
    vocabulary = learn_vocabulary(texts, names=find_names(texts, spare=examples))
    vectors = vocabulary.vectorize(texts).weights.matrix()
    common = np.bincount(vectors.indices, minlength=len(vocabulary)) >= FEWEST_SENTENCES
    common[vocabulary.placeholder_terms()] = False
    vectors.data[~common[vectors.indices]] = 0
    vectors.eliminate_zeros()
    labels = np.array([[topic in found for topic in topics] for found in taught.values()])
    learned = train_weights(vectors, labels, size=TERMS_A_TOPIC)
    used = np.unique(np.concatenate([each.terms for each in learned.documents]))
    documents = [TermVector(used.searchsorted(it.terms), it.weights) for it in learned.documents]
    print(f"{len(texts):,} sentences gave {len(used):,} terms.")
    return Prior(topics, list(map(vocabulary.term, used)), Weights(documents, learned.biases))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "work", type=Path, help="the folder that `python -m training gather` filled"
    )
    labelled, _ = load_labelled(read_rows(parser.parse_args().work / "sentences.jsonl.gz"))
    learn_prior(labelled).save(PRIOR_FILE)
