"""Rebuild words.txt: `python -m licet.indexer.reading.make_word_list`."""

import re
from collections import Counter
from itertools import pairwise

from licet.indexer.reading.hyphens import WORD_OR_COMPOUND
from licet.indexer.reading.reference import reference_files, reference_text
from licet.indexer.reading.vocabulary import WORD_LIST

_MIN_LICENSES = 3
_CUT_WORD_OR_ADDRESS = re.compile(r"\b\w+- *\n\s*\w+|(?<!\S)\S*(?:://|@|www\.)\S*")


def common_words() -> list[str]:
    """Return the words and hyphenated pairs that several English reference licenses use."""
    counts: Counter[str] = Counter()
    for _, text in filter(None, map(reference_text, reference_files())):
        found = set()
        for compound in WORD_OR_COMPOUND.findall(_CUT_WORD_OR_ADDRESS.sub(" ", text).lower()):
            parts = compound.split("-")
            found.update(map("-".join, pairwise(parts)) if len(parts) > 1 else parts)
        counts.update(found)
    return sorted(word for word, n in counts.items() if n >= _MIN_LICENSES and word.isascii())


if __name__ == "__main__":
    WORD_LIST.write_text("\n".join(common_words()) + "\n", encoding="ascii")
