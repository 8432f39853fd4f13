"""The amounts, periods and places in a sentence, each given to the claim that it belongs to.

The reader decides which sentence speaks of which topic. This only finds the words of the value.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from licet.indexer.reading.vocabulary import REFERRING, word_set
from licet.indexer.records import Claim, Span
from licet.indexer.tagging import Tagged, tag

_SPELLED = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven"
    r"|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million)"
)
_WORDS = rf"{_SPELLED}(?:[ -](?:and )?{_SPELLED}){{0,6}}\b"
_DIGITS = r"\d{1,9}(?:[,.]\d{1,3}){0,4}"
_NUMBER = rf"(?<![\w.§])(?:{_DIGITS}|{_WORDS})(?: ?\((?:{_DIGITS}|{_WORDS})\))?"
_BOUND = (
    r"(?:\b(?:within|at least|up to|(?:a )?(?:maximum|minimum) of|only|under|over|below|successive"
    r"|(?:not? )?(?:more|less|later|fewer|younger|older) than) )?"
)
_UNIT = r"(?:(?:calendar|business|working|consecutive|full) )?(?:hour|day|week|month|year)s?\b"
_SIGN = r"(?:\b(?:US|CA|AU|A|C) ?)?[$€£¥]|\b(?:USD|EUR|GBP|CHF|CAD|AUD|JPY|SEK|NOK)\b"
_CURRENCY = r"(?:U\.?S\.? |United States |Canadian )?(?:dollars?|euros?|pounds?|yen|francs?)\b"
_SUM = rf"(?:{_SIGN}) ?{_DIGITS}(?: million)?|{_NUMBER} ?(?:{_CURRENCY}|{_SIGN})"

_DURATION = re.compile(
    rf"{_BOUND}(?:(?:{_NUMBER}(?: or | to |[-–]))?{_NUMBER}[ -]?{_UNIT}|(?<=within )a {_UNIT})"
    r"(?! (?:old|of age))",
    re.I,
)
_AMOUNT = re.compile(
    rf"(?:{_SUM})(?: \([^()]{{0,12}}\d[^()]{{0,12}}\))?"
    rf"|{_NUMBER} ?(?:%|per ?cent\b)(?: \({_DIGITS} ?%\))?\)?(?: (?:per|a) \w+)?",
    re.I,
)
_AGE = re.compile(
    rf"{_BOUND}(?:(?:the )?aged? (?:of )?)?{_NUMBER}(?: years?(?: old| of age)?)?"
    r"(?: or (?:older|over|above|younger))?(?![\w.]\w|\))|\b(?:the )?(?:legal )?age of majority",
    re.I,
)
_COUNT = re.compile(rf"{_BOUND}(?:{_NUMBER}|\b(?:a )?single)(?=[ -]\w)", re.I)
_CEILING = re.compile(
    r"\b(?:exceed(?:s|ing)?|(?<!not )limited(?:,? [^,]{1,40}?,?)?? to|capped at|in excess of"
    r"|(?:more|greater) than|(?:up to|to) (?:a|the) maximum of|(?:be|is) at most"
    r"|to(?= the (?:greater|lesser)))\b[:,]? ",
    re.I,
)
_MONEY = re.compile(
    rf"{_SUM}|\bamounts?\b(?! and\b|[,.;])"
    r"|\b(?:fees?|price|sums?|charges|paid|payable|payments?|refund)\b",
    re.I,
)
_CLAUSE_END = re.compile(
    r"(?<!U\.S)\.(?!\w)|;(?! (?:and |or )?\(\w+\))|,? (?:even if|regardless|provided|except|save)\b"
    r"|, (?!(?:if any|for|or|whichever|the|and \(\w+\))\b|\d|\(|and the)",
    re.I,
)
_REFERENCE = re.compile(rf"\b(?:{'|'.join(sorted(REFERRING))}|chapter) \(?$", re.I)
_LONGEST_CAP = 420  # Characters.
_NEAR = 90  # Characters.
_LONGEST_SENTENCE = 4_000  # Characters. In a longer one, nearness says little.

_NOUNS = ("NN", "NNS", "NNP", "NNPS")
_MODIFIERS = (*_NOUNS, "JJ", "POS", "PRP$", "VBN")
_INSTITUTIONS = word_set("law laws court courts tribunals")
_PLACING = word_set("of in within at for")
_BETWEEN = word_set("""
    the located situated sitting seated based applicable force effect competent jurisdiction state
    city county province
""")
_NO_PLACES = word_set("""
    agreement terms license section law laws court courts conflict conflicts choice governing
    applicable local federal such other accordance connection respect respects equity country
