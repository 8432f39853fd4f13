"""Discovery on six model-written terms of service, with three kinds of clause and much else."""

import pytest

from licet.indexer import Settings, build_index
from licet.retrieval import classify, list_topics, open_index, show_topic

VENDORS = ["Zentrix", "Qualmo", "Borvan", "Hexlow", "Tarvik", "Minnet"]
KINDS = {
    "Gift cards": [
        "A gift card keeps its balance until you redeem it in our shop.",
        "We do not replace a gift card that is lost or stolen before you redeem it.",
        "You can redeem a gift card at checkout, and any balance stays on the card.",
        "The balance of a gift card has no cash value and earns no interest.",
        "If your order exceeds the gift card balance, the card is used up first.",
        "Gift cards are issued in euros, and their balance cannot be reloaded.",
    ],
    "Independent contractors": [
        "The parties are independent contractors, and neither is the agent of the other.",
        "Nothing here creates a partnership or joint venture between independent contractors.",
        "You act as an independent contractor and not as our employee, partner or agent.",
        "No agency, partnership or joint venture arises, as we are independent contractors.",
        "Our relationship is that of independent contractors, never of partners or agents.",
        "Each side remains an independent contractor, with no partnership or agency implied.",
    ],
    "English version": [
        "If a translation differs from the English version, the English version prevails.",
        "Any translation is a courtesy, and only the English version is binding.",
        "These terms were written in English, and the English version controls any translation.",
        "The English version of this text takes priority over a translation into another language.",
        "Where we offer a translation, the English version decides its meaning.",
        "A conflict between a translation and the English version is settled by the English one.",
    ],
}
ONE_VENDORS_OWN = [
    "Each bicycle must be returned to a docking station before midnight.",
    "We may treat a bicycle that is left outside a docking station as missing.",
    "You must lock the bicycle at the docking station until its light turns green.",
    "If a docking station is full, ride the bicycle to the next one.",
]
NO_CLAUSES = """
{number}0 Harbour Road, Suite {number}, Dublin, Ireland

Copyright (c) 201{number} {vendor} Holdings Limited

Le logiciel numéro {number} est fourni sans aucune garantie pour les dommages que vous subissez.
"""


@pytest.fixture(scope="module")
def terms(tmp_path_factory):
    folder = tmp_path_factory.mktemp("terms")
    for number, vendor in enumerate(VENDORS):
        sections = [f"## Small print\n\n{sentences[number]}" for sentences in KINDS.values()]
        own = ONE_VENDORS_OWN if number == 0 else []
        rest = NO_CLAUSES.format(number=number + 1, vendor=vendor)
        (folder / f"{vendor}.md").write_text("\n\n".join([*sections, *own, rest]), encoding="utf-8")
    return folder


def built(folder, paths, **settings):
    build_index(paths, folder / "index", settings=Settings(catalogue=False, **settings))
    return open_index(folder / "index")


@pytest.mark.parametrize("method", ["lsa", "semantic"])
def test_the_topics_are_the_kinds_of_clause_that_documents_share(tmp_path, terms, method):
    with built(tmp_path, terms, method=method) as index:
        topics = list_topics(index)
        members = {it.name: show_topic(index, it.topic).sentences for it in topics}
        unseen = "Your gift card balance is shown when you redeem the card."
        found = classify(index, [unseen, ONE_VENDORS_OWN[0]], relations=False)
    assert sorted(name.lower().removesuffix("s") for name in members) == [
        "english version",
        "gift card",
        "independent contractor",
    ]
    assert {frozenset(it.text for it in each) for each in members.values()} == {
        *map(frozenset, KINDS.values())
    }
    assert found[0].name.startswith("Gift card")
    assert found[1].topic is None
    assert [(it.documents, it.claimed_in) for it in topics] == [(6, None)] * 3


STATEMENTS = [
    "Include a statement, under penalty of perjury, that your notice is accurate.",
    "Add a statement that the notice is accurate, made under penalty of perjury.",
    "Your notice needs a sworn statement, under penalty of perjury, that it is accurate.",
    "State under penalty of perjury that all of your notice is accurate.",
    "We need your statement under penalty of perjury that the notice is accurate.",
    "Swear under penalty of perjury that each statement in the notice is accurate.",
]
AGENTS = [
    "Our designated agent receives reports of infringing material by mail.",
    "You can report infringing material to our designated agent.",
    "Reports of infringing material go to the designated agent named below.",
    "Tell our designated agent where the infringing material is, and report it once.",
    "Only our designated agent handles a report of infringing material.",
    "Write to the designated agent to report any infringing material.",
]


@pytest.mark.parametrize(("heading", "count"), [("Copyright complaints", 1), ("Small print", 2)])
def test_kinds_that_documents_put_under_one_name_are_one_topic(tmp_path, heading, count):
    for number, vendor in enumerate(VENDORS):
        rest = "\n\n".join(sentences[number] for sentences in KINDS.values())
        own = f"## {heading}\n\n{STATEMENTS[number]}\n\n{AGENTS[number]}"
        text = f"## Small print\n\n{rest}\n\n{own}"
        (tmp_path / f"{vendor}.md").write_text(text, encoding="utf-8")
    with built(tmp_path, sorted(tmp_path.glob("*.md"))) as index:
        found = classify(index, STATEMENTS + AGENTS, relations=False)
    assert len({it.topic for it in found} - {None}) == count
    assert all(it.topic for it in found)


def test_a_usual_heading_names_a_topic_before_another_phrase(tmp_path):
    for vendor, harm in zip(
        VENDORS, ["real", "grave", "great", "swift", "deep", "sure"], strict=True
    ):
        own = f"A breach does {harm} and irreparable harm, so we may seek injunctive relief."
        rest = [sentences[VENDORS.index(vendor)] for sentences in KINDS.values()]
        (tmp_path / f"{vendor}.md").write_text("\n\n".join([own, *rest]), encoding="utf-8")
    with built(tmp_path, sorted(tmp_path.glob("*.md"))) as index:
        assert "Injunctive relief" in {topic.name for topic in list_topics(index)}


def test_a_count_is_met_from_clauses_alone_and_with_names_that_differ(tmp_path, terms):
    with built(tmp_path, terms, topics=8) as index:
        topics = list_topics(index)
    assert len({topic.name.lower().removesuffix("s") for topic in topics}) == 8
    assert not [topic.name for topic in topics if "," in topic.name]
    learned = " ".join(term for topic in topics for term in topic.terms)
    assert "bicycle" in learned
    assert not {"harbour", "suite", "copyright", "logiciel", "print"} & {*learned.split()}


def test_one_document_has_the_topics_that_it_repeats(tmp_path):
    text = "\n\n".join([*KINDS["Gift cards"], *ONE_VENDORS_OWN, KINDS["English version"][0]])
    (tmp_path / "terms.txt").write_text(text, encoding="utf-8")
    with built(tmp_path, tmp_path / "terms.txt") as index:
        gifts, bicycles = list_topics(index)
    assert (gifts.size, bicycles.size) == (6, 4)
    assert gifts.name.startswith("Gift card")
    assert bicycles.name in ("Bicycle", "Docking station")
