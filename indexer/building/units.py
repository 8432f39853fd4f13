"""Choose the texts that topics are learned from."""

from collections.abc import Iterable, Sequence
from itertools import compress

from licet.indexer.building.sample import Sample
from licet.indexer.records import Relation
from licet.indexer.relations import meets_lexical_constraint
from licet.indexer.settings import Settings
from licet.indexer.terms.claim_terms import Impress
from licet.indexer.topics.clauses import are_clauses


def needs_relations(settings: Settings) -> bool:
    return settings.unit == "relation" or settings.min_confidence > 0


def select_units(
    sentences: Iterable[tuple[str, Sequence[Relation]]], settings: Settings, impress: Impress
) -> list[str]:
    """Sample clauses' confident and general relations, or sentences with a confident one."""
    confident = [
        (text, relation)
        for text, relations in sentences
        for relation in relations
        if relation.confidence >= settings.min_confidence
    ]
    sample = Sample[str](settings.seed)
    if settings.unit == "sentence":
        sample.add((text, text) for text, _ in confident)
    else:
        texts = list(dict.fromkeys(text for text, _ in confident))
        # Labels learn from all of a corpus what is none of their topics.
        found = () if settings.labels else compress(texts, are_clauses(texts, impress(texts)))
        clauses = {*found} or {*texts}
        relations = [relation for text, relation in confident if text in clauses]
        general = meets_lexical_constraint(relations)
        sample.add((each.text.lower(), each.text) for each in compress(relations, general))
    return sample.values()
