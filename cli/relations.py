"""How a relation looks in the terminal."""

from typing import TYPE_CHECKING

from licet.cli.output import STANCE_STYLES, text

if TYPE_CHECKING:
    from rich.text import Text

    from licet.indexer.records import Relation
    from licet.retrieval.searching import Match


def stance_of(relation: "Relation | Match") -> "Text":
    """Such as "licensee must-not"."""
    party = f"{relation.party} " if relation.party else ""
    return text(party, (relation.stance, f"bold {STANCE_STYLES[relation.stance]}"))


def triple_of(relation: "Relation | Match") -> "Text":
    return text(
        f"{relation.arg1} " if relation.arg1 else "",
        (relation.relation, "bold"),
        f" {relation.arg2}" if relation.arg2 else "",
        (f" ({relation.condition})" if relation.condition else "", "italic"),
    )