""")
_IS = (["be"], ["is"], ["are"])  # "You must be 18".
_POSSESSIVES = word_set("' ’ 's ’s")
_SINCE = word_set("of after before from following preceding")
_LONGEST_PHRASE = 6  # Words.


class Value(NamedTuple):
    claim: Claim
    text: str  # The sentence's own words.


def find_values(texts: Sequence[str], claims: Sequence[Sequence[Claim]]) -> list[list[Value]]:
    """Return each sentence's values, in order. One that several claims want goes to the nearest."""
    wanted = [
        place
        for place, found in enumerate(claims)
        if len(texts[place]) <= _LONGEST_SENTENCE and any(map(_finders, found))
    ]
    values: list[list[Value]] = [[] for _ in texts]
    for place, tagged in zip(wanted, tag([texts[place] for place in wanted]), strict=True):
        values[place] = _values(tagged, claims[place])
    return values


def _values(tagged: Tagged, claims: Sequence[Claim]) -> list[Value]:
    taken: dict[Span, Claim] = {}
    for find in _FINDERS:
        if takers := [claim for claim in claims if find in _finders(claim)]:
            for span in find(tagged):
                claim = min(takers, key=partial(_distance, span))
                # A place further off is where the user lives, or where the product was bought.
                is_near = find is not _places or 0 < span[0] - claim.at[1] <= _NEAR
                if is_near and all(end <= span[0] or span[1] <= start for start, end in taken):
                    taken[span] = claim
    return [Value(taken[span], tagged.text[slice(*span)]) for span in sorted(taken)]


def _distance(span: Span, claim: Claim) -> int:
    return max(span[0] - claim.at[1], claim.at[0] - span[1], 0)


def _caps(tagged: Tagged) -> Iterator[Span]:
    """Yield what follows "shall not exceed", if it is money, and then any sum by itself."""
    text = tagged.text
    for ceiling in _CEILING.finditer(text):
        start = ceiling.end()
        if money := _MONEY.search(text, start, start + _NEAR):
            stop = _CLAUSE_END.search(text, money.end())
            end = stop.start() if stop else len(text)
            if end - start <= _LONGEST_CAP:
                yield start, end
    yield from _amounts(tagged)


def _amounts(tagged: Tagged) -> Iterator[Span]:
    for match in _AMOUNT.finditer(tagged.text):
        yield match.start(), match.end() - (match[0].count(")") > match[0].count("("))


def _durations(tagged: Tagged) -> Iterator[Span]:
    """Take in what a period is of, or runs from: "30 days' notice", "a year after delivery"."""
    for match in _DURATION.finditer(tagged.text):
        first = after = _word_after(tagged, match.end())
        following = [word.lower() for word in tagged.words[after : after + 2]]
        if not _POSSESSIVES.isdisjoint(following[:1]):
            first = after = after + 1
        elif not _SINCE.isdisjoint(following[:1]):
            after += 1
        elif following == ["prior", "to"]:
            after += 2
        elif following and tagged.tags[after] == "DT":
            after = len(tagged.words)
        end = _phrase_end(tagged, after)
        if end and end < len(tagged.words) and tagged.words[end].lower() == "of":
            end = _phrase_end(tagged, end + 1) or end
        # In "from the date you pay" and "after it ends", the phrase alone would mislead.
        if end and end < len(tagged.words) and after > first and _opens_clause(tagged, end):
            end = None
        yield match.start(), tagged.ends[end - 1] if end else match.end()


def _opens_clause(tagged: Tagged, at: int) -> bool:
    is_linked = tagged.words[at].lower() in ("that", "of", "on") or tagged.words[at - 1] == "date"
    return is_linked or tagged.tags[at] in ("VBZ", "VBD", "VBP", "PRP", "DT")


def _ages(tagged: Tagged) -> Iterator[Span]:
    for match in _AGE.finditer(tagged.text):
        is_bare = " " not in match[0] and tagged.text[: match.start()].split()[-1:] not in _IS
        if not (is_bare or _is_reference(tagged, match.start())):
            yield match.span()


def _counts(tagged: Tagged) -> Iterator[Span]:
    for match in _COUNT.finditer(tagged.text):
        after = _word_after(tagged, match.end())
        end = after if tagged.text[match.end()] == "-" else _phrase_end(tagged, after)
        if end and not _is_reference(tagged, match.start()):
            if end < len(tagged.words) and tagged.words[end].lower() == "per":
                end = _phrase_end(tagged, end + 1) or end
            yield match.start(), tagged.ends[end - 1]


