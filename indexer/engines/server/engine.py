"""An index on a server: NAME holds the manifest, and each NAME-licet-ID is a generation."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from licet.indexer.engines import failures
from licet.indexer.engines.interface import TermVector
from licet.indexer.engines.manifest import GENERATION_PATTERN, Manifest
from licet.indexer.engines.publishing import Draft, PublishingEngine, Workspace
from licet.indexer.engines.server import schema
from licet.indexer.engines.server.address import parse_address
from licet.indexer.engines.server.connection import Connection, Json, RefusalError
from licet.indexer.engines.server.draft import ServerDraft, write_alias
from licet.indexer.engines.server.generation import ServerGeneration
from licet.indexer.engines.server.lease import Lease, read_record
from licet.indexer.errors import LicetError

_SHARDS = "index.number_of_shards"
_REPLICAS = "index.number_of_replicas"
_AUTO_REPLICAS = "index.auto_expand_replicas"


class ServerEngine(PublishingEngine):
    """The `Engine` of a URL, and the `Workspace` of its writer."""

    def __init__(self, url: str, *, shards: int | None, replicas: int | None) -> None:
        for kind, number, least in (("shards", shards, 1), ("replicas", replicas, 0)):
            if number is not None and number < least:
                raise LicetError(f"An index cannot have {number} {kind}.", f"Give {least} or more.")
        address = parse_address(url)
        self.location = address.location
        self._index = address.index
        self._shards = shards
        self._replicas = replicas
        self._connection = Connection(address)

    @property
    def name(self) -> str:
        return self._connection.client.name

    def _read_manifest(self) -> bytes | None:
        record = read_record(self._connection)
        manifest = record["_source"].get("manifest") if record else None
        return None if manifest is None else str(manifest).encode()

    def _is_foreign(self) -> bool:
        try:
            found = self._connection.find(f"/{self._index}/_mapping")
        except RefusalError as error:
            if error.status != 403:
                raise
            return False  # A reader may not see mappings, and a writer is refused at its next step.
        return found is not None and _role(found.get(self._index, {})) != "manifest"

    def _open(self, manifest: Manifest) -> ServerGeneration:
        return ServerGeneration(self, manifest, self._connection, self._named(manifest.generation))

    @contextmanager
    def _lock(self) -> Iterator[Workspace]:
        if self._connection.find(f"/{self._index}/_mapping") is None:
            body = {"settings": self._replication(), "mappings": _mappings("manifest", {})}
            try:
                self._connection.request("PUT", f"/{self._index}", body)
            except RefusalError as error:
                if error.kind != "resource_already_exists_exception":
                    raise
                if self._is_foreign():
                    raise failures.foreign(self.location) from error
        lease = Lease(self._connection)
        with lease.held():
            self._lease = lease
            yield self

    def start(
        self,
        generation: str,
        attachments: Mapping[str, bytes],
        topics: Sequence[TermVector],
        like: Manifest | None,
    ) -> Draft:
        index = self._named(generation)
        shards, replication = self._layout(like) if like else (self._shards, self._replication())
        settings = {
            _SHARDS: shards or 1,
            "index.refresh_interval": -1,  # It is searched only when it is whole.
            "index.max_result_window": max(schema.RESULT_WINDOW, len(topics)),
            **replication,
        }
        body = {"settings": settings, "mappings": _mappings("generation", schema.FIELDS)}
        draft = self._create(f"/{index}", index, body)
        with ExitStack() as on_failure:
            on_failure.callback(draft.close)
            draft.write(schema.attachment_rows(attachments))
            draft.write(schema.topic_rows(topics))
            on_failure.pop_all()
        return draft

    def clone(self, generation: str, source: Manifest) -> Draft:
        origin, index = self._named(source.generation), self._named(generation)
        # A clone inherits every setting but those of its replicas.
        settings = {"index.blocks.write": None, **self._layout(source)[1]}
        return self._create(f"/{origin}/_clone/{index}", index, {"settings": settings})

    def switch(self, manifest: bytes) -> None:
        self._lease.renew(manifest=manifest.decode())

    def generations(self) -> list[str]:
        path = f"/{self._index}-licet-*/_mapping?expand_wildcards=open,closed"
        found = self._connection.request("GET", path)
        # Listed first and renewed second: a writer who took over cannot have a draft in the list.
        self._lease.renew()
        ours = re.compile(f"{re.escape(self._index)}-({GENERATION_PATTERN})")
        return [
            match[1]
            for index, mapping in found.items()
            if (match := ours.fullmatch(index)) and _role(mapping) == "generation"
        ]

    def delete(self, generation: str) -> bool:
        try:
            self._connection.request("DELETE", f"/{self._named(generation)}")
        except RefusalError as error:  # A snapshot is being taken, so the next writer deletes it.
            return error.status == 404
        return True

    def _layout(self, source: Manifest) -> tuple[int, Json]:
        """Return the shards, and the settings for replicas, of the generation after `source`."""
        origin = self._named(source.generation)
        answer = self._connection.request("GET", f"/{origin}/_settings?flat_settings=true")
        old = answer[origin]["settings"]
        if self._shards not in (None, int(old[_SHARDS])):
            raise LicetError(
                f"The index at {self.location} cannot go from {old[_SHARDS]} to {self._shards} "
                "shards in an update.",
                "Leave the shards out, or build it again with `licet index --replace`.",
            )
        kept = {name: old[name] for name in (_REPLICAS, _AUTO_REPLICAS) if name in old}
        return int(old[_SHARDS]), kept if self._replicas is None else self._replication()

    def _named(self, generation: str) -> str:
        return f"{self._index}-{generation}"

    def _replication(self) -> Json:
        if self._replicas is None:
            return {_AUTO_REPLICAS: "0-1"}  # One replica, where there is a node to hold it.
        return {_REPLICAS: self._replicas, _AUTO_REPLICAS: "false"}

    def _create(self, path: str, index: str, body: Json) -> ServerDraft:
        self._connection.request("PUT", path, body | {"aliases": {write_alias(index): {}}})
        return ServerDraft(self._connection, self._lease, index)


def _mappings(role: str, fields: Json) -> Json:
    """Return mappings with the mark that an index is licet's, which is set as it is created."""
    return {"_meta": {"licet": role}, "dynamic": False, "properties": fields}


def _role(index: Json) -> object:
    return index.get("mappings", {}).get("_meta", {}).get("licet")
