"""Reaching a server: its kind, its address, TLS and secrets."""

import base64
import logging
import socket
import subprocess
import traceback
from pathlib import Path

import pytest

from licet.indexer.engines.locate import open_engine
from licet.indexer.engines.server.address import parse_address
from licet.indexer.errors import LicetError
from tests.engines.corpus import assert_holds, document, write
from tests.engines.relay import Relay
from tests.locations import call

DOCUMENTS = [document("mit", "copy the software")]
PASSWORD = "hunter2/@:#?é"
BASIC = f"Basic {base64.b64encode(f'ada:{PASSWORD}'.encode()).decode()}"
LOGIN = {"LICET_USERNAME": "ada", "LICET_PASSWORD": PASSWORD}
# For relays that answer by themselves, and forward nothing.
NO_SERVER = "http://127.0.0.1/licenses"


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    """Start with no secrets, and return a function that sets some."""
    for name in ("LICET_API_KEY", "LICET_USERNAME", "LICET_PASSWORD", "LICET_CA_FILE"):
        monkeypatch.delenv(name, raising=False)
    return lambda values: [monkeypatch.setenv(*each) for each in values.items()]


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """Two self-signed certificates with their keys, for this machine and for another."""
    folder = tmp_path_factory.mktemp("tls")
    made = {}
    for name, subject in [("here", "IP:127.0.0.1"), ("elsewhere", "DNS:elsewhere.test")]:
        made[name] = certificate, key = str(folder / f"{name}.pem"), str(folder / f"{name}.key")
        command = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext"
        arguments = [f"subjectAltName={subject}", "-out", certificate, "-keyout", key]
        subprocess.run([*command.split(), *arguments], check=True, capture_output=True)
    return made


def guard(authorization):
    def intercept(request, forward):
        if request.headers.get("authorization") == authorization:
            return forward(request)
        return 401, b'{"error": {"type": "security_exception", "reason": "unable to authenticate"}}'

    return intercept


def failure(action):
    """Return the message of the expected failure, having checked that its trace has no secret."""
    with pytest.raises(LicetError) as raised:
        action()
    error, messages = raised.value, []
    while error:
        messages += traceback.format_exception_only(error)
        error = error.__cause__
    assert "hunter2" not in "".join(messages)
    return str(raised.value)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    ("name", "secrets", "authorization"),
    [
        ("Elasticsearch", LOGIN, BASIC),
        ("OpenSearch", LOGIN, BASIC),
        ("Elasticsearch", {"LICET_API_KEY": "hunter2==\n"}, "ApiKey hunter2=="),
    ],
)
def test_each_client_logs_in_over_tls_and_leaks_nothing(
    server_url, certificates, environment, caplog, name, secrets, authorization
):
    environment(secrets | {"LICET_CA_FILE": certificates["here"][0]})
    caplog.set_level(logging.DEBUG)
    elasticsearch = name == "Elasticsearch"
    with Relay(server_url, elasticsearch=elasticsearch, certificate=certificates["here"]) as relay:
        relay.intercept = guard(authorization)
        write(relay.url, DOCUMENTS)
        assert_holds(relay.url, DOCUMENTS)
        engine = open_engine(relay.url)
        assert engine.name == name
        assert ("elasticsearch-py/" in relay.requests[-2].headers["user-agent"]) == elasticsearch
        relay.intercept = guard("a password that has been changed")
        assert "refused the password or API key" in failure(engine.open)
    stored = str(call("GET", f"{server_url}/_doc/licet-manifest"))
    for secret in ("hunter2", BASIC.split()[1]):
        assert secret not in caplog.text + stored


@pytest.mark.parametrize(
    ("served", "trusted", "cause"), [("here", None, "self"), ("elsewhere", "elsewhere", "mismatch")]
)
def test_an_untrusted_server_never_sees_the_password(
    certificates, environment, served, trusted, cause
):
    environment(LOGIN | ({"LICET_CA_FILE": certificates[trusted][0]} if trusted else {}))
    with Relay(NO_SERVER, certificate=certificates[served]) as relay:
        message = failure(open_engine(relay.url).open)
    assert "is not trusted" in message
    assert cause in message
    assert relay.requests == []


