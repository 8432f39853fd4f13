import json
from pathlib import Path

import pytest

from licet.indexer import LicetError
from licet.retrieval import check
from licet.retrieval.policy.rules import example_policy
from tests.license_texts import EULA, PAID_KEY, reference, write

NO_SELLING = "You may not sell the Software."
DENY = '[[deny]]\ntopic = "commercial-use"\nstance = "must-not"\nparty = "licensee"\n'
REQUIRE = '[[require]]\ntopic = "distribution"\nstance = "may"\n'
GERMAN = "Sie dürfen die Software nicht verkaufen oder an Dritte vermieten."


@pytest.fixture
def checked(index, tmp_path):
    def checked(policy, files, **options):
        for name, text in files.items():
            write(tmp_path / "packages", name, text)
        return check(
            index, tmp_path / "packages", write(tmp_path, "policy.toml", policy), **options
        )

    return checked


def kinds(report):
    return [(finding.kind, finding.text) for finding in report.findings]


@pytest.mark.parametrize("approved", [True, False])
def test_the_example_passes_permissive_licenses(checked, approved):
    policy = (
        example_policy() if approved else example_policy().replace("\napproved", "\n# approved")
    )
    keys = ("mit", "bsd-new", "bsd-simplified", "isc", "apache-2.0", "zlib")
    files = {f"{key}/LICENSE": f"Copyright 2020 Jo Roe\n\n{reference(key)}" for key in keys}
    report = checked(policy, files | {"mit/licenses/AUTHORS": "Jo Roe\nAl Doe\n"})
    assert (report.findings, report.passed, report.documents) == ((), True, 7)


@pytest.mark.parametrize(
    ("text", "kind", "topic"),
    [
        (f"{reference('apache-2.0')}\n{reference('commons-clause')}", "denied", "commercial-use"),
        (reference("gpl-2.0"), "denied", "source-disclosure"),
        (f"{reference('mit')}\n{NO_SELLING}", "denied", "commercial-use"),
        ("Copyright 2020 Acme. All rights reserved.", "missing", "distribution"),
    ],
    ids=["commons-clause", "gpl", "mit-with-ban", "no-grant"],
)
def test_the_example_fails_restrictive_licenses(checked, text, kind, topic):
    report = checked(example_policy(), {"LICENSE": text})
    assert (kind, topic) in {(finding.kind, finding.topic) for finding in report.findings}


def test_the_example_fails_a_restriction_that_has_no_modal(checked):
    report = checked(example_policy(), {"LICENSE": f"{reference('mit')}\n{PAID_KEY}"})
    assert {finding.text for finding in report.findings} == {PAID_KEY}


@pytest.mark.parametrize(
    "text",
    [
        "Firms owe the author $90 a month.",
        "Your rights end once you sell the Software.",
        "This license is meant for pupils and tinkerers.",
        "The author may withdraw this permission whenever she likes.",
        "Forks are to be published under the GPL.",
        "This software is licensed under the GPL.",
    ],
)
def test_any_clause_added_to_an_approved_license_fails(checked, text):
    report = checked(example_policy(), {"LICENSE": f"{reference('mit')}\n{text}"})
    assert {finding.text for finding in report.findings} == {text}


def test_a_long_addition_does_not_hide_a_clause(checked):
    story = "We wrote this over many long winter evenings in a small hut beside the lake. " * 5
    clause = "The author may revoke this permission whenever she likes."
    report = checked(example_policy(), {"LICENSE": f"{reference('mit')}\n{story}{clause}"})
    assert {finding.text for finding in report.findings} == {clause}


@pytest.mark.parametrize(
    ("before", "after", "passes"),
    [
        ("free of charge", "at a price of $40", False),
        ("any person", "any charity", False),
        ("and/or sell ", "", False),
        ("portions of the Software.", "portions of the Software, with $5.", False),
        ("this software and associated", "this code and accompanying", True),
        ("shall be included", "must be included", True),
        ("Permission is", "Heron is licensed under the MIT license.\n\nPermission is", True),
        ("Permission is", "See AUTHORS for more details.\n\nPermission is", True),
    ],
)
def test_only_a_harmless_change_to_an_approved_license_passes(checked, before, after, passes):
    text = " ".join(reference("mit").split())
    assert before in text
    assert checked(example_policy(), {"LICENSE": text.replace(before, after)}).passed == passes


@pytest.mark.parametrize("excepting", [", excluding", " for any purpose other than"])
def test_an_excepted_use_is_denied(checked, excepting):
    assert not checked(DENY, {"LICENSE": f"You may use the Tool{excepting} commercial use."}).passed


def test_stance_and_party_decide(checked):
    text = f"You may sell the Software.\n\nLicensor must not sell the Software.\n\n{NO_SELLING}"
    assert [(it.kind, it.line) for it in checked(DENY, {"LICENSE": text}).findings] == [
        ("denied", 5)
    ]


def test_only_license_files_are_read_and_copies_are_reported_once(checked):
    files = {
        "a/LICENSE": f"Copyright 2001 Al Doe\n\n{NO_SELLING}",
        "b/COPYING.txt": f"Copyright 2002 Jo Roe\n\n{NO_SELLING}",
        "c/README.md": "You may not sell the Manual.",
    }
    [finding] = checked(DENY, files).findings
    assert finding.document.endswith("a/LICENSE")
    assert [name[-13:] for name in finding.also_in] == ["b/COPYING.txt"]


def test_a_denied_topic_below_the_cutoff_is_uncertain(checked):
    text = "You must not make money out of this."
    assert kinds(checked(DENY, {"LICENSE": text}, cutoff=1.0)) == [("uncertain", text)]


