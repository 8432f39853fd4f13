"""Know a sentence again, in another file or on another day."""

import warnings

from licet.indexer.errors import LicetError
from licet.indexer.matching.words import split_words
from licet.indexer.reading import read_document
from licet.indexer.reading.content import STDIN
from licet.indexer.records import Sentence

_SIGNS = frozenset("$€£¥%<>≤≥")  # Matching has no need of these, but a price or a limit has.


def wording(*parts: str) -> str:
    """Return what stays the same when text is wrapped or punctuated anew."""
    return "\n".join(
        " ".join([*split_words(part), *filter(_SIGNS.__contains__, part)]) for part in parts
    )


def sentences_of(path: str) -> tuple[Sentence, ...]:
    """Read a file again, since a scan keeps only the sentences that no known text accounts for.

    Return none for standard input and for a member of an archive.
    """
    try:
        with warnings.catch_warnings(action="ignore"):  # The scan has reported all that.
            return () if path == STDIN else read_document(path).sentences
    except LicetError:
        return ()
