"""Smooth out "In no event ... will A, or anyone who ..., be liable".

Nearly every license has this sentence. Its negation, modal and verb stand far apart, with clauses
and odd names between them, and misreading it turns a disclaimer into a duty.
"""

from licet.indexer.relations.lexicon import LIABILITIES

_REACH = 120  # In words, from the negation to the verb.
_AS_PHRASE = str.maketrans("IUWtTLY:;.Mbzdngeho", "iPPPPPRPPPJJJJJJJJJ")
_AS_NAME = str.maketrans("IiUWtTLY:;.-!Mbzdngehop", "Z" * 23)


def flatten_disclaimers(codes: str, lower: list[str]) -> str:
    """Return `codes` with no verb or clause left between the parts of such a sentence."""
    floor = 0
    for verb in [place for place, word in enumerate(lower) if word in ("be", "have")]:
        if LIABILITIES.isdisjoint(lower[verb : verb + 5]) or codes[verb - 1] in "MT!":
            continue
        negation = _fronted_negation(codes, lower, max(floor, verb - _REACH), verb)
        modal = codes.find("M", negation, verb) if negation >= 0 else -1
        if modal >= 0:
            before = codes[negation:modal].translate(_AS_PHRASE)
            subject = codes[modal + 1 : verb].translate(_AS_NAME)
            codes = f"{codes[:negation]}{before}M{subject}{codes[verb:]}"
        floor = verb
    return codes


def _fronted_negation(codes: str, lower: list[str], start: int, end: int) -> int:
    """Return where "in no" or "under no" first stands, or -1. An idiom has only its first word."""
    for place in range(start, end):
        if lower[place] in ("in", "under") and (codes[place] == "!" or lower[place + 1] == "no"):
            return place
    return -1
