"""Check what a search is narrowed to, once for both of its units."""

from typing import get_args

from licet.indexer.errors import require_choice, require_positive
from licet.indexer.records import Party, Stance
from licet.retrieval.index import Index
from licet.retrieval.statements import phrasings


def require_filters(
    index: Index, stance: Stance | None, party: Party | None, document: str | None, limit: int
) -> None:
    require_positive("limit", limit)
    if stance is not None:
        require_choice("stance", stance, get_args(Stance))
    if party is not None:
        require_choice("party", party, get_args(Party))
    if document is not None:
        names = [entry.name for entry in index.generation.entries()]
        require_choice("document", document, names, see="`licet info --documents` lists them.")


def is_claim_topic(index: Index, topic: str) -> bool:
    """No claim has a discovered topic or a user's own, even a label that is spelled as one."""
    return topic in phrasings() and not (index.model.settings.labels and topic in index.names)
