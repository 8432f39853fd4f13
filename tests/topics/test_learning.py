import os
import re
from collections import Counter
from importlib.util import find_spec

import numpy as np
import pytest

from licet.indexer import LicetError, Settings, build_index
from licet.indexer.topics.examples import catalogue_lessons
from licet.indexer.topics.folds import assign_folds
from licet.retrieval import classify, describe_index, list_topics, open_index
from tests.samples import labelled_rows, write_table


def needs(module):
    absent = find_spec(module) is None and os.environ.get("CI") != "true"
    return pytest.mark.skipif(absent, reason=f"{module} is not installed")


def built(tmp_path, paths=(), **settings):
    build_index(paths, tmp_path / "index", settings=Settings(**settings), replace=True)
    return open_index(tmp_path / "index")


def topics_of(index, texts, **options):
    return [each.topic for each in classify(index, texts, relations=False, **options)]


@pytest.mark.parametrize(
    ("method", "unit"),
    [
        ("lsa", "sentence"),
        ("lsa", "relation"),
        pytest.param("lda", "sentence", marks=needs("gensim")),
        ("semantic", "sentence"),
        ("semantic", "relation"),
        pytest.param("all-MiniLM-L6-v2", "sentence", marks=needs("sentence_transformers")),
    ],
)
def test_every_method_finds_subjects_without_labels(tmp_path, label_table, method, unit):
    rows = labelled_rows()
    options = {"method": method, "unit": unit, "topics": 12, "catalogue": False}
    if method.startswith("all-"):
        options |= {"method": "semantic", "model": method}
    with built(tmp_path, [label_table], **options) as index:
        found = topics_of(index, [row["text"] for row in rows], cutoff=0)
    pairs = Counter(zip(found, (row["label"] for row in rows), strict=True))
    purest = [max(n for (each, _), n in pairs.items() if each == topic) for topic in set(found)]
    assert sum(purest) / len(rows) > 0.8  # One topic for everything would give a third.


@needs("sentence_transformers")
def test_embeddings_read_a_long_text_to_its_end_and_are_cached(monkeypatch):
    from licet.indexer.topics.methods import embeddings

    start = "The parties agree as follows. " * 60
    texts = [start + "You must pay all taxes. " * 60, start + "Export to Cuba is banned. " * 60]
    first = embeddings.embed(texts, "all-MiniLM-L6-v2")
    assert first[0] @ first[1] < 0.9
    monkeypatch.setattr(embeddings, "_load", None)
    assert np.array_equal(embeddings.embed(texts[::-1], "all-MiniLM-L6-v2"), first[::-1])


