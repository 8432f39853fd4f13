"""Policies and trees for the tests of the gate."""

from licet.indexer.matching import read_known
from tests.scanning.trees import GPL, MIT, npm

NO_SELLING = "You may not sell the Software."
DENY = '[[deny]]\ntopic = "commercial-use"\nstance = "must-not"\nparty = "licensee"\n'
REQUIRE = '[[require]]\ntopic = "distribution"\nstance = "may"\n'
CLOSED = 'deny_unusual = "restrictive"\n'

BOUGHT = """\
Chartwright License Agreement

Copyright (c) 2021 Chartwright AS. All rights reserved.

1. Grant

You may install the Software on two computers. You must pay the yearly fee in advance.

2. Law

This Agreement is governed by the laws of Norway.
"""
# released/baseline.json is what licet 0.1.0 accepted in this tree, under released/policy.toml.
RELEASED_TREE = {
    **npm("auth", files={"LICENSE": f"{MIT}\n{NO_SELLING}\n"}),
    **npm("chartwright", "SEE LICENSE IN LICENSE", {"LICENSE": BOUGHT}),
    **npm("readliner", "GPL-2.0-only", {"COPYING": GPL}),
    **npm("squeeze", "Zlib", {"LICENSE": read_known("zlib.LICENSE")}),
    "site/tool-1.0.dist-info/METADATA": "Name: tool\nVersion: 1.0\n",
    "site/tool-1.0.dist-info/LICENSE": f"{MIT}\nYou must pay a fee of $20 for each copy.\n",
}
