"""Tell titles and copyright lines, which differ between copies of one license, from its terms."""

import re

from licet.indexer.reading.vocabulary import known_words, word_set
from licet.indexer.records import Sentence

# A line with one of these may bind someone, however much it looks like a title or a name.
BINDING_WORDS = word_set("""
    no not non never nor neither none cannot must shall only solely except excluding unless if
    without provided subject prohibited forbidden restricted permitted allowed required requires
    noncommercial commercial personal evaluation trial confidential proprietary expires until
    fee fees pay paid sale resale you your licensee customer is are use purposes need needs
""")
FILLERS = word_set("""
    a an the and or of for by to at in its et al c present copyright copyrights portions all rights
    right reserved contributors contributor authors author others other affiliates subsidiaries
    individual respective original project developers development team community maintainers
    holder holders owner owners name names year date written created license licence version
    inc ltd llc de van von der see file as shown listed many txt md rst
""")
_WORD = re.compile(r"[^\W\d_]+")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]++@[\w.-]+")
_PLACEHOLDER = re.compile(r"<[^<>]{0,60}>|\[[^\[\]]{0,60}\]|\{[^{}]{0,60}\}")
_NOTICE = re.compile(
    r"(?i)©|\(c\) ?(?:\d{4}|\W?year)|copyright(?:ed)?\b(?! (?:notice|licen|law|grant))"
    r"|all rights reserved|^(?:authors?:|(?:written|created) by )"
)
_TITLE = re.compile(
    r"(?i)^(?:spdx-license-identifier:|licen[sc]e:|version \d)|^[^:]*\blicen[sc]e\b"
)
_LONGEST_TITLE = 12  # Words.


def is_incidental(sentence: Sentence) -> bool:
    """Whether a sentence is only a heading, a title, a copyright line or an address."""
    if sentence.heading:
        return not _binds(_WORD.findall(sentence.text))
    # An item completes its lead-in, as in "You must keep: (a) the Copyright Statement".
    is_item = sentence.lead_in and not is_copyright_line(sentence.text)
    return not is_item and is_title_or_notice(sentence.text)


def is_title_or_notice(text: str) -> bool:
    if is_copyright_line(text):
        return True
    plain = _ADDRESS.sub("", text)
    if not any(map(str.isalnum, plain)):
        return True
    return len(plain.split()) <= _LONGEST_TITLE and bool(_TITLE.search(plain)) and _is_names(plain)


def is_copyright_line(text: str) -> bool:
    return bool(_NOTICE.search(text)) and _is_names(_ADDRESS.sub("", text))


def holder_words(text: str) -> set[str]:
    """Return, in lower case, the words of the names in a copyright line."""
    names = _WORD.findall(_PLACEHOLDER.sub("", _ADDRESS.sub("", text)).lower())
    return set(names) - FILLERS


def _is_names(text: str) -> bool:
    if _binds(_WORD.findall(text)):
        return False
    common = [
        word
        for word in _WORD.findall(_PLACEHOLDER.sub("", text))
        if word.lower() not in FILLERS and word.lower() in known_words()
    ]
    # A project's name may be a common word. Where every letter is a capital, so may a holder's.
    return len(common) <= 3 if text.isupper() else sum(map(str.islower, common)) <= 1


def _binds(words: list[str]) -> bool:
    lower = [word.lower() for word in words]
    is_month = "May" in words and not {"use", "be"} & set(lower)
    return not BINDING_WORDS.isdisjoint(lower) or ("may" in lower and not is_month)
