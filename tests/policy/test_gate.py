"""With `deny_unusual`, every word is accounted for or it is a finding."""

import shutil
from pathlib import Path

import pytest

from licet.indexer.matching import read_known
from licet.retrieval import check
from licet.retrieval.policy.rules import example_policy
from tests.policy.trees import CLOSED, DENY, NO_SELLING
from tests.scanning.trees import APACHE, GPL, MIT, npm, write

CASES = Path(__file__).with_name("cases")
EXAMPLE = example_policy()
STORY = "This library pads strings on the left, and has no dependencies. " * 12
FLOWING_MIT = " ".join(read_known("mit.LICENSE").split())


def known(key):
    return read_known(f"{key}.LICENSE")


def summary(report):
    return [(it.package, it.kind, it.license) for it in report.findings]


@pytest.mark.parametrize(
    "case", sorted(CASES.glob("*/*")), ids=lambda it: f"{it.parent.name}/{it.name}"
)
def test_the_example_decides_each_case_rightly(case, tmp_path):
    report = check(None, case, write(tmp_path, {"policy.toml": EXAMPLE}) / "policy.toml")
    assert report.passed == (case.parent.name == "pass"), report.findings
    assert report.documents


def test_the_example_passes_licets_own_source(tmp_path):
    root, source = Path(__file__).parents[2], tmp_path / "licet"
    for name in ("benchmarks", "cli", "docs", "indexer", "retrieval", "tests", "training"):
        shutil.copytree(root / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("LICENSE", "NOTICE", "README.md", "pyproject.toml"):
        shutil.copy(root / name, source)
    report = check(None, source, write(tmp_path, {"policy.toml": EXAMPLE}) / "policy.toml")
    assert report.passed, report.findings
    assert report.documents


@pytest.mark.parametrize(
    "text",
    [
        "Firms owe the author $90 a month.",
        "Your rights end once you sell the Software.",
        "This license is meant for pupils and tinkerers.",
        "The author may withdraw this permission whenever she likes.",
        "Firms with over fifty staff need a paid key.",
        "Sie dürfen die Software nicht verkaufen oder an Dritte vermieten.",
    ],
)
def test_a_clause_added_to_an_approved_license_fails(checked, text):
    report = checked(EXAMPLE, {"LICENSE": f"{MIT}\n{text}"})
    assert {finding.text for finding in report.findings} == {text}


@pytest.mark.parametrize(
    ("before", "after", "passes"),
    [
        ("free of charge", "at a price of $40", False),
        ("any person", "any charity", False),
        ("and/or sell ", "", False),
        ("portions of the Software.", "portions of the Software, with $5.", False),
        ("OF ANY KIND,", "OF ANY KIND, FOR TESTING,", False),
        ("OR OTHER LIABILITY", "", True),
        ("THE AUTHORS OR COPYRIGHT HOLDERS", "TAMSIN OKONKWO", True),
    ],
)
def test_a_changed_license_passes_only_if_its_terms_are_the_same(checked, before, after, passes):
    assert before in FLOWING_MIT
    assert checked(EXAMPLE, {"LICENSE": FLOWING_MIT.replace(before, after)}).passed == passes


@pytest.mark.parametrize(
    "files",
    [
        {"LICENSE": APACHE.replace("[yyyy] [name of copyright owner]", "2024 Vik, staff use only")},
        {"LICENSE": MIT.replace("Okonkwo", "Okonkwo, NoAI")},
        {"LICENSE": MIT.replace("Okonkwo", "Okonkwo $5")},
        {"LICENSE": MIT.replace("MIT License", "MIT Source Available License")},
        {"LICENSE": FLOWING_MIT.replace("sublicense, ", "")},
        {"LICENSE": f"{MIT}\nSee the full terms."},
        {"POLICY.md": "Banks are shut out."},
        {"docs/terms.md": "Banks are shut out."},
        {"USAGE.md": NO_SELLING},
        {"README.md": f"# a\n\n{STORY}\n\nCommercial use is prohibited.\n\n## License\n\nMIT"},
        {"README.md": f"# a\n\n{STORY}\n\nDistributed under MIT. Banks are shut out."},
        {"README.md": f"# a\n\n{STORY}\n\n## Lizenz\n\nMIT. Für Banken ist das nicht erlaubt."},
        {"BLOCKED": "Lenders and their agents are denied every right in LICENSE."},
        {"a.min.js": "/*! a | MIT | hosting it for others costs $30 a month */var a"},
        {"regeln.txt": "Für Banken ist die Nutzung nicht erlaubt."},
        {"a.js": "// SPDX-License-Identifier: MIT\n// Get our written nod before each release.\n"},
    ],
)
def test_terms_are_found_wherever_they_stand(checked, files):
    report = checked(CLOSED, npm("a", None, {"LICENSE": MIT} | files))
    assert {Path(it.document).name for it in report.findings} == {Path(*files).name}


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": f"# a\n\n{STORY}\n\n## Lizenz\n\nMIT"},
        {"VERSION": "1.4.2"},
        {"a.js": "// SPDX-License-Identifier: MIT\n// Callers must flush the queue before exit.\n"},
    ],
)
def test_those_places_pass_where_they_hold_no_terms(checked, files):
    assert checked(CLOSED, npm("a", None, {"LICENSE": MIT} | files)).findings == ()


