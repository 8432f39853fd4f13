"""Searching sentences and counting documents, with the same answers on each engine."""

from math import log

import pytest

from licet.indexer import LicetError, Settings, build_index
from licet.retrieval import list_topics, open_index, search, search_sentences
from licet.retrieval.searching import closeness, question, sentences
from tests.locations import fresh_location

DOCUMENTS = {
    "bots.md": """# Scraping

You must not use robots or spiders to harvest the Site. We may terminate your account at any time.

You must not:

- rent the Software;
- decompile the Software.

Send DMCA notices to our agent. You waive any class action.
""",
    "copy.md": """# DMCA

WE MAY TERMINATE YOUR ACCOUNT AT ANY TIME.

You may:

- rent the Software;
- modify the Software.

You may terminate your account at any time.
""",
    "heading.md": "# Arbitration of disputes\n\nThe action of this class of pump is quiet.\n",
    "photos.md": """We may use your content to develop machine learning models.

You may copy the Software, but you must not sell it. The night train leaves at nine.
""",
}


@pytest.fixture(scope="module", params=["folder", "server"])
def index(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for name, text in DOCUMENTS.items():
        (folder / name).write_text(text)
    with (
        fresh_location(request.param, tmp_path_factory) as location,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.chdir(folder)
        build_index(list(DOCUMENTS), location, settings=Settings(topics=1))
        patch.undo()
        with open_index(location) as opened:
            yield opened


def places(index, query="", **options):
    return [(it.document, it.line) for it in search_sentences(index, query, **options).matches]


def test_a_question_finds_a_sentence_that_shares_no_telling_word_with_it(index):
    result = search_sentences(index, "can they use my photos to train AI")
    assert result.matches[0].text.endswith("machine learning models.")
    assert "ai-training" in result.read_as


def test_they_are_the_vendor_and_i_am_the_user(index):
    vendors = {("bots.md", 3), ("copy.md", 3)}  # One sentence, in two cases.
    assert places(index, "they can terminate my account")[0] in vendors
    assert places(index, "I can terminate my account")[0] == ("copy.md", 10)


def test_a_word_is_found_in_every_sentence_and_a_heading_comes_last(index):
    result = search_sentences(index, "dmca")
    assert [it.text for it in result.matches] == ["Send DMCA notices to our agent.", "DMCA"]
    assert result.matches[0].highlights == ((5, 9),)
    assert (result.sentences, result.documents, result.all_documents) == (2, 2, 4)
    # Six words, one of them the word: 100 × 2.2 / (1 + 1.2 × (0.6 + 0.4 × 6 / 30)) is 121.
    assert result.matches[0].score == round(1 + 121 / 220, 4)


def test_words_weigh_by_bm25s_idf(index):
    weights = question.read_question(index, "pump DMCA", related=False).weights
    total = index.generation.counts.sentences
    one, two = (log(1 + (total - count + 0.5) / (count + 0.5)) ** 1.5 for count in (1, 2))
    assert (weights["pump"], weights["dmca"]) == pytest.approx(
        (one / (one + two), two / (one + two))
    )


def test_words_are_optional_and_never_syntax(index):
    assert places(index, "decompiling OR zebra*")[0] == ("bots.md", 8)
    assert places(index, "*") == places(index, "zebra") == []


def test_a_common_word_alone_makes_no_match(index, monkeypatch):
    assert len(places(index, "pump time")) == 3
    monkeypatch.setattr(question, "_COMMON_COUNT", 2)
    assert places(index, "pump time") == [("heading.md", 3)]
    assert len(places(index, "time")) == 2


def test_two_words_that_are_only_fairly_common_make_a_match_together(index, monkeypatch):
    monkeypatch.setattr(question, "_COMMON_COUNT", 1)
    monkeypatch.setattr(question, "_HINT_SHARE", 0.5)
    both = {("bots.md", 10), ("heading.md", 3)}
    assert set(places(index, "night class action")) == {("photos.md", 3), *both}
    assert places(index, "night action dmca") == [("photos.md", 3)]


def test_the_order_does_not_depend_on_the_limit_or_on_the_depth_being_passed(index, monkeypatch):
    monkeypatch.setattr(sentences, "_DEPTH", 3)
    query = "may I rent, modify or copy the software"
    for by_document in (False, True):
        found = search_sentences(index, query, by_document=by_document).matches
        assert len(found) > 3 - by_document
        assert search_sentences(index, query, by_document=by_document, limit=2).matches == found[:2]
        assert 1 > found[0].score > found[-1].score > 0


def test_a_quoted_phrase_is_exact(index):
    assert set(places(index, "class action")) == {("bots.md", 10), ("heading.md", 3)}
    assert (
        places(index, '"Class Action"') == places(index, "“class action” pump") == [("bots.md", 10)]
    )
    assert places(index, '"class actions"') == []


def test_a_related_word_never_outranks_the_typed_one(index, monkeypatch):
    monkeypatch.setattr(
        "licet.retrieval.lsa.related_words", lambda *_: [["pump", "quiet", "action"]]
    )
    found = search_sentences(index, "dmca", related=True).matches
    assert ["DMCA" in it.text for it in found] == [True, True, False, False]
    assert [it.score for it in found] == sorted((it.score for it in found), reverse=True)


def test_repeats_are_folded_unless_their_lead_ins_turn_them_round(index):
    result = search_sentences(index, topic="termination", party="licensor")
    assert [(len(it.also_in), it.text.lower()[:6]) for it in result.matches] == [(1, "we may")]
    assert result.sentences == 2
    found = search_sentences(index, "rent").matches
    assert [(it.claims[0].stance, it.also_in) for it in found] == [("must-not", ()), ("may", ())]


def test_topic_stance_and_party_hold_of_one_claim(index):
    assert places(index, topic="copying", stance="may", party="licensee") == [("photos.md", 3)]
    assert places(index, topic="commercial-use", stance="must-not") == [("photos.md", 3)]
    assert places(index, topic="copying", stance="must-not") == []
    (match,) = search_sentences(index, topic="commercial-use").matches
    assert [match.text[start:end] for start, end in match.highlights] == ["sell"]
    assert places(index, "rent", stance="may", document="bots.md") == []
    with pytest.raises(LicetError, match="Did you mean 'scraping'"):
        places(index, topic="scrapping")


def test_a_topic_covers_what_was_split_from_it(index):
    for topic in ("acceptable-use", "scraping"):
        assert places(index, topic=topic, by_document=True) == [("bots.md", 3)]
    assert search(index, topic="acceptable-use") == search(index, topic="scraping") != []


def test_each_document_counts_once_and_a_heading_for_nothing(index):
    result = search_sentences(index, "software", by_document=True, limit=2)
    assert (len({it.document for it in result.matches}), result.documents) == (2, 3)
    assert places(index, "dmca", by_document=True) == [("bots.md", 10)]
    topics = {it.topic: (it.size, it.documents, it.claimed_in) for it in list_topics(index)}
    assert (topics["arbitration"], topics["termination"]) == ((1, 0, 0), (3, 2, 2))


ORDERS = """Cancellations.

Each dealer shall inspect forty crates of lanterns in every season.

Each dealer shall purchase forty crates of lanterns in every season.

A dealer that wishes to cancel an order tells the depot by noon.

Dealers seldom sue over lanterns that arrive unbroken.

Any claim against the depot must be filed within one year after it arose, or it is barred.
"""


@pytest.fixture(scope="module")
def orders(tmp_path_factory):
    folder = tmp_path_factory.mktemp("orders")
    (folder / "orders.md").write_text(ORDERS)
    build_index(folder / "orders.md", folder / "index", settings=Settings(topics=1))
    with open_index(folder / "index") as opened:
        yield opened


def lines(index, query):
    return [line for _, line in places(index, query)]


def test_a_word_of_like_meaning_lifts_a_sentence_but_less_than_the_word_itself(orders):
    assert lines(orders, "does a dealer have to buy crates")[:2] == [5, 3]
    late = "word " * 300 + "buy"
    literal, alike = closeness._word_likeness({"buy": 1}, [late, "Purchase them."])
    assert literal >= alike > 0


def test_a_caption_comes_after_a_sentence(orders):
    assert lines(orders, "cancel") == lines(orders, "how do I cancel")[:2] == [7, 1]


def test_an_everyday_question_finds_its_topic_without_its_words(orders):
    assert lines(orders, "have I waited too long to take them to court") == [11]


def test_a_users_label_is_the_sentences_own_topic(labelled_index):
    with open_index(labelled_index) as labelled:
        result = search_sentences(labelled, "euros", topic="Payment", stance="must")
        assert {it.topic for it in result.matches} == {"Payment"}
        assert search_sentences(labelled, "euros", topic="Secrecy").matches == ()
