from collections import Counter

import pytest

from licet.indexer.errors import LicetError
from licet.indexer.reading import split_text
from licet.indexer.records import Document
from licet.retrieval.adjectives import gather_evidence
from licet.retrieval.studies.adjectives.morphology import find_derivation, positive_degree
from licet.retrieval.studies.adjectives.patterns import GROUPS, REACH, match_patterns

# The adjective that is looked at is starred.
EXAMPLES = {
    "as JJ as": "as/RB *old/JJ as/IN",
    "JJR NN": "*older/JJR cars/NNS",
    "RBR JJ than": "more/RBR *useful/JJ than/IN",
    "JJS NN": "*oldest/JJS car/NN",
    "the RBS JJ NN": "the/DT most/RBS *useful/JJ car/NN",
    "an extremely JJ NN": "a/DT remarkably/RB *old/JJ car/NN",
    "DT very JJ": "this/DT very/RB *old/JJ",
    "NN is JJ": "cars/NNS which/WDT are/VBP not/RB *old/JJ",
    "NN is being JJ": "Ann/NNP was/VBD being/VBG *rude/JJ",
    "be JJ .": "be/VB quite/RB *old/JJ ./.",
    "a JJ one": "an/DT *old/JJ one/NN",
    "see DT NN JJ": "found/VBD the/DT room/NN *empty/JJ",
}


def patterns_in(example):
    margin = [""] * REACH
    words, tags = zip(*(token.split("/") for token in example.lower().split()), strict=True)
    place = next(n for n, word in enumerate(words) if word.startswith("*"))
    words = [*margin, *(word.lstrip("*") for word in words), *margin]
    return match_patterns(words, [*margin, *map(str.upper, tags), *margin], place + REACH)


def document(text, name="text"):
    return Document(name, name, split_text(text))


@pytest.mark.parametrize("pattern", [one for group in GROUPS.values() for one in group])
def test_each_pattern_matches_its_example_alone(pattern):
    assert patterns_in(EXAMPLES[pattern]) == [pattern]


@pytest.mark.parametrize("example", ["*old/JJ", "loss/NN is/VBZ *economic/JJ harm/NN"])
def test_an_adjective_that_only_modifies_matches_nothing(example):
    assert patterns_in(example) == []


def test_degrees_count_for_their_adjective_and_a_repeated_sentence_is_evidence_once():
    text = (
        "They sold a larger house. The garden is large. The garden is large. We like such things."
    )
    found = gather_evidence([document(text)]).adjectives
    assert list(found) == ["large"]
    assert (found["large"].count, found["large"].occurrences) == (3, 2)
    assert found["large"].patterns == {"JJR NN": 1, "NN is JJ": 1}


def test_foreign_documents_are_named_and_left_out():
    dutch = document("De fiets staat niet in de schuur, maar wij hebben er ook geen nodig.", "nl")
    evidence = gather_evidence([dutch, document("The garden is large.")])
    assert (list(evidence.adjectives), evidence.foreign) == (["large"], ["nl"])
    with pytest.raises(LicetError, match="nl does not seem to be in English"):
        gather_evidence([dutch])


@pytest.mark.parametrize(
    "pair",
    [
        "bigger:big",
        "wider:wide",
        "happiest:happy",
        "smaller:small",
        "better:good",
        "largest:large",
        "newer:new",
    ],
)
def test_positive_degree(pair):
    graded, positive = pair.split(":")
    assert positive_degree(graded) == positive


@pytest.mark.parametrize(
    ("adjective", "noun"),
    [
        ("economic", "economy"),
        ("contractual", "contract"),
        ("financial", "finance"),
        ("molecular", "molecule"),
        ("symbolic", "symbol"),
        ("musical", "music"),
        ("intercontinental", "continent"),
        ("non-governmental", "government"),
        ("lunar", "moon"),
        ("grey", None),
        ("real", None),
    ],
)
def test_base_noun(adjective, noun):
    found = find_derivation(adjective, Counter())
    assert (found and found.noun) == noun


def test_a_base_noun_may_come_from_the_corpus_alone():
    assert find_derivation("blockchainal", Counter()) is None
    assert find_derivation("blockchainal", Counter(blockchain=2)).noun == "blockchain"
