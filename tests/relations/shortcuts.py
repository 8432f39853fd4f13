"""Short ways to run the extractor and pick out one relation."""

from licet.indexer.records import Sentence
from licet.indexer.relations import extract_relations


def relations_of(text, **fields):
    return extract_relations([Sentence(text, **fields)])[0]


def about(relations, word):
    """Return the relations whose phrase ends in `word`, or failing that, that mention it."""
    acts = [each for each in relations if word in each.relation.lower().split()[-2:]]
    return acts or [each for each in relations if word in each.text.lower()]


def stances(relations, word):
    return {(each.stance, each.party) for each in about(relations, word)}
