"""The client of each kind of server. Nothing else differs between the two."""

import ssl
from typing import Any, Protocol

import msgspec
import urllib3

from licet.indexer.engines.server.address import Address
from licet.indexer.errors import LicetError

_GREETING_SECONDS = 10
_ANSWER_SECONDS = 120
_KEPT_CONNECTIONS = 10

# An HTTP status, and the answer's JSON if it has any.
Answer = tuple[int, Any]


class Client(Protocol):
    name: str
    up_to_date: str  # The `preference` that reaches only copies which have every refreshed write.

    def send(self, method: str, path: str, body: bytes | None, media_type: str) -> Answer:
        """Make one attempt. Raise `LicetError` only if no answer comes."""


def greet(address: Address) -> tuple[Answer, Client]:
    """Return the server's answer to a harmless request, and the client that suits it.

    It counts the index's documents because `GET /` needs a privilege that readers may lack.
    """
    plain = _OpenSearch(address)
    path = f"/{address.index}/_count?ignore_unavailable=true"
    response = plain.request("GET", path, None, {}, _GREETING_SECONDS)
    elastic = response.headers.get("X-Elastic-Product") == "Elasticsearch"
    return _answer(response), _Elasticsearch(address) if elastic else plain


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

        headers = _media_types(body, media_type)
        try:
            response = self._client.perform_request(method, path, headers=headers, body=body)
        except ApiError as error:
            return error.meta.status, error.body
        except TransportError as error:
            raise _unreachable(self._address, next(iter(error.errors), error)) from error
        return response.meta.status, response.body


class _OpenSearch:
    """Plain HTTP, since Elasticsearch's client refuses any other server."""

    name = "OpenSearch"
    up_to_date = "_primary"  # Under segment replication, a replica catches up some time later.

    def __init__(self, address: Address) -> None:
        self._address = address
        self._pool = urllib3.PoolManager(ssl_context=_tls(address), maxsize=_KEPT_CONNECTIONS)

    def send(self, method: str, path: str, body: bytes | None, media_type: str) -> Answer:
        headers = _media_types(body, media_type)
        return _answer(self.request(method, path, body, headers, _ANSWER_SECONDS))

    def request(
        self, method: str, path: str, body: bytes | None, headers: dict[str, str], seconds: int
    ) -> urllib3.BaseHTTPResponse:
        try:
            return self._pool.request(
                method,
                self._address.server + path,
                body=body,
                headers=self._address.headers | headers,
                retries=False,  # Nor is a redirect followed.
                timeout=seconds,
            )
        except urllib3.exceptions.HTTPError as error:
            raise _unreachable(self._address, error) from error


def _media_types(body: bytes | None, media_type: str) -> dict[str, str]:
    return {"accept": "application/json", **({"content-type": media_type} if body else {})}


def _answer(response: urllib3.BaseHTTPResponse) -> Answer:
    try:
        return response.status, msgspec.json.decode(response.data)
    except ValueError:
        return response.status, None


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
