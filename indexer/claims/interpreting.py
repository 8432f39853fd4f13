"""Read sentences with the trained reader and the grammar together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from licet.indexer.claims.context import Context, in_context
from licet.indexer.claims.deciding import decide
from licet.indexer.claims.impressions import pack_impression
from licet.indexer.claims.joining import Join
from licet.indexer.claims.network import shipped_network
from licet.indexer.records import Reading, Sentence
from licet.indexer.relations import find_triples

_BATCH = 2000


def interpret(sentences: Sequence[Sentence]) -> list[Reading]:
    """Read one document's sentences, behind their lead-ins and headings and with its parties."""
    return interpret_contexts(in_context(sentences))


def interpret_contexts(contexts: Sequence[Context]) -> list[Reading]:
    """A reading depends on its own context alone, and never on the rest of the batch."""
    distinct = list(dict.fromkeys(contexts))
    readings = dict(zip(distinct, _interpret(distinct), strict=True))
    return [readings[each] for each in contexts]


def _interpret(contexts: Sequence[Context]) -> Iterator[Reading]:
    network = shipped_network()
    for first in range(0, len(contexts), _BATCH):
        batch = contexts[first : first + _BATCH]
        sentences = [Sentence(it.text, lead_in=it.lead_in, heading=it.is_heading) for it in batch]
        for context, triples, chances in zip(
            batch, find_triples(sentences), network.run(batch), strict=True
        ):
            reading = Join(context, triples, decide(network, chances)).reading()
            yield replace(reading, impression=pack_impression(chances))
