"""Every engine publishes, grows and guards an index in the same way."""

from contextlib import ExitStack
from dataclasses import replace

import numpy as np
import pytest

from licet.indexer.engines.interface import Choices, Counts, Filters, SentenceHits, SentenceQuery
from licet.indexer.engines.locate import open_engine
from licet.indexer.errors import LicetError
from licet.indexer.terms.words import stems
from tests.engines.corpus import (
    assert_holds,
    document,
    make_documents,
    opened,
    relation,
    update,
    vector,
    write,
)
from tests.engines.leftovers import generations

OLD = [document("old", "copy the software")]
NEW = [document("new", "rent the software", "copy the notice")]
CHOICES = Choices({"t.1": "Émoluments", "": "x"}, 0.1 + 0.2, "precision 0.95")


def test_a_missing_index_is_named(location):
    engine = open_engine(location)
    assert not engine.exists()
    with pytest.raises(LicetError, match="no index at") as raised:
        engine.open()
    assert location in raised.value.problem
    with pytest.raises(LicetError, match="no index at"):
        update(location, [], NEW)


def test_an_index_may_be_empty(location):
    with open_engine(location).writer() as writer:
        writer.replace({}, [], [])
    assert open_engine(location).exists()
    with opened(location) as generation:
        assert generation.counts == Counts(0, 0, 0)
        assert generation.score([vector({1: 1.0})]).shape == (1, 0)
        assert generation.search([["copi"]], Filters(), 5) == []
        assert generation.similar([[1]], limit=5) == [[]]
        assert generation.entries() == generation.topic_documents() == []
        assert generation.topic_sizes(0) == generation.topic_spreads(0) == {}
        assert generation.search_sentences(SentenceQuery({"a": 1}), 5) == SentenceHits([], 0, 0)


def test_an_update_adds_replaces_and_removes(location):
    documents = make_documents()
    write(location, documents[:7])
    changed = make_documents(["mit"], seed=5)
    update(location, ["mit", "éula", "absent"], iter(documents[7:] + changed))
    assert_holds(location, [documents[1], *documents[3:], *changed])
    update(location, [each.entry.name for each in documents], [])
    assert_holds(location, [])
    update(location, [], documents)
    assert_holds(location, documents)


def test_choices_copy_nothing_outlive_an_update_and_go_with_a_rebuild(location):
    write(location, OLD)
    with opened(location) as before, open_engine(location).writer() as writer:
        writer.save(CHOICES)
        with opened(location) as saved:
            assert (saved.id, saved.choices, before.choices) == (before.id, CHOICES, Choices())
        writer.update([], NEW)
        with opened(location) as updated:
            assert updated.id != before.id
            assert updated.choices == CHOICES
    write(location, NEW)
    with opened(location) as rebuilt:
        assert rebuilt.choices == Choices()


@pytest.mark.parametrize("erase", [False, True])
def test_a_rewrite_keeps_the_choices_and_can_erase_what_came_before(location, erase):
    write(location, OLD)
    write(location, OLD)
    with open_engine(location).writer() as writer:
        writer.save(CHOICES)
        writer.rewrite({"model": b"weights"}, [vector({1: 0.5})], NEW, erase=erase)
    assert_holds(location, NEW)
    assert len(generations(location)) == (1 if erase else 2)
    with opened(location) as generation:
        assert generation.choices == CHOICES


def test_a_taken_name_is_refused(location):
    write(location, OLD)
    with pytest.raises(LicetError, match="named 'new'"):
        write(location, NEW + NEW)
    with pytest.raises(LicetError, match="named 'old'"):
        update(location, [], OLD)
    assert_holds(location, OLD)


def test_a_name_that_is_not_unicode_is_refused(location):
    with pytest.raises(LicetError, match="not valid Unicode"):
        write(location, [document("caf\udce9.txt", "copy")])


def test_odd_words_and_numpy_numbers_are_stored(location):
    blob = "x7" * 30_000
    odd = document("odd", blob, "???")
    numbers = {"score": np.float32(0.25), "probes": (np.int32(7),)}
    relations = (relation("fee", score=np.float32(0.25), confidence=np.float64(0.5)),)
    extra = replace(odd.sentences[1], relations=relations, **numbers)
    odd = replace(odd, sentences=(*odd.sentences, extra))
    write(location, [odd])
    with opened(location) as generation:
        assert list(generation.documents()) == [odd]
        assert [hit.sentence for hit in generation.search([stems(blob)], Filters(), 5)] == [blob]


@pytest.mark.parametrize("failure", [OSError("corpus became unreadable"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_index_as_it_was(location, failure):
    def interrupted():
        yield from NEW
        raise failure

    with pytest.raises(type(failure)):
        write(location, interrupted())
    assert not open_engine(location).exists()
    assert generations(location) == []
    write(location, OLD)
    with pytest.raises(type(failure)):
        update(location, ["old"], interrupted())
    assert_holds(location, OLD)
    assert len(generations(location)) == 1


def test_readers_keep_answering_through_a_rebuild(location):
    def watched():
        yield from NEW
        assert_holds(location, OLD)

    write(location, OLD)
    with opened(location) as reader:
        write(location, watched())
        assert [hit.document for hit in reader.search([["copi"]], Filters(), 5)] == ["old"]
    assert_holds(location, NEW)


def test_only_two_generations_stay_and_an_older_reader_is_told(location):
    write(location, OLD)
    with opened(location) as reader:
        write(location, NEW)
        write(location, NEW)
        assert len(generations(location)) == 2
        with pytest.raises(LicetError, match="rewritten since"):
            reader.attachment("model")


def test_a_second_writer_is_refused_until_the_first_is_done(location):
    with open_engine(location).writer() as first, ExitStack() as stack:
        with pytest.raises(LicetError, match="is being written by"):
            stack.enter_context(open_engine(location).writer())
        first.replace({"model": b"weights"}, [vector({1: 0.5})], OLD)
    update(location, [], NEW)
    assert_holds(location, OLD + NEW)
