import random
from itertools import combinations

import numpy as np
import pytest

from licet.indexer.errors import LicetError
from licet.indexer.reading import split_text
from licet.indexer.records import Document, Sentence
from licet.retrieval.lsa import build_space, find_extremes, similar_words, summarize
from licet.retrieval.studies.lsa import extremes

# "Car" and "automobile" never meet, but keep the same company.
PARAGRAPHS = [
    "The car has an engine and wheels.",
    "The automobile has an engine and wheels.",
    "A car needs petrol for its engine.",
    "An automobile needs petrol and wheels.",
    "The judge heard the appeal in court.",
    "The court gave a verdict on the appeal.",
    "The judge read the verdict in court, with a gavel.",
]


def document(*paragraphs):
    return Document("text", "text", split_text("\n\n".join(paragraphs)))


@pytest.fixture(scope="module")
def space():
    return build_space([document(*PARAGRAPHS)])


@pytest.fixture(scope="module")
def random_space():
    chance = random.Random(0)
    words = [f"w{number}" for number in range(60)]
    texts = [" ".join(chance.sample(words, 6)) for _ in range(80)]
    sentences = tuple(Sentence(text, paragraph=n) for n, text in enumerate(texts))
    return build_space([Document("text", "text", sentences)], dimensions=60)


def cosines_with(space, word, **options):
    [found] = similar_words(space, [word], top=100, **options)
    return {neighbour.word: neighbour.cosine for neighbour in found.neighbours}


def test_stop_words_and_words_seen_once_are_left_out(space):
    expected = "appeal automobile car court engine judge needs petrol verdict wheels"
    assert space.words == expected.split()


def test_unreduced_cosines_match_values_worked_by_hand(space):
    found = cosines_with(space, "Car", dimensions=0)
    assert list(found.items())[:3] == [("engine", 0.8165), ("needs", 0.5), ("petrol", 0.5)]
    assert "car" not in found


def test_reducing_joins_words_that_never_meet(space):
    assert cosines_with(space, "car", dimensions=0)["automobile"] == 0
    reduced = cosines_with(space, "car", dimensions=2)
    assert reduced["automobile"] > 0.99
    assert abs(reduced["judge"]) < 0.01


def test_vectors_agree_with_an_exact_decomposition(random_space):
    rows, values, _ = np.linalg.svd(random_space.matrix.matrix().toarray(), full_matrices=False)
    exact = rows[:, :10] * values[:10] ** 1.5
    exact /= np.linalg.norm(exact, axis=1, keepdims=True)
    ours = random_space.vectors(10)
    assert ours @ ours.T == pytest.approx(exact @ exact.T, abs=1e-3)


def test_more_dimensions_than_the_corpus_has_gives_all_that_it_has(space):
    assert similar_words(space, ["car"], dimensions=300)[0].dimensions == len(PARAGRAPHS)


def test_rare_words_are_not_offered_but_can_be_asked_about(space):
    assert set(cosines_with(space, "car", min_count=3)) == {"court", "engine", "wheels"}


def test_a_repeated_paragraph_is_one_column_but_its_words_all_count(space):
    repeated = build_space([document(*PARAGRAPHS, *[PARAGRAPHS[0]] * 5)])
    assert cosines_with(repeated, "car") == cosines_with(space, "car")
    assert repeated.counts[repeated.ids["car"]] == 7


def test_a_text_without_blank_lines_is_cut_up():
    text = " ".join(["The car has wheels."] * 20 + ["The judge is in court."] * 20)
    found = cosines_with(build_space([document(text)]), "car", dimensions=0)
    assert found == {"wheels": 1, "court": 0, "judge": 0}


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("verdcit", "Did you mean 'verdict'"),
        ("gavel", "once or not at all"),
        ("the", "stop words"),
        ("car engine", "not one word"),
    ],
)
def test_a_word_without_a_vector_is_explained(space, word, message):
    with pytest.raises(LicetError, match=message):
        similar_words(space, [word])


def test_a_corpus_too_small_or_dimensions_too_many_are_explained():
    with pytest.raises(LicetError, match="too small"):
        find_extremes(build_space([document("So it is.")]))
    with pytest.raises(LicetError, match="1 to 2,000"):
        build_space([], dimensions=2001)


@pytest.mark.parametrize("dimensions", [0, 10])
@pytest.mark.parametrize("block_cells", [1, 500, 10**6])
def test_extremes_are_exact_at_any_block_size(random_space, monkeypatch, dimensions, block_cells):
    monkeypatch.setattr(extremes, "_BLOCK_CELLS", block_cells)
    table = {w: cosines_with(random_space, w, dimensions=dimensions) for w in random_space.words}
    pairs = list(combinations(random_space.words, 2))
    found = find_extremes(random_space, dimensions=dimensions, top=7)
    for listed, sign in (found.most_similar, -1), (found.least_similar, 1):
        expected = sorted(pairs, key=lambda pair: sign * table[pair[0]][pair[1]])[:7]
        assert [(pair.first, pair.second) for pair in listed] == expected
        assert [pair.cosine for pair in listed] == pytest.approx(
            [table[first][second] for first, second in expected], abs=2e-5
        )


def test_extremes_list_the_commonest_words_and_no_more_pairs_than_exist(space):
    found = find_extremes(space, top=4, min_count=3)
    commonest = [(each.word, each.count) for each in found.commonest]
    assert commonest == [("court", 3), ("engine", 3), ("wheels", 3), ("appeal", 2)]
    assert (found.words_compared, len(found.most_similar), len(found.least_similar)) == (3, 3, 3)


def test_new_text_is_summarized_by_its_main_subject(space):
    text = document("Nothing known.", "It rained. The judge gave a verdict. A car left. We appeal.")
    [summary] = summarize(space, [text], dimensions=2)
    assert (summary.line, set(summary.words)) == (3, {"judge", "verdict", "appeal"})
    assert summary.sentences == ("The judge gave a verdict.", "We appeal.")


def test_a_table_row_is_summarized_by_its_sentences(space):
    row = Document("row", "table", (Sentence("It rained all day. The judge gave a verdict."),))
    [summary] = summarize(space, [row], dimensions=0)
    assert summary.sentences == ("The judge gave a verdict.",)
