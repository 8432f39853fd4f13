"""Write one generation into a server index of its own."""

from collections import deque
from collections.abc import Collection, Iterable
from concurrent.futures import Future, ThreadPoolExecutor

from licet.indexer.engines.interface import Counts, IndexedDocument
from licet.indexer.engines.manifest import Seal
from licet.indexer.engines.packing import to_json
from licet.indexer.engines.server import schema
from licet.indexer.engines.server.connection import Connection, RefusalError, batched
from licet.indexer.engines.server.generation import count_records
from licet.indexer.engines.server.lease import Lease

BULK_BYTES = 2 << 20
_BULKS_AT_ONCE = 2
_REMOVALS_AT_ONCE = 100


def write_alias(index: str) -> str:
    return f"{index}-write"


class ServerDraft:
    """A `Draft` on a server, which indexes some documents while the next are being made."""

    def __init__(self, connection: Connection, lease: Lease, index: str) -> None:
        self._connection = connection
        self._lease = lease
        self._index = index
        self._items: list[bytes] = []
        self._bytes = 0
        self._senders = ThreadPoolExecutor(_BULKS_AT_ONCE)
        self._sending: deque[Future[None]] = deque()

    def remove(self, names: Collection[str]) -> None:
        path = f"/{self._index}/_delete_by_query?preference={self._connection.client.up_to_date}"
        for batch in batched(sorted(names), _REMOVALS_AT_ONCE):
            query = {"query": {"terms": {"document": batch}}}
            self._connection.request("POST", path, query)

    def add(self, document: IndexedDocument) -> None:
        self.write(schema.document_rows(document))

    def write(self, rows: Iterable[schema.Row]) -> None:
        for identifier, fields in rows:
            action = to_json({"index": {"_id": identifier} if identifier else {}})
            item = b"%b\n%b\n" % (action, to_json(fields))
            self._items.append(item)
            self._bytes += len(item)
            if self._bytes >= BULK_BYTES:
                self._flush(leave=_BULKS_AT_ONCE)

    def finish(self) -> tuple[Counts, dict[str, Seal]]:
        self._flush(leave=0)
        # The block keeps a generation unchanging, and the next update's clone requires it.
        self._connection.request("PUT", f"/{self._index}/_settings", {"index.blocks.write": True})
        self._connection.request("POST", f"/{self._index}/_refresh")
        return count_records(self._connection, self._index, self._connection.client.up_to_date), {}

    def close(self) -> None:
        self._senders.shutdown(cancel_futures=True)

    def _flush(self, *, leave: int) -> None:
        """Send what is buffered, and wait until at most `leave` requests are unanswered."""
        if self._items:
            alias = write_alias(self._index)
            self._sending.append(self._senders.submit(self._connection.bulk, alias, self._items))
            self._items, self._bytes = [], 0
        try:
            while len(self._sending) > leave:
                self._sending.popleft().result()
        except RefusalError as error:
            if error.status == 404:
                self._lease.renew()  # Names the cause if another writer swept this draft away.
            raise
