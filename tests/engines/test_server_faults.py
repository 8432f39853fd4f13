"""An index on a server survives outages, kills and damage, and harms nothing around it."""

import itertools
import json
import re
import subprocess
import sys

import pytest

from licet.indexer.engines.interface import Choices
from licet.indexer.engines.locate import open_engine
from licet.indexer.engines.server import connection, draft, generation, lease
from licet.indexer.errors import LicetError
from tests.engines.corpus import (
    assert_holds,
    document,
    make_documents,
    opened,
    update,
    vector,
    write,
)
from tests.engines.leftovers import generations
from tests.engines.relay import HangUpError, Relay
from tests.locations import call, server_indexes

OLD = [document("kept", "copy the notice"), document("old", "copy the software")]
NEW = [document("new", "rent the software")]


@pytest.fixture
def relay(server_url, monkeypatch):
    """The way to the server as Elasticsearch, with short pauses when it is busy."""
    monkeypatch.setattr(connection, "BACKOFF_SECONDS", (0.001,) * 3)
    with Relay(server_url, elasticsearch=True) as running:
        yield running


@pytest.fixture
def lapsing(monkeypatch):
    """Leases are not renewed in the background, and lapse at once."""
    monkeypatch.setattr(lease, "EXPIRY_SECONDS", -1)
    monkeypatch.setattr(lease.Lease, "_keep", lambda *_: None)


def refusal(status, kind, reason="no"):
    return {"status": status, "error": {"type": kind, "reason": reason}}


def manifest(url):
    return json.loads(call("GET", f"{url}/_doc/licet-manifest")["_source"]["manifest"])


def go_away_after(step):
    """Carry out this many changes, and then never answer again, not even about the last."""
    changes = 0

    def intercept(request, forward):
        nonlocal changes
        if changes < step:
            answer = forward(request)
            changes += request.method != "GET" and "_search" not in request.path
            if changes < step:
                return answer
        raise HangUpError

    return intercept


@pytest.mark.parametrize("kind", ["replace", "update"])
def test_an_outage_at_any_step_leaves_the_old_index_or_the_new(server_url, relay, lapsing, kind):
    """To the server this is also a writer that is killed after each of its requests."""
    write(server_url, OLD)
    before, outcomes = OLD, set()
    for step in itertools.count(1):
        after = [OLD[0], document(f"trial {step}", "rent")]
        relay.intercept = go_away_after(step)
        try:
            if kind == "replace":
                write(relay.url, after)
            else:
                update(relay.url, [before[1].entry.name], after[1:])
        except LicetError as error:
            assert error.problem.startswith("Cannot reach the server")
        else:
            assert_holds(server_url, after)
            break
        with opened(server_url) as found:
            published = list(found.documents()) == after
        before = after if published else before
        outcomes.add(published)
        assert_holds(server_url, before)
        with open_engine(server_url).writer():
            named = {manifest(server_url)[key] for key in ("generation", "previous")} - {None}
            assert {index[-30:] for index in generations(server_url)} == named
    assert outcomes == {False, True}


def test_a_switch_whose_answer_is_lost_keeps_its_generation(server_url, relay):
    def lose_one_answer(request, forward):
        answer = forward(request)
        if b'"manifest":"' in request.body:
            relay.intercept = None
            raise HangUpError
        return answer

    relay.intercept = lose_one_answer
    with pytest.raises(LicetError, match="Cannot reach"):
        write(relay.url, NEW)
    assert_holds(server_url, NEW)


