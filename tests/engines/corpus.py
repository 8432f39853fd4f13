"""A small made-up corpus, and the plainest possible answers to questions about it."""

import random
from contextlib import closing
from dataclasses import replace

import numpy as np

from licet.indexer.engines.interface import (
    Counts,
    DocumentEntry,
    Filters,
    Hit,
    IndexedDocument,
    IndexedSentence,
    LocatedSentence,
    SentenceHit,
    SentenceHits,
    SentenceQuery,
    TermVector,
)
from licet.indexer.engines.locate import open_engine
from licet.indexer.engines.packing import text_key
from licet.indexer.engines.sentence_terms import sentence_terms
from licet.indexer.records import Claim, ClassifiedRelation, Sentence
from licet.indexer.terms.words import stems, words

WORDS = [
    *("copy", "copies", "rent", "NOT", "AND", "software", "licence", "license", "fee", "audit"),
    *("sub-license", "Gebühr", "§4.2", "許可", "notice", "a*", '"source"'),
]
TOPICS = ["copying", "rental", "My label: v1.0", None]
CLAIM_TOPICS = ["copying", "rental", None]
STANCES = ["may", "must", "must-not"]
PARTIES = ["licensee", "licensor", None]
SCORES = [0.0, 0.1, 0.3, 0.30000000000000004, 0.7, 1.0]
NAMES = ["mit", "Zlib", "éula", "dir/a b.txt", "𝔘", "\uff21", "10", "9", "*", "it's"]
VOCABULARY = 3000


def vector(weights):
    terms = sorted(weights)
    return TermVector(np.array(terms, np.int32), np.array([weights[t] for t in terms], np.float32))


def make_topics():
    rng = random.Random(1)

    def weight(signs):
        return rng.choice(signs) * rng.randrange(256, 512) / 2 ** rng.randrange(12, 17)

    return [
        vector({term: weight(signs) for term in rng.sample(range(VOCABULARY), size)})
        for size, signs in [(1500, [1, 1, -1]), (0, [1]), (200, [-1]), (900, [1]), (1, [1])]
    ]


def relation(text, **changes):
    plain = ClassifiedRelation("", text, "", 0.9, "may", "licensee", None, "copying", 0.5)
    return replace(plain, **changes)


def document(name, *texts):
    """Return a document with one relation for each of its sentences."""
    sentences = tuple(
        IndexedSentence(Sentence(text, line), "copying", 0.5, (relation(text),), (len(text),))
        for line, text in enumerate(texts, 1)
    )
    return IndexedDocument(DocumentEntry(name, f"/src/{name}", "", "digest", b""), sentences)


def make_documents(names=NAMES, seed=2):
    """Return documents that share sentences, some of which each reads in its own way."""
    rng = random.Random(seed)

    def phrase(most):
        return " ".join(rng.choices(WORDS, k=rng.randint(0, most)))

    def reading(text):
        relations = tuple(
            ClassifiedRelation(
                *(phrase(2), phrase(2), phrase(3), rng.random()),
                *(rng.choice(STANCES), rng.choice(PARTIES), phrase(2) or None),
                *(rng.choice(TOPICS), rng.choice(SCORES)),
            )
            for _ in range(rng.randint(0, 3))
        )
        probes = tuple(rng.sample(range(25), rng.randint(0, 8)))
        nearest = rng.choice(TOPICS), rng.choice(SCORES)
        laid_down = claims(text, 3), claims(text, 1), rng.random()
        return IndexedSentence(Sentence(text), *nearest, relations, probes, *laid_down)

    def claims(text, most):
        return tuple(
            Claim(
                *(rng.choice(CLAIM_TOPICS), rng.choice(STANCES), rng.choice(PARTIES)),
                *(phrase(2) or None, phrase(2) or text, rng.choice(SCORES), (0, 6)),
            )
            for _ in range(rng.randint(0, most))
        )

    texts = [f"Clause {number}: {phrase(12)} [bold]\0\n“so”." for number in range(45)]
    texts += [text.upper() for text in texts[:10]]
    readings = [reading(rng.choice(texts)) for _ in range(60)]

    def placed(ordinal):
        each = rng.choice(readings)
        page, section = rng.choice([(None, None), (3, "7.2(a)")])
        place = 1 + ordinal // 2, page, section, phrase(2), ordinal // 3, ordinal % 7 == 0
        return replace(each, sentence=Sentence(each.sentence.text, *place))

    return [
        IndexedDocument(
            DocumentEntry(name, f"/src/{name}", name.upper(), f"d{number}", rng.randbytes(512)),
            tuple(map(placed, range(0 if number == 3 else rng.randint(10, 30)))),
        )
        for number, name in enumerate(names)
    ]


