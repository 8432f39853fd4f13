"""A small model-written corpus and table, and indexes of them that many tests share."""

import json
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from licet.indexer import Settings, build_index
from tests.locations import fresh_url

# Most of a small build goes to learning the built-in catalogue, and these settings leave it out.
QUICK = Settings(catalogue_file=str(Path(__file__).with_name("catalogue.toml")))

LICENSES = {
    "acme.txt": """Acme Widget License

1. Grant. Acme grants you a right to install the Software on one computer.

2. Restrictions. You must not:

(a) decompile the Software;

(b) publish benchmark results; or

(c) rent the Software.

3. The Software is provided without warranty of any kind. This Agreement is governed by the
laws of Ontario.
""",
    "open.txt": """You may:

(a) rent the Software; and

(b) modify the Software.

You must keep this copyright notice in all copies. In no event shall the authors be liable
for any damages.
""",
    "terms.txt": """We may suspend your account at any time. We collect your email address and
usage data. You must pay all fees within thirty days. Fees are not refundable.
""",
}

_SUBJECTS = {
    "Payment": (
        ["pay the invoice", "settle all fees", "remit the purchase price", "pay late interest"],
        ["within thirty days", "in euros", "by bank transfer", "each quarter", "when billed"],
    ),
    "Secrecy": (
        ["keep secrets confidential", "not disclose the key", "protect trade secrets", "hide it"],
        ["from competitors", "in strict confidence", "from outsiders", "as confidential", "safely"],
    ),
    "Disputes": (
        ["bring any lawsuit", "submit each dispute", "file claims", "resolve a controversy"],
        ["in the courts of Paris", "before a judge", "at a tribunal", "in court", "by arbitration"],
    ),
}

# Legal sentences with none of those labels.
UNRELATED = [
    f"{party} {act} {how}."
    for party, act, how in product(
        ["Customer shall", "The buyer shall", "Each party shall", "The vendor may"],
        [
            "install updates",
            "mark each change",
            "use the logo",
            "obey export rules",
            "hold insurance",
        ],
        ["at its premises", "on request", "each year", "without delay", "in writing", "as agreed"],
    )
]


def labelled_rows():
    """Return 180 rows of three labels, in twelve documents."""
    rows = [
        {"text": f"{party} shall {act} {how}.", "label": label}
        for label, (acts, hows) in _SUBJECTS.items()
        for party, act, how in product(["Customer", "The buyer", "Each party"], acts, hows)
    ]
    return [row | {"doc": f"contract-{number % 12}"} for number, row in enumerate(rows)]


def write_table(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def write_corpus(folder):
    folder.mkdir(parents=True)
    for name, text in LICENSES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def json_lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus")


@pytest.fixture(scope="session")
def small_index(tmp_path_factory):
    """The folder of an index of `LICENSES`, with default settings. Tests do not change it."""
    folder = tmp_path_factory.mktemp("small")
    build_index(write_corpus(folder / "corpus"), folder / "index")
    return folder / "index"


@pytest.fixture(scope="session")
def small_server_index(small_index):
    """The URL of an index of the same files."""
    with fresh_url() as url:
        build_index(small_index.with_name("corpus"), url)
        yield url


@pytest.fixture(scope="session")
def label_table(tmp_path_factory):
    return write_table(tmp_path_factory.mktemp("labels") / "labels.jsonl", labelled_rows())


@pytest.fixture(scope="session")
def labelled_index(label_table):
    """The folder of an index trained on `label_table`. Tests do not change it."""
    location = label_table.with_name("index")
    build_index([], location, settings=Settings(labels=str(label_table)))
    return location


@pytest.fixture
def times_read(monkeypatch):
    """How often each text goes through the reader in this process."""
    from licet.indexer.claims.network import Network

    counts, run = Counter(), Network.run

    def counting(network, contexts):
        counts.update(each.text for each in contexts)
        return run(network, contexts)

    monkeypatch.setattr(Network, "run", counting)
    return counts