@pytest.mark.parametrize(
    "text",
    [
        "Commercial use is a matter for a separate deal.",
        "NON-COMMERCIAL USE ONLY",
        "Free for personal use.",
        "You may use this only for research purposes.",
        "The Software may be used for non-commercial purposes.",
    ],
)
def test_a_ban_that_is_only_implied_does_not_pass(checked, text):
    report = checked(DENY, {"LICENSE": f"{reference('mit')}\n{text}"})
    assert [finding.text for finding in report.findings] == [text]


def test_a_clause_added_to_an_approved_license_fails_even_if_that_text_is_indexed(checked):
    [finding] = checked(example_policy(), {"LICENSE": reference("json")}).findings
    assert "not Evil" in finding.text


def test_an_unusual_prohibition_with_no_topic_is_uncertain(checked):
    text = "You must not paint giraffes on Tuesdays."
    assert kinds(checked(DENY, {"LICENSE": f"{reference('mit')}\n{text}"})) == [("uncertain", text)]


def test_unusual_sentences_can_be_denied(checked):
    text = "The mascot is a heron."
    report = checked("deny_unusual = true", {"LICENSE": f"{reference('mit')}\n{text}"})
    assert kinds(report) == [("unusual", text)]


@pytest.mark.parametrize(
    ("text", "strictly", "leniently"),
    [
        ("You may distribute the Software.", True, True),
        ("You may distribute the Software only if Acme agrees.", False, True),
        ("You may not distribute the Software.", False, False),
    ],
)
def test_a_conditional_permission_meets_only_a_rule_that_allows_it(
    checked, text, strictly, leniently
):
    assert checked(REQUIRE, {"LICENSE": text}).passed == strictly
    assert checked(f"{REQUIRE}allow_conditions = true", {"LICENSE": text}).passed == leniently


def test_another_language_never_passes(checked):
    report = checked(DENY, {"a/LICENSE": GERMAN, "b/LICENSE": f"{reference('mit')}\n{GERMAN}"})
    assert kinds(report) == [("uncertain", GERMAN)]
    assert ["English" in each.problem for each in report.unchecked] == [True]


def test_what_cannot_be_read_fails_unless_it_is_excluded(checked):
    files = {"a/LICENSE": reference("mit"), "b/deep/LICENSE": ""}
    report = checked(DENY, files)
    assert not report.passed and report.unchecked[0].path.endswith("b/deep/LICENSE")
    assert checked(f'exclude = ["b"]\n{DENY}', files).passed


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (DENY.replace("stance", "stanse"), "stanse"),
        (DENY.replace("deny", "denny"), "denny"),
        (DENY.replace("must-not", "mustnt"), "mustnt"),
        (DENY.replace("commercial-use", "comercial-use"), "Did you mean 'commercial-use'"),
        (f'approved = ["mitt"]\n{DENY}', "mitt"),
        (f"{DENY}allow_conditions = true", "allow_conditions"),
        ("# Nothing yet.", "no rule"),
        ("[[deny", "not valid"),
    ],
)
def test_a_faulty_policy_is_refused(checked, policy, message):
    with pytest.raises(LicetError, match=message):
        checked(policy, {"LICENSE": EULA})


def test_an_acceptance_lasts_until_its_sentence_changes(checked, tmp_path):
    baseline, old = tmp_path / "baseline.json", "tool-1.0.dist-info"
    assert checked(
        DENY, {f"{old}/LICENSE": NO_SELLING}, baseline=baseline, update_baseline=True
    ).passed
    (tmp_path / "packages" / old).rename(tmp_path / "packages" / "tool-2.0.dist-info")
    name = "tool-2.0.dist-info/LICENSE"
    report = checked(
        DENY, {name: "Hello there.\n\nYou may not\nsell the Software."}, baseline=baseline
    )
    assert (report.passed, report.accepted) == (True, 1)
    [finding] = checked(DENY, {"other/LICENSE": NO_SELLING}, baseline=baseline).findings
    assert finding.document.endswith("other/LICENSE")
    changed = "You may not sell the Software or its output."
    assert ("denied", changed) in kinds(checked(DENY, {name: changed}, baseline=baseline))


def test_a_baseline_is_not_written_over_another_file_or_from_a_partial_check(checked, tmp_path):
    notes = write(tmp_path, "notes.txt", "Keep me.")
    with pytest.raises(LicetError, match="not a baseline"):
        checked(DENY, {"a/LICENSE": NO_SELLING}, baseline=notes, update_baseline=True)
    assert notes.read_text() == "Keep me."
    report = checked(DENY, {"b/LICENSE": ""}, baseline=tmp_path / "new.json", update_baseline=True)
    assert not report.passed and not (tmp_path / "new.json").exists()


def test_the_command_exits_by_what_it_found(run, reference_index, tmp_path):
    policy = write(tmp_path, "policy.toml", run("check", "--example-policy").stdout)
    good = write(tmp_path, "good/LICENSE", reference("mit"))
    bad = write(tmp_path, "bad/LICENSE", f"{reference('mit')}\n{NO_SELLING}")
    empty = write(tmp_path, "empty/main.py", "pass").parent
    assert run("check", good, "--policy", policy).returncode == 0
    failed = run("check", bad.parent, "--policy", policy)
    assert failed.returncode == 1 and NO_SELLING in failed.stdout
    unread = run("check", good.parent, empty, "--policy", policy, "--json")
    assert unread.returncode == 2 and "holds no license file" in unread.stderr
    assert json.loads(unread.stdout)["passed"] is False


def test_the_manual_shows_the_example_as_shipped():
    page = Path(__file__).parents[2] / "docs" / "check.md"
    assert example_policy() in page.read_text(encoding="utf-8")
