"""RDF in Turtle: named topics are properties, and claims are ODRL rules.

The statements are streamed, since a graph of the reference corpus would take gigabytes. What makes
a valid policy is laid down in https://www.w3.org/TR/odrl-model/.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import IO
from urllib.parse import quote

from licet.indexer.engines.interface import IndexedDocument
from licet.indexer.records import Claim, Document
from licet.indexer.topics.examples import catalogue_lessons
from licet.indexer.topics.family import PARENTS
from licet.retrieval.adjectives import find_modifiers
from licet.retrieval.exporting.rows import RelationRow, Selection
from licet.retrieval.printing import UNPRINTABLE
from licet.retrieval.studies.adjectives.modifiers import Modifier

_PREFIXES = {
    "licet": "urn:licet:",
    "odrl": "http://www.w3.org/ns/odrl/2/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}
_RULES = {
    "may": ("odrl:permission", "odrl:Permission"),
    "must-not": ("odrl:prohibition", "odrl:Prohibition"),
    "must": ("odrl:obligation", "odrl:Duty"),
}
# Terms that are not ODRL's own have to come from a profile.
_PROFILE = """
licet:profile a owl:Ontology ; rdfs:label "The actions, parties and operand of licet" .
licet:unclassified a odrl:Action ; odrl:includedIn odrl:use ; rdfs:isDefinedBy licet:profile .
licet:circumstance a odrl:LeftOperand ; rdfs:isDefinedBy licet:profile .
licet:licensee a odrl:Party ; odrl:partOf licet:either .
licet:licensor a odrl:Party ; odrl:partOf licet:either .
licet:either a odrl:PartyCollection .

