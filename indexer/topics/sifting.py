"""From rough clusters to the kinds of clause that a corpus supports.

Most sentences that no named topic fits belong to no kind at all, and a cluster takes them in all
the same. So each cluster is drawn to the clauses that agree with it twice over, in their words and
in the reader's meanings, and its document is then scaled so that little else reaches the cutoff.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from licet.indexer.engines.interface import TermVector
from licet.indexer.terms.svd import unit_rows
from licet.indexer.terms.vocabulary import NAME, NUMBER, Vocabulary
from licet.indexer.terms.words import stem_words
from licet.indexer.topics.calibration import discovered_fit
from licet.indexer.topics.cutoffs import LEAST_SURE_FIT
from licet.indexer.topics.documents import BatchScorer, document_matrix, topic_document
from licet.indexer.topics.methods.interface import Material
from licet.indexer.topics.naming import FUNCTION_WORDS
from licet.indexer.topics.weights import Matrix

# Chosen by reading the topics of terms of service and of the reference licenses. The fractions
# are cosines.
_SAME_WORDING = 0.55
_FOLDED_FROM = 1000  # Clauses. A smaller corpus has none to spare.
_ROUNDS = 5
_NEAR_IN_WORDS, _NEAR_IN_BOTH = 0.2, 0.68
_TWINS_IN_BOTH = 0.95
_FEWEST_WORDINGS = 3
_FLATTENING = 0.8
_MOST_TERMS = 200
_STRAY_COST = 2  # A sentence that is wrongly let in weighs as much as this many left out.
_BLOCK = 1000


@dataclass(frozen=True)
class Kind:
    """A topic that may be kept."""

    document: TermVector
    rows: NDArray[np.int64]  # The wordings that reach the cutoff in it, best first.
    likeness: float  # The mean over their pairs of the cosine in words plus that in meaning.

    def joined(self, other: "Kind") -> "Kind":
        """Take each term's greater weight, so that what reached the cutoff in either still does."""
        width = 1 + max(self.document.terms[-1], other.document.terms[-1])
        weights = document_matrix([self.document, other.document], width).toarray().max(axis=0)
        document = topic_document(np.arange(width), weights, size=width)
        return replace(self, document=document, rows=np.concatenate([self.rows, other.rows]))


def distinct_wordings(clauses: Material) -> Material:
    """Keep one of each sentence that documents copy with small changes, and its words of substance.

    Otherwise the many variants of one sentence would pass for a kind of clause.
    """
    vectors = _substance(clauses.vectors, clauses.vocabulary)
    rows = np.flatnonzero(np.diff(vectors.indptr))
    if len(rows) >= _FOLDED_FROM:
        meanings, earlier = clauses.meanings[rows], []
        for start in range(0, len(rows), _BLOCK):
            cosines = meanings[start : start + _BLOCK] @ meanings[: start + _BLOCK].T
            cosines[:, start:] = np.tril(cosines[:, start:], -1)
            earlier.append(rows[cosines.argmax(axis=1)])
        twins = np.concatenate(earlier)
        alike = clauses.vectors[rows].multiply(clauses.vectors[twins]).sum(axis=1)
        rows = rows[(alike < _SAME_WORDING) | (twins >= rows)]
    return replace(clauses, vectors=vectors).take(rows)


def sift(wordings: Material, others: Matrix, rough: Sequence[TermVector]) -> list[Kind]:
    """Refine `rough` documents on `distinct_wordings`. `others` are texts that are no clauses."""
    vectors, meanings = _unit(wordings.vectors), wordings.meanings
    groups = BatchScorer(rough, vectors.shape[1]).nearest(vectors)[0]
    for _ in range(_ROUNDS):
        members = _membership(groups)
        if not members.shape[0]:
            return []
        centroids = _shared_centroids(members, vectors)
        nearness = _nearness(members, centroids, vectors, meanings)
        best = nearness.argmax(axis=1)
        groups = np.where(nearness.any(axis=1), _twins(centroids, members @ meanings)[best], -1)
    members = _membership(groups)
    if not members.shape[0]:
        return []
    centroids = _shared_centroids(members, vectors)
    agrees = _nearness(members, centroids, vectors, meanings) > 0
    documents = _scaled(centroids, wordings, agrees, others)
    return kinds_of(documents, wordings)


def kinds_of(documents: Sequence[TermVector], wordings: Material) -> list[Kind]:
    """Give each document the wordings that an index of just these topics would give it."""
    if not documents:
        return []
    nearest, fits = nearest_fits(documents, wordings.vectors, wordings.lengths)
    fits *= wordings.on_topic
    order = np.argsort(-fits, kind="stable")[: np.count_nonzero(fits >= LEAST_SURE_FIT)]
    kinds, vectors = [], _unit(wordings.vectors)
    for place, document in enumerate(documents):
        rows = order[nearest[order] == place]
        sums = np.concatenate([wordings.meanings[rows].sum(axis=0), vectors[rows].sum(axis=0)])
        likeness = (sums @ sums - 2 * len(rows)) / max(len(rows) * (len(rows) - 1), 1)
        kinds.append(Kind(document, rows, float(likeness)))
    return kinds


