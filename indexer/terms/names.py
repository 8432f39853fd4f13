"""Find the words that a corpus uses as names of companies, products, people and places."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.resources import files

from licet.indexer.terms.tokens import tokenize
from licet.indexer.terms.words import stem_words, words

# A capital after a lower-case word is no sentence start, heading or shouted paragraph.
_CAPITALIZED_IN_PROSE = re.compile(r" [a-z]+,? \(?[\"“]?((?:[A-Z][A-Za-z0-9]+\b[ -]?){1,3})")
_PUNCTUATION = ".,;:()\"'“”"
_MOST_LOWER_CASE_SHARE = 0.1


def find_names(texts: Sequence[str], *, spare: Iterable[str] = ()) -> frozenset[str]:
    """Return, in lower case, the words that are capitalized in prose and hardly ever plain.

    Defined terms such as "Licensee" look the same, so those of `defined_words.txt` are spared,
    and so is every word of the texts in `spare`.
    """
    corpus = "\n".join(texts)
    capitalized = Counter(words(" ".join(_CAPITALIZED_IN_PROSE.findall(corpus))))
    candidates = list(capitalized)
    # Splitting at spaces alone keeps "www.acme.com" from counting as a plain "acme".
    written = Counter(corpus.split())
    plain: Counter[str] = Counter()
    for chunk, uses in written.items():
        if chunk.islower():
            plain[chunk.strip(_PUNCTUATION)] += uses
    defined = files(__package__).joinpath("defined_words.txt").read_text(encoding="utf-8")
    spared = set(stem_words(tokenize([defined, *spare]).words))
    return frozenset(
        word
        for word, stem in zip(candidates, stem_words(candidates), strict=True)
        if stem not in spared and plain[word] <= _MOST_LOWER_CASE_SHARE * capitalized[word]
    )
