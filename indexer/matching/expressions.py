"""License expressions: reading them, joining them and writing them as SPDX."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, Literal

from licet.indexer.matching.licensedb import License
from licet.indexer.matching.lookup import find_license, load_lookup

Operator = Literal["AND", "OR", "WITH"]

_DEEPEST = 50  # Brackets within brackets. The parser recurses.
_OR_LATER = "-plus"  # LicenseDB's suffix.


@dataclass(frozen=True)
class Expression:
    """One license, or several under an operator. `str` gives it in SPDX's syntax.

    The operands of WITH are a license and then its exception.
    """

    license: License | None = None
    operator: Operator | None = None
    operands: tuple["Expression", ...] = ()

    def __str__(self) -> str:
        if self.license is not None:
            return self.license.spdx
        parts = (f"({it})" if it.operator in ("AND", "OR") else str(it) for it in self.operands)
        return f" {self.operator} ".join(parts)

    @property
    def licenses(self) -> tuple[License, ...]:
        """The distinct licenses and exceptions, in order."""
        if self.license is not None:
            return (self.license,)
        return tuple(dict.fromkeys(known for it in self.operands for known in it.licenses))

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(known.key for known in self.licenses)

    @property
    def categories(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(known.category for known in self.licenses))

    @property
    def terms(self) -> tuple["Expression", ...]:
        """The parts that must all be met."""
        return self.operands if self.operator == "AND" else (self,)

    def is_text_of(self, other: "Expression") -> bool:
        """Whether this is one license, which `other` has in a choice or with an exception."""
        known = self.license
        return bool(known and other.operator and any(same_text(known, it) for it in other.licenses))

    def parts(self) -> Iterator["Expression"]:
        """Yield the expression and everything in it."""
        yield self
        for operand in self.operands:
            yield from operand.parts()

    def meaning(self, loose: Collection[License], exact: Sequence[License]) -> "Expression":
        """Replace each loosely named license by the first exact one of its family, if any."""
        unsettled = [known for known in loose if known not in exact]
        return self.replacing(
            {old: new for old in unsettled for new in exact[::-1] if _are_kin(new, old)}
        )

    def replacing(self, others: Mapping[License, License]) -> "Expression":
        if self.operator is not None:
            return join(self.operator, [it.replacing(others) for it in self.operands])
        return Expression(others.get(self.license, self.license)) if self.license else self

    def is_satisfied(self, accepts: Callable[[License], bool]) -> bool:
        """Whether some choice among the ORs leaves only accepted licenses and exceptions."""
        if self.license is not None:
            return accepts(self.license)
        needs = any if self.operator == "OR" else all
        return needs(operand.is_satisfied(accepts) for operand in self.operands)


def same_text(one: License, other: License) -> bool:
    """Whether they differ at most as "only" does from "or later"."""
    return one.key.removesuffix(_OR_LATER) == other.key.removesuffix(_OR_LATER)


def _are_kin(one: License, other: License) -> bool:
    family, other_family = (it.key.partition("-")[0] for it in (one, other))
    return family == other_family and one.category == other.category and not one.is_generic


def join(operator: Operator, operands: Iterable[Expression]) -> Expression:
    """Join one or more expressions, dropping repeats."""
    if operator == "WITH":
        license, exception = operands
        # SPDX allows only a listed exception after WITH.
        listed = all(known.is_listed and known.is_exception for known in exception.licenses)
        if listed and license.license and not license.license.is_exception:
            return Expression(None, "WITH", (license, exception))
        return join("AND", (license, exception))
    flat = [part for it in operands for part in (it.operands if it.operator == operator else [it])]
    distinct = {_identity(part): part for part in reversed(flat)}
    kept = tuple(distinct[identity] for identity in dict.fromkeys(map(_identity, flat)))
    return kept[0] if len(kept) == 1 else Expression(None, operator, kept)


def _identity(expression: Expression) -> object:
    return expression.license or (expression.operator, frozenset(expression.operands))


def combine(expressions: Iterable[Expression]) -> Expression | None:
    """Join by AND what files that lie together are under. None if there is nothing.

    A license that stands alone in one, and in a choice or with an exception in another, is that
    one's text, so it is not repeated.
    """
    listed = list(expressions)
    return conjoin(
        term
        for expression in listed
        for term in expression.terms
        if not any(
            term.is_text_of(it) for other in listed if other != expression for it in other.terms
        )
    )


def conjoin(expressions: Iterable[Expression]) -> Expression | None:
    """Join by AND. A version's text, which reads as "only", is dropped beside its "or later"."""
    terms = [term for expression in expressions for term in expression.terms]
    later = {_identity(_or_later(it)) for it in terms if _or_later(it) == it}
    kept = [it for it in terms if _or_later(it) == it or _identity(_or_later(it)) not in later]
    return join("AND", kept) if kept else None


def _or_later(expression: Expression) -> Expression:
    licenses = load_lookup().licenses
    return expression.replacing(
        {it: licenses.get(it.key + _OR_LATER, it) for it in expression.licenses}
    )


def parse_expression(text: str) -> Expression | None:
    """Read SPDX ids or LicenseDB keys, in any case. None unless it is valid and each is known."""
    return _parse(text, by_key=False)


def parse_keys(text: str) -> Expression | None:
    """Read an expression of LicenseDB's, in which a key counts for more than an id."""
    known = load_lookup().licenses.get(text)
    return Expression(known) if known else _parse(text, by_key=True)


@lru_cache(4096)
def _parse(text: str, *, by_key: bool) -> Expression | None:
    if re.fullmatch(r"[\w.+-]+", text := text.strip()):
        return _look_up(text, by_key)
    depths = accumulate(1 if bracket == "(" else -1 for bracket in re.findall("[()]", text))
    if not text or max(depths, default=0) > _DEEPEST:
        return None
    from license_expression import ExpressionError

    try:
        return _convert(_licensing().parse(text, simple=True), by_key)
    # Its parser lets the last two through, for "()" and for an operator with nothing after it.
    except (ExpressionError, RecursionError, IndexError, AssertionError):
        return None


@cache
def _licensing() -> Any:
    from license_expression import Licensing

    return Licensing()


def _convert(parsed: Any, by_key: bool) -> Expression | None:
    operator: Operator
    if hasattr(parsed, "exception_symbol"):
        operator, parts = "WITH", (parsed.license_symbol, parsed.exception_symbol)
    elif hasattr(parsed, "key"):
        return _look_up(parsed.key, by_key)
    else:
        operator, parts = "OR" if isinstance(parsed, _licensing().OR) else "AND", parsed.args
    operands = [it for part in parts if (it := _convert(part, by_key))]
    return join(operator, operands) if len(operands) == len(parts) else None


def _look_up(name: str, by_key: bool) -> Expression | None:
    lookup = load_lookup()
    if known := (by_key and lookup.licenses.get(name)) or find_license(name):
        return Expression(known)
    if successor := lookup.catalogue.replaced.get(name.lower()):
        return parse_keys(successor)
    if name.endswith("+") and (known := find_license(name[:-1])):
        return Expression(lookup.licenses.get(known.key + _OR_LATER, known))
    return None
