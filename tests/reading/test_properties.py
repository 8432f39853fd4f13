import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from licet.indexer.reading import read_reference, reference_files, split_text
from licet.indexer.reading.reference import reference_text

REFERENCE = {path.stem: path for path in reference_files()}
WORDS = [
    "you",
    "You",
    "may",
    "not",
    "NOT",
    "copy",
    "License",
    "Inc.",
    "the",
    "and",
    "Terms",
    "Sec.",
]
MARKS = ["1.", "2.", "2.1", "(a)", "(b)", "(i)", "*", "-", "•", "#", "/*", "*/", "--", '"']
JOINS = [" ", " ", " ", ". ", ": ", "; ", ", ", "\n", ".\n", ":\n", "\n\n", "\n    "]
seeded = settings(derandomize=True, deadline=None, max_examples=400, database=None)
documents = st.lists(
    st.tuples(st.sampled_from(WORDS * 2 + MARKS), st.sampled_from(JOINS)), max_size=40
).map(lambda pairs: "".join(word + join for word, join in pairs))


def words(text):
    return re.findall(r"[A-Za-z]{2,}", text)


@seeded
@given(documents)
def test_splitting_neither_loses_nor_invents_a_word(text):
    assert [word for s in split_text(text) for word in words(s.text)] == words(text)


@seeded
@given(documents)
def test_a_sentence_starts_on_its_line(text):
    lines = text.split("\n")
    line_of_word = [number for number, line in enumerate(lines, 1) for _ in words(line)]
    position = 0
    for sentence in split_text(text):
        assert sentence.text.split()[0] in lines[sentence.line - 1]
        if words(sentence.text[:2]):
            assert sentence.line == line_of_word[position]
        position += len(words(sentence.text))


@seeded
@given(st.text(st.sampled_from("aB1.:;()-*#/ \n\r\t\xad\u2028\x00é。²٣") | st.characters()))
def test_any_text_gives_clean_sentences_in_order(text):
    found = split_text(text)
    assert all(s.text and s.text == " ".join(s.text.split()) for s in found)
    assert [s.line for s in found] == sorted(s.line for s in found)


def test_no_reference_license_loses_a_word_that_reverses_a_clause():
    def negations(text):
        return len(re.findall(r"(?i)(?<![\w-])(?:not|never|without)(?![\w-])", text))

    for path in list(REFERENCE.values())[::5]:
        if document := read_reference(path):
            read = " ".join(sentence.text for sentence in document.sentences)
            assert negations(read) >= negations(reference_text(path)[1]), path.stem


@pytest.mark.parametrize("key", ["mit", "bsd-new", "isc", "zlib", "ms-pl", "boost-1.0"])
@pytest.mark.parametrize("width", [48, 61, 72, 100, 10_000])
def test_rewrapping_a_license_changes_no_sentence(key, width):
    text = reference_text(REFERENCE[key])[1]
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
    rewrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    assert [(s.text, s.lead_in, s.heading) for s in split_text(rewrapped)] == [
        (s.text, s.lead_in, s.heading) for s in split_text(text)
    ]


def test_a_reference_license_has_its_key_title_and_sections():
    apache = read_reference(REFERENCE["apache-2.0"])
    assert (apache.name, apache.title) == ("apache-2.0", "Apache License 2.0")
    assert apache.source == "reference"
    items = [s for s in apache.sentences if s.lead_in]
    assert [s.section for s in items] == ["4(a)", "4(b)", "4(c)", "4(d)"]


def test_foreign_and_empty_reference_licenses_are_left_out():
    assert read_reference(REFERENCE["cc-by-3.0-de"]) is None
    assert read_reference(REFERENCE["unknown"]) is None
