import re

from hypothesis import given, settings
from hypothesis import strategies as st

from licet.indexer.records import Document, Sentence
from licet.retrieval.keywords import count_background, make_cloze

BACKGROUND = count_background(["We do as we like.", "They like it so."])
GAP = re.compile(r"_{8}\((\d+)\)")
WORDS = "the of and we fee fees coffee audit audits court patent non-patent café notice key tool"


def cloze(*paragraphs, **options):
    sentences = tuple(Sentence(text, paragraph=n) for n, text in enumerate(paragraphs))
    return make_cloze(Document("text", "text", sentences), BACKGROUND, **options)


def test_a_word_is_blanked_everywhere_under_one_number():
    found = cloze("Royalties are as we like.", "We do so like the royalties.", gaps=1)
    assert found.text == "________(1) are as we like.\n\nWe do so like the ________(1)."
    assert found.answers == ("Royalties",)


def test_another_form_of_an_answer_gets_a_gap_of_its_own():
    found = cloze("The royalty is as we like, and so are all of the royalties.", gaps=2)
    assert found.answers == ("royalty", "royalties")


def test_a_word_that_would_show_inside_another_is_passed_over():
    text = "The patent is what we do, as is the patent, but not the non-patent or any of the keys."
    assert cloze(text, gaps=1).answers == ("keys",)


def test_a_word_that_needs_many_blanks_is_passed_over():
    assert cloze("The tool is what we do. " * 4 + "So is the key.", gaps=1).answers == ("key",)


def test_a_text_of_stop_words_has_no_gaps():
    found = cloze("So it is.")
    assert (found.text, found.answers) == ("So it is.", ())


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=40), st.integers(1, 6))
def test_gaps_are_apart_hide_their_answers_and_restore_the_text(words, gaps):
    text = " ".join(words)
    found = cloze(text, gaps=gaps)
    assert len(found.answers) <= gaps
    assert GAP.sub(lambda gap: found.answers[int(gap[1]) - 1], found.text) == text
    assert not [answer for answer in found.answers if answer in found.text]
    assert all(len(between.split()) >= 3 for between in GAP.split(found.text)[2:-1:2])
    numbers = list(dict.fromkeys(map(int, GAP.findall(found.text))))
    assert numbers == list(range(1, len(found.answers) + 1))
