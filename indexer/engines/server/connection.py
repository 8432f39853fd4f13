"""Requests to a server, with every part of every answer checked."""

import random
import re
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from licet.indexer.engines.packing import to_json
from licet.indexer.engines.server.address import Address
from licet.indexer.engines.server.clients import Answer, Client, greet
from licet.indexer.errors import LicetError

Json = dict[str, Any]
_Item = TypeVar("_Item")

# The pauses before each new attempt on a busy server: about a minute in all.
BACKOFF_SECONDS = (0.1, 0.5, 1, 2, 4, 8, 16, 30)
_SEARCHES_IN_A_REQUEST = 100
# What OpenSearch says under `cluster.routing.allocation.awareness.balance`.
_ZONES = re.compile(r"multiple of total awareness attributes \[(\d+)\]")
_LOGIN_REMEDY = "Check LICET_API_KEY, or LICET_USERNAME and LICET_PASSWORD."


class RefusalError(LicetError):
    """An error that the server answered with."""

    status: int
    kind: str  # The server's name for it, such as "index_not_found_exception".


class Connection:
    """The way to one server. It connects on first use, and threads may share it."""

    def __init__(self, address: Address) -> None:
        self.address = address

    @cached_property
    def client(self) -> Client:
        for _ in _attempts():
            answer, client = greet(self.address)
            if not _is_busy(answer, reading=True):
                break
        if answer[0] in (200, 404) and "_shards" not in _json(answer):
            raise self._not_a_search_server()
        self._check(answer)
        return client

    def request(self, method: str, path: str, body: Json | None = None) -> Json:
        """Return the answer, or raise `RefusalError`."""
        return self._send(method, path, None if body is None else to_json(body), "application/json")

    def find(self, path: str) -> Json | None:
        """Return what stands at `path`, if anything."""
        try:
            return self.request("GET", path)
        except RefusalError as error:
            if error.status == 404:
                return None
            raise

    def search(self, index: str, body: Json, preference: str) -> Json:
        """Ask the copies of the index's shards that `preference` chooses."""
        return self.request("POST", f"/{index}/_search?preference={preference}", body)

    def search_many(self, index: str, bodies: Sequence[Json], preference: str) -> Iterator[Json]:
        """Yield the answer to each search, in order."""
        header = to_json({"preference": preference})
        for batch in batched(bodies, _SEARCHES_IN_A_REQUEST):
            lines = [b"%b\n%b\n" % (header, to_json(body)) for body in batch]
            yield from self._send_items(f"/{index}/_msearch", lines, lambda body: body["responses"])

    def bulk(self, alias: str, items: Sequence[bytes]) -> None:
        """Write documents, each given as its two lines."""
        # Without `require_alias`, writing to an index that was deleted would create it again.
        path = f"/{alias}/_bulk?require_alias=true&filter_path=items.*.status,items.*.error"
        self._send_items(path, items, lambda body: [item["index"] for item in body["items"]])

    def _send(self, method: str, path: str, body: bytes | None, media_type: str) -> Json:
        for _ in _attempts():
            answer = self.client.send(method, path, body, media_type)
            if not _is_busy(answer, reading=method == "GET"):
                break
        return self._check(answer)

    def _send_items(
        self, path: str, items: Sequence[bytes], split: Callable[[Json], list[Json]]
    ) -> list[Json]:
        """Send a request that succeeds even when its items fail, and repeat those put off."""
        answers: dict[int, Answer] = {}
        waiting = list(range(len(items)))
        for _ in _attempts():
            lines = b"".join(items[number] for number in waiting)
            parts = split(self._send("POST", path, lines, "application/x-ndjson"))
            for number, part in zip(waiting, parts, strict=True):
                answers[number] = part["status"], part
            waiting = [number for number in waiting if _is_busy(answers[number])]
            if not waiting:
                break
        return [self._check(answer) for answer in answers.values()]

    def _check(self, answer: Answer) -> Json:
        status, body = answer
        if status >= 300:
            raise self._refusal(answer)
        if not isinstance(body, dict):
            raise self._not_a_search_server()
        shards = body.get("_shards", {})
        # A write need not reach every replica, but a search must hear from every shard.
        partial = "skipped" in shards and shards["successful"] < shards["total"]
        if partial or body.get("timed_out") or body.get("failures"):
            raise LicetError(
                f"The server of {self.address.location} did only part of a request.",
                "Check the cluster's health, and try again.",
            )
        return body

    def _refusal(self, answer: Answer) -> RefusalError:
        status, location = answer[0], self.address.location
        kind, reason = _cause(answer)
        if status == 401:
            sent = "refused the password or API key" if self.address.headers else "wants a login"
            error = RefusalError(f"The server of {location} {sent}.", _LOGIN_REMEDY)
        else:
            remedy = "Check the server's health, its free disk space and its log, and try again."
            if status == 403 and kind != "cluster_block_exception":
                name = self.address.index
                remedy = f"The login needs privileges on the indexes {name} and {name}-licet-*."
            elif zones := _ZONES.search(reason):
                remedy = (
                    f"The cluster wants a copy in each of its {zones[1]} zones: give "
                    f"`--replicas {int(zones[1]) - 1}`."
                )
            elif status < 400:
                remedy = "licet follows no redirects: give it the server's own URL."
            cause = ": ".join(filter(None, [f"HTTP {status}", kind, reason.rstrip(".;")]))
            error = RefusalError(f"The server of {location} refused a request ({cause}).", remedy)
        error.status, error.kind = status, kind
        return error

    def _not_a_search_server(self) -> LicetError:
        return LicetError(
            f"What answers at {self.address.location} is not Elasticsearch or OpenSearch.",
            "Check the URL's host, port and path.",
        )


def batched(items: Sequence[_Item], size: int) -> Iterator[Sequence[_Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _attempts() -> Iterator[None]:
    yield
    for seconds in BACKOFF_SECONDS:
        time.sleep(seconds * random.SystemRandom().uniform(0.5, 1.5))
        yield


def _json(answer: Answer) -> Json:
    return answer[1] if isinstance(answer[1], dict) else {}


def _cause(answer: Answer) -> tuple[str, str]:
    error = _json(answer).get("error")
    if not isinstance(error, dict):
        return "", ""
    root = (error.get("root_cause") or [error])[0]
    return str(root.get("type", "")), str(root.get("reason") or "")[:300]


def _is_busy(answer: Answer, *, reading: bool = False) -> bool:
    """Whether waiting may help. A full disk answers 429 as well, and an index that is new 503."""
    if answer[0] == 429:
        return _cause(answer)[0] != "cluster_block_exception"
    return reading and answer[0] == 503 and _cause(answer)[0] != ""
