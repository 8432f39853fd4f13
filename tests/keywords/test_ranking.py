import re
from math import log

import pytest

from licet.indexer.errors import LicetError
from licet.indexer.reading import split_text
from licet.indexer.records import Document
from licet.retrieval.keywords import corpus_background, count_background, find_keywords
from licet.retrieval.studies.corpora.languages import find_language
from licet.retrieval.studies.keywords import background as counting

LINES = ["The fee is due.", "Fees are final.", "The court sits.", "A fee for the court."]
DUTCH = (
    "De fiets staat in de schuur. Wij hebben ook een fiets voor het werk, maar die is niet van mij."
)


def document(text):
    return Document("text", "text", split_text(text))


def ranked(text, background, **options):
    return [keyword.word for keyword in find_keywords(document(text), background, **options)]


def test_tfidf_and_idf_match_values_worked_by_hand():
    text = document("The fee, the fee and the audit.")
    background = count_background(LINES)
    fee, audit = log(5 / 3.5), log(5 / 0.5)
    for weighting, expected in ("idf", [audit, fee]), ("tfidf", [audit / 7, 2 * fee / 7]):
        found = find_keywords(text, background, weighting=weighting)
        assert [keyword.word for keyword in found] == ["audit", "fee"]
        assert [keyword.score for keyword in found] == pytest.approx(expected)


@pytest.mark.parametrize(("size", "documents", "fee"), [(1, 4, 3), (2, 2, 2), (3, 2, 2), (9, 1, 1)])
def test_lines_are_grouped_into_documents(size, documents, fee):
    background = count_background(LINES, lines_per_document=size)
    assert (background.documents, background.frequencies["fee"]) == (documents, fee)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_batches_never_cut_a_document(monkeypatch, size):
    whole = count_background(LINES * 3, lines_per_document=size)
    monkeypatch.setattr(counting, "_BATCH_CHARACTERS", 1)
    assert count_background(LINES * 3, lines_per_document=size) == whole


def test_a_folder_is_counted_by_file_and_a_lone_text_by_line(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(LINES))
    (tmp_path / "b.txt").write_text("An audit.")
    (tmp_path / "empty.txt").write_text("")
    skipped = []
    assert corpus_background([tmp_path]).documents == 2
    assert corpus_background([tmp_path / "a.txt"]).documents == 4
    assert corpus_background([tmp_path], lines_per_document=2, skipped=skipped).documents == 3
    assert [each.path.name for each in skipped] == ["empty.txt"]


def test_a_long_lone_text_is_cut_every_hundred_lines(tmp_path):
    (tmp_path / "lines.txt").write_text("A fee.\n" * 25_000)
    assert corpus_background([tmp_path / "lines.txt"]).documents == 250


def test_best_puts_noun_phrases_before_equally_rare_verbs_and_adverbs():
    text = "It happens. We promptly delivered the encryption module, and they gladly accepted it."
    assert set(ranked(text, count_background(LINES), top=2)) == {"encryption", "module"}


def test_best_prefers_the_earlier_of_two_like_words():
    scores = find_keywords(
        document("We sell the tables. We sell the chairs."), count_background(LINES)
    )
    by_word = {keyword.word: keyword.score for keyword in scores}
    assert by_word["tables"] > by_word["chairs"]


def test_words_stand_as_in_the_text_without_stop_words_numbers_or_addresses():
    text = "You won't resell 12 LICENSES; see https://example.org/terms or write to legal@acme.org."
    assert set(ranked(text, count_background(LINES))) == {"resell", "licenses", "see", "write"}


def test_a_score_equal_to_the_cutoff_passes():
    background, text = count_background(LINES), "The fee, the court and the audit."
    second = find_keywords(document(text), background, weighting="idf")[1]
    assert ranked(text, background, weighting="idf", cutoff=second.score) == ["audit", "court"]


def test_dutch_has_its_own_stems_and_stop_words():
    background = count_background(["De schuren branden.", "Het werk is af."], language="nl-BE")
    assert background.frequencies.keys() >= {"schuur", "werk"}
    found = ranked(DUTCH, background)
    assert found[0] == "fiets"
    assert set(found) == {"fiets", "staat", "schuur", "werk"}


@pytest.mark.parametrize(
    ("language", "text", "content"),
    [
        ("de", "Der Hund und die Katze.", {"hund", "katze"}),
        ("nb", "Hunden og katten er her.", {"hunden", "katten"}),
        ("ru", "Не собака, но кошка.", {"собака", "кошка"}),
        ("romanian", "Câinele și pisica sunt aici.", {"câinele", "pisica"}),
    ],
)
def test_other_languages_drop_their_stop_words(language, text, content):
    assert set(ranked(text, count_background([text], language=language))) == content


def test_every_language_that_is_offered_has_stems_and_stop_words():
    with pytest.raises(LicetError) as refusal:
        find_language("klingon")
    offered = re.findall(r"\b[a-z]{2}\b", refusal.value.remedy)
    assert {"ar", "el", "id", "tr"} <= set(offered)
    for language in map(find_language, offered):
        assert len(language.stems(language.stop_words)) > 50


def test_dutch_taken_for_english_is_refused_with_the_option_to_use():
    with pytest.raises(LicetError, match="--language nl"):
        ranked(DUTCH, count_background(LINES))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: count_background(LINES, language="xx"), "Choose from: .*nl"),
        (lambda: count_background(LINES, lines_per_document=0), "1 or more"),
        (lambda: count_background(["...", ""]), "no words"),
        (lambda: ranked("A fee.", count_background(LINES), weighting="bm25"), "tfidf, idf, best"),
    ],
)
def test_bad_arguments_are_explained(call, message):
    with pytest.raises(LicetError, match=message):
        call()