def test_the_next_writer_cleans_up_after_a_killed_one(server_url, monkeypatch):
    script = f"""
import os, signal
from licet.indexer.engines.locate import open_engine

with open_engine({server_url!r}).writer() as writer:
    writer.replace({{}}, [], (os.kill(os.getpid(), signal.SIGKILL) for _ in [0]))
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    (left,) = generations(server_url)
    assert not open_engine(server_url).exists()
    monkeypatch.setattr(lease, "EXPIRY_SECONDS", 0.3)
    write(server_url, NEW)
    assert left not in generations(server_url)
    assert_holds(server_url, NEW)


def test_a_writer_that_lost_its_lease_changes_nothing(server_url, lapsing):
    def overtaken():
        write(server_url, NEW)
        yield from OLD

    with open_engine(server_url).writer() as slow:
        with pytest.raises(LicetError, match="lost its hold"):
            slow.replace({}, [], overtaken())
        with pytest.raises(LicetError, match="lost its hold"):
            slow.save(Choices(cutoff=0.5))
    assert len(generations(server_url)) == 1
    assert_holds(server_url, NEW)


def test_a_switch_that_arrives_after_a_takeover_is_rejected(server_url, relay, lapsing):
    def delay(request, forward):
        if b'"manifest":"' in request.body:
            relay.intercept = None
            write(server_url, NEW)
        return forward(request)

    relay.intercept = delay
    with pytest.raises(LicetError, match="lost its hold"):
        write(relay.url, OLD)
    assert_holds(server_url, NEW)


def test_a_busy_server_is_asked_again_for_only_what_it_put_off(server_url, relay):
    bulks = itertools.count()

    def busy(request, forward):
        if "_bulk" not in request.path or (attempt := next(bulks)) > 1:
            return forward(request)
        put_off = refusal(429, "es_rejected_execution_exception")
        if attempt == 0:
            return 429, json.dumps(put_off).encode()
        request.body = b"".join(request.body.splitlines(keepends=True)[2:-2])
        items = json.loads(forward(request)[1])["items"]
        return 200, json.dumps({"items": [{"index": put_off}, *items, {"index": put_off}]}).encode()

    relay.intercept = busy
    write(relay.url, OLD)
    assert [r.body.count(b"\n") for r in relay.requests if "_bulk" in r.path][2:] == [4]
    assert_holds(server_url, OLD)


@pytest.mark.parametrize(
    ("item", "message", "attempts"),
    [
        (refusal(429, "cluster_block_exception", "flood-stage watermark"), "flood-stage.*disk", 1),
        (refusal(400, "document_parsing_exception"), "document_parsing_exception", 1),
        (refusal(429, "es_rejected_execution_exception"), "HTTP 429", 4),
        ({"status": 201}, "does not hold all", 1),
    ],
)
def test_one_unwritten_item_stops_the_write(server_url, relay, item, message, attempts):
    def drop_last(request, forward):
        if "_bulk" not in request.path:
            return forward(request)
        request.body = b"".join(request.body.splitlines(keepends=True)[:-2])
        items = json.loads(forward(request)[1])["items"] if request.body else []
        return 200, json.dumps({"items": [*items, {"index": item}]}).encode()

    relay.intercept = drop_last
    with pytest.raises(LicetError, match=message):
        write(relay.url, NEW)
    assert sum("_bulk" in request.path for request in relay.requests) == attempts
    assert not open_engine(server_url).exists()
    assert generations(server_url) == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"_shards": {"total": 2, "successful": 1, "skipped": 0, "failed": 1}}, "only part"),
        ({"timed_out": True}, "only part"),
        (refusal(500, "node_closed_exception"), "node_closed_exception"),
    ],
)
def test_a_partial_answer_is_never_a_result(server_url, relay, change, message):
    def spoil(request, forward):
        answer = json.loads(forward(request)[1])
        answer["responses"][-1].update(change)
        return 200, json.dumps(answer).encode()

    write(server_url, OLD)
    with opened(relay.url) as reader:
        relay.intercept = spoil
        with pytest.raises(LicetError, match=message):
            reader.similar([[1], [2]], limit=1)


def test_indexes_that_licet_did_not_create_are_left_alone(server_url):
    server, _, name = server_url.rpartition("/")
    lookalike = f"{server_url}-licet-{'0' * 24}"
    for url in (lookalike, f"{server_url}-licet-notes", f"{server_url}-theirs"):
        call("PUT", f"{url}/_doc/1", {"mine": True})
    call("PUT", f"{server_url}-theirs/_alias/{name}-alias")
    theirs = server_indexes(server_url)
    for url in (f"{server_url}-theirs", f"{server_url}-alias"):
        assert not open_engine(url).exists()
        with pytest.raises(LicetError, match="is not a licet index"):
            open_engine(url).open()
        with pytest.raises(LicetError, match="is not a licet index"):
            write(url, NEW)
    assert server_indexes(server_url) == theirs
    write(f"{server}/{name}-licet-2", OLD)
    write(server_url, NEW)
    assert set(theirs) < set(server_indexes(server_url))
    assert_holds(f"{server}/{name}-licet-2", OLD)


def test_damage_is_named_and_can_be_replaced(server_url):
    write(server_url, OLD)
    index = f"{server_url}-{manifest(server_url)['generation']}"
    call("PUT", f"{index}/_settings", {"index.blocks.write": False})
    call("POST", f"{index}/_delete_by_query?refresh", {"query": {"term": {"document": "old"}}})
    with pytest.raises(LicetError, match="is damaged: records"):
        open_engine(server_url).open()
    call("DELETE", index)
    with pytest.raises(LicetError, match="is damaged: the server no longer has"):
        update(server_url, [], NEW)
    for content, message in [("{", "is damaged"), ('{"licet_format": 99}', "newer format")]:
        call("PUT", f"{server_url}/_doc/licet-manifest", {"manifest": content})
        with pytest.raises(LicetError, match=message):
            open_engine(server_url).open()
    write(server_url, NEW)
    assert_holds(server_url, NEW)


def test_many_bulks_and_pages_add_up(relay, monkeypatch):
    monkeypatch.setattr(draft, "BULK_BYTES", 10_000)
    monkeypatch.setattr(generation, "PAGE_HITS", 7)
    monkeypatch.setattr(generation, "PAGE_GROUPS", 7)
    write(relay.url, make_documents())
    assert sum("_bulk" in request.path for request in relay.requests) > 5
    assert_holds(relay.url, make_documents())


def test_shards_and_replicas_are_set_and_outlive_an_update(server_url):
    def layout():
        index = f"{server_url}-{manifest(server_url)['generation']}"
        (found,) = call("GET", f"{index}/_settings").values()
        return [found["settings"]["index"][f"number_of_{kind}"] for kind in ("shards", "replicas")]

    write(server_url, OLD, shards=3, replicas=2)
    update(server_url, ["old"], NEW)
    assert layout() == ["3", "2"]
    with open_engine(server_url).writer() as writer:
        writer.rewrite({"model": b"weights"}, [vector({1: 0.5})], OLD[:1] + NEW, erase=True)
    assert layout() == ["3", "2"]
    update(server_url, [], [], replicas=0)
    assert layout() == ["3", "0"]
    with pytest.raises(LicetError, match="from 3 to 2 shards"):
        update(server_url, [], [], shards=2)
    assert_holds(server_url, OLD[:1] + NEW)


def test_a_replica_that_lags_is_never_believed(server_url):
    """Under segment replication, only a primary is sure to have what was just refreshed."""

    def lag(request, forward):
        is_query = "search" in request.path or "_by_query" in request.path
        if is_query and b"_primary" not in request.path.encode() + request.body:
            body = json.loads(request.body) | {"query": {"match_none": {}}}
            request.body = json.dumps(body).encode()
        return forward(request)

    with Relay(server_url) as relay:
        relay.intercept = lag
        write(relay.url, OLD)
        update(relay.url, ["old"], NEW)
        assert_holds(relay.url, OLD[:1] + NEW)


def test_elasticsearch_is_not_sent_a_preference_that_it_lacks(relay):
    write(relay.url, OLD)
    update(relay.url, ["old"], NEW)
    assert_holds(relay.url, OLD[:1] + NEW)
    sent = "".join(request.path + request.body.decode() for request in relay.requests)
    assert "preference=" in sent
    assert not re.search(r'preference(=|":")_', sent)


def test_a_cluster_that_enforces_three_zones_is_told_from_a_full_disk(server_url, relay):
    def enforce(request, forward):
        if request.method == "PUT" and b'"0-1"' in request.body:
            reason = (
                "Validation Failed: 1: expected max cap on auto expand to be a multiple of total "
                "awareness attributes [3];"
            )
            return 400, json.dumps(refusal(400, "validation_exception", reason)).encode()
        return forward(request)

    relay.intercept = enforce
    with pytest.raises(LicetError, match="3 zones: give `--replicas 2`"):
        write(relay.url, OLD)
    write(relay.url, OLD, replicas=2)
    update(relay.url, [], NEW)
    assert_holds(server_url, OLD + NEW)


def test_a_reader_who_may_not_see_mappings_is_told_that_there_is_no_index(server_url, relay):
    def read_only(request, forward):
        if "_mapping" in request.path or request.method in ("PUT", "DELETE"):
            return 403, json.dumps(refusal(403, "security_exception")).encode()
        return forward(request)

    relay.intercept = read_only
    with pytest.raises(LicetError, match="no index at"):
        open_engine(relay.url).open()
    with pytest.raises(LicetError, match="needs privileges"):
        write(relay.url, OLD)
    write(server_url, OLD)
    assert_holds(relay.url, OLD)


def test_an_old_generation_that_cannot_be_erased_is_reported(server_url, relay):
    def snapshot(request, forward):
        if request.method == "DELETE":
            return 400, json.dumps(refusal(400, "snapshot_in_progress_exception")).encode()
        return forward(request)

    write(server_url, OLD)
    relay.intercept = snapshot
    with open_engine(relay.url).writer() as writer, pytest.raises(LicetError, match="still holds"):
        writer.rewrite({}, [], NEW, erase=True)
