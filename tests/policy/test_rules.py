from pathlib import Path

import pytest

from licet.indexer import LicetError
from licet.retrieval.policy.rules import example_policy
from tests.policy.trees import DENY
from tests.scanning.trees import MIT


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (DENY.replace("stance", "stanse"), "stanse"),
        (DENY.replace("deny", "denny"), "denny"),
        (DENY.replace("must-not", "mustnt"), "mustnt"),
        (DENY.replace("commercial-use", "comercial-use"), "Did you mean 'commercial-use'"),
        (f'approved = ["Apache-2.O"]\n{DENY}', "Did you mean 'Apache-2.0'"),
        (f'approved = ["MIT OR ISC"]\n{DENY}', "by itself"),
        (f"{DENY}allow_conditions = true", "allow_conditions"),
        (f'{DENY}license = "MIT"', "exactly one"),
        ('[[deny]]\nreason = "No."', "exactly one"),
        ('[[deny]]\nlicense = "MIT"\nstance = "may"', "only a rule on a `topic`"),
        ('[[deny]]\nlicense = "AGLP-3.0-only"', "Did you mean 'AGPL-3.0-only'"),
        ('[[deny]]\ncategory = "Strong Copyleft"', "Copyleft Limited"),
        ('approved = ["MIT"]\n[[deny]]\nlicense = "mit"', "both approves and denies"),
        ('[[require]]\nlicense = "MIT"', "only a `topic`"),
        ('approved = ["MIT"]', "deny_unapproved"),
        ("# Nothing yet.", "no rule"),
        ("[[deny", "not valid"),
    ],
)
def test_a_faulty_policy_is_refused(checked, policy, message):
    with pytest.raises(LicetError, match=message):
        checked(policy, {"LICENSE": MIT})


@pytest.mark.parametrize("kind", ["deny", "require"])
@pytest.mark.parametrize(
    ("rule", "form"),
    [
        ('topic = "notice-retention"\nstance = "must-not"', "`licensee must`"),
        ('topic = "liability-limit"\nstance = "need-not"', "`licensor states`"),
        (
            'topic = "governing-law"\nstance = "states"\nparty = "licensor"',
            "`states` with no party",
        ),
    ],
)
def test_a_rule_that_no_claim_can_match_is_refused_with_the_right_form(checked, kind, rule, form):
    with pytest.raises(LicetError, match=f"No claim can match.*{form}"):
        checked(f"[[{kind}]]\n{rule}", {"LICENSE": MIT})


@pytest.mark.parametrize("kind", ["product", "buyer"])
def test_the_manual_shows_each_example_as_shipped(kind):
    page = Path(__file__).parents[2] / "docs" / "check.md"
    assert example_policy(kind) in page.read_text(encoding="utf-8")
