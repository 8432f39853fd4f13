"""What the shipped reader makes of sentences that it was not trained on."""

import json
import random
from pathlib import Path

import pytest

from licet.indexer import Sentence, interpret, read_document, split_text
from licet.indexer.claims import Context, interpret_contexts
from licet.indexer.claims.familiarity import favored
from licet.indexer.claims.network import WEIGHTS
from licet.indexer.claims.pieces import shipped_cutter
from tests.claims.shortcuts import forms, reading_of

STANCES = [json.loads(it) for it in Path(__file__).with_name("stance.jsonl").open(encoding="utf-8")]
FILES = Path(__file__).parents[1] / "reading" / "files"


@pytest.mark.parametrize(
    ("text", "form", "word"),
    [
        ("We may train our networks on your doodles.", "ai-training may licensor", "train"),
        ("Your ticket is non-transferable.", "assignment must-not licensee", "non-transferable"),
        ("Never strip notices out of the Kit.", "notice-retention must licensee", None),
        ("Your plan renews automatically every spring.", "renewal states None", "renews"),
        ("Our liability will never exceed nine euros.", "liability-limit states licensor", None),
    ],
)
def test_a_claim_has_its_form_and_its_word(text, form, word):
    [claim] = [it for it in reading_of(text).claims if f"{it.topic} {it.stance} {it.party}" == form]
    assert 0 < claim.score <= 1
    assert word in (None, text[slice(*claim.at)])


def test_ceasing_to_distribute_is_no_duty_to_distribute():
    reading = reading_of("Once this license ends, you must cease use and distribution of the Kit.")
    assert forms(reading) == {("termination", "must", "licensee")}


@pytest.mark.parametrize("case", STANCES, ids=lambda case: case["text"])
def test_relations_have_their_stance_party_and_condition(case):
    relations = reading_of(case["text"]).relations
    for wanted in case["expect"]:
        about = [it for it in relations if wanted["word"] in f"{it.relation} {it.arg2}".lower()]
        assert any(
            (it.stance, it.party) == (wanted["stance"], wanted.get("party", it.party))
            and wanted.get("condition", "") in (it.condition or "")
            for it in about
        )
        assert not {"may", "must-not"} <= {wanted["stance"], *(it.stance for it in about)}


@pytest.mark.parametrize(
    ("name", "granted", "banned", "demanded"),
    [
        ("cannot.md", "use-grant distribution", "commercial-use", ""),
        ("lead-in.txt", "", "reverse-engineering commercial-use", ""),
        ("unless.txt", "", "scraping commercial-use", ""),
        ("end-user.txt", "use-grant distribution", "", ""),
        ("grantees.txt", "use-grant", "", ""),
        ("two-bans.txt", "", "sublicensing rental network-use commercial-use", "source-disclosure"),
    ],
)
def test_each_act_takes_the_stance_of_its_lead_in_or_wording(name, granted, banned, demanded):
    found = set().union(*map(forms, interpret(read_document(FILES / name).sentences)))
    assert {topic for topic, stance, _ in found if stance == "may"} == set(granted.split())
    assert {(it, "must-not", "licensee") for it in banned.split()} <= found
    assert {(it, "must", "licensee") for it in demanded.split()} <= found


@pytest.mark.parametrize(
    "text",
    [
        "You are not, under any circumstances, allowed to sell the Kit.",
        "Nothing in this License grants you the right to sell the Kit.",
        "You may do anything with the Kit except sell it.",
        "Any use of the Kit is fine, excluding resale for profit.",
        "You may use the Kit for any purpose, with the exception of resale.",
        "Selling the Kit requires our written consent.",
        "you cant sell the kit.",
        "Commercial use of the Kit | No",
        "Selling the Kit ❌",
    ],
)
def test_a_ban_is_read_or_doubted_and_never_a_permission(text):
    reading = reading_of(text)
    assert ("commercial-use", "may", "licensee") not in forms(reading)
    assert "must-not" in {it.stance for it in (*reading.claims, *reading.not_understood)}


def test_a_claim_quotes_its_own_item_with_its_own_condition():
    text = "You shall not (a) rent the Kit unless we agree; or (b) decompile the Kit's drivers."
    claims = {claim.topic: claim for claim in reading_of(text).claims}
    assert claims["rental"].condition == "unless we agree"
    assert claims["reverse-engineering"].condition is None
    assert "rent" not in claims["reverse-engineering"].words
    assert "shall not" in claims["reverse-engineering"].words


