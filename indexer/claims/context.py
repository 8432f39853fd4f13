"""A sentence with as much of its document as bears on its meaning."""

from collections.abc import Sequence
from typing import NamedTuple

from licet.indexer.claims.parties import Parties
from licet.indexer.records import Sentence


class Context(NamedTuple):
    """Equal contexts get equal readings, so a corpus needs each one read once."""

    text: str
    lead_in: str = ""
    heading: str = ""  # The last one above it.
    is_heading: bool = False
    parties: Parties = Parties()  # Only the names that it or its lead-in holds.


def in_context(sentences: Sequence[Sentence]) -> list[Context]:
    """Place each sentence of one document."""
    parties = Parties.defined_in(sentences)
    contexts, heading = [], ""
    for each in sentences:
        named = parties.named_in(f"{each.lead_in}\n{each.text}")
        contexts.append(Context(each.text, each.lead_in, heading, each.heading, named))
        if each.heading:
            heading = each.text
    return contexts