def nearest_fits(
    documents: Sequence[TermVector], vectors: Matrix, lengths: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    nearest, products = BatchScorer(documents, vectors.shape[1]).nearest(vectors)
    return nearest, discovered_fit(products[:, None].astype(np.float64), lengths)[:, 0]


def _substance(vectors: Matrix, vocabulary: Vocabulary) -> Matrix:
    """Leave out function words and their pairs, which group texts by style and not by subject."""
    empty = {NAME, NUMBER, *stem_words(FUNCTION_WORDS)}
    solid = np.array([len(stem) > 1 and stem not in empty for stem in vocabulary.stems])
    first, second = np.divmod(vocabulary.pairs, len(solid))
    kept = vectors.copy()
    kept.data *= np.concatenate([solid, solid[first] & solid[second]])[kept.indices]
    kept.eliminate_zeros()
    return kept


def _unit(rows: Matrix) -> Matrix:
    lengths = np.sqrt(rows.multiply(rows).sum(axis=1)).clip(1e-9)
    return csr_array(rows.multiply(1 / lengths[:, None]))


def _membership(groups: NDArray[np.int64]) -> Matrix:
    """Return a row for each group that is large enough, and a column for each text. -1 is none."""
    rows = np.flatnonzero((groups >= 0) & (np.bincount(groups + 1)[groups + 1] >= _FEWEST_WORDINGS))
    kept, places = np.unique(groups[rows], return_inverse=True)
    return csr_array((np.ones(len(rows), np.float32), (places, rows)), (len(kept), len(groups)))


def _shared_centroids(members: Matrix, vectors: Matrix) -> Matrix:
    """A term of one member alone is left out, or each member would be near for its own sake."""
    sums = (members @ vectors).multiply(members @ vectors.sign() > 1).tocsr()
    sums.data **= _FLATTENING
    return _unit(sums)


def _nearness(
    members: Matrix, centroids: Matrix, vectors: Matrix, meanings: NDArray[np.float32]
) -> NDArray[np.float32]:
    """Add up each text's two cosines with each group, or give 0 where it does not belong."""
    in_words, sums = (vectors @ centroids.T).toarray(), members @ meanings
    both: NDArray[np.float32] = meanings @ unit_rows(sums).T
    groups, rows = members.nonzero()  # A member is compared with the rest of its group.
    both[rows, groups] = (meanings[rows] * unit_rows(sums[groups] - meanings[rows])).sum(axis=1)
    both += in_words
    both *= (in_words >= _NEAR_IN_WORDS) & (both >= _NEAR_IN_BOTH)
    return both


def _twins(centroids: Matrix, meanings: NDArray[np.float32]) -> NDArray[np.int64]:
    """Return the group that each one joins, which is itself unless an earlier one is much alike."""
    centers = unit_rows(meanings)
    in_words = (centroids @ centroids.T).toarray()
    is_twin = (in_words >= _NEAR_IN_WORDS) & (in_words + centers @ centers.T >= _TWINS_IN_BOTH)
    joined = np.arange(len(centers))
    for first, second in np.argwhere(np.triu(is_twin, 1)).tolist():
        if joined[first] == first and joined[second] == second:
            joined[second] = first
    return joined


def _scaled(
    centroids: Matrix, wordings: Material, agrees: NDArray[np.bool_], others: Matrix
) -> list[TermVector]:
    """Scale each down until the cutoff falls where its matches stop agreeing with it in meaning.

    None is scaled up, so a score never promises more than its cosine does.
    """
    products = (wordings.vectors @ centroids.T).toarray().clip(0, 1)
    # Under its curve, a fit grows in step with the document's scale.
    reach = np.arctanh(discovered_fit(products, wordings.lengths) * wordings.on_topic[:, None])
    strays = 2 * (others @ centroids.T).toarray()
    least = np.arctanh(LEAST_SURE_FIT)
    centroids.sort_indices()
    documents = []
    for place, (start, end) in enumerate(pairwise(centroids.indptr)):
        values = np.concatenate([reach[:, place], strays[:, place]])
        gains = np.full(len(values), -_STRAY_COST)
        gains[: len(reach)][agrees[:, place]] = 1
        matches = np.flatnonzero(values >= least)
        order = matches[np.argsort(-values[matches], kind="stable")]
        if len(order):
            last = np.cumsum(gains[order]).argmax()
            following = values[order[last + 1]] if last + 1 < len(order) else least
            weights = centroids.data[start:end] * 2 * least / (values[order[last]] + following)
            documents.append(
                topic_document(centroids.indices[start:end], weights, size=_MOST_TERMS)
            )
    return documents
