"""LSA of War and Peace: its time, its neighbours, and its agreement with people on WordSim-353."""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks.figures import Figure
from licet.indexer.reading import read_document
from licet.indexer.records import Document
from licet.indexer.terms.svd import unit_rows
from licet.indexer.terms.words import words
from licet.retrieval.lsa import build_space, similar_words
from licet.retrieval.studies.corpora.passages import paragraphs
from licet.retrieval.studies.lsa.space import Space

_DIMENSIONS = 300


def run(shared: Path) -> list[Figure]:
    book = shared / "data" / "war_and_peace.txt"
    document = read_document(book)
    space = build_space([document], dimensions=_DIMENSIONS)
    lines = (shared / "data" / "wordsim353.tsv").read_text(encoding="utf-8").lower().splitlines()
    rated = [
        (space.ids[first], space.ids[second], float(rating))
        for first, second, rating in map(str.split, lines)
        if first != second and first in space.ids and second in space.ids
    ]
    firsts, seconds, ratings = map(np.array, zip(*rated, strict=True))

    def correlation(vectors: np.ndarray) -> float:
        return float(spearmanr((vectors[firsts] * vectors[seconds]).sum(axis=1), ratings)[0])

    figures = [
        Figure(
            f"LSA, War and Peace: Spearman's ρ on the {len(rated)} WordSim-353 pairs that it has",
            correlation(space.vectors()),
            peer=f"gensim LSI {correlation(_gensim_vectors(document, space)):.3f}",
        ),
        Figure(
            f"LSA, War and Peace: seconds for `lsa similar` at {_DIMENSIONS} dimensions",
            _command_seconds(book),
            10,
            lower_is_better=True,
        ),
    ]
    for word, wanted in ("natasha", "sonya"), ("army", "troops"):
        [found] = similar_words(space, [word], top=len(space.words))
        rank = 1 + [neighbour.word for neighbour in found.neighbours].index(wanted)
        measure = f'LSA, War and Peace: rank of "{wanted}" among the neighbours of "{word}"'
        figures.append(Figure(measure, rank, 10, lower_is_better=True))
    return figures


def _gensim_vectors(document: Document, space: Space) -> np.ndarray:
    """Run gensim's TF-IDF and LSI on the same paragraphs and words; scale by singular values."""
    from gensim.corpora import Dictionary
    from gensim.models import LsiModel, TfidfModel

    texts = [
        [word for sentence in paragraph for word in words(sentence.text) if word in space.ids]
        for paragraph in paragraphs(document)
    ]
    dictionary = Dictionary(texts)
    counts = list(map(dictionary.doc2bow, texts))
    model = LsiModel(TfidfModel(counts)[counts], _DIMENSIONS, dictionary, random_seed=0)
    return unit_rows((model.projection.u * model.projection.s)[dictionary.doc2idx(space.words)])


def _command_seconds(book: Path) -> float:
    licet = Path(sys.executable).with_name("licet")
    command = [licet, "lsa", "similar", "army", "--corpus", book, "--dimensions", str(_DIMENSIONS)]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start
