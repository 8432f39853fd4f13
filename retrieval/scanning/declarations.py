"""Set what a manifest declares beside what the files hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from licet.indexer.matching import (
    Expression,
    License,
    Matching,
    combine,
    match_text,
    parse_expression,
)
from licet.indexer.matching.expressions import join, same_text
from licet.retrieval.scanning.packages.npm import points_to_file
from licet.retrieval.scanning.packages.package import Package

_PYTHONS = {"PSF-2.0", "Python-2.0", "Python-2.0.1"}  # Python's license holds the PSF's.


@dataclass(frozen=True)
class Conclusion:
    declared: str | None
    found: str | None
    disagrees: bool


def conclude(package: Package, matchings: Sequence[Matching]) -> Conclusion:
    stated = [_named(typed) for typed in package.stated]
    everything = [*matchings, *filter(None, stated)]
    # "BSD" in a README or a manifest means the BSD license that the package has.
    exact = [
        known
        for matching in everything
        for known in (matching.licenses.licenses if matching.licenses else ())
        if known not in matching.loose
    ]

    def settled(matching: Matching) -> Expression | None:
        return matching.licenses and matching.licenses.meaning(matching.loose, exact)

    found = combine(filter(None, map(settled, matchings)))
    named = [it for matching in stated if matching and (it := settled(matching))]
    if not stated or len(named) < len(stated):
        typed = f" {package.operator} ".join(package.stated) or None
        is_closed = typed is not None and typed.upper() == "UNLICENSED"
        return Conclusion(typed, str(found) if found else None, is_closed and found is not None)
    declared = join(package.operator, named)
    if found is None:
        return Conclusion(str(declared), None, False)

    def is_there(part: Expression) -> bool:
        return all(any(same_text(it, other) for other in found.licenses) for it in part.licenses)

    if package.kind == "pypi" and len(named) > 1:
        # Classifiers have no operator, so they are a choice only if the files say so.
        keys = {*declared.keys}
        choices = (it for it in found.parts() if it.operator == "OR" and {*it.keys} == keys)
        declared = next(choices, declared)
    # Two texts side by side do not say that they are a choice, nor one that it is "or later".
    terms = declared.operands if declared.operator == "AND" else (declared,)
    concluded = combine([found, *(it for it in terms if is_there(it) and _only_widens(it, found))])
    agrees = any(_agree(one, other) for one in declared.licenses for other in found.licenses)
    return Conclusion(str(declared), str(concluded), not agrees)


def _agree(declared: License, found: License) -> bool:
    """A variant of a permissive license, such as BSD-2-Clause-Views, is declared by its base."""
    shorter, longer = sorted((declared.spdx, found.spdx), key=len)
    is_variant = longer.startswith((f"{shorter}-", f"{shorter}.")) or {shorter, longer} <= _PYTHONS
    is_lenient = declared.category == found.category == "Permissive"
    return same_text(declared, found) or (is_variant and is_lenient)


def _only_widens(term: Expression, found: Expression) -> bool:
    """A manifest's "only" must not stand beside the files' "or later", as a second license."""
    return all(key in found.keys or key.endswith("-plus") for key in term.keys)


def is_unexplained(typed: str) -> bool:
    """Whether a declaration has words that name no license, and that no file stands in for."""
    return _named(typed) is None and not points_to_file(typed)


@lru_cache(1024)
def _named(typed: str) -> Matching | None:
    """Read an SPDX expression, or a name such as "The Apache Software License, Version 2.0"."""
    expression = parse_expression(typed)
    if expression and typed.strip().upper() not in ("GPL", "LGPL", "BSD"):
        return Matching((), expression, frozenset(), (), ())
    if points_to_file(typed):
        return None
    # A classifier may end with a short form, as "ISC License (ISCL)" does.
    initials = re.findall(r"(?<=License \()[A-Z]+L(?=\)$)", typed)
    for text in (typed, f"License: {typed}", f"License :: OSI Approved :: {typed}"):
        found = match_text(text, names=initials)
        if found.licenses and not found.leftover:
            return found
    return None
