"""Hold known licenses to a policy by their ids."""

from collections.abc import Callable
from typing import Literal

from licet.indexer.errors import LicetError, require_choice
from licet.indexer.matching import Expression, License, all_licenses, parse_expression
from licet.retrieval.policy.findings import Breach
from licet.retrieval.policy.rules import Policy, listed

_OR_LATER = "-plus"


class Approval:
    """What a policy's `approved`, and its rules on licenses and categories, say of each id."""

    def __init__(self, policy: Policy) -> None:
        parsed = {name: parse_expression(name) for name in policy.approved}
        self.unknown = [name for name, expression in parsed.items() if expression is None]
        self._approved = {expression for expression in parsed.values() if expression}
        for name, expression in parsed.items():
            if expression and expression.operator == "OR":
                raise LicetError(f"The policy approves {name!r}.", "List each license by itself.")
        self._by_license: dict[str, Breach] = {}
        self._by_category: dict[str, Breach] = {}
        for rule in policy.deny:
            for name in listed(rule.license or ()):
                self._deny_license(name, rule.reason)
            for name in listed(rule.category or ()):
                self._deny_category(name, rule.reason)

    def _deny_license(self, name: str, reason: str) -> None:
        expression = parse_expression(name)
        if expression is None or expression.license is None:
            require_choice("license", name, license_ids(), see="Give an SPDX id.")
        elif expression in self._approved:
            raise LicetError(f"The policy both approves and denies {name}.", "Choose one.")
        else:
            breach = Breach("denied", f"deny license {expression}", "", reason)
            self._by_license.setdefault(_version(expression.license), breach)

    def _deny_category(self, name: str, reason: str) -> None:
        categories = {known.category.lower(): known.category for known in all_licenses()}
        category = categories.get(name.lower(), name)
        require_choice("category", category, sorted(categories.values()))
        breach = Breach("denied", f"deny category {category}", "", reason)
        self._by_category.setdefault(category, breach)

    def standing(self, known: License) -> Breach | Literal["approved"] | None:
        """Return the rule that a license breaks, or None if the policy does not name it.

        The narrowest name wins. "Or later" offers the version itself, so goes with it.
        """
        if Expression(known) in self._approved:
            return "approved"
        if breach := self._by_license.get(_version(known)):
            return breach
        if any(it.license and it.license.key == _version(known) for it in self._approved):
            return "approved"
        return self._by_category.get(known.category)

    def choose(self, expression: Expression, cost: Callable[[License], int]) -> list[License]:
        """Return the licenses that bind whoever takes the cheapest side of each OR."""
        if expression.license:
            return [expression.license]
        sides = [self.choose(operand, cost) for operand in expression.operands]
        if expression.operator == "OR":
            return min(sides, key=lambda side: sum(map(cost, side)))
        if expression in self._approved:
            return []
        if expression.operator == "WITH":  # A listed exception only adds to what is allowed.
            sides[1] = [it for it in sides[1] if _version(it) in self._by_license]
        return list(dict.fromkeys(known for side in sides for known in side))


def license_ids() -> list[str]:
    return [name for known in all_licenses() for name in (known.spdx, known.key)]


def _version(known: License) -> str:
    return known.key.removesuffix(_OR_LATER)
