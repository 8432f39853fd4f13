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


def test_a_long_addition_does_not_hide_a_clause(checked):
    story = "We wrote this over many long winter evenings in a small hut beside the lake. " * 5
    clause = "The author may revoke this permission whenever she likes."
    report = checked(example_policy(), {"LICENSE": f"{reference('mit')}\n{story}{clause}"})
    assert {finding.text for finding in report.findings} == {clause}


def test_a_clause_added_to_an_approved_license_fails_even_if_that_text_is_indexed(checked):
    [finding] = checked(example_policy(), {"LICENSE": reference("json")}).findings
    assert "not Evil" in finding.text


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
