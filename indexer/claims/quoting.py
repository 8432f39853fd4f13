"""Write out one clause of a sentence in the document's own words.

Grammar can mistake where a long clause starts or ends, and a quotation that loses a "not" is worse
than a long one. So words are left out only where they are plainly another item's or another rule's.
"""

import re
from collections.abc import Iterator, Sequence

from licet.indexer.records import Span

_BOUNDARY = re.compile(r";|(?<!\S)\(?(?:[a-z]|[ivx]{2,4})\)(?= )|(?<=[:;,] )\(?\d\d?\)(?= )")
_LETTER = re.compile(r"[^\W\d_]")
_MOST_ADDED = 400  # Characters at one place.


def quote(whole: str, stretches: Sequence[Span], rivals: Sequence[int]) -> str:
    """Join a clause's stretches with "…". `rivals` are where the verbs of other rules stand."""
    edges = [0, *(edge for stretch in stretches for edge in stretch), len(whole)]
    kept = list(stretches)
    for gap in zip(edges[::2], edges[1::2], strict=True):
        for start, end in _own_parts(whole, *gap):
            if end - start <= _MOST_ADDED and not any(start <= it < end for it in rivals):
                kept.append((start, end))
    pieces, done = [""], 0
    for start, end in sorted(kept):
        if _LETTER.search(whole, done, start):
            pieces.append(whole[start:end])
        else:
            pieces[-1] += whole[done:end]
        done = end
    if _LETTER.search(whole, done):
        pieces.append("")
    else:
        pieces[-1] += whole[done:]
    return " … ".join(piece.strip() for piece in pieces).strip()


def _own_parts(whole: str, start: int, end: int) -> Iterator[Span]:
    """Yield what lies between two stretches, less the items of a list that stand there."""
    found = list(_BOUNDARY.finditer(whole, start, end + 1))
    if not found:
        yield start, end
        return
    if end == len(whole) or found[0][0] != ";":  # The rest of its item, or the head of its list.
        yield start, found[0].start()
    if end < len(whole):
        yield min(found[-1].end(), end), end
    elif found[0][0] != ";" and not _BOUNDARY.search(whole, 0, start):
        yield found[0].start(), end  # A list that opens within the clause is its object.
