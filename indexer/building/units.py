"""Choose the texts that topics are learned from."""

from collections.abc import Iterable, Sequence
from itertools import compress

from licet.indexer.building.sample import Sample
from licet.indexer.records import Relation
from licet.indexer.relations import meets_lexical_constraint
from licet.indexer.settings import Settings


def needs_relations(settings: Settings) -> bool:
    return settings.unit == "relation" or settings.min_confidence > 0


def select_units(
    sentences: Iterable[tuple[str, Sequence[Relation]]], settings: Settings
) -> list[str]:
    """Sample the confident and general relations, or the sentences that have a confident one."""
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
        relations = [relation for _, relation in confident]
        general = meets_lexical_constraint(relations)
        sample.add((each.text.lower(), each.text) for each in compress(relations, general))
    return sample.values()
