"""Name the known licenses in a text, and find every word that they do not account for.

    >>> found = match_text("Licensed under the MIT license. Thanks, Ola.")
    >>> found.expression, [each.sentence.text for each in found.leftover]
    ('MIT', ['Thanks, Ola.'])

`match_sentences` does the same for a `Document`'s sentences. `read_known` gives the text that a
match was aligned with. `parse_expression` reads an SPDX expression, `combine` joins several, and
`find_license` looks up an id or a LicenseDB key. No topic index is needed.
"""

from licet.indexer.matching.expressions import Expression, combine, parse_expression
from licet.indexer.matching.licensedb import License, read_known
from licet.indexer.matching.lookup import all_licenses, find_license
from licet.indexer.matching.matcher import match_layout, match_sentences, match_text
from licet.indexer.matching.results import Leftover, Match, Matching, Place, Rewording

__all__ = [
    "Expression",
    "Leftover",
    "License",
    "Match",
    "Matching",
    "Place",
    "Rewording",
    "all_licenses",
    "combine",
    "find_license",
    "match_layout",
    "match_sentences",
    "match_text",
    "parse_expression",
    "read_known",
]