def write(location, documents, **options):
    with open_engine(location, **options).writer() as writer:
        writer.replace({"model": b"weights"}, [vector({1: 0.5})], documents)


def update(location, remove, documents, **options):
    with open_engine(location, **options).writer() as writer:
        writer.update(remove, documents)


def opened(location):
    return closing(open_engine(location).open())


def by_name(documents):
    return sorted(documents, key=lambda each: each.entry.name)


def occurrences(documents):
    return [(each.entry.name, s) for each in by_name(documents) for s in each.sentences]


def expected_counts(documents):
    sentences = [sentence for _, sentence in occurrences(documents)]
    relations, claims = (
        sum(len(getattr(s, it)) for s in sentences) for it in ("relations", "claims")
    )
    return Counts(len(documents), len(sentences), relations, claims)


def is_in_topics(found, filters):
    return not filters.topics or (found.topic in filters.topics and found.score >= filters.cutoff)


def expected_sentences(documents, query, limit, by_document=False):
    def has(phrase, text):
        wanted, found = words(phrase), words(text)
        return wanted and any(found[at : at + len(wanted)] == wanted for at in range(len(found)))

    def repeated(each):
        return each.sentence.text.lower(), frozenset(
            it.stance for it in each.claims if each.sentence.lead_in
        )

    matches = [
        (sum(weight * terms.get(term, 0) for term, weight in query.weights.items()), name, each)
        for name, each in occurrences(documents)
        for terms in [sentence_terms(each)]
        if all(terms.keys() & set(group) for group in query.required)
        and all(has(phrase, each.sentence.text) for phrase in query.phrases)
        and is_in_topics(each, query)
        and query.document in (None, name)
        and not (by_document and each.sentence.heading)
    ]
    best = {}
    for score, name, each in sorted(matches, key=lambda match: -match[0]):
        others = {it for _, it, other in matches if repeated(other) == repeated(each)} - {name}
        hit = SentenceHit(name, each, score, tuple(sorted(others)))
        best.setdefault(name if by_document else repeated(each), hit)
    holders = {name for _, name, _ in matches}
    return SentenceHits(list(best.values())[:limit], len(matches), len(holders))


def expected_hits(documents, groups, filters):
    def text(hit):
        return f"{hit.text} {hit.condition}" if hit.condition else hit.text

    hits = [
        Hit(**vars(found), document=name, line=each.sentence.line, sentence=each.sentence.text)
        for name, each in occurrences(documents)
        for found in each.relations
    ]
    hits = [
        hit
        for hit in hits
        if all(set(group) & set(stems(text(hit))) for group in groups)
        and is_in_topics(hit, filters)
        and filters.stance in (None, hit.stance)
        and filters.party in (None, hit.party)
        and filters.document in (None, hit.document)
    ]
    if groups:
        return sorted(hits, key=lambda hit: round(len(text(hit)) / max(hit.confidence, 0.01)))
    return sorted(hits, key=lambda hit: -hit.score) if filters.topics else hits


def expected_passages(documents, merit):
    """Rank distinct sentences by `merit(name, sentence)`, which is None to leave one out."""
    ranked = sorted(
        (-value, text_key(each.sentence.text), name, each.sentence.line, each.sentence.text)
        for name, each in occurrences(documents)
        if (value := merit(name, each)) is not None
    )
    first = {}
    for _, key, *place in ranked:
        first.setdefault(key, LocatedSentence(*place))
    return list(first.values())


def assert_holds(location, documents):
    """Check that an index holds just `documents`, in its records and in its searches."""
    with opened(location) as generation:
        assert list(generation.documents()) == by_name(documents)
        assert generation.counts == expected_counts(documents)
        for groups in ([], [["copi"]], [["rent", "fee"], ["softwar", "not"]]):
            hits = generation.search(groups, Filters(), 10_000)
            assert hits == expected_hits(documents, groups, Filters())
        query = SentenceQuery({"copi": 3, "rent": 2, "/may/": 1}, [["copi", "rent", "fee"]])
        assert generation.search_sentences(query, 99) == expected_sentences(documents, query, 99)
        probes = set(range(20))
        assert generation.similar([sorted(probes)], limit=1000) == [
            expected_passages(documents, lambda _, each: len(probes & set(each.probes)) or None)
        ]
        assert generation.attachment("model") == b"weights"
        assert generation.score([vector({1: 3.0})]).tolist() == [[1.5]]
