# ruff: noqa: E501
import pytest

from licet.indexer import Claim
from licet.indexer.claims.values import find_values


def claim(topic, text, word, stance="states"):
    at = text.index(word)
    return Claim(topic, stance, None, None, text, 1.0, (at, at + len(word)))


@pytest.mark.parametrize(
    ("topic", "word", "text"),
    [
        ("governing-law", "governed", "This is governed by [the laws of the State of New York], without regard to conflict of laws rules."),
        ("governing-law", "governs", "[Irish law] governs, and [the courts located in Dublin, Ireland] decide."),
        ("governing-law", "Venue", "Venue lies exclusively in [Travis County, Texas]."),
        ("governing-law", "applies", "If you live in Spain, local law applies."),
        ("arbitration", "held", "Hearings are held in the English language in [Paris, France]."),
        ("liability-limit", "liability", "Our liability shall not exceed [the greater of $100 or the fees paid in the last year], even if we were warned."),
        ("liability-limit", "LIABILITY", "OUR LIABILITY IS LIMITED TO [FIFTY DOLLARS (US$50.00)]."),
        ("liability-limit", "liable", "We are not liable for losses, including but not limited to fees and lost profits."),
        ("liability-limit", "limit", "This limit holds even for losses exceeding that amount."),
        ("term", "lasts", "A plan lasts [one or twelve months]."),
        ("termination", "end", "Either party may end this on [at least sixty (60) days' written notice]."),
        ("limited-warranty", "warrant", "We warrant it for [90 days] from the date you receive it."),
        ("claim-deadline", "brought", "A claim must be brought [within one (1) year] after it arises."),
        ("age-limit", "must", "Under Section 14, you must be [at least 18 years of age]."),
        ("copy-limit", "install", "Subject to Section 2 below, you may install it on [up to three (3) devices]."),
        ("fees", "interest", "Late sums bear interest at [1.5% per month]."),
        ("rental", "rent", "You may not rent it for 30 days."),
    ],
)  # fmt: skip
def test_a_value_is_the_words_in_brackets(topic, word, text):
    wanted = [part.partition("]")[0] for part in text.split("[")[1:]]
    text = text.replace("[", "").replace("]", "")
    [values] = find_values([text], [[claim(topic, text, word)]])
    assert [value.text for value in values] == wanted


def test_each_period_goes_to_the_nearest_claim():
    text = "The term is two years, and unless one of us objects it then renews for six months."
    claims = [claim("term", text, "term"), claim("renewal", text, "renews")]
    [values] = find_values([text], [claims])
    assert [(it.claim.topic, it.text) for it in values] == [
        ("term", "two years"),
        ("renewal", "six months"),
    ]


def test_a_law_that_is_excluded_is_no_value():
    text = "The laws of Texas do not apply."
    assert find_values([text], [[claim("governing-law", text, "apply", "denies")]]) == [[]]
