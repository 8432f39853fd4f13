"""Licenses for the tests of review, diff, check and export."""

from functools import cache

import pytest

from licet.indexer import Document, split_text
from licet.indexer.reading.reference import reference_files, reference_text
from licet.retrieval import open_index

PAID_KEY = "Firms with over fifty staff need a paid key."

EULA = """\
Gadget License Agreement

Copyright (c) 2021 Acme Widgets, Inc.

1. Grant. You may install and use the Software on two computers. You may copy and distribute \
the Software provided that you keep the copyright notice.

2. Restrictions. You must not:

(a) reverse engineer the Software;

(b) rent or lease the Software; or

(c) publish benchmark results unless Acme agrees in writing.

3. Fees. You must pay each invoice within 30 days. Licensor may audit your records once a year.

4. Warranty. The Software is provided "as is", without warranty of any kind.

5. Law. This Agreement is governed by the laws of California. Section 3 survives termination.
"""


@cache
def reference(key):
    [path] = [path for path in reference_files() if path.stem == key]
    return reference_text(path)[1].strip() + "\n"


def document(text, name="text"):
    return Document(name, name, split_text(text))


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def index(reference_index):
    with open_index(reference_index) as opened:
        yield opened
