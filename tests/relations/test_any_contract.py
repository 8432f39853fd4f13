"""Duties and bans in any contract, with parties that nobody has named. Model-written."""

import pytest

from tests.relations.shortcuts import at_verb, triples_of


@pytest.mark.parametrize(
    ("lead_in", "text", "verb"),
    [
        ("", "Tenant shall pay the rent.", "pay"),
        ("", "Tenant will paint the fence.", "paint"),
        ("", "The mortgagee will paint the fence.", "paint"),
        ("", "Borrower promises to repay the Loan.", "repay"),
        ("", "The report shall list every defect.", "list"),
        ("", "The deposit will be returned within 30 days.", "returned"),
        ("", "The Tenant is to sweep the chimney.", "sweep"),
        ("", "You are expected to arrive on time.", "arrive"),
        ("", "Rent is due on the first of the month.", "is"),
        ("", "It is a condition of this lease that the yard be kept tidy.", "kept"),
        ("The Tenant agrees as follows:", "To pay the council tax.", "pay"),
        ("The Tenant agrees to:", "Report any leak at once.", "Report"),
    ],
)
def test_a_duty(lead_in, text, verb):
    assert at_verb(text, verb, lead_in=lead_in).stance == "must"


@pytest.mark.parametrize(
    ("lead_in", "text", "verbs"),
    [
        ("", "Tenant may not paint, paper or alter the walls.", "paint paper alter"),
        ("", "No pets are allowed.", "allowed"),
        ("", "No smoking.", "smoking"),
        ("", "Subletting requires the Landlord's written consent.", "requires"),
        ("", "This lease is not assignable by the Tenant.", "is"),
        (
            "",
            "Under no circumstances may the Lessee pledge, lease or sell it.",
            "pledge lease sell",
        ),
        (
            "",
            "Lessee shall not, and shall not permit others to, pledge or lease it.",
            "pledge lease",
        ),
        ("", "Staff must not, and must not require others to, falsify records.", "falsify"),
        ("", "If you object, neither you nor any guest may, or may try to, sue us.", "sue"),
        ("You can't", "Sell the van or be paid for it.", "Sell paid"),
        ("You shall not, directly or indirectly:", "Solicit or hire our staff.", "Solicit hire"),
        ("You may not use the shed to:", "store paint;", "store"),
        ("These rules apply to you:", "Don't feed the birds.", "feed"),
    ],
)
def test_a_ban(lead_in, text, verbs):
    found = {at_verb(text, verb, lead_in=lead_in).stance for verb in verbs.split()}
    assert found == {"must-not"}


@pytest.mark.parametrize(
    "text",
    [
        "This Lease shall be binding on the heirs.",
        "The Premises may contain lead paint.",
        "The Lease will renew for one year.",
        "Interest shall accrue at five percent.",
        "The annex shall take precedence.",
        "Your salary will be paltry.",
        "Some countries do not allow this exclusion.",
        "We cannot guarantee a parking space.",
        "No Waiver.",
    ],
)
def test_a_statement_binds_nobody(text):
    assert {each.stance for each in triples_of(text)} in ({"states"}, {"denies"})
