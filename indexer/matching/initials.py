"""Find the ids that initials alone stand for, as in "the fonts are OFL".

Most of these have no matching rule, and the reader would pass such a remark as harmless.
"""

import re
from collections.abc import Iterator
from functools import cache

from licet.indexer.matching.expressions import Expression
from licet.indexer.matching.licensedb import FREE_CATEGORIES, License
from licet.indexer.matching.lookup import load_lookup
from licet.indexer.matching.mentions import Mention
from licet.indexer.matching.tables import as_numbers
from licet.indexer.matching.words import UNKNOWN, Passage

_INITIALS = re.compile(r"([A-Z][A-Za-z]{1,5}L)(?:-\d|$)")
_SHORT, _WELL_KNOWN_FROM = 3, 30  # Three letters mean a license only if it has so many known texts.


def find_initials(passage: Passage) -> Iterator[Mention]:
    """Yield the initials of licenses that are not permissive, each as its latest version."""
    families = _families()
    if families.keys().isdisjoint(passage.words):
        return
    for at, word in enumerate(passage.words):
        if word in families and "compatible" not in "".join(passage.words[at + 1 : at + 2]):
            typed, known = families[word]
            if passage.quote(at, at + 1) == typed:
                yield Mention(Expression(known), "reference", at, at + 1)


@cache
def _families() -> dict[str, tuple[str, License]]:
    lookup = load_lookup()
    members: dict[str, list[License]] = {}
    for known in sorted(lookup.catalogue.licenses, key=lambda it: it.spdx):
        if known.is_listed and not known.is_exception and (found := _INITIALS.match(known.spdx)):
            members.setdefault(found[1], []).append(known)
    families = {}
    for typed, versions in members.items():
        texts = sum(len(lookup.texts_of(it.key)) for it in versions)
        latest = min(versions[::-1], key=lambda it: it.spdx.count("-"))
        is_telling = len(typed) > _SHORT or texts >= _WELL_KNOWN_FROM
        has_rule = lookup.phrases(as_numbers(lookup.codes.get(typed.lower(), UNKNOWN)))
        if is_telling and not has_rule and latest.category not in FREE_CATEGORIES:
            families[typed.lower()] = typed, latest
    return families
