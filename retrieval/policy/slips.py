"""Changes to a known text that can cost its user nothing."""

from rapidfuzz.distance import OSA

from licet.indexer.matching.lookup import load_lookup
from licet.indexer.matching.names import HOLDERS
from licet.indexer.matching.precedents import is_usual_sentence
from licet.indexer.matching.words import WORD, Passage, split_words
from licet.indexer.reading import split_text
from licet.indexer.reading.vocabulary import DANGLING, NEGATED_VERBS
from licet.indexer.records import Sentence
from licet.retrieval.scanning.entries import ChangedWords, LeftoverSentence, ScanEntry

# A clause with only these grants nothing, and asks no more than to keep a notice or spare a name.
_LIGHT = {"warranty-disclaimer", "liability-limit", "notice-retention", "trademark"}
_JOINING = DANGLING - NEGATED_VERBS - {"no", "not", "cannot", "without", "unless", "if", "for"}
_LONGEST_UNREAD_LOSS = 4  # Words.
_LEAST_MISSPELLED = 4  # Letters.
_FINITE = ("MD", "VBP", "VBZ")


def is_slip(leftover: LeftoverSentence, entry: ScanEntry) -> bool:
    """Whether a light clause only lacks words that grant nothing, or has its holder put in."""
    topics = {claim.topic for claim in (*leftover.claims, *leftover.not_understood)}
    if leftover.kind != "changed" or not leftover.claims or not topics <= _LIGHT:
        return False
    allowed = {*_JOINING, *(word for it in leftover.changes for word in split_words(it.known))}
    if "notice-retention" not in topics:  # There, a noun would be one more thing to include.
        allowed.update(HOLDERS, split_words(" ".join([entry.name or "", *entry.holders])))
    if topics == {"trademark"}:  # However many names it spares, the work itself stays free.
        names = filter(str.istitle, WORD.findall(leftover.text))
        allowed.update(("not", "for"), map(str.lower, names), _whose_names(leftover.text))
    if _is_borrowed(leftover.text):
        allowed.update(split_words(leftover.text))
    return all(
        _is_typo(it) or (allowed.issuperset(split_words(it.words)) and not _loses_a_grant(it))
        for it in leftover.changes
    )


def _whose_names(clause: str) -> list[str]:
    """Return the words between "name" and the clause's verb, if it has only one."""
    from licet.indexer.tagging import tag

    [tagged] = tag([clause])
    verbs = [at for at, it in zip(tagged.starts, tagged.tags, strict=True) if it in _FINITE]
    return split_words(clause[: verbs[0]].lower().partition("name")[2]) if len(verbs) == 1 else []


def _is_borrowed(clause: str) -> bool:
    """Whether it is a whole sentence of a BSD license, as in some copies of others."""
    code = Passage([Sentence(clause)], load_lookup().codes).code
    return is_usual_sentence(code, ("bsd-simplified", "bsd-new"))


def _is_typo(change: ChangedWords) -> bool:
    typed, known = change.words.lower(), change.known.lower()
    return len(known) >= _LEAST_MISSPELLED and OSA.distance(typed, known) <= 1


def _loses_a_grant(change: ChangedWords) -> bool:
    if len(change.known.split()) <= _LONGEST_UNREAD_LOSS:
        return False
    from licet.indexer.claims import interpret

    return any(
        claim.stance in ("may", "need-not")
        for reading in interpret(split_text(change.known))
        for claim in (*reading.claims, *reading.not_understood)
    )
