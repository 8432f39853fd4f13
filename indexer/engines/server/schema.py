"""The documents of a generation on a server, and how the server indexes them.

Each occurrence is a document of its own, so that the server filters and orders hits by place, and
removing a license is one query.
"""

import base64
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import xxhash

from licet.indexer.engines.interface import (
    DocumentEntry,
    IndexedDocument,
    IndexedSentence,
    TermVector,
)
from licet.indexer.engines.packing import (
    SIGNS,
    claim_rows,
    index_stems,
    layout_row,
    relation_row,
    repeat_key,
    search_cost,
    searchable_text,
    text_key,
    unpack_claims,
    unpack_relations,
    wording,
)
from licet.indexer.engines.sentence_terms import sentence_terms
from licet.indexer.engines.server.connection import Json
from licet.indexer.records import Sentence

# The most hits that a server returns at once, unless an index's settings say otherwise.
RESULT_WINDOW = 10_000
# The kinds of document that `Counts` counts, in its order. Its claims lie in sentences.
COUNTED_KINDS = ("document", "sentence", "relation")
_PART_BYTES = 1 << 20

_SORTED = {"type": "integer", "index": False}
_FLAG = {"type": "boolean", "doc_values": False}
_FILTERED = {"type": "keyword", "doc_values": False}
# Any other field is stored and not indexed.
FIELDS: Json = {
    "kind": {"type": "keyword"},
    "document": {"type": "keyword"},
    "topic": {"type": "keyword"},
    "score": {"type": "double"},  # A float would move scores across the cutoff.
    "text_key": {"type": "long", "index": False},
    "words": {"type": "text", "analyzer": "whitespace", "index_options": "docs", "norms": False},
    "wording": {"type": "text", "analyzer": "whitespace", "norms": False},
    "repeat_key": {"type": "long"},
    **dict.fromkeys(["heading", "leads_topic"], _FLAG),
    **dict.fromkeys(["line", "ordinal", "position", "cost", "claim_count"], _SORTED),
    **dict.fromkeys(["attachment", "stance", "party", "probes", "claimed"], _FILTERED),
    **{field: {"type": "rank_features"} for field in (*SIGNS, "terms")},
}
# What is only searched, and need not be fetched.
RECORD = {"excludes": ["terms", "wording"]}

# A document's id, where it is fetched by one, and its fields.
Row = tuple[str | None, Json]


def sentence_id(document: str, ordinal: int) -> str:
    return f"{xxhash.xxh3_128_hexdigest(document.encode())}-{ordinal}"


def attachment_rows(attachments: Mapping[str, bytes]) -> Iterator[Row]:
    for name, content in attachments.items():
        digest = xxhash.xxh3_64_hexdigest(content)
        for ordinal, start in enumerate(range(0, len(content) or 1, _PART_BYTES)):
            part = {"ordinal": ordinal, "content": content[start : start + _PART_BYTES]}
            yield None, {"kind": "attachment", "attachment": name, "digest": digest, **part}


def read_attachment(parts: Sequence[Json]) -> bytes | None:
    """Join an attachment's parts, if they are all there and unchanged."""
    content = b"".join(base64.b64decode(part["content"]) for part in parts)
    return content if xxhash.xxh3_64_hexdigest(content) == parts[0]["digest"] else None


def topic_rows(topics: Sequence[TermVector]) -> Iterator[Row]:
    for ordinal, topic in enumerate(topics):
        pairs = list(zip(topic.terms.tolist(), topic.weights.tolist(), strict=True))
        features = {
            field: {str(term): sign * weight for term, weight in pairs if sign * weight > 0}
            for field, sign in SIGNS.items()
        }
        yield None, {"kind": "topic", "ordinal": ordinal, **features}


def document_rows(document: IndexedDocument) -> Iterator[Row]:
    name = document.entry.name
    # A server counts distinct values only roughly. So a document lists the topics of its claims,
    # and marks each topic's best sentence.
    body = [it for it in enumerate(document.sentences) if not it[1].sentence.heading]
    claimed = sorted({claim.topic for _, each in body for claim in each.claims if claim.topic})
    yield None, {"kind": "document", "document": name, "claimed": claimed, **vars(document.entry)}
    leaders = {each.topic: ordinal for ordinal, each in sorted(body, key=lambda it: it[1].score)}
    for ordinal, each in enumerate(document.sentences):
        place = {"document": name, "line": each.sentence.line, "ordinal": ordinal}
        sentence = {
            "text": each.sentence.text,
            "text_key": text_key(each.sentence.text),
            "layout": layout_row(each.sentence),
            "topic": each.topic,
            "score": each.score,
            "relations": list(map(relation_row, each.relations)),
            "probes": each.probes,
            "claims": claim_rows(each),
            "claim_count": len(each.claims),
            "terms": sentence_terms(each),
            "wording": wording(each.sentence.text),
            "repeat_key": repeat_key(each),
            "heading": each.sentence.heading,
            "leads_topic": leaders.get(each.topic) == ordinal,
        }
        yield sentence_id(name, ordinal), {"kind": "sentence", **place, **sentence}
        for position, found in enumerate(each.relations):
            text = searchable_text(found)
            relation = {
                "position": position,
                "words": _words(text),
                "cost": search_cost(text, found.confidence),
                "topic": found.topic,
                "score": found.score,
                "stance": found.stance,
                "party": found.party,
            }
            yield None, {"kind": "relation", **place, **relation}


def read_entry(row: Json) -> DocumentEntry:
    sketch = base64.b64decode(row["sketch"])
    return DocumentEntry(row["name"], row["source"], row["title"], row["digest"], sketch)


def read_sentence(row: Json) -> IndexedSentence:
    return IndexedSentence(
        Sentence(row["text"], *row["layout"]),
        row["topic"],
        row["score"],
        unpack_relations(row["relations"]),
        tuple(row["probes"]),
        *unpack_claims(row.get("claims"), row["text"]),
    )


@lru_cache(maxsize=50_000)
def _words(text: str) -> str:
    return " ".join(index_stems(text))
