import shutil
from pathlib import Path

import pytest

from licet.indexer import LicetError
from licet.retrieval.policy.rules import example_policy
from tests.policy.trees import BOUGHT, DENY, NO_SELLING, RELEASED_TREE
from tests.scanning.trees import GPL, MIT, npm

RELEASED = Path(__file__).with_name("released")
RIDER = {"LICENSE": f"{MIT}\n{NO_SELLING}"}


@pytest.fixture
def after(checked, tmp_path):
    """Accept what is found in some files, and check others in their place."""

    def after(accepted, files, policy=None):
        policy, baseline = policy or example_policy(), tmp_path / "baseline.json"
        report = checked(policy, accepted, baseline=baseline, update_baseline=True)
        assert report.passed and report.accepted
        shutil.rmtree(tmp_path / "project")
        return checked(policy, files, baseline=baseline)

    return after


def failing(report):
    return {it.package or Path(it.document).parent.name for it in report.findings}


@pytest.mark.parametrize("other", ["auth-2fa", "auth-1.0", "@acme/auth"])
def test_an_acceptance_belongs_to_one_package(after, other):
    accepted = npm("auth", files=RIDER)
    assert failing(after(accepted, accepted | npm(other, files=RIDER))) == {other}


def test_outside_a_package_it_belongs_to_one_folder_of_any_version(after):
    files = {f"{name}/LICENSE": NO_SELLING for name in ("auth-2.0.1", "auth-2fa")}
    report = after({"auth-1.4/LICENSE": NO_SELLING}, files, DENY)
    assert (failing(report), report.accepted) == ({"auth-2fa"}, 1)


def test_it_outlasts_a_new_version_place_and_wrapping(after):
    rewrapped = {"LICENSE": f"\n{MIT}\nYou may not\nsell the Software."}
    moved = npm("auth", files=rewrapped, version="2.0.0", under="node_modules/b/node_modules")
    assert after(npm("auth", files=RIDER), moved | npm("b")).passed


@pytest.mark.parametrize(
    ("before", "later"),
    [
        (
            npm("a", files=RIDER),
            npm("a", files={"LICENSE": f"{MIT}\nYou may not sell its output."}),
        ),
        (npm("a", "GPL-2.0-only", {}), npm("a", "GPL-3.0-only", {})),
        (
            npm("a", "GPL-2.0-only", {}),
            npm("a", "GPL-2.0-only", {"COPYING": f"{GPL}\n\n{NO_SELLING}"}),
        ),
        (npm("a", None, {}), npm("a", "UNLICENSED", {})),
        (
            npm("a", None, {"LICENSE": "You must pay $5 for each copy."}),
            npm("a", None, {"LICENSE": "You must pay €5 for each copy."}),
        ),
    ],
)
def test_it_lapses_when_the_terms_change(after, before, later):
    assert failing(after(before, later)) == {"a"}


def test_a_baseline_is_not_written_over_another_file_or_from_a_partial_check(checked, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Keep me.")
    with pytest.raises(LicetError, match="not a baseline"):
        checked(DENY, {"a/LICENSE": NO_SELLING}, baseline=notes, update_baseline=True)
    assert notes.read_text() == "Keep me."
    report = checked(DENY, {"b/LICENSE": ""}, baseline=tmp_path / "new.json", update_baseline=True)
    assert not report.passed and not (tmp_path / "new.json").exists()


@pytest.mark.parametrize(
    ("changes", "fails"),
    [
        ({}, set()),
        (npm("auth-2fa", files=RIDER), {"auth-2fa"}),
        ({"node_modules/readliner/COPYING": f"{GPL}\n\n{NO_SELLING}"}, {"readliner"}),
        (npm("auth", "MIT AND GPL-3.0-only", RIDER), {"auth"}),
        ({"node_modules/chartwright/LICENSE": f"{BOUGHT}\nWe may audit you."}, {"chartwright"}),
        ({"node_modules/chartwright/LICENSE": BOUGHT.replace("two", "ten")}, {"chartwright"}),
    ],
)
def test_a_released_policy_and_baseline_pass_what_was_accepted_and_no_more(
    checked, tmp_path, changes, fails
):
    (tmp_path / "project").mkdir()
    baseline = shutil.copy(RELEASED / "baseline.json", tmp_path / "project")
    policy = (RELEASED / "policy.toml").read_text()
    assert failing(checked(policy, RELEASED_TREE | changes, baseline=baseline)) == fails
