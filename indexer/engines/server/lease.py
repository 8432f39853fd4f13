"""The right to write an index on a server.

The lease and the manifest share one document, and every change to it is conditional on the
version that was read. So a writer whose lease was taken cannot publish, however late it wakes.
"""

import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from licet.indexer.engines import failures
from licet.indexer.engines.server.connection import Connection, Json, RefusalError
from licet.indexer.errors import LicetError

RENEWAL_SECONDS = 0.5
# A lease that is seen unrenewed for this long has lapsed. No two machines' clocks are compared.
EXPIRY_SECONDS = 10.0


def read_record(connection: Connection) -> Json | None:
    """Return the document that holds the manifest and the lease, with its version."""
    index = connection.address.index
    found = connection.find(f"/{index}/_doc/licet-manifest")
    return found if found and found["_index"] == index else None  # Not through an alias.


class Lease:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._location = connection.address.location
        self._holder = {
            "token": secrets.token_hex(12),
            "name": f"process {os.getpid()} on {socket.gethostname()}",
        }
        self._turn = threading.Lock()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Take the lease, or refuse as soon as its holder shows signs of life."""
        self._take()
        done = threading.Event()
        renewing = threading.Thread(target=self._keep, args=(done,), daemon=True)
        renewing.start()
        try:
            yield
        finally:
            done.set()
            renewing.join()
            with suppress(LicetError):  # Then it lapses.
                self.renew(lease=None)

    def renew(self, **changes: object) -> None:
        """Prove that the lease is still ours, and change the document's fields in the same step."""
        with self._turn:
            while True:  # A request of ours whose answer was lost may land in between.
                record = read_record(self._connection)
                if not record or record["_source"].get("lease") != self._holder:
                    raise LicetError(
                        f"This writer lost its hold on the index at {self._location}: it was "
                        f"deleted, or taken over after {EXPIRY_SECONDS:g} seconds of silence.",
                        "This write was not published. Try again when no one else is writing.",
                    )
                if self._write(record, changes):
                    return

    def _keep(self, done: threading.Event) -> None:
        while not done.wait(RENEWAL_SECONDS):
            with suppress(LicetError):  # The writer itself finds out at its next step.
                self.renew()

    def _take(self) -> None:
        first = record = read_record(self._connection)
        deadline = time.monotonic() + EXPIRY_SECONDS
        while record and (holder := record["_source"].get("lease")):
            if record != first:
                raise failures.busy(self._location, holder["name"])
            if time.monotonic() > deadline:
                break
            time.sleep(RENEWAL_SECONDS / 4)
            record = read_record(self._connection)
        if not self._write(record, {"lease": self._holder}):
            raise failures.busy(self._location)

    def _write(self, record: Json | None, changes: Json) -> bool:
        """Change the document, unless someone else has since `record` was read."""
        condition = "op_type=create"
        if record:
            condition = f"if_seq_no={record['_seq_no']}&if_primary_term={record['_primary_term']}"
            changes = record["_source"] | changes
        path = f"/{self._connection.address.index}/_doc/licet-manifest?{condition}"
        try:
            self._connection.request("PUT", path, changes)
        except RefusalError as error:
            if error.status == 409:
                return False
            raise
        return True
