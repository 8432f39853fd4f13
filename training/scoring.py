"""Score the shipped reader as users get it, or a network before it is exported."""

import time

from licet.indexer.claims import in_context, interpret_contexts
from licet.indexer.claims.deciding import decide
from licet.indexer.claims.network import shipped_network
from licet.indexer.reading import read_reference, reference_files
from training.rows import MARKS, SUSPECT, Row


def agreement(said, wanted):
    both = sum(len(one & other) for one, other in zip(said, wanted, strict=True))
    said, wanted = sum(map(len, said)), sum(map(len, wanted))
    precision, recall, f1 = both / max(said, 1), both / wanted, 2 * both / (said + wanted)
    return f"precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}"


def names_in(answer, least=0.42):
    labels = answer.labels if answer else ()
    return {it.name for it in labels if it.chance >= least and it.name not in MARKS}


def score_rows(rows):
    readings = interpret_contexts([row.context for row in rows])
    said, wanted = list(map(_names, readings)), [row.names for row in rows]
    yield f"{len(rows)} sentences: {agreement(said, wanted)}"
    yield f"Sentences with a ban read as a permission: {sum(map(_reverses, said, wanted))}"
    unclear = sum(bool(reading.not_understood) for reading in readings)
    yield f"Sentences with something not understood: {unclear}"
    for low, high in ((0, 0.6), (0.6, 0.8), (0.8, 0.95), (0.95, 1)):
        found = [
            (claim.score, _name(claim) in names)
            for reading, names in zip(readings, wanted, strict=True)
            for claim in reading.claims
            if low < claim.score <= high
        ]
        mean, right = (sum(column) / len(found) for column in zip(*found, strict=True))
        yield f"{len(found)} claims with a mean score of {mean:.2f}: {right:.2f} are right"
    for verdict, chance in (("harmless", 0), (SUSPECT, 1)):
        passed = [
            reading.harmless
            for row, reading in zip(rows, readings, strict=True)
            if row.verdict == chance
        ]
        if passed:
            yield f"Taken for harmless: {sum(passed)} of {len(passed)} {verdict} sentences"


def score_common(labelled):
    """Compare each widely used license's terms, read from its whole text, with its labels'."""
    by_key = {row.key: row.names for row in labelled}
    sources = {row.source for row in labelled if row.set == "common"}
    said, wanted = [], []
    for path in (it for it in reference_files() if f"licensedb:{it.stem}" in sources):
        contexts = in_context(read_reference(path).sentences)
        said.append(_terms(map(_names, interpret_contexts(contexts))))
        wanted.append(_terms(by_key.get(Row(each).key, ()) for each in contexts))
        if said[-1] != wanted[-1]:
            extra, lost = sorted(said[-1] - wanted[-1]), sorted(wanted[-1] - said[-1])
            yield f"{path.stem}: extra {extra}, lost {lost}"
    yield f"The terms of {len(said)} licenses: {agreement(said, wanted)}"


def time_reader(rows):
    network, contexts = shipped_network(), [row.context for row in rows] * 10
    start = time.perf_counter()
    for chances in network.run(contexts):
        decide(network, chances)
    return f"{len(contexts) / (time.perf_counter() - start):,.0f} sentences a second"


def _name(claim):
    return f"{claim.topic or 'other'}/{claim.stance}/{claim.party}"


def _names(reading):
    return set(map(_name, reading.claims))


def _terms(sentences):
    return {name for names in sentences for name in names if not name.startswith("other/")}


def _reverses(said, wanted):
    return any(name.replace("/may/", "/must-not/") in wanted for name in said - wanted)
