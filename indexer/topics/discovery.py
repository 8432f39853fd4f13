"""Discover and name topics for the texts that no named topic fits."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import ceil, log, sqrt

import numpy as np
from numpy.typing import NDArray

from licet.indexer.engines.interface import TermVector
from licet.indexer.settings import Settings
from licet.indexer.terms.claim_terms import Impress
from licet.indexer.topics.clauses import are_clauses
from licet.indexer.topics.cutoffs import LEAST_SURE_FIT
from licet.indexer.topics.documents import BatchScorer
from licet.indexer.topics.methods.interface import Material, load_method
from licet.indexer.topics.methods.meanings import reader_meanings
from licet.indexer.topics.model import Topic
from licet.indexer.topics.naming import describe
from licet.indexer.topics.sifting import Kind, distinct_wordings, kinds_of, nearest_fits, sift
from licet.indexer.topics.titles import Title, Titler, choose_titles, share_a_name
from licet.indexer.topics.weights import Matrix

_MOST_SENTENCES = 15_000  # Neighbors cost the square of the count.
_MOST_TOPICS_UNASKED = 300
_FEWEST_TEXTS_A_TOPIC = 3
_SPARE_SHARE = 0.25  # Extra topics, to stand in for those that turn out to repeat a named one.
_WORDINGS_A_SEED, _MOST_SEEDS = 4, 1200
_FEWEST_DOCUMENTS = 3
_LEAST_LIKENESS = 0.4
_MOST_NAMED_SHARE = 0.85
_LEAST_MERIT = 9.2


@dataclass(frozen=True)
class Named:
    """The topics that an index has already, which no discovered one should repeat."""

    names: Collection[str]
    # All of the texts that are learned from, and whether one of those topics fits each.
    vectors: Matrix
    lengths: NDArray[np.int64]
    fits: NDArray[np.bool_]

    def shares(self, documents: Sequence[TermVector]) -> NDArray[np.float64]:
        """Of the texts that each document matches, return the share that has a named topic.

        It is high for a topic that repeats one, and for a formula that all kinds of clause use.
        """
        nearest, fits = nearest_fits(documents, self.vectors, self.lengths)
        matched = fits >= LEAST_SURE_FIT
        taken = np.bincount(nearest, matched & self.fits, len(documents))
        shares: NDArray[np.float64] = taken / np.bincount(nearest, matched, len(documents)).clip(1)
        return shares


@dataclass(frozen=True)
class Discovered:
    topics: list[tuple[Topic, TermVector]]  # Largest first.
    is_sifted: bool = False  # Their documents are scaled for a cutoff of `LEAST_SURE_FIT`.


def discover_topics(
    material: Material,
    settings: Settings,
    impress: Impress,
    headings: Iterable[str],
    named: Named | None,
) -> Discovered:
    """Find as many topics as the settings ask for, or else the kinds of clause that there are.

    Without `named` topics there is at least one, if there is any text.
    """
    if settings.topics == 0 or not material.texts:
        return Discovered([])
    if settings.unit == "relation":
        if settings.method == "semantic" and not settings.model:
            rows = np.arange(len(material.texts))
            material = replace(material, meanings=reader_meanings(impress(material.texts), rows))
        return Discovered(_Discovery(material, settings, headings, named).share_out())
    material = material.take(np.arange(len(material.texts))[:_MOST_SENTENCES])
    impressions = impress(material.texts)
    is_clause = are_clauses(material.texts, impressions)
    if not is_clause.any():
        if named:
            return Discovered([])
        is_clause[:] = True  # An index needs some topic.
    rows = np.flatnonzero(is_clause)
    clauses = replace(material.take(rows), meanings=reader_meanings(impressions, rows))
    discovery = _Discovery(clauses, settings, headings, named)
    if settings.topics is None:
        found = discovery.find_kinds(material.vectors[np.flatnonzero(~is_clause)])
        if found or named:
            return Discovered(found, is_sifted=True)
    return Discovered(discovery.share_out())


class _Discovery:
    def __init__(
        self, material: Material, settings: Settings, headings: Iterable[str], named: Named | None
    ) -> None:
        self._material, self._settings, self._named = material, settings, named
        self._titler = Titler(material, headings)
        self._taken = named.names if named else ()
        self._width = len(material.vocabulary)

    def share_out(self) -> list[tuple[Topic, TermVector]]:
        """Divide all of the texts among the topics."""
        material, size = self._material, len(self._material.texts)
        suited = min(_MOST_TOPICS_UNASKED, round(1.5 * sqrt(size)), size // _FEWEST_TEXTS_A_TOPIC)
        count = self._settings.topics or max(suited, 1)
        asked = ceil(count * (1 + _SPARE_SHARE)) if self._named else count
        settings = replace(self._settings, topics=count)
        documents = load_method(settings)(material, min(asked, size), settings)
        sizes = np.array([len(rows) for rows in self._members(documents)])
        order = np.lexsort((-sizes, self._named_shares(documents), sizes == 0))[:count]
        documents = [documents[place] for place in order]
        members = self._members(documents)
        titles = choose_titles(self._titler.propose(material, members), self._taken)
        return _topics(material, documents, members, titles)

    def find_kinds(self, others: Matrix) -> list[tuple[Topic, TermVector]]:
        """Keep the topics that are coherent, spread over documents, and can be named."""
        wordings = distinct_wordings(self._material)
        size = len(wordings.texts)
        if size < _FEWEST_TEXTS_A_TOPIC:
            return []
        seeds = min(ceil(size / _WORDINGS_A_SEED), _MOST_SEEDS)
        rough = load_method(self._settings)(wordings, seeds, self._settings)
        kinds = sift(wordings, others, rough)
        extent = max(_spread(wordings, range(size)), 1)

        def is_sound(kind: Kind) -> bool:
            is_spread = _spread(wordings, kind.rows) >= min(_FEWEST_DOCUMENTS, extent)
            is_large = len(kind.rows) >= _FEWEST_TEXTS_A_TOPIC
            return is_large and is_spread and kind.likeness >= _LEAST_LIKENESS

        def worthy(kind: Kind, titles: list[Title]) -> list[Title]:
            support = (
                _spread(wordings, kind.rows) if extent >= _FEWEST_DOCUMENTS else len(kind.rows)
            )
            good = [it for it in titles if _merit(kind, it, support, extent) >= _LEAST_MERIT]
            return good if good[:1] == titles[:1] else []

        sound = sorted(filter(is_sound, kinds), key=lambda kind: -len(kind.rows))
        documents = [kind.document for kind in sound]
        documents = list(compress(documents, self._named_shares(documents) <= _MOST_NAMED_SHARE))
        # What the dropped topics held may now go to these, so they are judged again.
        kinds = list(filter(is_sound, kinds_of(documents, wordings)))
        proposed = self._titler.propose(wordings, [kind.rows for kind in kinds])
        offers = list(map(worthy, kinds, proposed))
        kinds, offers = _join_facets(kinds, proposed, offers)
        titles = choose_titles(offers, self._taken)
        kept = [place for place, title in enumerate(titles) if title][:_MOST_TOPICS_UNASKED]
        return _topics(
            wordings,
            [kinds[place].document for place in kept],
            [kinds[place].rows for place in kept],
            [titles[place] for place in kept],
        )

    def _members(self, documents: Sequence[TermVector]) -> list[NDArray[np.int64]]:
        """Return the rows that are nearest to each document, best first."""
        nearest, products = BatchScorer(documents, self._width).nearest(self._material.vectors)
        order = np.argsort(-products, kind="stable")
        return [order[nearest[order] == place] for place in range(len(documents))]

    def _named_shares(self, documents: Sequence[TermVector]) -> NDArray[np.float64]:
        if self._named and documents:
            return self._named.shares(documents)
        return np.zeros(len(documents))


def _join_facets(
    kinds: Sequence[Kind], proposed: Sequence[Sequence[Title]], offers: Sequence[list[Title]]
) -> tuple[list[Kind], list[list[Title]]]:
    """Make one of the kinds that go by the same name, as the parts of a copyright notice do.

    The largest keeps its `offers` of titles. A kind that has none is left out.
    """
    joined: dict[int, Kind] = {}
    for place in sorted(range(len(kinds)), key=lambda at: -len(kinds[at].rows)):
        if offers[place]:
            same = (at for at in joined if share_a_name(proposed[at], proposed[place]))
            first = next(same, place)
            joined[first] = joined[first].joined(kinds[place]) if first != place else kinds[place]
    return [*joined.values()], [offers[place] for place in joined]


def _merit(kind: Kind, title: Title, support: int, extent: int) -> float:
    """Weigh the evidence that a person would call a topic coherent and well named.

    `support` of the corpus's `extent` documents have it. Among more documents, a few are alike by
    chance more often. The weights are those of a logistic regression, rounded, on 156 model-rated
    topics from terms of service and the reference licenses.
    """
    name = log(title.worth) + 2 * log(title.telling) - 1.3 * title.is_vague
    # Neither a few near copies nor a great many loose matches make up for all else.
    return name + 5 * min(kind.likeness, 1) + 1.3 * log(min(support, 25)) - 0.2 * log(extent)


def _spread(material: Material, rows: Iterable[int]) -> int:
    """Count the documents that hold the texts. A text that many copy counts for one of them."""
    documents: set[str] = set()
    for row in rows:
        names = [each.document for each in material.placements[row]]
        documents.update([name for name in names if name not in documents][:1])
    return len(documents)


def _topics(
    material: Material,
    documents: Sequence[TermVector],
    members: Sequence[NDArray[np.int64]],
    titles: Sequence[Title | None],
) -> list[tuple[Topic, TermVector]]:
    topics = []
    by_size = sorted(range(len(documents)), key=lambda place: -len(members[place]))
    for number, place in enumerate(by_size, 1):
        title, texts = titles[place], [material.texts[row] for row in members[place]]
        topic = Topic(f"topic-{number:03}", title.text if title else f"Topic {number}", ())
        topics.append(
            (describe(topic, documents[place], texts, material.vocabulary), documents[place])
        )
    return topics