@pytest.mark.parametrize(
    ("ending", "passes"),
    [
        ("\n\nThanks to everyone who sent patches 🎉", True),
        ("\n\n💵 🏢", False),
        (" Banks are shut out.", False),
    ],
)
def test_pictures_and_words_that_run_on_are_read_for_themselves(checked, ending, passes):
    assert checked(EXAMPLE, {"LICENSE": MIT.rstrip() + ending}).passed == passes


def test_a_wrapped_sentence_that_names_the_license_is_read_whole(checked):
    sentence = (
        "For charities and schools, and for nobody else, this is\nreleased under the MIT license."
    )
    report = checked(CLOSED, npm("a", "MIT", {"README.md": f"# a\n\n{STORY}\n\n{sentence}"}))
    assert [it.text for it in report.findings] == [sentence.replace("\n", " ")]


def test_other_prose_is_not_held_to_account(checked):
    readme = f"# a\n\n{STORY}\n\nIt powers many commercial products.\n\n## License\n\nMIT"
    files = {"LICENSE": MIT, "README.md": readme, "USAGE.md": "Call the function with a string."}
    assert checked(EXAMPLE, npm("a", files=files)).passed


def test_a_change_is_named(checked):
    [finding] = checked(
        CLOSED, {"LICENSE": FLOWING_MIT.replace("any person", "any charity")}
    ).findings
    assert finding.detail == 'it changes MIT: "charity" for "person"'


def test_a_denied_claim_gives_the_policys_reason(checked):
    [finding] = checked(EXAMPLE, npm("a", files={"LICENSE": f"{MIT}\n{NO_SELLING}"})).findings
    assert (finding.kind, finding.topic, finding.text) == ("denied", "commercial-use", NO_SELLING)
    assert (finding.purl, finding.reason) == ("pkg:npm/a@1.2.3", "We sell our product.")
    assert finding.line == MIT.count("\n") + 2


