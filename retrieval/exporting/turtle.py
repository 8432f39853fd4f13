"""RDF in Turtle: named topics are properties, and stances are ODRL rules.

rdflib writes each term. The statements are streamed, since a graph of the reference corpus would
take gigabytes. ODRL's terms are those of https://www.w3.org/TR/odrl-vocab/.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import IO
from urllib.parse import quote

from rdflib import ODRL2, OWL, RDFS, SKOS, Literal, URIRef

from licet.indexer.engines.interface import IndexedDocument
from licet.indexer.records import Document
from licet.retrieval.adjectives import Modifier, find_modifiers
from licet.retrieval.exporting.rows import Row, Selection
from licet.retrieval.reviewing.claims import is_noncommercial

_PREFIXES = {
    "licet": "urn:licet:",
    "odrl": str(ODRL2),
    "owl": str(OWL),
    "rdfs": str(RDFS),
    "skos": str(SKOS),
}
_RULES = {
    "may": ("odrl:permission", "odrl:Permission"),
    "must-not": ("odrl:prohibition", "odrl:Prohibition"),
    "must": ("odrl:obligation", "odrl:Duty"),
}

_Properties = Iterable[tuple[str, str | None]]
_Modifiers = Mapping[str, tuple[Modifier, ...]]


def write_turtle(selection: Selection, stream: IO[bytes]) -> None:
    prefixes = [f"@prefix {prefix}: <{address}> .\n" for prefix, address in _PREFIXES.items()]
    stream.write("".join([*prefixes, "\n", *_topics(selection)]).encode())
    modifiers = _modifiers(selection)
    stream.write("".join(_arguments(modifiers)).encode())
    named = {topic.id for topic in selection.index.model.named_topics}
    for document in selection.documents():
        stream.write("".join(_document(selection, document, named, modifiers)).encode())


def _topics(selection: Selection) -> Iterator[str]:
    model = selection.index.model
    for place, topic in enumerate(model.topics):
        is_named = place < len(model.named_topics)
        label = ("rdfs:label", _literal(selection.index.names[topic.id]))
        about = [label, ("rdfs:comment", _literal(topic.description or ", ".join(topic.terms)))]
        yield _statement(_name("topic", topic.id), [("a", "skos:Concept, odrl:Action"), *about])
        if is_named:
            kind, link = ("a", "owl:ObjectProperty"), ("licet:topic", _name("topic", topic.id))
            ends = [("rdfs:domain", "licet:Document"), ("rdfs:range", "licet:Relation")]
            yield _statement(_name("property", topic.id), [kind, *about, *ends, link])


def _modifiers(selection: Selection) -> _Modifiers:
    """Find the adjectives of every distinct argument, classed by their use in the documents."""
    phrases = sorted({
        argument
        for document in selection.documents()
        for sentence in document.sentences
        for relation in sentence.relations
        for argument in (relation.arg1, relation.arg2)
        if argument
    })  # fmt: skip
    documents = (
        Document(it.entry.name, it.entry.source, tuple(each.sentence for each in it.sentences))
        for it in selection.documents()
    )
    found = find_modifiers(documents, phrases) if phrases else []
    return {phrase: each for phrase, each in zip(phrases, found, strict=True) if each}


def _arguments(modifiers: _Modifiers) -> Iterator[str]:
    """Say that a "perpetual license" has an attribute, and "economic loss" concerns the economy."""
    for each in dict.fromkeys(each for found in modifiers.values() for each in found):
        adjective = _literal(each.adjective)
        yield _statement(
            _concept(each),
            [
                ("a", "skos:Concept"),
                ("rdfs:label", _literal(f"{each.adjective} {each.noun}")),
                ("skos:broader", _name("noun", each.noun)),
                (
                    "licet:attribute" if each.kind == "property" else "licet:relationalAdjective",
                    adjective,
                ),
                ("licet:relatedTo", each.base_noun and _name("noun", each.base_noun)),
            ],
        )


def _document(
    selection: Selection, document: IndexedDocument, named: set[str], modifiers: _Modifiers
) -> Iterator[str]:
    subject = _name("document", document.entry.name)
    rows = list(selection.rows(document))
    is_policy = any(row.stance in _RULES for row in rows)  # ODRL asks for at least one rule.
    properties = [
        ("a", "licet:Document, odrl:Set" if is_policy else "licet:Document"),
        ("rdfs:label", _literal(document.entry.title or document.entry.name)),
        ("odrl:uid", subject if is_policy else None),
    ]
    for number, row in enumerate(rows):
        sentence = f"{subject[:-1]}:{row.sentence}>"
        if not number or row.sentence != rows[number - 1].sentence:
            yield _statement(sentence, _sentence(row, subject))
        if row.stance:
            relation = f"{sentence[:-1]}:{number + 1}>"
            link, kind = _RULES.get(row.stance, (None, None))
            yield _statement(relation, _relation(row, sentence, kind, modifiers))
            if link:
                properties.append((link, relation))
            if row.topic in named:
                properties.append((_name("property", row.topic), relation))
    yield _statement(subject, properties)


def _sentence(row: Row, document: str) -> _Properties:
    return [
        ("a", "licet:Sentence"),
        ("licet:document", document),
        ("licet:line", str(row.line)),
        ("licet:page", str(row.page or "")),
        ("licet:section", _literal(row.section)),
        ("licet:leadIn", _literal(row.lead_in)),
        ("licet:text", _literal(row.text)),
        ("licet:topic", row.sentence_topic and _name("topic", row.sentence_topic)),
    ]


def _relation(row: Row, sentence: str, rule: str | None, modifiers: _Modifiers) -> _Properties:
    topic = row.topic and _name("topic", row.topic)
    parties = "licet:licensee, licet:licensor" if row.party == "either" else f"licet:{row.party}"
    concepts = (it for words in (row.arg1, row.arg2) for it in modifiers.get(words or "", ()))
    yield from [
        ("a", f"licet:Relation, {rule}" if rule else "licet:Relation"),
        ("licet:sentence", sentence),
        ("licet:arg1", _literal(row.arg1)),
        ("licet:relation", _literal(row.relation)),
        ("licet:arg2", _literal(row.arg2)),
        ("licet:stance", _literal(row.stance)),
        ("licet:party", _literal(row.party)),
        ("licet:condition", _literal(row.condition)),
        ("licet:confidence", f"{row.confidence:.4f}"),
        ("licet:topic", topic),
        ("licet:score", f"{row.score:.4f}"),
        ("licet:mentions", ", ".join(dict.fromkeys(map(_concept, concepts)))),
    ]
    if rule:
        # "May use it for non-commercial purposes" is about commercial use, and permits none.
        is_limit = row.stance == "may" and row.topic == "commercial-use"
        is_clear = topic and not (is_limit and is_noncommercial(f"{row.relation} {row.arg2}"))
        yield "odrl:action", topic if is_clear else "licet:unclassified"
        yield "odrl:assignee", parties if row.party else None
        if row.condition:  # Without it, a reader of ODRL alone would see an unconditional rule.
            operands = (
                f"odrl:leftOperand licet:circumstance ; odrl:rightOperand {_literal(row.condition)}"
            )
            yield "odrl:constraint", f"[ odrl:operator odrl:eq ; {operands} ]"


def _statement(subject: str, properties: _Properties) -> str:
    pairs = " ;\n    ".join([f"{name} {value}" for name, value in properties if value])
    return f"{subject} {pairs} .\n\n"


def _concept(modifier: Modifier) -> str:
    return _name("concept", f"{modifier.adjective} {modifier.noun}")


@lru_cache(maxsize=4096)
def _name(kind: str, key: str) -> str:
    return URIRef(f"{_PREFIXES['licet']}{kind}:{quote(key, safe='')}").n3()


@lru_cache(maxsize=4096)
def _literal(text: str | None) -> str | None:
    return Literal(text).n3() if text else None
