"""When a removal returns, the words that only that document held are nowhere to be found."""

import base64
import json
from pathlib import Path

from licet.indexer import Settings, build_index, update_index
from licet.retrieval import classify, index_background, index_space, list_topics, open_index
from tests.engines.leftovers import generations
from tests.locations import call, server_indexes
from tests.samples import labelled_rows, write_table

SECRET = """The quokkaberry harvest must be shipped to Vexlorn by barge.

Each quokkaberry barge shall sail at dawn. You must keep the quokkaberry harvest cool. The
quokkaberry barge belongs to Vexlorn Holdings. You must not sell the quokkaberry harvest.
"""
SENTENCES = ["You may not rent the Software.", "Customer shall pay the invoice in euros."]


def stored(location):
    """Return all that is kept at a location, and how many deleted records a server still has."""
    if not location.startswith("http"):
        return b"".join(it.read_bytes() for it in Path(location).rglob("*") if it.is_file()), 0
    server = location.rpartition("/")[0]
    content, deleted = b"", 0
    for index in server_indexes(f"{location}-"):
        for hit in call("POST", f"{server}/{index}/_search", {"size": 10_000})["hits"]["hits"]:
            content += json.dumps(hit).encode()
            content += base64.b64decode(hit["_source"].get("content", ""))
        deleted += call("GET", f"{server}/{index}/_stats")["_all"]["primaries"]["docs"]["deleted"]
    return content, deleted


def traces(content):
    return [word for word in (b"quokkaberr", b"vexlorn") if word in content.lower()]


def test_a_removed_documents_words_leave_the_model_the_topics_and_the_engine(corpus, location):
    secret = corpus / "secret.txt"
    secret.write_text(SECRET)
    build_index(corpus, location, settings=Settings(topics=2))
    secret.write_text("You must not sell it.")  # The model still knows the first version.
    update_index(location, add=secret)
    with open_index(location) as index:
        assert any("quokkaberry" in each.name.lower() for each in list_topics(index))
        before = classify(index, SENTENCES)
    assert len(traces(stored(location)[0])) == 2

    update_index(location, remove=str(secret))
    content, deleted = stored(location)
    assert (traces(content), deleted, len(generations(location))) == ([], 0, 1)
    with open_index(location) as index:
        after = classify(index, SENTENCES)
    assert [(it.topic, it.score) for it in after] == [(it.topic, it.score) for it in before]


def test_what_labelled_rows_and_a_users_catalogue_taught_stays(corpus, tmp_path):
    (corpus / "secret.txt").write_text(SECRET)
    catalogue = tmp_path / "own.toml"
    catalogue.write_text('[topics.fruit]\nexamples = ["Ship the quokkaberry."]')
    table = write_table(tmp_path / "labels.jsonl", labelled_rows())
    for settings, text, topic, left in [
        (Settings(labels=str(table)), SENTENCES[1], "Payment", []),
        (Settings(catalogue_file=str(catalogue)), "quokkaberry", "fruit", [b"quokkaberr"]),
    ]:
        location = str(tmp_path / topic)
        build_index(corpus, location, settings=settings)
        update_index(location, remove=f"{corpus}/secret.txt")
        assert traces(stored(location)[0]) == left
        with open_index(location) as index:
            assert topic in [each.topic for each in classify(index, text)[0].nearest]


def test_what_was_cached_from_the_index_goes_too(corpus, tmp_path, monkeypatch):
    def cached():
        return {path.parent.name for path in tmp_path.glob("cache/**/*.npz")}

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    build_index(corpus, tmp_path / "index", settings=Settings(catalogue=False))
    with open_index(tmp_path / "index") as index:
        index_background(index.generation)
        index_space(index.generation)
    assert len(cached()) == 2
    update_index(tmp_path / "index", remove=f"{corpus}/acme.txt")
    assert cached() == set()
