"""Where a sentence ends, among the abbreviations and citations of legal text."""

import re

from licet.indexer.reading.markers import MARKER
from licet.indexer.reading.vocabulary import OPENERS, word_set

CLOSERS = "\"'”’»)]*_"
_QUOTES = "\"'“‘„«([`*_<¿¡"
_STOP = re.compile(rf"[.?!…。！？][{re.escape(CLOSERS)}]*+(?: +|(?<=[。！？]))")
_NEXT_WORD = re.compile(rf"[{re.escape(_QUOTES)}]{{0,4}}([^\W_]{{0,30}})")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)*[^\W\d_]")
_INLINE_NUMBER = re.compile(r"(?i)[:;] +(?:(?:and|or|and/or) +)?(?:\d{1,2}|[a-z]|[ivx]{2,4})$")
_ATTACHMENT = re.compile(r"(?i)(?:exhibit|appendix|schedule|annex|attachment|section|part) +\w$")
_LOOK_BACK = 20

_NEVER_LAST = word_set("""
    mr mrs ms messrs dr prof mme mlle st ste mt e.g eg i.e ie cf viz vs v incl excl approx resp attn
    esp dhr mevr bijv bzw ggf z.b d.h o.a ir drs mw
""")
_BEFORE_NUMBERS = word_set("""
    no nos nr sec secs sect art arts para paras par pp p ch chap cl vol ver vers rev fig pt subpt
    subsec reg regs stat pub tel fax ext abs blz ca cir ex jan feb mar apr jun jul aug sep sept oct
    nov dec max min op
""")
_SOMETIMES_LAST = word_set("""
    inc ltd co corp llc pty plc pte gmbh bros assn dept univ inst jr sr esq etc al seq ave blvd rd
    gov govt int intl fed civ cal supp ph.d enz usw comm proc mfg natl
""")
_ABBREVIATIONS = _NEVER_LAST | _BEFORE_NUMBERS | _SOMETIMES_LAST
# In capitals every word looks like a sentence's first, so fewer count.
_OPENERS_IN_CAPITALS = word_set("ALL IF IT NEITHER NO SOME THE THERE THESE THIS WE YOU YOUR")


def sentence_starts(text: str) -> list[int]:
    """Return the offset of each sentence of one paragraph, which has no line breaks."""
    starts = [0]
    caseless = text.islower()
    for stop in _STOP.finditer(text):
        if stop.end() < len(text) and _ends_sentence(text, starts[-1], stop, caseless):
            starts.append(stop.end())
    return starts


def ends_between(above: str, below: str) -> bool:
    """Whether a sentence ends where these two lines meet."""
    above = above[-4 * _LOOK_BACK :]
    return len(above) + 1 in sentence_starts(f"{above} {below[:_LOOK_BACK]}")


def _ends_sentence(text: str, start: int, stop: re.Match[str], caseless: bool) -> bool:
    end, after = stop.span()
    if text[end] in "。！？":
        return True
    following = _NEXT_WORD.match(text, after)
    next_word = following[1] if following else ""
    opens = next_word and (caseless or not next_word[0].islower())
    marked = (not opens or len(next_word) < 4) and MARKER.match(text, after) is not None
    if not opens and not marked:
        return False
    if text[end] != ".":
        return True
    near = max(start, end - _LOOK_BACK)
    word = text[near:end].rpartition(" ")[2].lstrip(_QUOTES).lower()
    if len(word) > 6 and word.isalpha():
        return True
    if end - start < _LOOK_BACK and _is_only_markers(text, start, after):
        return False
    if _INLINE_NUMBER.search(text, near, end):
        return False
    word = word.rpartition("/")[2].rpartition("-")[2]
    if word not in _ABBREVIATIONS and not _INITIALS.fullmatch(word):
        return True
    if word in _NEVER_LAST:
        return False
    if word in _BEFORE_NUMBERS and len(word) > 1:
        return next_word.lower() in OPENERS and len(next_word) > 1
    if marked:  # "Acme Inc. 2. Grant", but not "48 C.F.R. 12.212" or "J. R. Smith".
        return word in ("inc", "ltd", "etc", "corp", "llc") and next_word not in ("c", "C", "R")
    return _opens_sentence(text, after, next_word) or bool(_ATTACHMENT.search(text, near, end))


def _is_only_markers(text: str, start: int, end: int) -> bool:
    while start < end and (marker := MARKER.match(text, start)):
        start = marker.end()
    return start >= end


def _opens_sentence(text: str, at: int, word: str) -> bool:
    if text[at] in "([":
        return False
    if len(word) > 1 and word.isupper():
        return word in _OPENERS_IN_CAPITALS or text.startswith("IN NO ", at)
    return word[:1].isupper() and word.lower() in OPENERS and not text.startswith(".", at + 1)
