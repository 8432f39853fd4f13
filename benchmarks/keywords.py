"""Keywords: accuracy on the development part of Inspec, and the time to load a background."""

import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean

from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.figures import Figure
from licet.retrieval.keywords import corpus_background, evaluate_keywords, read_marked_texts
from licet.retrieval.studies.keywords.evaluation import MarkedText, top_accuracy

_BACKGROUND_LINES = 1_000_000


def run(shared: Path) -> list[Figure]:
    table = shared / "data" / "inspec_dev.jsonl"
    texts, _ = read_marked_texts(table)
    scores = evaluate_keywords(texts, [(None, corpus_background([table]))])
    best, tfidf = (next(s for s in scores if s.weighting == name) for name in ("best", "tfidf"))
    peer = "scikit-learn TF-IDF {:.3f}".format
    peer_top_x, peer_top_5 = _scikit_learn(texts)
    name = "Keywords, Inspec dev (which the weights were fitted on):"
    return [
        Figure(f"{name} top-x accuracy", best.top_x, 0.66, peer(peer_top_x)),
        Figure(f"{name} top-5 accuracy", best.top_5, 0.82, peer(peer_top_5)),
        Figure(f"{name} F1 of a cross-validated cutoff", best.f1 or 0.0),
        Figure("Keywords, Inspec dev: top-x accuracy of `--weighting tfidf`", tfidf.top_x),
        Figure(
            "Keywords: seconds to load a million Dutch lines (10,050, repeated)",
            _loading_seconds(shared / "data" / "dutch_sentences.txt"),
            20,
            lower_is_better=True,
        ),
    ]


def _scikit_learn(texts: list[MarkedText]) -> tuple[float, float]:
    vectorizer = TfidfVectorizer(stop_words="english")
    matrix = vectorizer.fit_transform(
        " ".join(sentence.text for sentence in text.document.sentences) for text in texts
    )
    words = vectorizer.get_feature_names_out()
    rankings = [list(words[row.indices[(-row.data).argsort(kind="stable")]]) for row in matrix]
    pairs = list(zip(rankings, texts, strict=True))
    top_x, top_5 = (
        fmean(top_accuracy(ranked, text.marked, top) for ranked, text in pairs) for top in (None, 5)
    )
    return top_x, top_5


def _loading_seconds(sentences: Path) -> float:
    lines = sentences.read_text(encoding="utf-8").splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "background.txt")
        with corpus.open("w", encoding="utf-8") as file:
            file.writelines(islice(cycle(lines), _BACKGROUND_LINES))
        start = time.perf_counter()
        corpus_background([corpus], lines_per_document=100, language="nl")
        return time.perf_counter() - start
