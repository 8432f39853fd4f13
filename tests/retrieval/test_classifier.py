import shutil

import numpy as np
import pytest

from licet.indexer import LicetError, Sentence, build_index
from licet.indexer.topics.documents import BatchScorer
from licet.retrieval import (
    classify,
    classify_document,
    open_index,
    rename_topic,
    save_cutoff,
    search,
    show_topic,
)
from tests.samples import LICENSES, QUICK

SENTENCES = [
    "You may not rent the Software unless Acme agrees.",
    "Customer shall pay all taxes and may not assign this Agreement.",
    "NOT (a) OR title:* AND b~2",
    "Herons wade along the estuary at dusk.",
    "",
    " ".join(LICENSES.values()) * 3,
]


@pytest.fixture
def index(small_index):
    with open_index(small_index) as index:
        yield index


@pytest.mark.parametrize("fixture", ["small_index", "small_server_index"])
def test_answers_are_the_same_alone_in_a_batch_and_on_each_engine(small_index, fixture, request):
    location = request.getfixturevalue(fixture)
    with open_index(small_index) as index:
        batch = classify(index, SENTENCES * 10)[: len(SENTENCES)]
        hits = search(index, "software", stance="must-not", party="licensee")
    assert len(hits) == 2
    for sentence, expected in zip(SENTENCES, batch, strict=True):
        with open_index(location) as index:
            assert classify(index, sentence) == [expected]
    with open_index(location) as index:
        assert classify(index, SENTENCES * 10)[-len(SENTENCES) :] == batch
        assert search(index, "software", stance="must-not", party="licensee") == hits
        vectors = index.model.vocabulary.vectorize(SENTENCES)
        scorer = BatchScorer(index.generation.topic_documents(), vectors.weights.width)
        searched = index.generation.score([vectors[row] for row in range(len(vectors))])
        assert np.abs(searched - scorer.score(vectors.weights.matrix())).max() < 1e-6


def test_a_score_equal_to_the_cutoff_passes(index):
    sentence = "The fee covers one year of help."
    score = classify(index, sentence)[0].score
    assert 0 < score < 1
    (at,) = classify(index, sentence, cutoff=score)
    (above,) = classify(index, sentence, cutoff=score + 1e-6)
    assert at.topic == at.nearest[0].topic
    assert (above.topic, above.name, above.nearest) == (None, None, at.nearest)


def test_nearest_topics_come_best_first(index):
    (result,) = classify(index, SENTENCES[1], top=10_000)
    scores = [candidate.score for candidate in result.nearest]
    assert scores == sorted(scores, reverse=True)
    assert len({candidate.topic for candidate in result.nearest}) == len(scores) > 10
    assert classify(index, SENTENCES[1], top=2)[0].nearest == result.nearest[:2]
    assert result.score == scores[0]


@pytest.mark.parametrize("text", ["???", "", "zzqx wvvrk", "Zzqx Wvvrk 42"])
def test_no_shared_term_means_no_topic_at_any_cutoff(index, text):
    (result,) = classify(index, text, cutoff=0)
    assert (result.topic, result.score, result.nearest) == (None, 0, ())


def test_another_language_is_reported_and_gets_nothing(index):
    (result,) = classify(index, "Vous ne pouvez pas modifier la licence sans notre permission.")
    assert (result.english, result.topic, result.relations) == (False, None, ())
    assert result.claims == result.not_understood == ()


def test_everyday_text_gets_no_claims_in_a_query_but_keeps_them_in_a_document(index):
    text = "You must never leave the kittens alone in the garden with the goldfish after lunch."
    (alone,) = classify(index, text)
    (placed,) = classify_document(index, [Sentence(text)])
    assert (alone.claims, alone.not_understood, alone.concern) == ((), (), 0)
    assert placed.claims or placed.not_understood
    assert alone.relations == placed.relations != ()


@pytest.mark.parametrize("cutoff", [-0.1, 1.1, float("nan")])
def test_a_cutoff_outside_the_range_is_refused(index, cutoff):
    with pytest.raises(LicetError, match="from 0 to 1"):
        classify(index, [], cutoff=cutoff)


def test_search_takes_any_form_of_a_word_and_no_syntax(index):
    assert [match.line for match in search(index, "DECOMPILING")] == [7]
    assert search(index, "decompile OR rent") == []
    assert search(index, "*") == []


def test_an_unknown_topic_suggests_a_close_one(index):
    with pytest.raises(LicetError, match="Did you mean 'rental'"):
        search(index, topic="rentals")


def test_a_topic_shows_its_sentences(index):
    detail = show_topic(index, "governing-law")
    assert detail.size == 1
    assert [each.line for each in detail.sentences] == [13]


def test_a_choice_is_not_saved_on_an_index_that_was_rebuilt(small_index, corpus, tmp_path):
    shutil.copytree(small_index, tmp_path / "index")
    with open_index(tmp_path / "index") as stale:
        build_index(corpus, tmp_path / "index", replace=True, settings=QUICK)
        with pytest.raises(LicetError, match="rewritten"):
            save_cutoff(stale, 0.9)
        with pytest.raises(LicetError, match="blank"):
            rename_topic(stale, "rental", " ")
