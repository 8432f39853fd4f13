import pytest

from licet.indexer.errors import LicetError
from licet.retrieval.keywords import (
    corpus_groupings,
    count_background,
    evaluate_keywords,
    read_marked_texts,
)

# By IDF: an unseen word, then "court", then "fee".
BACKGROUND = count_background(["fee court", "fee", "fee"])


def table(tmp_path, *rows):
    path = tmp_path / "marked.csv"
    path.write_text("\n".join(["text,keywords", *rows]))
    return path


def idf_scores(path):
    texts, _ = read_marked_texts(path)
    return next(s for s in evaluate_keywords(texts, [(1, BACKGROUND)]) if s.weighting == "idf")


def test_only_keyword_words_that_occur_are_marked(tmp_path):
    path = table(tmp_path, "The audit of a court,Audit rights; court", "The fee,absent", "A fee,")
    texts, skipped = read_marked_texts(path)
    assert ([text.marked for text in texts], skipped) == ([{"audit", "court"}], 2)


def test_accuracy_matches_values_worked_by_hand(tmp_path):
    scores = idf_scores(table(tmp_path, "The audit fee court,audit; fee", "The patent fee,patent"))
    assert scores.top_x == pytest.approx((1 / 2 + 1) / 2)
    assert scores.top_5 == pytest.approx((2 / 5 + 1 / 5) / 2)
    assert scores.top_10 == pytest.approx((2 / 10 + 1 / 10) / 2)


def test_a_cutoff_is_scored_on_texts_that_it_was_not_fitted_to(tmp_path):
    scores = idf_scores(table(tmp_path, "The audit court,audit", "The court fee,court"))
    assert scores.cutoff == BACKGROUND.idf("court")
    # The first text's cutoff misses "court" in the second; the second's takes it in the first.
    assert (scores.precision, scores.recall, scores.f1) == (0.5, 0.5, 0.5)


def test_one_text_has_a_cutoff_but_no_cross_validation(tmp_path):
    scores = idf_scores(table(tmp_path, "The audit fee,audit"))
    assert (scores.cutoff, scores.f1) == (BACKGROUND.idf("audit"), None)


def test_groupings_stop_before_the_corpus_is_one_document(tmp_path):
    path = table(tmp_path, *["A fee,fee"] * 50)
    found = [(size, background.documents) for size, background in corpus_groupings([path])]
    assert found == [(None, 50), (1, 50), (10, 5)]


def test_a_table_without_usable_keywords_is_explained(tmp_path):
    with pytest.raises(LicetError, match="occurs in its text"):
        read_marked_texts(table(tmp_path, "A fee,audit"))
    (tmp_path / "plain.csv").write_text("text,tags\nA fee,fee\n")
    with pytest.raises(LicetError, match="no `keywords` column, only: text, tags"):
        read_marked_texts(tmp_path / "plain.csv")
