"""Short ways to run the grammar and pick out one triple."""

from licet.indexer.records import Sentence
from licet.indexer.relations import find_triples


def triples_of(text, **fields):
    return find_triples([Sentence(text, **fields)])[0]


def text_of(triple):
    return " ".join(filter(None, (triple.arg1, triple.relation, triple.arg2)))


def about(triples, word):
    """Return the triples whose phrase ends in `word`, or failing that, that mention it."""
    acts = [each for each in triples if word in each.relation.lower().split()[-2:]]
    return acts or [each for each in triples if word in text_of(each).lower()]


def stances(triples, word):
    return {each.stance for each in about(triples, word)}


def at_verb(text, verb, **fields):
    """Return the one triple whose main verb is the word `verb`."""
    [found] = [each for each in triples_of(text, **fields) if text[slice(*each.verb)] == verb]
    return found
