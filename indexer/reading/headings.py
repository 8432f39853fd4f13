"""Telling a title from a short sentence."""

import re

from licet.indexer.reading.vocabulary import ACTS, DANGLING, NEGATED_VERBS, word_set

MAX_TITLE_LENGTH = 110
_MAX_WORDS = 14
_MAX_VERDICT_WORDS = 10
_MAX_LOWER_CASE_WORDS = 6
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_NEVER_IN_TITLES = re.compile(
    r"[@©?!=|]|://|www\.|\([cC]\)|(?i:copyright)(?:.{0,12}\d{4}| [<\[])"
    r"|[a-z]{2}: \S"  # A field and its value, such as "License: MIT".
)

_MINOR = DANGLING | word_set("about after over per through via vs etc s v de la der van von")
_VERBS = word_set("""
    am is are was were been has have had may shall must will can cannot should would could does do
    did don't don’t can't can’t won't won’t means mean agree agrees grants disclaims reserves
    retains owns applies apply expires ends terminates remains comes provides makes gives hereby
    please requires includes contains belongs governs you we
""")
# With one of these a line says something by itself, however it is set.
_OPERATIVE = word_set("""
    no not never none nothing neither only without reserved forbidden disclaimed excluded void
    freeware shareware own domain
""")
_VERDICTS = word_set("""
    allowed permitted prohibited required granted denied free final refundable transferable
    confidential ok
""")
_RULING = NEGATED_VERBS | word_set("""
    may must shall can cannot should do not never allowed permitted prohibited required forbidden
    disallowed banned restricted ok okay dos don'ts don’ts
""")
_SUBJECTS = word_set("""
    acceptance access account accounts acknowledgement acknowledgements acknowledgment addendum
    agreement amendment amendments annex appendix applicability application arbitration assignment
    attribution audit availability background beneficiaries cancellation changes chapter claims
    compliance conditions conduct confidentiality consent contact content contributions control
    controls cookies copies copying copyright copyrights damages data definition definitions
    delivery disclaimer disclaimers disclosure dispute disputes distribution documentation duration
    eligibility engineering exception exceptions exclusion exclusions exhibit export feedback fees
    general government grant grants headings indemnification indemnity information installation
    insurance interpretation introduction jurisdiction language law laws liability licence license
    licenses licensing limitation limitations limits maintenance majeure miscellaneous modification
    modifications notice notices obligations overview ownership patent patents payment payments
    permissions policy preamble privacy property provisions purpose recitals redistribution refunds
    remedies remedy renewal representations requirements resolution responsibilities responsibility
    restrictions rights schedule scope security services severability software sublicensing summary
    support survival taxes term termination terms title trademark trademarks transfer updates
    upgrades use users uses venue versions waiver warranties warranty
""")


def is_title(text: str, *, expected: bool = False) -> bool:
    """Whether `text` is set like a title and has no verb.

    It needs a word that titles commonly have, unless a title is `expected` where it stands.
    """
    if len(text) > MAX_TITLE_LENGTH or text.endswith((",", ";", "-", "...")):
        return False
    if text.count("“") > text.count("”") or text.count('"') % 2:
        return False
    words = _WORD.findall(text)
    if not 0 < len(words) <= _MAX_WORDS or not words[0][0].isupper():
        return False
    lowered = [word.lower() for word in words]
    if _has_finite_verb(lowered) or _NEVER_IN_TITLES.search(text):
        return False
    if lowered[-1] in DANGLING and len(words[-1]) > 1:
        return False
    if lowered[0] in ("this", "these", "it", "all", "any") and len(words) > 2:
        return False
    usual = not _SUBJECTS.isdisjoint(lowered)
    if all(word[0].isupper() or word in _MINOR for word in words):
        return usual or expected
    short = len(words) <= _MAX_LOWER_CASE_WORDS and (
        lowered[0] not in _MINOR or lowered[0] == "other"
    )
    named = lowered[0] in _SUBJECTS or lowered[-1] in _SUBJECTS
    return short and named and (expected or not text.endswith(".")) and not _is_order(lowered)


def is_operative(text: str) -> bool:
    """Whether a title also grants, forbids or disclaims, so that it must be read as a clause."""
    words = _WORD.findall(text.lower())
    if not words or not _OPERATIVE.isdisjoint(words) or _is_order(words):
        return True
    if not _VERDICTS.isdisjoint(words[1:] or words) or words[:2] in (
        ["free", "for"],
        ["free", "to"],
    ):
        return words[-2:] not in (["rights", "granted"], ["license", "granted"])
    return _has_finite_verb([word for word in words if word not in ("you", "we")])


def gives_verdict(text: str) -> bool:
    """Whether a title, such as "Not allowed" or "You can", says how to take what is under it."""
    words = _WORD.findall(text.lower())
    return len(words) <= _MAX_VERDICT_WORDS and not _RULING.isdisjoint(words)


def _has_finite_verb(words: list[str]) -> bool:
    """The verb of "How to Apply" is an infinitive."""
    return not _VERBS.isdisjoint(words[3:] if words[:2] == ["how", "to"] else words)


def _is_order(words: list[str]) -> bool:
    objects = ("the", "this", "these", "it", "a", "an", "any", "all", "us", "our", "your", "freely")
    return words[0] in ACTS and len(words) > 1 and words[1] in objects
