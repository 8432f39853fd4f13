"""The three parts of a relation, lists, and headings."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from licet.indexer.records import Relation, Sentence
from licet.indexer.relations import find_triples, meets_lexical_constraint
from tests.relations.shortcuts import about, text_of, triples_of


def parts_of(text, **fields):
    return [(each.arg1, each.relation, each.arg2) for each in triples_of(text, **fields)]


def test_each_coordinated_verb_shares_the_subject_modal_and_object():
    assert parts_of("Licensee shall not rent, lease or license the Kit.") == [
        ("Licensee", f"shall not {verb}", "the Kit") for verb in ("rent", "lease", "license")
    ]


@pytest.mark.parametrize(
    ("text", "triple"),
    [
        (
            "The fee depends on the size of your team.",
            ("The fee", "depends on", "the size of your team"),
        ),
        ("Acme made a deal with Zenith.", ("Acme", "made a deal with", "Zenith")),
        ("The Kit was written by students.", ("The Kit", "was written by", "students")),
        ("We sell a tool which runs on phones.", ("a tool", "runs on", "phones")),
        ("The Kit, which is free, needs a key.", ("The Kit", "needs", "a key")),
        ("Copies that you make belong to us.", ("you", "make", "Copies")),
        ("Acme Labs, a Dutch firm, owns the Kit.", ("Acme Labs", "is", "a Dutch firm")),
        ("Your rights will terminate.", ("Your rights", "will terminate", "")),
        ("Prices fell , he said .", ("he", "said", "Prices fell")),
        ('YOU GET IT "AS IS".', ("YOU", "GET", 'IT "AS IS"')),
        ("No resale.", ("", "No resale", "")),
    ],
)
def test_arguments_are_whole_and_keep_their_case(text, triple):
    assert triple in parts_of(text)


def test_a_table_row_may_hold_several_sentences():
    relations = triples_of("No warranty. You may copy it. You must not sell it.")
    assert sorted(each.stance for each in relations) == ["denies", "may", "must-not"]


@pytest.mark.parametrize(
    ("lead_in", "item", "stance", "text"),
    [
        ("You must not:", "lend the Kit; or", "must-not", "You must not lend the Kit"),
        ("You may:", "lend the Kit;", "may", "You may lend the Kit"),
        ("You may not", "Sublicense the Kit.", "must-not", "You may not Sublicense the Kit"),
        ("You may not use it to:", "send spam;", "must-not", "You may not use it to send spam"),
        ("You may not use it for:", "mining;", "must-not", "You may not use it for mining"),
        ("You agree that:\nyou will not:", "lend it", "must-not", "you will not lend it"),
        ("Prohibited uses:", "lend the Kit", "must-not", "lend the Kit"),
        ("You may copy it provided that you:", "keep this text", "must", "you keep this text"),
        ("These terms apply if you pay:", "You may lend it.", "may", "You may lend it"),
        ("You must not:", "except as agreed, lend it", "must-not", "You must not lend it"),
    ],
)
def test_an_item_is_read_under_its_lead_in(lead_in, item, stance, text):
    assert [(each.stance, text_of(each)) for each in triples_of(item, lead_in=lead_in)] == [
        (stance, text)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "You must not:",
        "You may not use the Kit to:",
        "You may not use the Kit for:",
        "You may not do any of the following:",
    ],
)
def test_a_lead_in_alone_claims_nothing(text):
    assert triples_of(text) == ()


@pytest.mark.parametrize(
    "markers",
    [("(a)", "(b)", "(c)"), ("(i)", "(ii)", "(iii)"), ("a)", "b)", "c)"), ("a.", "b.", "c.")],
)
def test_inline_items_keep_their_lead_in_and_their_own_conditions(markers):
    text = "You must not: {} rent it unless we consent; {} publish tests; or {} erase notices."
    bans = [each for each in triples_of(text.format(*markers)) if each.stance == "must-not"]
    assert [(each.relation, each.condition) for each in bans] == [
        ("must not rent", "unless we consent"),
        ("must not publish", None),
        ("must not erase", None),
    ]


def test_cross_references_and_numbers_are_not_list_markers():
    text = "You must pay the fees of Section 2(a) and (b) within thirty (30) days."
    assert parts_of(text) == [
        ("You", "must pay", "the fees of Section 2(a) and (b) within thirty (30) days")
    ]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [("Grant of License", []), ("Right to Audit", []), ("No Commercial Use", ["must-not"])],
)
def test_only_a_heading_that_says_something_has_a_relation(heading, expected):
    assert [each.stance for each in triples_of(heading, heading=True)] == expected


def test_a_very_long_sentence_keeps_its_last_clause_and_has_bounded_parts():
    text = "We disclaim " + "every warranty of title, " * 2000 + "and we may audit your books."
    relations = triples_of(text)
    assert about(relations, "audit")[0].stance == "may"
    assert max(len(text_of(each)) for each in relations) < 2000


def test_a_whole_triple_is_more_confident_than_a_doubtful_one():
    [whole] = triples_of("The Kit was written by students of the college.")
    [doubtful] = about(triples_of("We hope that it works."), "works")
    assert 0 < doubtful.confidence < 0.5 < whole.confidence < 1


def test_triples_survive_the_trip_from_a_worker_process():
    found = find_triples([Sentence("Acme will pay you."), Sentence("")])
    assert pickle.loads(pickle.dumps(found)) == found
    assert [len(each) for each in found] == [1, 0]


WORDS = (
    *("you", "may", "not", "to", "copy", "the", "Kit", "grants", "right", "is", "if", "that"),
    *("and", "nor", "only", "provided", "liable", "in no event", "be", "without", "then", "do"),
    *(",", ";", ":", ".", "(", ")", "(a)", "(b)", '"', "neither", "but", "\n", "following"),
)
TEXTS = st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join) | st.text(max_size=30)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.builds(Sentence, TEXTS, lead_in=TEXTS), max_size=4))
def test_any_text_gives_the_same_sound_relations_alone_and_in_a_batch(sentences):
    assert find_triples(sentences) == [find_triples([sentence])[0] for sentence in sentences]
    for sentence, found in zip(sentences, find_triples(sentences), strict=True):
        whole = " ".join([*sentence.lead_in.split("\n"), sentence.text]).strip()
        for each in found:
            assert each.relation and 0 <= each.confidence <= 1
            assert 0 <= each.verb[0] <= each.verb[1] <= len(sentence.text)
            assert 0 <= each.extent[0] <= each.extent[1] <= len(sentence.text)
            edges = [edge for stretch in each.quote for edge in stretch]
            assert edges and edges == sorted(edges) and edges[0] >= 0 and edges[-1] <= len(whole)


def relation(phrase, arg2):
    return Relation("You", phrase, arg2, 0.5, "states", None, None)


def test_the_lexical_constraint_drops_only_long_phrases_with_few_arguments():
    common = [relation("agree to comply with", f"rule {number}") for number in range(6000)]
    inflected = relation("hereby agrees to comply with", "it")
    specific = [relation("is offering only modest targets at", "the summit")] * 3
    short = relation("may not deobfuscate", "it")
    passes = meets_lexical_constraint([inflected, short, *specific, *common])
    assert passes[:6] == [True, True, False, False, False, True]


def test_the_lexical_constraint_spares_a_small_corpus():
    assert meets_lexical_constraint([relation("is offering modest targets at", "it")]) == [True]
    assert meets_lexical_constraint([]) == []
