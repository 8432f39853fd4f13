"""The official client of each kind of server. Nothing else differs between the two."""

import ssl
from collections.abc import Callable
from typing import Any, Protocol

import msgspec
import urllib3

from licet.indexer.engines.server.address import Address
from licet.indexer.errors import LicetError

_GREETING_SECONDS = 10
_ANSWER_SECONDS = 120

# An HTTP status, and the answer's JSON if it has any.
Answer = tuple[int, Any]


class Client(Protocol):
    name: str
    up_to_date: str  # The `preference` that reaches only copies which have every refreshed write.

    def send(self, method: str, path: str, body: bytes | None, media_type: str) -> Answer:
        """Make one attempt. Raise `LicetError` only if no answer comes."""


def greet(address: Address) -> tuple[Answer, Callable[[Address], Client]]:
    """Return the server's answer to a harmless request, and the client that suits it.

    Each client takes a tenth of a second to import, so this uses the library under both. It
    counts the index's documents because `GET /` needs a privilege that readers may lack.
    """
    url = f"{address.server}/{address.index}/_count?ignore_unavailable=true"
    try:
        with urllib3.PoolManager(ssl_context=_tls(address)) as pool:
            response = pool.request(
                "GET", url, headers=address.headers, retries=False, timeout=_GREETING_SECONDS
            )
    except urllib3.exceptions.HTTPError as error:
        raise _unreachable(address, error) from error
    try:
        body = msgspec.json.decode(response.data)
    except ValueError:
        body = None
    elastic = response.headers.get("X-Elastic-Product") == "Elasticsearch"
    return (response.status, body), _Elasticsearch if elastic else _OpenSearch


class _Elasticsearch:
    name = "Elasticsearch"
    up_to_date = "any"  # A refresh reaches every copy, and it has no preference for primaries.

    def __init__(self, address: Address) -> None:
        from elasticsearch import Elasticsearch

        self._address = address
        options: dict[str, Any] = {"ssl_context": tls} if (tls := _tls(address)) else {}
        self._client = Elasticsearch(
            address.server,
            headers=address.headers,
            request_timeout=_ANSWER_SECONDS,
            max_retries=0,
            **options,
        )

    def send(self, method: str, path: str, body: bytes | None, media_type: str) -> Answer:
        from elasticsearch import ApiError, TransportError

        headers = {"accept": "application/json", **({"content-type": media_type} if body else {})}
        try:
            response = self._client.perform_request(method, path, headers=headers, body=body)
        except ApiError as error:
            return error.meta.status, error.body
        except TransportError as error:
            raise _unreachable(self._address, next(iter(error.errors), error)) from error
        return response.meta.status, response.body


class _OpenSearch:
    name = "OpenSearch"
    up_to_date = "_primary"  # Under segment replication, a replica catches up some time later.

    def __init__(self, address: Address) -> None:
        try:
            from opensearchpy import OpenSearch
        except ImportError as error:
            raise LicetError(
                f"The server of {address.location} is OpenSearch, whose client is not installed.",
                "Install it with `pip install 'licet[opensearch]'`.",
            ) from error
        self._address = address
        self._client = OpenSearch(
            address.server,
            headers=address.headers,
            ssl_context=_tls(address),
            timeout=_ANSWER_SECONDS,
            max_retries=0,
            pool_maxsize=10,
        )

    def send(self, method: str, path: str, body: bytes | None, media_type: str) -> Answer:
        from opensearchpy import SerializationError, TransportError

        headers = {"content-type": media_type}
        try:
            answer = self._client.transport.perform_request(
                method, path, body=body, headers=headers
            )
        except SerializationError:
            return 200, None
        except TransportError as error:
            if isinstance(error.status_code, int):
                return error.status_code, error.info
            raise _unreachable(self._address, error.info) from error
        return 200, answer


def _tls(address: Address) -> ssl.SSLContext | None:
    """Return a context that checks the certificate and the host's name. It cannot be turned off."""
    if not address.server.startswith("https:"):
        return None
    try:
        context = ssl.create_default_context(cafile=address.ca_file)
    except OSError as error:
        raise LicetError(
            f"Cannot read certificates from {address.ca_file}: {error.strerror}.",
            "Set LICET_CA_FILE to the PEM file of the authority that signed the server's.",
        ) from error
    if address.ca_file:
        # Python 3.13 turned this on. It refuses the authorities that Elasticsearch has made for
        # itself, which name no key usage: https://github.com/elastic/elasticsearch/issues/117769
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    else:
        import certifi  # Some Pythons come with no authorities at all.

        context.load_verify_locations(certifi.where())
    return context


def _unreachable(address: Address, error: object) -> LicetError:
    while isinstance(error, Exception) and not isinstance(error, OSError):
        inner = [each for each in (error.__cause__, *error.args) if isinstance(each, Exception)]
        if not inner:
            break
        error = inner[0]
    if isinstance(error, ssl.SSLCertVerificationError):
        return LicetError(
            f"The TLS certificate of {address.location} is not trusted: "
            f"{error.verify_message.rstrip('.')}.",
            "Use the host name that it was issued for, and set LICET_CA_FILE to its authority's.",
        )
    cause = getattr(error, "strerror", None) or error
    return LicetError(
        f"Cannot reach the server of {address.location}: {cause}.",
        "Check that it is running, and the URL's host, port and http or https.",
    )
