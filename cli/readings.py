"""How claims and relations look in the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from licet.cli.output import STANCE_STYLES, text

if TYPE_CHECKING:
    from rich.text import Text

    from licet.indexer.extraction import ExtractedSentence
    from licet.indexer.records import Claim, Relation
    from licet.retrieval import Classification
    from licet.retrieval.searching.relations import RelationMatch

_FLAGGED_FROM = 0.5  # Likelier than not.


def stance_of(relation: "Claim | Relation | RelationMatch") -> "Text":
    """Such as "licensee must-not"."""
    party = f"{relation.party} " if relation.party else ""
    return text(party, (relation.stance, f"bold {STANCE_STYLES[relation.stance]}"))


def triple_of(relation: "Relation | RelationMatch") -> "Text":
    return text(
        f"{relation.arg1} " if relation.arg1 else "",
        (relation.relation, "bold"),
        f" {relation.arg2}" if relation.arg2 else "",
        (f" ({relation.condition})" if relation.condition else "", "italic"),
    )


def claim_of(claim: "Claim", *, brief: bool = False) -> "Text":
    """Such as "licensee must-not: rental (unless Acme agrees)". With no topic, its own words."""
    if brief:
        return stance_of(claim) + text(
            f": {claim.topic or 'other'}", " (on a condition)" * bool(claim.condition)
        )
    if claim.topic is None:
        return stance_of(claim) + text(f": “{claim.words}”")
    condition = f" ({claim.condition})" if claim.condition else ""
    return stance_of(claim) + text(": ", (claim.topic, "bold"), (condition, "italic"))


def laid_down(sentence: "Classification | ExtractedSentence") -> "Iterator[tuple[str, Text]]":
    """Yield a label and a line for each claim, each doubt, and any likely concern."""
    for claim in sentence.claims:
        yield "Claim", claim_of(claim) + text((f" {claim.score:.2f}", "dim"))
    for claim in sentence.not_understood:
        yield "Unclear", text(("perhaps ", "dim")) + claim_of(claim)
    if sentence.concern and sentence.concern >= _FLAGGED_FROM:
        chance = (f" {sentence.concern:.2f}", "dim")
        yield "Concern", text(("the licensee's lawyer would flag it", "bold yellow"), chance)