def test_packages_are_judged_by_manifest_and_files(checked):
    report = checked(
        EXAMPLE,
        npm("clean")
        | npm("copyleft", "GPL-2.0-only", {"COPYING": GPL})
        | npm("declared-only", "ISC", {})
        | npm("dual", "(MIT OR GPL-2.0-only)", {"LICENSE-MIT": MIT, "COPYING": GPL})
        | npm("mislabelled", "ISC")
        | npm("private", "UNLICENSED", {}, private=True)
        | npm("secretive", "Acme Partner License")
        | npm("silent", None, {})
        | npm("twofold", "MIT AND LGPL-2.1-or-later"),
    )
    assert summary(report) == [
        ("copyleft", "denied", "GPL-2.0-only"),
        ("mislabelled", "conflict", None),
        ("private", "missing", None),
        ("secretive", "conflict", None),
        ("silent", "missing", None),
        ("twofold", "denied", "LGPL-2.1-or-later"),
    ]
    assert {Path(it.document).name for it in report.findings} == {"package.json"}
    assert report.packages == 9


def test_the_users_own_private_project_needs_no_license(checked):
    own = {"package.json": {"name": "shop", "private": True, "license": "UNLICENSED"}}
    assert checked(EXAMPLE, own | npm("clean")).passed
    assert summary(checked(EXAMPLE, {"third_party/x/COPYING": GPL})) == [
        ("shop", "denied", "GPL-2.0-only")
    ]


def test_a_license_file_must_grant_and_its_companions_need_not(checked):
    holder = "Copyright 2020 Tamsin Okonkwo. All rights reserved."
    assert checked(EXAMPLE, {"a/LICENSE": MIT, "a/NOTICE": holder}).passed
    report = checked(EXAMPLE, {"b/LICENSE": holder})
    assert [it.rule for it in report.findings] == [
        "require a license",
        "require licensee may distribution",
    ]


@pytest.mark.parametrize(
    ("key", "passes"),
    [
        ("zlib", True),
        ("bsd-original", True),
        ("json", False),
        ("mpl-2.0", False),
        ("elastic-license-v2", False),
    ],
)
def test_a_license_that_is_not_named_must_be_permissive_and_restrict_nothing(checked, key, passes):
    assert checked(CLOSED, npm("a", key, {})).passed == passes


def test_only_what_is_approved_passes_if_the_policy_says_so(checked):
    policy = 'deny_unapproved = true\napproved = ["MIT", "bsd-new"]'
    files = npm("a") | npm("b", "BSD-3-Clause", {}) | npm("c", "ISC", {})
    assert summary(checked(policy, files)) == [("c", "unapproved", "ISC")]


@pytest.mark.parametrize(
    ("policy", "declared", "passes"),
    [
        ('[[deny]]\nlicense = "ISC"', "ISC", False),
        ('[[deny]]\nlicense = "ISC"', "ISC OR MIT", True),
        ('[[deny]]\nlicense = "ISC"', "(ISC OR MIT) AND (ISC OR Zlib)", True),
        ('[[deny]]\nlicense = ["Zlib", "ISC"]', "(ISC OR MIT) AND (ISC OR Zlib)", False),
        ('[[deny]]\nlicense = "GPL-3.0-only"', "GPL-3.0-or-later", False),
        ('[[deny]]\nlicense = "GPL-3.0-or-later"', "GPL-3.0-only", False),
        ('[[deny]]\ncategory = "copyleft"', "AGPL-3.0-only", False),
        ('[[deny]]\ncategory = "Copyleft"', "MPL-2.0", True),
        ('approved = ["GPL-2.0-only"]\n[[deny]]\ncategory = "Copyleft"', "GPL-2.0-or-later", True),
        ('approved = ["GPL-2.0-or-later"]\n[[deny]]\ncategory = "Copyleft"', "GPL-2.0-only", False),
        (
            'approved = ["Apache-2.0"]\ndeny_unapproved = true',
            "Apache-2.0 WITH LLVM-exception",
            True,
        ),
        ('[[deny]]\ncategory = "Copyleft"', "GPL-2.0-only WITH Classpath-exception-2.0", False),
        (
            'approved = ["GPL-2.0-only WITH Classpath-exception-2.0"]\ndeny_unapproved = true',
            "GPL-2.0-only WITH Classpath-exception-2.0",
            True,
        ),
    ],
)
def test_rules_on_licenses_and_categories(checked, policy, declared, passes):
    assert checked(policy, npm("a", declared, {})).passed == passes


