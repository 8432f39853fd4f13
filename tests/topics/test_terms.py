import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from licet.indexer import split_text
from licet.indexer.terms.names import find_names
from licet.indexer.terms.sketch import resemblances, shingles, sketch, stack_sketches
from licet.indexer.terms.tokens import tokenize
from licet.indexer.terms.vocabulary import PAIR_WEIGHT, WEIGHT_STEP, learn_vocabulary
from licet.indexer.terms.words import stems, words

seeded = settings(derandomize=True, max_examples=150, deadline=None)
TEXTS = [
    "You may copy the work.",
    "You may not copy the work, nor copy it.",
    "You may not sell it.",
]


@seeded
@given(st.lists(st.text(st.characters(codec="utf-8"), max_size=30), max_size=5))
def test_a_batch_has_the_words_of_each_text(texts):
    tokens = tokenize(texts)
    for row, text in enumerate(texts):
        assert [tokens.words[each] for each in tokens.ids[tokens.rows == row]] == words(text)


@seeded
@given(
    st.lists(
        st.lists(st.sampled_from(["you", "may", "not", "copy", "Zed", "zed", "4", "é"])).map(
            " ".join
        )
    )
)
def test_a_vector_does_not_depend_on_its_batch(texts):
    vocabulary = learn_vocabulary(TEXTS)
    batch = vocabulary.vectorize(texts)
    for row, text in enumerate(texts):
        alone = vocabulary.vectorize([text])[0]
        assert alone.terms.tolist() == batch[row].terms.tolist()
        assert alone.weights.tolist() == batch[row].weights.tolist()


def test_weights_agree_with_scikit_learn():
    texts = TEXTS * 2  # Twice, so that every pair is kept.
    peer = TfidfVectorizer(
        tokenizer=stems, token_pattern=None, ngram_range=(1, 2), sublinear_tf=True, norm=None
    )
    theirs = dict(
        zip(
            peer.fit(texts).get_feature_names_out(),
            peer.transform(TEXTS[1:2]).toarray()[0],
            strict=True,
        )
    )
    theirs = {term: it * (PAIR_WEIGHT if " " in term else 1) for term, it in theirs.items() if it}
    length = np.linalg.norm(list(theirs.values()))
    vocabulary = learn_vocabulary(texts)
    ours = vocabulary.vectorize(TEXTS[1:2])[0]
    assert len(ours.terms) == len(theirs)
    for term, weight in zip(ours.terms, ours.weights, strict=True):
        assert abs(weight - theirs[" ".join(vocabulary.term(term))] / length) <= WEIGHT_STEP


def test_unknown_words_weaken_the_known_ones():
    vocabulary = learn_vocabulary(TEXTS)
    plain, padded = vocabulary.vectorize(["copy", "copy whisked eggs briskly"]).weights.values
    assert plain == 1
    assert padded < 0.5


def test_vendors_are_names_and_defined_terms_are_not():
    texts = [
        "You may not sue Zentrix Labs over the Software, see www.zentrix.com.",
        "Only the Licensee may ask Zentrix for the Manual or a manual. SUE NOBODY.",
    ]
    assert find_names(texts) == {"zentrix", "labs"}
    assert find_names(texts, spare=["test labs"]) == {"zentrix"}


def test_every_name_gives_the_same_vector():
    vocabulary = learn_vocabulary(["we ask Acme now"] * 2, names=frozenset({"acme", "zentrix"}))
    vectors = vocabulary.vectorize(
        ["we ask Acme now", "we ask acme zentrix now", "we ask Novel now"]
    )
    assert (
        len({(vectors[row].terms.tobytes(), vectors[row].weights.tobytes()) for row in range(3)})
        == 1
    )


def test_sketches_estimate_how_much_two_documents_share():
    def sketch_of(numbers):
        return sketch(shingles(split_text(" ".join(f"word{number}" for number in numbers))))

    others = [sketch_of(range(start, start + 900)) for start in (0, 300, 5000)]
    same, half, none = resemblances(others[0], stack_sketches(others))
    assert (same, none) == (1, 0)
    assert abs(half - 0.5) < 0.1
