"""Every engine gives the same answers, which are those of the plainest implementation."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from licet.indexer.engines.interface import Choices, Filters, SentenceQuery
from licet.indexer.engines.locate import open_engine
from licet.indexer.engines.sentence_terms import claim_term, sentence_terms, topic_term
from licet.indexer.errors import LicetError
from licet.indexer.terms.words import stems
from tests.engines import corpus
from tests.engines.relay import Relay
from tests.locations import fresh_location

DOCUMENTS = corpus.make_documents()
TOPICS = corpus.make_topics()
ATTACHMENTS = {"model": random.Random(0).randbytes(2_500_000), "../empty one": b""}
STEMS = [*stems(" ".join(corpus.WORDS)), "absent", "*", "a*", "NOT", "copi OR rent", ""]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
limits = st.sampled_from([0, 1, 3, 20, 10**12])
topic_sets = st.just(()) | st.lists(st.sampled_from(corpus.TOPICS[:-1]), max_size=2)
TERMS = [
    *stems(" ".join([*corpus.WORDS, "absent"])),
    *(claim_term(*parts) for parts in product([None, "rental"], [None, "may"], [None, "licensor"])),
    topic_term("My label: v1.0"),
]


@pytest.fixture(scope="module", params=["folder", "server", "server as Elasticsearch"])
def generation(request, tmp_path_factory):
    with ExitStack() as stack:
        location = stack.enter_context(fresh_location(request.param, tmp_path_factory))
        options = {}
        if request.param == "server as Elasticsearch":
            location = stack.enter_context(Relay(location, elasticsearch=True)).url
            options = {"shards": 2}  # No answer may depend on which shard holds what.
        with open_engine(location, **options).writer() as writer:
            writer.replace(ATTACHMENTS, TOPICS, iter(DOCUMENTS))
        yield stack.enter_context(corpus.opened(location))


def test_documents_come_back_whole_and_by_name(generation):
    assert list(generation.documents()) == corpus.by_name(DOCUMENTS)
    assert generation.entries() == [each.entry for each in corpus.by_name(DOCUMENTS)]
    assert generation.counts == corpus.expected_counts(DOCUMENTS)
    assert generation.choices == Choices()


def test_documents_are_chosen_by_exact_name(generation):
    chosen = generation.documents(["mit", "*", "zlib", "mit", "not Unicode \udcff"])
    assert [each.entry.name for each in chosen] == ["*", "mit"]
    assert list(generation.documents([])) == []
    assert generation.search([], Filters(document="\udcff"), 5) == []


def test_attachments_come_back_unchanged(generation):
    assert {name: generation.attachment(name) for name in ATTACHMENTS} == ATTACHMENTS
    with pytest.raises(LicetError, match="no attachment 'other'"):
        generation.attachment("other")


def test_topic_documents_come_back_in_order(generation):
    for found, written in zip(generation.topic_documents(), TOPICS, strict=True):
        np.testing.assert_array_equal(found.terms, written.terms, strict=True)
        np.testing.assert_array_equal(found.weights, written.weights, strict=True)


def dense(vectors):
    matrix = np.zeros((len(vectors), 2 * corpus.VOCABULARY))
    for row, vector in zip(matrix, vectors, strict=True):
        row[vector.terms] = vector.weights
    return matrix


def test_scores_are_dot_products_for_queries_of_any_length(generation):
    rng = random.Random(3)
    queries = [
        corpus.vector({t: rng.uniform(0.01, 1) / size**0.5 for t in rng.sample(range(3300), size)})
        for size in [0, 2500, *[1, 2, 3, 4, 10, 40] * 20]
    ]
    expected = dense(queries) @ dense(TOPICS).T
    assert expected.min() < 0 < expected.max()
    np.testing.assert_allclose(generation.score(queries), expected, rtol=0, atol=1e-6)
    np.testing.assert_allclose(generation.score(queries[7:8]), expected[7:8], rtol=0, atol=1e-6)
    assert generation.score([]).shape == (0, len(TOPICS))


def optional(values):
    return st.none() | st.none() | st.sampled_from(values)


@settings(seeded, max_examples=150)
@given(
    words=st.lists(st.lists(st.sampled_from(STEMS), min_size=1, max_size=4), max_size=2),
    filters=st.builds(
        Filters,
        topic_sets,
        st.sampled_from(corpus.SCORES),
        optional(corpus.STANCES),
        optional(corpus.PARTIES),
        optional([*corpus.NAMES, "absent"]),
    ),
    limit=limits,
)
def test_search_filters_and_ranks(generation, words, filters, limit):
    expected = corpus.expected_hits(DOCUMENTS, words, filters)
    assert generation.search(words, filters, limit) == expected[:limit]


@settings(seeded, max_examples=120)
@given(
    query=st.builds(
        SentenceQuery,
        st.dictionaries(st.sampled_from(TERMS), st.integers(1, 10_000), max_size=6),
        st.lists(st.lists(st.sampled_from(TERMS), min_size=1, max_size=4), max_size=2),
        st.just(())
        | st.lists(st.sampled_from(["Copies", "sub license", "NOT and", "4.2", "*"]), max_size=2),
        topic_sets,
        st.sampled_from(corpus.SCORES),
        optional([*corpus.NAMES, "absent"]),
    ),
    limit=limits,
    by_document=st.booleans(),
)
def test_sentences_are_filtered_ranked_folded_and_counted(generation, query, limit, by_document):
    expected = corpus.expected_sentences(DOCUMENTS, query, limit, by_document)
    assert generation.search_sentences(query, limit, by_document=by_document) == expected


@pytest.mark.parametrize("by_document", [False, True])
@pytest.mark.parametrize("limit", [7, 10**12])
@pytest.mark.parametrize("phrases", [[], ["copies"], ["Sub-License"], ["4 2", "bold so"]])
def test_many_sentences_match_a_phrase_or_none(generation, phrases, limit, by_document):
    query = SentenceQuery({"copi": 5, "fee": 60_000, "/must/": 7}, phrases=phrases)
    expected = corpus.expected_sentences(DOCUMENTS, query, limit, by_document)
    assert len(expected.hits) > 3
    assert any(hit.also_in for hit in expected.hits)
    assert generation.search_sentences(query, limit, by_document=by_document) == expected


def test_documents_are_counted_by_the_topics_of_their_claims(generation):
    groups = [["copying"], ["absent"], ["rental", "copying"]]
    body = [(name, it) for name, it in corpus.occurrences(DOCUMENTS) if not it.sentence.heading]
    assert generation.count_claiming(groups) == [
        len({name for name, each in body for claim in each.claims if claim.topic in group})
        for group in groups
    ]


def test_terms_are_counted_in_every_occurrence(generation):
    held = Counter(term for _, it in corpus.occurrences(DOCUMENTS) for term in sentence_terms(it))
    assert generation.count_terms(TERMS) == [held[term] for term in TERMS]
    assert generation.count_terms([]) == []


@pytest.mark.parametrize("stem", stems("copies NOT Gebühr 許可 4"))
def test_search_finds_every_occurrence_of_a_word(generation, stem):
    expected = corpus.expected_hits(DOCUMENTS, [[stem]], Filters())
    assert len(expected) > 20
    assert generation.search([[stem]], Filters(), 1000) == expected
    assert generation.search([[stem]], Filters(), 7) == expected[:7]


def test_a_group_with_no_stems_matches_nothing(generation):
    assert generation.search([["copi"], []], Filters(), 5) == []


def test_search_takes_a_thousand_words_and_refuses_more(generation):
    words = [["copi", f"w{number}"] for number in range(500)]
    expected = corpus.expected_hits(DOCUMENTS, [["copi"]], Filters())
    assert generation.search(words, Filters(), 5) == expected[:5]
    with pytest.raises(LicetError, match="at most 1,000"):
        generation.search([*words, ["more"]], Filters(), 5)


@seeded
@given(
    probes=st.lists(st.lists(st.integers(0, 30), max_size=16), max_size=3),
    ignore=st.lists(st.sampled_from([*corpus.NAMES, "absent"])),
    limit=limits,
)
def test_similar_sentences_share_the_most_probes(generation, probes, ignore, limit):
    def expected(terms):
        def shared(name, each):
            return None if name in ignore else len(set(terms) & set(each.probes)) or None

        return corpus.expected_passages(DOCUMENTS, shared)[:limit]

    assert generation.similar(probes, limit=limit, ignore=ignore) == list(map(expected, probes))


@pytest.mark.parametrize("cutoff", corpus.SCORES)
def test_topic_sizes_count_a_score_equal_to_the_cutoff(generation, cutoff):
    sentences = [each for _, each in corpus.occurrences(DOCUMENTS)]
    expected = Counter(each.topic for each in sentences if each.topic and each.score >= cutoff)
    assert generation.topic_sizes(cutoff) == dict(expected)


@pytest.mark.parametrize("cutoff", corpus.SCORES)
def test_a_topic_spreads_over_the_documents_that_have_it_outside_a_heading(generation, cutoff):
    pairs = {
        (name, each.topic)
        for name, each in corpus.occurrences(DOCUMENTS)
        if each.topic and each.score >= cutoff and not each.sentence.heading
    }
    assert generation.topic_spreads(cutoff) == dict(Counter(topic for _, topic in pairs))


@pytest.mark.parametrize("topic", ["copying", "My label: v1.0", "absent"])
def test_typical_sentences_are_distinct_and_best_first(generation, topic):
    expected = corpus.expected_passages(
        DOCUMENTS, lambda _, each: each.score if each.topic == topic else None
    )
    for limit in (0, 4, 10**12):
        assert generation.typical(topic, limit) == expected[:limit]


def test_threads_can_share_a_generation(generation):
    def ask(stem):
        scores = generation.score([corpus.vector(dict.fromkeys(range(50), 0.5))])
        return generation.search([[stem]], Filters(), 10), scores.tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, STEMS)) == list(map(ask, STEMS))
