"""Tell a holder's or a product's name from terms that stand where a name should."""

import re
from collections.abc import Collection

from licet.indexer.matching.lookup import load_lookup
from licet.indexer.matching.words import WORD, split_words
from licet.indexer.reading.vocabulary import word_set

# What a license calls those who stand behind it.
HOLDERS = word_set("""
    author authors contributor contributors copyright holder holders owner owners regents
    organization university foundation company corporation project developers maintainers
    affiliates subsidiaries suppliers licensors employer employers copyrights
    creator creators collaborators
""")
# The other ordinary words in holders' names. No row of them can lay down a term.
IN_NAMES = HOLDERS | word_set("""
    a an and or the of by at its their other others individual original various many respective
    c s et al etc present current year years yyyy name names fullname dot de la le du des van von
    der js node npm meta suite floor fifth street
    inc ltd limited llc corp co group team community committee consortium association society
    institute laboratory laboratories center centre department school board trustees collective
    software free open source technology technologies systems solutions services media digital
    international national global computer computing science information internet web network
    networks data research design development engineering communications platforms labs
""")
_ENDINGS = HOLDERS | word_set("""
    and the its other others individual et al present inc ltd llc corp co gmbh jr mailto
""")
_ORDINARY_FROM = 3  # Licenses that have a word in lower case.
_COMMON_FROM = 40
_MOST_IN_A_ROW = 5  # Strange words with nothing between them. More are a sentence in some language.
_MOST_IN_LOWER_CASE = 3
_LONGEST_CASELESS = 3  # Characters of a Chinese, Japanese or Korean name.
_ADDRESS = re.compile(
    r"(?<![\w.+-])(?:[\w.+-]+@[\w.-]+|(?:https?://|www\.)[^\s<>()]+"
    r"|[\w.-]+\.(?:com|org|net|io|dev|me|edu)\b[^\s<>()]*)"
)
_RESERVED = re.compile(r"(?i)\ball\s+rights?\s+reserved\b")
_ASIDE = re.compile(
    rf"{_RESERVED.pattern}|\bto (?:present|date)\b|(?<=contributors) to\b"
    r"|\b(?:see|listed in) (?:the )?(?:file )?(?:AUTHORS|CONTRIBUTORS)(?:\.\w+| file)*"
    r"(?: for (?:more )?(?:details|information))?"
)
# A price, Creative Commons' letters, and words run together, as in "NoAI".
_MARKS_OF_TERMS = re.compile(
    r"[$€£¥]\s?\d|\bN[CD]\b|\b(?:No|Non|Not)[A-Z]|\b(?i:no|non|not)-[\w-]+@"
)
_BREAK = re.compile(r"[,;()<>&/]|\d+")
_PAUSE = re.compile(r"[,;:()\[\]<>|–—]|\s-|(?<=\w\w)\.\s|\b\d++|@[\w-]++")

_MARK = r"(?:©|\([cC]\)|(?i:copyright(?:ed|s)?\b:?|\bcopr\.))"
_YEAR = r"(?:19|20)\d\d"
# A mark with a year or a second mark soon after it, a sign, or the word at the start of a sentence.
_STATEMENT = re.compile(
    rf"(?:\b(?i:portions|parts) |SPDX-File)?"
    rf"(?:{_MARK}(?=[\s,]*(?:{_MARK}|(?:by )?{_YEAR}))|©"
    r"|^(?:Copyright|COPYRIGHT)\b:?(?= (?!(?i:notice|holder|owner|licen|law|and|statement|in)\w*\b)"
    rf"[^\sa-z])|CopyrightText:)(?:[\s,]*{_MARK})*"
)


def find_statements(text: str) -> list[int]:
    """Return where each copyright statement starts in a sentence."""
    if "opyr" not in text and "©" not in text and "(c)" not in text.lower() and "OPYR" not in text:
        return []
    return [found.start() for found in _STATEMENT.finditer(text)]


def reserves_rights(text: str) -> bool:
    return _RESERVED.search(text) is not None


def is_ordinary(word: str) -> bool:
    return len(word) > 1 and load_lookup().uses(word) >= _ORDINARY_FROM


def is_name(text: str, familiar: Collection[str] = ()) -> bool:
    """Whether `text` is only names, years and addresses. Words that are `familiar` are names.

    It errs towards no: "Jane Price" may be a holder, but "Acme Trial" may be a term.
    """
    if _MARKS_OF_TERMS.search(text) or not all(map(_is_plain_address, _ADDRESS.findall(text))):
        return False
    bare = _ASIDE.sub(",", _STATEMENT.sub(",", _ADDRESS.sub(",", text)))
    strange = []
    for part in _BREAK.split(bare):
        row = 0
        for typed, word in zip(WORD.findall(part), split_words(part), strict=True):
            if word in IN_NAMES or word in familiar or (len(word) == 1 and word.isascii()):
                row = 0
            elif is_ordinary(word) or not word.isalpha() or (row := row + 1) > _MOST_IN_A_ROW:
                return False
            else:
                strange.append(typed)
    if any(word.upper() == word.lower() for word in strange):
        return len(strange) == 1 and len(strange[0]) <= _LONGEST_CASELESS
    small = [word for word in strange if word.islower()]
    return len(small) <= _MOST_IN_LOWER_CASE and all(map(str.isascii, small))


def has_afterword(text: str, familiar: Collection[str]) -> bool:
    """Whether a word or two are set off after a holder, as in "Jane Doe (Nagware)"."""
    bare = _ASIDE.sub(",", _STATEMENT.sub(",", _ADDRESS.sub(",", text)))
    parts = [(part, words) for part in _PAUSE.split(bare) if (words := split_words(part))]
    return any(
        (len(words) == 1 or part.islower())
        and any(len(it) > 1 and it not in _ENDINGS and it not in familiar for it in words)
        for part, words in parts[1:]
    )


def _is_plain_address(address: str) -> bool:
    """Whether it has no room for terms, as "acme.com/commercial-use" has."""
    host, _, path = re.sub(r"^https?://|^www\.", "", address).partition("/")

    def telling(text: str) -> int:
        words = set(split_words(text)) - IN_NAMES - {"com", "org", "net", "www"}
        return sum(len(word) > 1 and load_lookup().uses(word) >= _COMMON_FROM for word in words)

    return telling(host) <= 1 and not telling(path)
