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

TERMS_OF_SERVICE = """\
Nimbus Terms of Service

1. Accounts. You must be at least 16 years old to open an account. You must keep your password \
secret.

2. Content. We may use your content to train our machine learning models.

3. Fees. All fees are non-refundable. We may change our prices at any time without notice.

4. Ending. We may suspend your account at any time and for any reason.

5. Liability. Our total liability will not exceed the fees that you paid in the twelve (12) months \
before the claim. For free plans, our liability is limited to $50.

6. Law. These Terms are governed by the laws of Ontario. Any dispute must be brought in the courts \
of Toronto.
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
