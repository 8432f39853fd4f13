"""Fresh places for an index, on each engine. A test that takes `location` runs on both."""

import json
import os
import secrets
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import pytest


def call(method, url, body=None):
    """Send one request to the test server, past licet."""
    data = None if body is None else json.dumps(body).encode()
    request = Request(url, data, {"Content-Type": "application/json"}, method=method)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return json.load(response)


def server_indexes(url):
    """Return the names of the server's indexes that start as the one at `url` does."""
    return sorted(call("GET", f"{url}*/_mapping"))


def require_server():
    """Return the test server's URL. Without one, skip the test, or fail it in CI."""
    if server := os.environ.get("LICET_TEST_SERVER"):
        return server.rstrip("/")
    reason = "LICET_TEST_SERVER is not set; `.ci/opensearch start` prints a value for it."
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@contextmanager
def fresh_url():
    """Yield the URL of an index that does not exist yet, and delete it afterwards."""
    server = require_server()
    url = f"{server}/test-{secrets.token_hex(6)}"
    try:
        yield url
    finally:
        if made := server_indexes(url):
            call("DELETE", f"{server}/{','.join(made)}")


@contextmanager
def fresh_location(kind, tmp_path_factory):
    """Yield a new place of one `kind`, "folder" or "server", for a fixture of any scope."""
    if kind == "folder":
        yield str(tmp_path_factory.mktemp("location") / "index")
    else:
        with fresh_url() as url:
            yield url


@pytest.fixture
def server_url():
    with fresh_url() as url:
        yield url


@pytest.fixture(params=["folder", "server"])
def location(request, tmp_path_factory):
    """A value for `--index` where there is nothing yet."""
    with fresh_location(request.param, tmp_path_factory) as place:
        yield place