def _is_reference(tagged: Tagged, start: int) -> bool:
    return bool(_REFERENCE.search(tagged.text, max(start - 14, 0), start))


def _word_after(tagged: Tagged, offset: int) -> int:
    return next((at for at, it in enumerate(tagged.starts) if it >= offset), len(tagged.words))


def _phrase_end(tagged: Tagged, first: int) -> int | None:
    """Return the place after the last noun of the simple noun phrase that starts here, if any."""
    end = None
    for at in range(first, min(first + _LONGEST_PHRASE, len(tagged.words))):
        part = "POS" if tagged.words[at].lower() in _POSSESSIVES else tagged.tags[at]
        if part in _NOUNS and tagged.words[at][0].isalpha():
            end = at + 1
            continue
        is_over = end and "POS" not in (part, tagged.tags[at - 1])
        if is_over or not (part in (*_MODIFIERS, "RB") or (part, at) == ("DT", first)):
            break
    return end


def _institutions(tagged: Tagged) -> Iterator[Span]:
    """Yield each law or court that has a name: "Irish law", "the courts located in Paris"."""
    for head, word in enumerate(tagged.words):
        if word.lower() in _INSTITUTIONS:
            first, last = _modifiers_start(tagged, head), _names_end(tagged, head)
            if last > head or any(_is_name(tagged, at) for at in range(first, head)):
                yield tagged.starts[first], tagged.ends[last]


def _places(tagged: Tagged) -> Iterator[Span]:
    """Yield the names of places, as in "venue lies in Austin, Texas"."""
    for at, word in enumerate(tagged.words):
        if word.lower() == "in" and (last := _names_end(tagged, at - 1)) > at:
            # "In the English language" and "in the Demand" name no place.
            is_defined = last == at + 2 and tagged.tags[at + 1] == "DT"
            if not is_defined:
                yield tagged.starts[at + 1], tagged.ends[last]


def _modifiers_start(tagged: Tagged, head: int) -> int:
    first = head
    while first and head - first < _LONGEST_PHRASE:
        part = tagged.tags[first - 1]
        joins = part == "CC" and first < head and first > 1 and tagged.tags[first - 2] in _MODIFIERS
        if part == "DT":
            return first - 1
        if not (joins or part in (*_NOUNS, "JJ", "POS")):
            break
        first -= 1
    return first


def _names_end(tagged: Tagged, head: int) -> int:
    """Return the last name in the phrases of place that follow `head`, or `head` itself."""
    last, is_placed = head, False
    for at in range(head + 1, len(tagged.words)):
        word = tagged.words[at].lower()
        if word in REFERRING or (word in _INSTITUTIONS and last < at - 1):
            break
        if word in _PLACING:
            is_placed = True
        elif is_placed and word not in _BETWEEN and _is_name(tagged, at):
            last = at
        elif word not in _BETWEEN and not (word in (",", "and", "or") and at - last < 4):
            break
    return last


def _is_name(tagged: Tagged, at: int) -> bool:
    """A capital tells nothing at the start of a sentence, nor where every letter is one."""
    word, part = tagged.words[at], tagged.tags[at]
    if not word[0].isupper() or word.lower() in _NO_PLACES:
        return False
    return part in (_NOUNS if word.isupper() else (*_NOUNS, "JJ") if at else ("NNP", "JJ"))


_Finder = Callable[[Tagged], Iterator[Span]]
# Where the words of two values overlap, the one that is found first stands.
_FINDERS: tuple[_Finder, ...] = (
    _caps,
    _ages,
    _durations,
    _amounts,
    _counts,
    _institutions,
    _places,
)
_BY_TOPIC: dict[str | None, tuple[_Finder, ...]] = {
    "governing-law": (_institutions, _places),
    "arbitration": (_durations, _places),
    "liability-limit": (_caps,),
    "age-limit": (_ages,),
    "copy-limit": (_counts,),
    "fees": (_durations, _amounts),
    "price-change": (_durations, _amounts),
    "insurance": (_amounts,),
    "support": (_amounts,),
    **dict.fromkeys(
        word_set("""
            term renewal trial-use termination amendment service-change refunds limited-warranty
            claim-deadline audit data-retention non-compete confidentiality source-disclosure
        """),
        (_durations,),
    ),
}


def _finders(claim: Claim) -> tuple[_Finder, ...]:
    if claim.stance == "denies":  # A law that is excluded is not the governing one.
        return ()
    if (claim.topic, claim.stance) == ("arbitration", "states"):  # Its periods are small print.
        return (_places,)
    return _BY_TOPIC.get(claim.topic, ())