"""

_Properties = Iterable[tuple[str, str | None]]
_Modifiers = Mapping[str, tuple[Modifier, ...]]


def write_turtle(selection: Selection, stream: IO[bytes]) -> None:
    prefixes = [f"@prefix {prefix}: <{address}> .\n" for prefix, address in _PREFIXES.items()]
    stream.write("".join([*prefixes, _PROFILE, *_topics(selection)]).encode())
    modifiers = _modifiers(selection)
    stream.write("".join(_arguments(modifiers)).encode())
    named = {topic.id for topic in selection.index.model.named_topics}
    for document in selection.documents():
        stream.write("".join(_document(selection, document, named, modifiers)).encode())


def _topics(selection: Selection) -> Iterator[str]:
    named = {topic.id for topic in selection.index.model.named_topics}
    actions = {topic.id for topic in catalogue_lessons().topics}  # Those that a claim can have.
    for topic in selection.topics:
        comment = _literal(topic.description or ", ".join(topic.terms))
        about = [("rdfs:label", _literal(topic.name)), ("rdfs:comment", comment)]
        kinds: list[tuple[str, str | None]] = [("a", "skos:Concept")]
        if topic.id in actions:
            parent = PARENTS.get(topic.id)
            kinds = [
                ("a", "skos:Concept, odrl:Action"),
                ("odrl:includedIn", "odrl:use"),
                ("rdfs:isDefinedBy", "licet:profile"),
                ("skos:broader", parent and _name("topic", parent)),
            ]
        yield _statement(_name("topic", topic.id), [*kinds, *about])
        if topic.id in named:
            kind, link = ("a", "owl:ObjectProperty"), ("licet:topic", _name("topic", topic.id))
            ends = [("rdfs:domain", "licet:Document"), ("rdfs:range", "licet:Relation")]
            yield _statement(_name("property", topic.id), [kind, *about, *ends, link])


def _modifiers(selection: Selection) -> _Modifiers:
    """Find the adjectives of every distinct argument, classed by their use in the documents."""
    stored = partial(selection.index.generation.documents, selection.names)
    phrases = sorted({
        argument
        for document in stored()
        for sentence in document.sentences
        for relation in sentence.relations
        for argument in (relation.arg1, relation.arg2)
        if argument
    })  # fmt: skip
    documents = (
        Document(it.entry.name, it.entry.source, tuple(each.sentence for each in it.sentences))
        for it in stored()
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
    subject, work = _name("document", document.entry.name), _name("work", document.entry.name)
    label = ("rdfs:label", _literal(document.entry.title or document.entry.name))
    rules, links = [], []
    rows = list(selection.rows(document))
    for number, row in enumerate(rows):
        sentence = f"{subject[:-1]}:{row.sentence}>"
        if not number or row.sentence != rows[number - 1].sentence:
            yield _statement(sentence, _sentence(row, subject))
            for place, claim in enumerate(row.claims, 1):
                name, properties = f"{sentence[:-1]}:claim:{place}>", _claim(claim, sentence)
                if claim.stance in _RULES:
                    link, kind = _RULES[claim.stance]
                    properties = [("a", kind), *properties, *_rule(claim, work)]
                    rules.append((link, name))
                yield _statement(name, [("a", "licet:Claim"), *properties])
            for place, claim in enumerate(row.not_understood, 1):
                name = f"{sentence[:-1]}:doubt:{place}>"
                yield _statement(name, [("a", "licet:NotUnderstood"), *_claim(claim, sentence)])
        if row.stance:
            relation = f"{sentence[:-1]}:{number + 1}>"
            yield _statement(relation, _relation(row, sentence, modifiers))
            if row.topic in named:
                links.append((_name("property", row.topic), relation))
    if rules:  # A policy has at least one.
        yield _statement(work, [("a", "odrl:Asset"), label, ("odrl:hasPolicy", subject)])
        policy = [("a", "odrl:Set"), ("odrl:uid", subject), ("odrl:profile", "licet:profile")]
        # By default a permission beside a prohibition of the same action voids the whole policy.
        links += [*policy, ("odrl:conflict", "odrl:prohibit"), *rules]
    yield _statement(subject, [("a", "licet:Document"), label, *links])


def _claim(claim: Claim, sentence: str) -> _Properties:
    return [
        ("licet:sentence", sentence),
        ("licet:topic", claim.topic and _name("topic", claim.topic)),
        ("licet:stance", _literal(claim.stance)),
        ("licet:party", _literal(claim.party)),
        ("licet:condition", _literal(claim.condition)),
        ("licet:words", _literal(claim.words)),
        ("licet:score", f"{claim.score:.3f}"),
    ]


def _rule(claim: Claim, work: str) -> _Properties:
    yield "odrl:action", _name("topic", claim.topic) if claim.topic else "licet:unclassified"
    yield "odrl:target", work
    yield "odrl:assignee", claim.party and f"licet:{claim.party}"
    if claim.condition:  # Without it, a reader of ODRL alone would see an unconditional rule.
        test = "a odrl:Constraint ; odrl:leftOperand licet:circumstance ; odrl:operator odrl:eq"
        yield "odrl:constraint", f"[ {test} ; odrl:rightOperand {_literal(claim.condition)} ]"


def _sentence(row: RelationRow, document: str) -> _Properties:
    return [
        ("a", "licet:Sentence"),
        ("licet:document", document),
        ("licet:line", str(row.line)),
        ("licet:page", str(row.page or "")),
        ("licet:section", _literal(row.section)),
        ("licet:leadIn", _literal(row.lead_in)),
        ("licet:text", _literal(row.text)),
        ("licet:topic", row.sentence_topic and _name("topic", row.sentence_topic)),
        ("licet:concern", f"{row.concern:.3f}"),
    ]


def _relation(row: RelationRow, sentence: str, modifiers: _Modifiers) -> _Properties:
    topic = row.topic and _name("topic", row.topic)
    concepts = (it for words in (row.arg1, row.arg2) for it in modifiers.get(words or "", ()))
    return [
        ("a", "licet:Relation"),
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


def _statement(subject: str, properties: _Properties) -> str:
    pairs = " ;\n    ".join([f"{name} {value}" for name, value in properties if value])
    return f"{subject} {pairs} .\n\n"


def _concept(modifier: Modifier) -> str:
    return _name("concept", f"{modifier.adjective} {modifier.noun}")


@lru_cache(maxsize=4096)
def _name(kind: str, key: str) -> str:
    return f"<{_PREFIXES['licet']}{kind}:{quote(key, safe='')}>"


@lru_cache(maxsize=4096)
def _literal(text: str | None) -> str | None:
    if not text:
        return None
    # A JSON string is a Turtle string. It may hold codes that a terminal would obey.
    quoted = json.dumps(text, ensure_ascii=False)
    return UNPRINTABLE.sub(lambda code: f"\\u{ord(code[0]):04X}", quoted)
