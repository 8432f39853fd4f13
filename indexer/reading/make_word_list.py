"""Rebuild words.txt: `python -m licet.indexer.reading.make_word_list`."""

import re
from collections import Counter
from itertools import pairwise

from licet.indexer.reading.hyphens import WORD_OR_COMPOUND
from licet.indexer.reading.language import FOREIGN_WORDS
from licet.indexer.reading.reference import reference_files, reference_text
from licet.indexer.reading.vocabulary import WORD_LIST

_MIN_LICENSES = 3
_CUT_WORD_OR_ADDRESS = re.compile(r"\b\w+- *\n\s*\w+|(?<!\S)\S*(?:://|@|www\.)\S*")


def common_words() -> list[str]:
    """Return the words and hyphenated pairs that several English reference licenses use."""
    counts: Counter[str] = Counter()
    for _, text in filter(None, map(reference_text, reference_files())):
        found: set[str] = set()
        for paragraph in _CUT_WORD_OR_ADDRESS.sub(" ", text).lower().split("\n\n"):
            words = WORD_OR_COMPOUND.findall(paragraph)
            if len(FOREIGN_WORDS.intersection(words)) < 2:  # Many licenses have a French part.
                for parts in (word.split("-") for word in words):
                    found.update(map("-".join, pairwise(parts)) if len(parts) > 1 else parts)
        counts.update(found)
    # Of "re-export" and "reexport", a cut word should get the commoner spelling.
    return sorted(
        word
        for word, count in counts.items()
        if count >= max(_MIN_LICENSES, counts[word.replace("-", "")]) and word.isascii()
    )


if __name__ == "__main__":
    WORD_LIST.write_text("\n".join(common_words()) + "\n", encoding="ascii")