@needs("sentence_transformers")
def test_a_static_model_embeds_each_text_whole(tmp_path):
    from sentence_transformers import SentenceTransformer, models
    from tokenizers import Tokenizer, pre_tokenizers
    from tokenizers.models import WordLevel

    from licet.indexer.topics.methods import embeddings

    tokenizer = Tokenizer(WordLevel({"pay": 0, "sell": 1}, unk_token="pay"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    static = models.StaticEmbedding(tokenizer, embedding_weights=np.eye(2, dtype=np.float32))
    SentenceTransformer(modules=[static]).save(str(tmp_path / "model"))
    found = embeddings.embed(["pay " * 3000 + "sell " * 4000, "sell"], str(tmp_path / "model"))
    assert np.allclose(found, [[0.6, 0.8], [0, 1]], atol=1e-3)


@needs("sentence_transformers")
def test_a_folder_that_holds_no_model_is_an_error(tmp_path, label_table):
    (tmp_path / "model").mkdir()
    with pytest.raises(LicetError, match="cannot be loaded"):
        built(
            tmp_path,
            [label_table],
            method="semantic",
            model=str(tmp_path / "model"),
            catalogue=False,
        )


def test_discovered_topics_are_named_in_the_words_of_the_corpus(tmp_path, label_table):
    written = set(re.findall(r"\w+", label_table.read_text().lower()))
    with built(tmp_path, [label_table], topics=6, catalogue=False) as index:
        topics = list_topics(index)
    assert [topic.topic for topic in topics] == [f"topic-00{number}" for number in range(1, 7)]
    for topic in topics:
        assert topic.terms
        assert set(re.findall(r"\w+", " ".join([topic.name, *topic.terms]).lower())) <= written


@pytest.mark.parametrize("keep_names", [False, True])
def test_no_topic_is_about_one_vendor_unless_names_are_kept(tmp_path, keep_names):
    rows = [
        {"text": row["text"].replace(".", f" for {vendor}.")}
        for row in labelled_rows()[::3]
        for vendor in ("Zentrix", "Qualmo")
    ]
    table = write_table(tmp_path / "vendors.jsonl", rows)
    with built(tmp_path, [table], topics=6, catalogue=False, keep_names=keep_names) as index:
        terms = " ".join(term for topic in list_topics(index) for term in topic.terms)
    assert ("zentrix" in terms) == keep_names


def test_labels_become_the_topics_and_everyday_text_is_declined(labelled_index):
    texts = ["You must pay the fees by transfer.", "Any dispute goes to court.", "Boil the rice."]
    with open_index(labelled_index) as index:
        assert list(index.names) == ["Disputes", "Payment", "Secrecy"]
        assert topics_of(index, texts) == ["Payment", "Disputes", None]
        assert "cross-validated" in describe_index(index).cutoff_reason


def test_rows_of_no_topic_teach_what_to_reject(tmp_path):
    rows = [row | {"label": None} if row["label"] == "Disputes" else row for row in labelled_rows()]
    with built(tmp_path, labels=str(write_table(tmp_path / "t.jsonl", rows))) as index:
        texts = ["Customer shall file claims in court.", "Customer shall pay fees in euros."]
        assert topics_of(index, texts) == [None, "Payment"]


def test_an_unlabelled_corpus_teaches_words_that_the_examples_lack(tmp_path, label_table):
    few = [
        {"text": "Customer shall pay the invoice within thirty days.", "label": "Payment"},
        {"text": "Customer shall keep secrets confidential from outsiders.", "label": "Secrecy"},
        {"text": "Customer shall submit each dispute before a judge.", "label": "Disputes"},
    ]
    labels = str(write_table(tmp_path / "few.jsonl", few))

    def topics_that_want(index, word):
        (raw,) = index.raw_scores(index.model.vocabulary.vectorize([word]))
        return [topic for topic, product in zip(index.names, raw, strict=False) if product > 0]

    with built(tmp_path, labels=labels) as index:
        assert topics_that_want(index, "euros") == topics_that_want(index, "tribunal") == []
    with built(tmp_path, [label_table], labels=labels) as index:
        assert topics_that_want(index, "euros") == ["Payment"]
        assert topics_that_want(index, "tribunal") == ["Disputes"]


@pytest.mark.parametrize("rows", [1, 2])
def test_a_table_of_one_example_a_label_still_classifies(tmp_path, rows):
    few = [
        {"text": "You must pay the invoice within thirty days.", "label": "Payment"},
        {"text": "Any dispute goes before a judge.", "label": "Disputes"},
    ][:rows]
    with built(tmp_path, labels=str(write_table(tmp_path / "few.jsonl", few))) as index:
        assert topics_of(index, ["Customer shall pay each invoice."]) == ["Payment"]


def test_folds_keep_documents_whole():
    rows = [(f"doc{number % 7}", f"text {number}") for number in range(70)]
    folds = assign_folds(rows, 5, seed=0).tolist()
    assert len(set(folds)) == 5
    assert len({(document, fold) for (document, _), fold in zip(rows, folds, strict=True)}) == 7


OWN_CATALOGUE = """
[topics.escrow]
name = "Source escrow"
examples = [
  "The vendor shall deposit the source code with an escrow agent.",
  "The escrow agent releases the deposit if the vendor is insolvent.",
  "Escrow deposits are refreshed every year.",
]
[topics.rental]
examples = ["You may not charter the Software out."]
"""


@pytest.mark.parametrize("extend", [False, True])
def test_a_catalogue_file_replaces_or_extends_the_built_in_one(tmp_path, corpus, extend):
    path = tmp_path / "own.toml"
    path.write_text(f"extend = {str(extend).lower()}\n{OWN_CATALOGUE}", encoding="utf-8-sig")
    with built(tmp_path, [corpus], catalogue_file=str(path)) as index:
        assert ("indemnity" in index.names) == extend
        assert index.names["escrow"] == "Source escrow"
        assert topics_of(index, ["Licensor must deposit its code in escrow."]) == ["escrow"]
        unrelated = topics_of(index, ["The courts of Ontario hear any dispute."])
        assert unrelated[0] not in ("escrow", "rental")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[topics.a]\nexample = []", "unknown field `example`"),
        ("[topics.a]\nname = 'A'", "no examples for a"),
        ("[topics.topic-001]\nexamples = ['x']", "kept for discovered topics"),
        ("topics = [", "is not a catalogue"),
    ],
)
def test_a_bad_catalogue_names_its_fault(tmp_path, content, cause):
    (tmp_path / "own.toml").write_text(content)
    with pytest.raises(LicetError, match=cause):
        catalogue_lessons(str(tmp_path / "own.toml"))
