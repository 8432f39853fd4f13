"""Without `deny_unusual`, a policy judges claims, and what was not understood."""

import json

import pytest

from licet.indexer import LicetError, Settings, build_index
from licet.indexer.records import Claim, Reading
from licet.retrieval import open_index
from licet.retrieval.policy.rules import Rule, example_policy
from licet.retrieval.policy.topics import denials, doubts
from tests.policy.trees import BOUGHT, CLOSED, DENY, NO_SELLING, REQUIRE
from tests.scanning.trees import MIT, npm, write

GERMAN = "Sie dürfen die Software nicht verkaufen oder an Dritte vermieten."
FAIR_TERMS = """\
You may use the Service for your business.

We will protect your data with encryption and other appropriate security measures.

You may terminate this Agreement at any time.

We will not use your content to train machine learning models.

This Agreement is governed by the laws of Ontario.
"""


def kinds(report):
    return [(finding.kind, finding.text) for finding in report.findings]


def test_only_the_denied_stance_fails(checked):
    report = checked(DENY, {"LICENSE": f"You may sell the Manual.\n\n{NO_SELLING}"})
    assert [(it.kind, it.line) for it in report.findings] == [("denied", 3)]


def test_only_the_denied_party_fails(checked):
    policy = '[[deny]]\ntopic = "termination"\nstance = "may"\nparty = "licensor"'
    ours, both = (
        "Nimbus may end your access whenever it likes.",
        "Either party may terminate on notice.",
    )
    text = f"You may terminate your subscription at any time.\n\n{ours}\n\n{both}"
    assert kinds(checked(policy, {"LICENSE": text})) == [("denied", ours), ("denied", both)]


def test_a_rule_covers_what_was_split_from_its_topic(checked):
    text = "We may raise our prices at any time."
    report = checked('[[deny]]\ntopic = "amendment"\nstance = "may"', {"LICENSE": text})
    assert [(it.kind, it.detail) for it in report.findings] == [
        ("denied", "licensor may price-change")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "FOR NON-COMMERCIAL PROJECTS ONLY, PLEASE",
        "You may use this only for research purposes.",
        "The Software may be used for non-commercial purposes only.",
    ],
)
def test_a_ban_that_is_only_implied_does_not_pass(checked, text):
    assert text in [it.text for it in checked(DENY, {"LICENSE": f"{MIT}\n{text}"}).findings]


@pytest.mark.parametrize(
    ("is_sure", "form", "kind"),
    [
        (True, ("commercial-use", "must-not", "licensee"), "denied"),
        (False, ("commercial-use", "must-not", "licensee"), "uncertain"),
        (True, (None, "must-not", "licensee"), "uncertain"),
        (False, (None, "must-not", None), "uncertain"),
        (False, (None, "must-not", "licensor"), None),
        (False, (None, "must", "licensee"), None),
        (True, ("rental", "must-not", "licensee"), None),
    ],
)
def test_what_was_not_understood_fails_if_it_could_break_a_rule(is_sure, form, kind):
    rules = [Rule(topic="commercial-use", stance="must-not", party="licensee")]
    claims = (Claim(*form, None, "", 0.5, (0, 0)),)
    reading = Reading(claims=claims) if is_sure else Reading(not_understood=claims)
    breaches = [*denials(rules, reading), *doubts(rules, reading)]
    assert [it.kind for it in breaches] == [kind] * (kind is not None)


def test_another_language_never_passes(checked):
    report = checked(DENY, {"a/LICENSE": GERMAN, "b/LICENSE": f"{MIT}\n{GERMAN}"})
    assert kinds(report) == [("uncertain", GERMAN)]
    assert ["English" in each.problem for each in report.unchecked] == [True]


@pytest.mark.parametrize(
    ("text", "strictly", "leniently"),
    [
        ("You may distribute the Software.", True, True),
        ("You may distribute the Software if you keep this notice.", False, True),
        ("You may not distribute the Software.", False, False),
    ],
)
def test_a_conditional_permission_meets_only_a_rule_that_allows_it(
    checked, text, strictly, leniently
):
    assert checked(REQUIRE, {"LICENSE": text}).passed == strictly
    assert checked(f"{REQUIRE}allow_conditions = true", {"LICENSE": text}).passed == leniently


def test_an_approved_license_must_still_grant_what_is_required(checked):
    policy = 'approved = ["MIT", "Apache-2.0"]\n[[require]]\ntopic = "patent-grant"\nstance = "may"'
    report = checked(f"{policy}\nallow_conditions = true", npm("a") | npm("b", "Apache-2.0", {}))
    assert [(it.package, it.kind) for it in report.findings] == [("a", "missing")]


def test_the_buyers_example_tells_fair_terms_from_harsh_ones(checked):
    policy = example_policy("buyer")
    assert checked(policy, {"TERMS.txt": FAIR_TERMS}).findings == ()
    harsh = FAIR_TERMS.replace("will not use", "may use").replace(
        "You may terminate", "We may terminate"
    )
    assert [(it.kind, it.topic) for it in checked(policy, {"TERMS.txt": harsh}).findings] == [
        ("missing", "termination"),
        ("denied", "ai-training"),
    ]


@pytest.fixture
def own_index(tmp_path):
    pets = [f"You must feed the {it} every day." for it in ("cat", "dog", "parrot", "pony")]
    money = [f"The {it} is payable by bank transfer." for it in ("rent", "deposit", "fee", "fine")]
    rows = [
        json.dumps({"text": text, "label": label})
        for label, texts in (("pets", pets), ("money", money))
        for text in texts
    ]
    write(tmp_path, {"rows.jsonl": "\n".join(rows), "bought.txt": BOUGHT})
    settings = Settings(labels=str(tmp_path / "rows.jsonl"))
    build_index([tmp_path / "bought.txt"], tmp_path / "index", settings=settings)
    with open_index(tmp_path / "index") as index:
        yield index


def test_a_rule_can_name_a_topic_of_the_users_index(checked, own_index):
    policy = '[[deny]]\ntopic = "pets"\nstance = "must"\nparty = "licensee"'
    duty = "You must feed the goat every day."
    files = {"LICENSE": f"The bond is payable by bank transfer.\n\n{duty}"}
    assert kinds(checked(policy, files, own_index)) == [("denied", duty)]
    with pytest.raises(LicetError, match="--index"):
        checked(policy, files)


def test_a_document_of_the_users_index_can_be_approved(checked, own_index, tmp_path):
    policy = f"{CLOSED}approved = [{json.dumps(str(tmp_path / 'bought.txt'))}]"
    assert checked(policy, {"LICENSE": BOUGHT}, own_index).passed
    report = checked(policy, {"LICENSE": f"{BOUGHT}\n{NO_SELLING}"}, own_index)
    assert kinds(report) == [("unusual", NO_SELLING)]
