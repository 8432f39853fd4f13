"""The review of one document."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from licet.indexer.claims import interpret
from licet.indexer.reading.language import is_english
from licet.indexer.records import Claim, Party, Reading, Sentence, Stance
from licet.retrieval.classifier import Classification, classify_document
from licet.retrieval.comparison.changes import describe_changes
from licet.retrieval.comparison.nearest import KnownDocuments
from licet.retrieval.comparison.origin import Origin, find_origin, places_of, title_of
from licet.retrieval.comparison.wording import Source, Wording, read_wording
from licet.retrieval.index import Index
from licet.retrieval.reviewing.absence import find_absent
from licet.retrieval.reviewing.concerns import find_concerns
from licet.retrieval.reviewing.facts import find_facts
from licet.retrieval.reviewing.records import Aside, Clause, Part, Review, Term
from licet.retrieval.reviewing.unusual import unfamiliar_places
from licet.retrieval.statements import phrasings, state, topic_name, topic_rank

_STANCE_ORDER: tuple[Stance, ...] = ("must-not", "must", "may", "need-not", "denies", "states")


def review(index: Index | None, source: Source, *, cutoff: float | None = None) -> Review:
    """Read one English document.

    An `index` gives each clause and relation its topic, adds terms for the user's own topics, and
    makes the user's documents known. An entry that was indexed from the same file is ignored.
    """
    wording = read_wording(source)
    sentences = wording.sentences
    english = [is_english(sentence.text) for sentence in sentences]
    readings = [
        reading if is_read else Reading()
        for reading, is_read in zip(wording.readings(range(len(sentences))), english, strict=True)
    ]
    indexed = KnownDocuments(index) if index else None
    origin = find_origin(wording, indexed)
    described = describe_changes(origin.differences)
    unusual: Collection[int] = {at for difference, _ in described for at in difference.new_places}
    if index and indexed:
        classified = classify_document(index, sentences, readings=readings, cutoff=cutoff)
        if origin.makeup == "own":
            unusual = unfamiliar_places(indexed, wording, classified)
    else:
        classified = list(map(_unclassified, sentences, readings))
    own_topics = _own_topics(index) if index else {}
    clauses = tuple(
        _clause(sentences[at], each, english[at], at in unusual, own_topics)
        for at, each in enumerate(classified)
    )
    parts = tuple(
        Part(
            it.license,
            title_of(it),
            places_of(it)[0],
            places_of(it)[-1],
            it.start_line,
            it.end_line,
            it.similarity,
        )
        for it in origin.texts
    )
    asides = tuple(_asides(wording, origin))
    has_more = described or asides or wording.document.unread_pages
    return Review(
        wording.document.name,
        origin.nearest,
        _sum_up(clauses, own_topics),
        clauses,
        tuple(change for _, change in described),
        "changed" if origin.makeup == "known" and has_more else origin.makeup,
        origin.licenses,
        parts,
        find_concerns(sentences, readings),
        find_facts(sentences, readings),
        () if origin.makeup in ("several", "notice") else find_absent(readings),
        asides,
        wording.document.unread_pages,
    )


def _asides(wording: Wording, origin: Origin) -> Iterator[Aside]:
    """Yield a known license's strange titles, and the footers and comments that lay down terms."""
    for place, reading in zip(origin.remarks, wording.readings(origin.remarks), strict=True):
        if not reading.harmless:
            it = wording.sentences[place]
            yield Aside(it.text, it.line, it.page)
    set_aside = wording.document.set_aside
    for it, reading in zip(set_aside, interpret(set_aside), strict=True):
        if any(claim.stance != "states" for claim in reading.claims):
            yield Aside(it.text, it.line, it.page)


def _unclassified(sentence: Sentence, reading: Reading) -> Classification:
    return Classification(
        text=sentence.text,
        topic=None,
        name=None,
        score=0.0,
        cutoff=0.0,
        nearest=(),
        relations=tuple(relation.classified(None, 0.0) for relation in reading.relations),
        english=True,
        claims=reading.claims,
        not_understood=reading.not_understood,
        concern=reading.concern,
        topics=(),
    )


def _own_topics(index: Index) -> dict[str, str]:
    """Name the topics of a user's labels or catalogue, which the reader does not know."""
    own = [topic.id for topic in index.model.named_topics if topic.id not in phrasings()]
    return {topic: index.names[topic] for topic in own}


def _clause(
    sentence: Sentence,
    classified: Classification,
    english: bool,
    unusual: bool,
    own_topics: Collection[str],
) -> Clause:
    claims = (*classified.claims, *_own_claims(classified, own_topics))
    return Clause(
        **vars(replace(classified, english=english, claims=claims)),
        line=sentence.line,
        page=sentence.page,
        section=sentence.section,
        unusual=unusual,
        lead_in=sentence.lead_in,
        paragraph=sentence.paragraph,
        heading=sentence.heading,
    )


def _own_claims(classified: Classification, topics: Collection[str]) -> Iterator[Claim]:
    whole = (0, len(classified.text))
    for it in classified.relations:
        if it.topic in topics:
            yield Claim(
                it.topic, it.stance, it.party, it.condition, classified.text, it.score, whole
            )


def _sum_up(clauses: Sequence[Clause], own_topics: dict[str, str]) -> tuple[Term, ...]:
    groups: dict[tuple[str, Stance, Party | None], list[tuple[int, str | None]]] = {}
    for clause in clauses:
        for claim in clause.claims:
            if claim.topic is not None:
                key = (claim.topic, claim.stance, claim.party)
                groups.setdefault(key, []).append((clause.line, claim.condition))
    terms = [
        Term(
            topic,
            name := own_topics.get(topic) or topic_name(topic),
            stance,
            party,
            tuple(dict.fromkeys(condition for _, condition in found if condition)),
            tuple(sorted({line for line, _ in found})),
            state(topic, stance, party, name=name),
        )
        for (topic, stance, party), found in groups.items()
    ]
    return tuple(
        sorted(terms, key=lambda it: (_STANCE_ORDER.index(it.stance), topic_rank(it.topic)))
    )
