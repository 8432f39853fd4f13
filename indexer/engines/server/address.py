"""Where a server's index is, and the secrets that open it. No message here repeats a secret."""

import base64
import ipaddress
import os
import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from licet.indexer.errors import LicetError

# All up to the last "@" is the login, so that no odd character can push a password into the host.
_URL = re.compile(
    r"(?P<scheme>https?):/+(?:(?P<login>.*)@)?"
    r"(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>\d{1,5}))?"
    r"(?P<prefix>(?:/[\w.~%-]+)*?)(?:/(?P<index>[^/?#@]*))?/?",
    re.IGNORECASE | re.ASCII | re.DOTALL,
)
# Narrower than a server's rule, and short enough to leave room for a generation's name.
_INDEX_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,199}")
_EXAMPLE = "Write it as https://host:9200/name."


@dataclass(frozen=True)
class Address:
    server: str  # With a port always, because the clients' default ports differ.
    index: str
    location: str  # As the user wrote it, less any login.
    ca_file: str | None
    headers: dict[str, str] = field(repr=False)


def parse_address(url: str) -> Address:
    """Read an index's URL, and take what it lacks from the environment."""
    match = _URL.fullmatch(url.strip())
    if not match or int(match["port"] or 0) > 65535:
        raise LicetError(
            "The index's location looks like a URL, but is not one that licet can use.",
            f"{_EXAMPLE} If it is a folder, give its full path.",
        )
    scheme, host, port, prefix = match["scheme"].lower(), *match.group("host", "port", "prefix")
    if not _INDEX_NAME.fullmatch(index := match["index"] or ""):
        raise LicetError(
            "The index's URL does not end in a valid name.",
            f"{_EXAMPLE} A name has lower-case letters and digits, and after the first . _ or -",
        )
    authorization = _authorization(match["login"])
    if authorization and scheme == "http" and not _is_loopback(host):
        raise LicetError(
            f"A password or API key would travel to {host} unencrypted.",
            "Use https, or a tunnel on localhost. If the server needs no login, unset "
            "LICET_API_KEY, LICET_USERNAME and LICET_PASSWORD.",
        )
    return Address(
        server=f"{scheme}://{host}:{port or (443 if scheme == 'https' else 80)}{prefix}",
        index=index,
        location=f"{scheme}://{host}{f':{port}' if port else ''}{prefix}/{index}",
        ca_file=(os.environ.get("LICET_CA_FILE") or None) if scheme == "https" else None,
        headers={"authorization": authorization} if authorization else {},
    )


def _authorization(login: str | None) -> str | None:
    """Return the header for the URL's login, or else the API key, or else the password."""
    username, password = os.environ.get("LICET_USERNAME"), os.environ.get("LICET_PASSWORD")
    if login:
        username, _, typed = map(unquote, login.partition(":"))
        password = typed or password
    elif key := os.environ.get("LICET_API_KEY", "").strip():
        if not re.fullmatch(r"[!-~]+", key):  # The HTTP library's own complaint would quote it.
            raise LicetError(
                "LICET_API_KEY holds a space or another character that no key has.",
                "Set it to the key's `encoded` value.",
            )
        return f"ApiKey {key}"
    if username and password:
        return f"Basic {base64.b64encode(os.fsencode(f'{username}:{password}')).decode()}"
    if username or password:
        raise LicetError(
            f"The login for the server has no {'password' if username else 'user name'}.",
            "Set both LICET_USERNAME and LICET_PASSWORD, or neither.",
        )
    return None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
