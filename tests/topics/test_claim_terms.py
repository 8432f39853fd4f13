import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from licet.indexer import Sentence, Settings, build_index, interpret
from licet.indexer.building.recollection import Recollection
from licet.indexer.terms.claim_terms import claim_codes, from_codes
from licet.indexer.terms.vocabulary import learn_vocabulary
from licet.retrieval import classify, classify_document, open_index
from tests.samples import LICENSES, write_table

FEW = [
    {"text": "You shall not decompile the Kit.", "label": "Secrets"},
    {"text": "Never try to decompile this program.", "label": "Secrets"},
    {"text": "You shall not rent the Kit.", "label": "Hire"},
    {"text": "Never try to rent this program.", "label": "Hire"},
]
UNSEEN = ["You shall not disassemble the Kit.", "You shall not lease the Kit."]


@pytest.fixture
def few(tmp_path):
    return Settings(labels=str(write_table(tmp_path / "few.jsonl", FEW)))


def test_labels_reach_words_that_no_example_holds_on_each_engine(few, location):
    build_index([], location, settings=few)
    with open_index(location) as index:
        searched = classify(index, [*UNSEEN, "Zzqx wvvrk"], cutoff=0)
        assert [each.topic for each in searched] == ["Secrets", "Hire", None]
        batch = classify(index, UNSEEN * 20, cutoff=0, relations=False)
        assert [each.nearest for each in batch[:2]] == [each.nearest for each in searched[:2]]


def test_no_sentence_is_read_twice_in_a_build_or_a_query(few, corpus, tmp_path, times_read):
    (corpus / "labelled.txt").write_text(FEW[0]["text"])
    build_index(corpus, tmp_path / "index", settings=few)
    sentences = [Sentence("You must not hire the Kit out.")]
    with open_index(tmp_path / "index") as index:
        classify(index, UNSEEN[0])
        classify(index, UNSEEN[1], relations=False)
        classify_document(index, sentences, readings=interpret(sentences))
    assert {times_read[text] for text in (*UNSEEN, FEW[0]["text"], sentences[0].text)} == {1}
    assert times_read["Fees are not refundable."] == 1


def test_topics_without_claim_terms_answer_without_loading_the_reader(small_index):
    script = (
        "import sys; from licet.retrieval import classify, open_index;"
        "classify(open_index(sys.argv[1]), 'You must pay.', relations=False);"
        "sys.exit('onnxruntime' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, small_index]).returncode == 0


def test_claim_terms_are_found_by_name_whatever_classes_the_reader_has():
    impressions = Recollection().impress(UNSEEN[1:])
    kept = ("retired/may/licensee", "rental/must-not/licensee")
    vocabulary = learn_vocabulary(UNSEEN, claims=kept)
    shuffled = replace(
        impressions, terms=impressions.terms[::-1], chances=impressions.chances[:, ::-1]
    )
    stems = vocabulary.vectorize(UNSEEN[1:])
    first, second = (vocabulary.with_claims(stems, it)[0] for it in (impressions, shuffled))
    assert first.terms.tolist() == [*stems[0].terms, len(vocabulary) - 1]
    assert np.array_equal(first.weights, second.weights)


def test_stored_claim_terms_give_the_very_same_weights():
    texts = [*UNSEEN, "Boil the rice.", *" ".join(LICENSES.values()).split(".")]
    impressions = Recollection().impress(texts)
    vocabulary = learn_vocabulary(texts, claims=impressions.terms)
    stored = from_codes(claim_codes(impressions, vocabulary.claims), vocabulary.claims)
    stems = vocabulary.vectorize(texts)
    first, second = (vocabulary.with_claims(stems, it).weights for it in (impressions, stored))
    assert len(first.values) > len(stems.weights.values) + 100
    assert np.array_equal(first.columns, second.columns)
    assert np.array_equal(first.values, second.values)