def test_the_elasticsearch_client_checks_the_certificate_itself(certificates, environment):
    environment({"LICET_CA_FILE": certificates["here"][0]})
    with Relay(NO_SERVER, elasticsearch=True, certificate=certificates["here"]) as relay:
        relay.intercept = lambda *_: (200, b'{"_shards": {}}')
        engine = open_engine(relay.url)
        assert engine.name
        relay.socket.context.load_cert_chain(*certificates["elsewhere"])
        assert "is not trusted" in failure(engine.open)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((401, b"Unauthorized"), "wants a login"),
        ((403, b'{"error": {"type": "security_exception"}}'), "licenses and licenses-licet-*"),
        ((200, b"<html>Welcome</html>"), "is not Elasticsearch or OpenSearch"),
        ((404, b"{}"), "is not Elasticsearch or OpenSearch"),
        ((302, b""), "follows no redirects"),
        ((502, b"Bad gateway"), "HTTP 502"),
    ],
)
def test_an_unwelcoming_answer_is_explained(answer, message):
    with Relay(NO_SERVER) as relay:
        relay.intercept = lambda *_: answer
        assert message in failure(open_engine(relay.url).exists)


def test_a_login_in_the_url_is_used_and_never_shown():
    with Relay(NO_SERVER) as relay:
        relay.intercept = guard("another")
        engine = open_engine(relay.url.replace("//", f"//ada:{PASSWORD}@"))
        assert "refused the password" in failure(engine.open)
    assert relay.requests[0].headers["authorization"] == BASIC
    assert engine.location == relay.url


def test_an_unreachable_server_is_named():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unheard.getsockname()[1]}/licenses"
        message = failure(open_engine(f"http://ada:hunter2@{place}").open)
    assert f"Cannot reach the server of http://{place}: Connection refused" in message


def test_a_missing_authority_is_named(environment, tmp_path):
    environment({"LICET_CA_FILE": str(tmp_path / "absent.pem")})
    with Relay(NO_SERVER) as relay:
        assert "absent.pem" in failure(open_engine(relay.url.replace("http", "https")).open)


# From here on nothing connects: `open_engine` only reads the address.
@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("https://host.test:9200", "valid name"),
        ("https://ada:hunter2@host.test/Licenses", "valid name"),
        ("https://host.test/a,b", "valid name"),
        ("https://host.test/a*", "valid name"),
        ("https://host.test/_all", "valid name"),
        ("https://host.test/a?password=hunter2", "looks like a URL"),
        ("https://ada:hunter2/a", "looks like a URL"),
        ("https://host.test:99999/a", "looks like a URL"),
        ("htps://ada:hunter2@host.test/a", "looks like a URL"),
        ("ada:hunter2@host.test:9200/a", "looks like a URL"),
        ("localhost:9200/a", "looks like a URL"),
        ("http://ada:hunter2@host.test/a", "unencrypted"),
        ("https://ada@host.test/a", "no password"),
        ("", "is empty"),
    ],
)
def test_a_bad_address_is_refused_without_repeating_it(url, message):
    assert message in failure(lambda: open_engine(url))


def test_bad_settings_are_refused(environment):
    assert "0 shards" in failure(lambda: open_engine("https://host.test/a", shards=0))
    assert "-1 replicas" in failure(lambda: open_engine("https://host.test/a", replicas=-1))
    environment({"LICET_API_KEY": "hunter2\nmore"})
    assert "LICET_API_KEY holds" in failure(lambda: open_engine("https://host.test/a"))


@pytest.mark.parametrize(
    ("url", "server", "index"),
    [
        ("https://host.test/a", "https://host.test:443", "a"),
        ("HTTP://[::1]:9200/a.b-2/", "http://[::1]:9200", "a.b-2"),
        ("https://host.test:1/behind/proxy/a", "https://host.test:1/behind/proxy", "a"),
        (str(Path("https://host.test:9200/a")), "https://host.test:9200", "a"),
    ],
)
def test_the_last_part_of_the_path_names_the_index(url, server, index):
    address = parse_address(url)
    assert (address.server, address.index) == (server, index)
