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
from licet.indexer.matching.expressions import conjoin, join, same_text
from licet.indexer.matching.licensedb import FREE_CATEGORIES
from licet.retrieval.scanning.packages.npm import points_to_file
from licet.retrieval.scanning.packages.package import Package

# The folders in which packages keep their own licenses.
_TOP = re.compile(r"(?i)^!?/?(?:META-INF/|[^/]+\.dist-info/)?(?:licen[cs]es/)?")
_THIRD_PARTY = re.compile(r"(?i)third|3rd")
_PYTHONS = {"PSF-2.0", "Python-2.0", "Python-2.0.1"}  # Python's license holds the PSF's.


@dataclass(frozen=True)
class Conclusion:
    declared: str | None
    found: str | None
    combined: str | None
    disagrees: bool
    telling: list[Matching]  # Those of the skimmed ones that name a further license.


def conclude(
    package: Package, files: Sequence[tuple[str, Matching]], skimmed: Sequence[Matching]
) -> Conclusion:
    """`files` has each matching with its file's path. `skimmed` are of headers and remarks."""
    stated = [_named(typed) for typed in package.stated]
    # "BSD" in a README or a manifest means the BSD license that the package has.
    exact = [
        known
        for matching in (*(matching for _, matching in files), *filter(None, stated))
        for known in (matching.licenses.licenses if matching.licenses else ())
        if known not in matching.loose
    ]

    def settled(matching: Matching | None, first: Sequence[License] = ()) -> Expression | None:
        if matching is None or matching.licenses is None:
            return None
        nearest = matching.licenses.meaning(matching.loose, first)
        return nearest.meaning(matching.loose - {*first}, exact)

    # A choice in one folder says nothing of a license in another, which is some other part's.
    folders: dict[str, list[Expression]] = {}
    own: list[License] = []
    for path, matching in files:
        if expression := settled(matching):
            inner = _TOP.sub("", path.removeprefix(package.path).replace("\\", "/"))
            folder = inner.rpartition("/")[0] or (inner if _THIRD_PARTY.search(inner) else "")
            folders.setdefault(folder, []).append(expression)
            own += () if folder or "notice" in inner.lower() else expression.licenses
    # A manifest speaks of the package's own license sooner than of a bundled part's.
    named = list(filter(None, (settled(it, own) for it in stated)))
    if not stated or len(named) < len(stated):
        declared, typed = None, f" {package.operator} ".join(package.stated) or None
        disagrees = bool(own) and str(typed).upper() == "UNLICENSED"
    else:
        declared = _declared(package, named, folders.get("", []))
        typed = str(declared)
        disagrees = bool(own) and not any(_agree(a, b) for a in declared.licenses for b in own)

    parts = {folder: _found(together, declared) for folder, together in folders.items()}
    found = [*filter(None, parts.values())]
    combined = [*_beside(parts.pop("", None), declared), *filter(None, parts.values())]
    telling = []
    for matching in skimmed:
        if (expression := settled(matching)) and (further := _further(expression, combined)):
            telling.append(matching)
            found += further
            combined += further
    return Conclusion(typed, _joined(found), _joined(combined), disagrees, telling)


def _joined(expressions: list[Expression]) -> str | None:
    return str(conjoin(expressions)) if expressions else None


def _beside(found: Expression | None, declared: Expression | None) -> list[Expression]:
    """A package may ship, at its top, the text of only one side of its choice."""
    if found is None or declared is None:
        return [*filter(None, (found, declared))]
    unshipped = [
        it for it in declared.terms if not any({*it.keys} == {*other.keys} for other in found.terms)
    ]
    return [*(it for it in found.terms if not any(map(it.is_text_of, unshipped))), declared]


def _further(expression: Expression, known: Sequence[Expression]) -> list[Expression]:
    """Return the terms of a header or a remark that its package's licenses do not have already."""
    terms = [term for it in known for term in it.terms]

    def is_had(license: License) -> bool:
        # One file's permissive header does not license the others, and a dedication asks nothing.
        if not terms or license.category == "Public Domain":
            return license.category in FREE_CATEGORIES
        return any(
            term.operator != "OR"
            or license.category in FREE_CATEGORIES
            or all(_has(expression, it) for it in term.licenses)
            for term in terms
            if _has(term, license)
        )

    return [term for term in expression.terms if not term.is_satisfied(is_had)]


def _has(expression: Expression, license: License) -> bool:
    return any(same_text(it, license) for it in expression.licenses)


def _declared(package: Package, named: list[Expression], found: list[Expression]) -> Expression:
    declared = join(package.operator, named)
    if package.kind != "pypi" or len(named) == 1:
        return declared
    # Classifiers have no operator, so they are a choice only if the files say so.
    choices = (it for expression in found for it in expression.parts() if it.operator == "OR")
    return next((it for it in choices if {*it.keys} == {*declared.keys}), declared)


def _found(together: list[Expression], declared: Expression | None) -> Expression | None:
    """Two texts side by side do not say that they are a choice, nor one that it is "or later"."""
    keys = {key for expression in together for key in expression.keys}
    widening = [
        term
        for term in (declared.terms if declared else ())
        if all(key in keys or key.removesuffix("-plus") in keys for key in term.keys)
    ]
    return combine([*together, *(it for it in widening if it.operator or it.keys[0] not in keys)])


def _agree(declared: License, found: License) -> bool:
    """A variant of a permissive license, such as BSD-2-Clause-Views, is declared by its base.

    So is one that has no SPDX id, which a manifest could not name.
    """
    if declared.is_generic and declared.category == found.category == "Public Domain":
        return True
    shorter, longer = sorted((declared.spdx, found.spdx), key=len)
    is_variant = longer.startswith((f"{shorter}-", f"{shorter}.")) or {shorter, longer} <= _PYTHONS
    is_lenient = declared.category == found.category == "Permissive"
    return same_text(declared, found) or (is_lenient and (is_variant or not found.is_listed))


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
