"""Read sentences with the trained reader and the grammar together."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from licet.indexer.claims.context import Context, in_context
from licet.indexer.claims.deciding import decide
from licet.indexer.claims.impressions import pack_impression
from licet.indexer.claims.joining import Join
from licet.indexer.claims.network import shipped_network
from licet.indexer.records import Reading, Sentence
from licet.indexer.relations import find_triples
from licet.indexer.workers import spare_workers

MANY = 3000  # Fewer sentences are read sooner than workers start.
_BATCH = 2000
_SHARE = 500  # Sentences that a worker takes at a time.


def interpret(sentences: Sequence[Sentence]) -> list[Reading]:
    """Read one document's sentences, behind their lead-ins and headings and with its parties."""
    return interpret_contexts(in_context(sentences))


def interpret_contexts(contexts: Sequence[Context]) -> list[Reading]:
    """A reading depends on its own context alone, and never on the rest of the batch."""
    distinct = list(dict.fromkeys(contexts))
    if len(distinct) >= MANY and (workers := spare_workers()):
        shares = (distinct[first : first + _SHARE] for first in range(0, len(distinct), _SHARE))
        jobs = [
            workers.submit(partial(pickle.dumps, it), _interpret_pickled, pickle.loads)
            for it in shares
        ]
        try:
            readings = {key: value for job in jobs for key, value in job.result().items()}
        finally:
            for job in jobs:
                job.cancel()  # Or Ctrl-C would wait for them all.
    else:
        readings = dict(zip(distinct, interpret_here(distinct), strict=True))
    return [readings[each] for each in contexts]


def _interpret_pickled(pickled: bytes) -> bytes:
    """From distinct contexts to the reading of each, as a worker takes and gives them."""
    contexts: list[Context] = pickle.loads(pickled)
    return pickle.dumps(dict(zip(contexts, interpret_here(contexts), strict=True)))


def interpret_here(contexts: Sequence[Context]) -> Iterator[Reading]:
    """Read in this process, however many there are."""
    network = shipped_network()
    for first in range(0, len(contexts), _BATCH):
        batch = contexts[first : first + _BATCH]
        sentences = [Sentence(it.text, lead_in=it.lead_in, heading=it.is_heading) for it in batch]
        distinct = list(dict.fromkeys(sentences))  # The grammar sees no heading above them.
        triples = dict(zip(distinct, find_triples(distinct), strict=True))
        for context, sentence, chances in zip(batch, sentences, network.run(batch), strict=True):
            reading = Join(context, triples[sentence], decide(network, chances)).reading()
            yield replace(reading, impression=pack_impression(chances))
