"""Everything but the topic documents that an index needs to classify a text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest

from licet.indexer.engines.interface import Generation
from licet.indexer.errors import LicetError
from licet.indexer.settings import Settings
from licet.indexer.terms.claim_terms import claim_codes
from licet.indexer.terms.vocabulary import Vectors, Vocabulary
from licet.indexer.topics.calibration import Calibration

_MODEL, _HELD_OUT = "model", "held-out"


@dataclass(frozen=True)
class Example:
    text: str
    labels: tuple[str, ...]  # Empty for a text that belongs to no topic.
    document: str | None = None  # A document is never split between training and testing.


class Taught(NamedTuple):
    """What a text that was trained on got from weights that had not seen its document."""

    nearest: str | None
    score: float
    further: tuple[tuple[str, float], ...] = ()
    rows: tuple[Example, ...] = ()  # A user's own, kept so that more can be added to them.


HeldOut = dict[int, Taught]  # By `text_key`.


@dataclass(frozen=True)
class Topic:
    id: str
    name: str
    terms: tuple[str, ...]  # Its most telling words and phrases, as people write them.
    description: str = ""


@dataclass(frozen=True)
class Model:
    settings: Settings
    vocabulary: Vocabulary
    topics: tuple[Topic, ...]  # In the order of their documents: named, then discovered.
    calibration: Calibration
    cutoff: float
    cutoff_reason: str

    @property
    def named_topics(self) -> tuple[Topic, ...]:
        """The topics that come from a catalogue or from labels."""
        return self.topics[: len(self.calibration.biases)]

    @property
    def merged(self) -> dict[str, str]:
        """Each topic that was merged away, and the one that its document now stands for."""
        return {
            self.topics[gone].id: self.topics[kept].id for gone, kept in self.calibration.merged
        }

    @property
    def standing_topics(self) -> list[Topic]:
        merged = self.merged
        return [topic for topic in self.topics if topic.id not in merged]

    def vectorize(self, texts: Sequence[str], impressions: Sequence[bytes]) -> Vectors:
        """Make queries of texts, given the packed impression of each, or of its sentence.

        Only topics that hold claim terms need those, or load the reader.
        """
        vectors = self.vocabulary.vectorize(texts)
        if not self.vocabulary.claims:
            return vectors
        from licet.indexer.claims.impressions import unpack_impressions

        return self.vocabulary.with_claims(vectors, unpack_impressions(impressions))

    def claim_codes(self, impressions: Sequence[bytes]) -> list[tuple[int, ...]]:
        """Return the claim terms that an index stores for each of these sentences."""
        if not self.vocabulary.claims:
            return [()] * len(impressions)
        from licet.indexer.claims.impressions import unpack_impressions

        return claim_codes(unpack_impressions(impressions), self.vocabulary.claims)

    def nearest(
        self, raw: NDArray[np.floating], lengths: NDArray[np.int64]
    ) -> Iterator[tuple[str | None, float]]:
        """Give each text's nearest topic and its score, with no cutoff."""
        ranking = self.calibration.rank(raw, lengths, 1)
        ids = [*(topic.id for topic in self.topics), None]
        topics = map(ids.__getitem__, ranking.topics[:, 0].tolist())
        return zip(topics, ranking.scores[:, 0].tolist(), strict=True)


@dataclass(frozen=True)
class _StoredModel:
    settings: Settings
    stems: list[str]
    pairs: bytes
    idf: bytes
    names: list[str]
    topics: tuple[Topic, ...]
    calibration: Calibration
    cutoff: float
    cutoff_reason: str
    claims: tuple[str, ...] = ()


def text_key(text: str) -> int:
    """Identify a text whatever its case and spacing."""
    return xxh3_64_intdigest(" ".join(text.lower().split()).encode(errors="replace"))


def attachments(model: Model, held_out: HeldOut) -> dict[str, bytes]:
    """Encode what an engine stores beside the topic documents."""
    vocabulary = model.vocabulary
    stored = _StoredModel(
        model.settings,
        list(vocabulary.stems),
        vocabulary.pairs.astype("<i8").tobytes(),
        vocabulary.idf.astype("<f4").tobytes(),
        sorted(vocabulary.names),
        model.topics,
        model.calibration,
        model.cutoff,
        model.cutoff_reason,
        vocabulary.claims,
    )
    return {_MODEL: msgspec.msgpack.encode(stored), _HELD_OUT: msgspec.msgpack.encode(held_out)}


def load_model(generation: Generation) -> Model:
    try:
        stored = msgspec.msgpack.decode(generation.attachment(_MODEL), type=_StoredModel)
    except msgspec.DecodeError as error:
        raise LicetError(
            f"The index's model is damaged: {error}.", "Rebuild it with `licet index --replace`."
        ) from error
    vocabulary = Vocabulary(
        stored.stems,
        np.frombuffer(stored.pairs, "<i8"),
        np.frombuffer(stored.idf, "<f4"),
        frozenset(stored.names),
        stored.claims,
    )
    return Model(
        stored.settings,
        vocabulary,
        stored.topics,
        stored.calibration,
        stored.cutoff,
        stored.cutoff_reason,
    )


def load_held_out(generation: Generation) -> HeldOut:
    return msgspec.msgpack.decode(generation.attachment(_HELD_OUT), type=HeldOut)


def fingerprint(generation: Generation) -> str:
    """Return a short name that changes with an index's model and with its documents."""
    digests = "".join(entry.digest for entry in generation.entries())
    return xxh3_64_hexdigest(generation.attachment(_MODEL) + digests.encode())[:10]