def test_a_license_that_is_only_named_is_judged_by_its_terms(checked):
    report = checked(
        DENY, npm("a", "CC-BY-NC-4.0", {}) | npm("b", "LicenseRef-scancode-commercial-license", {})
    )
    assert {("a", "denied", "CC-BY-NC-4.0")} < set(summary(report))
    assert summary(report)[-1][:2] == ("b", "unapproved")


def test_a_sentence_of_a_known_license_is_cited_at_its_line(checked):
    text = "Copyright 2020 Tamsin Okonkwo\n\n\n" + known("gpl-2.0")
    report = checked('[[deny]]\ntopic = "source-disclosure"\nstance = "must"', {"COPYING": text})
    lines = text.split("\n")
    denied = [it for it in report.findings if it.kind == "denied"]
    assert denied and all(" ".join(it.text.split()[:2]) in lines[it.line - 1] for it in denied)


def test_copies_are_reported_once_and_packages_apart(checked):
    rider = {"LICENSE": f"{MIT}\n{NO_SELLING}"}
    files = npm("a", files=rider) | npm("b", files=rider)
    report = checked(EXAMPLE, files | npm("a", files=rider, under="node_modules/b/node_modules"))
    assert [(it.package, len(it.also_in)) for it in report.findings] == [("a", 1), ("b", 0)]


def test_what_cannot_be_read_fails_unless_it_is_excluded(checked):
    files = {"a/LICENSE": MIT, "b/deep/LICENSE": "", "b/node_modules/x/package.json": "{"}
    report = checked(EXAMPLE, files)
    assert not report.passed
    assert [Path(it.path).name for it in report.unchecked] == ["LICENSE", "package.json"]
    assert checked(EXAMPLE.replace("licensedcode/data", "b"), files).passed


FLOWING_BSD = " ".join(known("bsd-new").split())


@pytest.mark.parametrize(
    ("before", "after", "passes"),
    [
        ("WHETHER IN CONTRACT, STRICT LIABILITY, OR TORT", "WHETHER IN TORT", True),
        ("reproduce the above copyright", "reproduce the copyright", True),
        ("the ORGANIZATION nor", "the Open Water Alliance for New Media nor", True),
        ("its contributors may", "any contributors to this package may", True),
        ("its contributors may", "its contributors, and banks are shut out, may", False),
        ("THIS SOFTWARE IS", "HIS SOFTWARE IS", True),
        ("retain the above", "retain the source and the above", False),
        ("OR BUSINESS INTERRUPTION", "NOT FOR BUSINESS USE", False),
        ('"AS IS"', '"AS IS", LIMITED TO RESEARCH,', False),
        ("in source and binary forms", "in binary forms", False),
    ],
)
def test_only_a_clause_that_grants_nothing_may_be_reworded(checked, before, after, passes):
    assert before in FLOWING_BSD
    assert checked(EXAMPLE, {"LICENSE": FLOWING_BSD.replace(before, after)}).passed == passes


def test_so_may_one_in_a_header(checked):
    header = FLOWING_BSD.replace("the ORGANIZATION nor", "open-water-tools nor")
    assert checked(EXAMPLE, npm("a", "MIT", {"LICENSE": MIT, "a.c": f"/* {header} */"})).passed


def test_a_disclaimer_may_be_another_permissive_licenses(checked):
    grant, disclaimer = FLOWING_MIT.split("THE SOFTWARE IS PROVIDED")
    limit = disclaimer[disclaimer.index("IN NO EVENT") :]
    borrowed = FLOWING_BSD[FLOWING_BSD.index("THIS SOFTWARE IS") : FLOWING_BSD.index("IN NO EVENT")]
    assert checked(EXAMPLE, {"LICENSE": grant + borrowed + limit}).passed