def test_a_duty_outside_licensing_is_not_lost():
    reading = reading_of("The gutters shall be swept each autumn by the Tenant.")
    assert "must" in {it.stance for it in (*reading.claims, *reading.not_understood)}


def test_a_harsh_term_is_of_more_concern_than_an_ordinary_one():
    harsh = reading_of("We may double your fees whenever we like, and need not tell you.")
    ordinary = reading_of("Each copy of the Kit has to carry this notice.")
    assert 0 <= ordinary.concern < 0.2 < harsh.concern <= 1


@pytest.mark.parametrize(
    ("text", "harmless"),
    [
        ("Thanks to Ilse Marrow for the first parser.", True),
        ("Bug reports go to bugs@kit.example.", True),
        ("This file is generated, so don't edit it manually.", True),
        ("This file is generated, so don't show it around.", False),
        ("Free for hobby projects.", False),
        ("Vietato l'uso nelle aziende.", False),
        ("Ｎｏ ｒｅｓａｌｅ", False),
        ("Thanks to Ilse Marrow. 🚷", False),
    ],
)
def test_only_a_mere_remark_is_harmless(text, harmless):
    assert reading_of(text).harmless is harmless


def test_taught_wording_counts_for_a_remark_until_words_are_added():
    taught = "Do Not Translate or Localize"
    texts = [taught, f"{taught} unless you pay", "Zorblat"]
    same, longer, new = (favored(0.5, it) for it in shipped_cutter().cut([*map(Context, texts)]))
    assert (same < 0.01, longer > 0.4, new) == (True, True, 0.5)


@pytest.mark.parametrize("ending", ["single site", "ask before you ship", "not for banks"])
def test_a_harmless_remark_is_no_cover_for_what_follows_it(ending):
    remark = "This product includes software developed at the Marrow Institute"
    assert reading_of(f"{remark}.").harmless
    assert not reading_of(f"{remark}, {ending}.").harmless


@pytest.mark.parametrize("repeats", [150, 3000])
def test_the_end_of_a_very_long_sentence_is_read(repeats):
    text = f"You must not {'paint the fence, ' * repeats}or decompile the Kit."
    [claim] = [it for it in reading_of(text).claims if it.topic == "reverse-engineering"]
    assert (claim.stance, text[slice(*claim.at)]) == ("must-not", "decompile")


def test_a_sentence_reads_the_same_alone_and_in_any_batch():
    contexts = [Context(f"{case['text']} ({number})") for number in range(6) for case in STANCES]
    alone = {each: interpret_contexts([each])[0] for each in contexts}
    random.Random(0).shuffle(contexts)
    assert interpret_contexts(contexts) == [alone[each] for each in contexts]


@pytest.mark.parametrize("text", ["", " ", "\u200b", "✓", "-", "[SEP]", "\ud7ff é\u0301"])
def test_text_with_no_words_claims_nothing(text):
    assert interpret([Sentence(text)])[0].claims == ()


def test_a_heading_bears_on_what_stands_under_it():
    contexts = [Context("Selling the Kit", heading=it) for it in ("Prohibited", "Permitted")]
    banned, granted = map(forms, interpret_contexts(contexts))
    assert ("commercial-use", "must-not", "licensee") in banned
    assert ("commercial-use", "must-not", "licensee") not in granted


def test_an_unfinished_lead_in_is_left_to_its_items():
    lead_in, item = interpret(split_text("You may not do the following:\n\n(a) lend the Kit."))
    assert lead_in.claims == lead_in.not_understood == ()
    assert forms(item) == {("rental", "must-not", "licensee")}


def test_the_weights_stay_small():
    assert WEIGHTS.stat().st_size < 10_000_000


def test_workers_read_a_large_batch_as_this_process_would(monkeypatch):
    contexts = [Context(case["text"]) for case in STANCES]
    here = interpret_contexts(contexts)
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    for name, value in (("MANY", 10), ("_SHARE", 7), ("interpret_here", None)):
        monkeypatch.setattr(f"licet.indexer.claims.interpreting.{name}", value)
    assert interpret_contexts(contexts) == here


def test_the_runtime_keeps_no_record_to_send_to_its_maker(run, tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path))
    # It is silent by itself where it sees that it runs in CI.
    done = run("extract", "-", input="You may not lend the Kit.", env=folders | {"CI": ""})
    assert "rental" in done.stdout
    assert list(tmp_path.iterdir()) == []
