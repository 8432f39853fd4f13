"""Words, punctuation and their places in a text."""

import re
from itertools import accumulate

LIST_MARKER = re.compile(r"\((?:[A-Za-z]|[ivx]{2,5}|[IVX]{2,5}|\d{1,2})\)")

_TOKEN = re.compile(
    rf"""(
      (?=\S)(?:[A-Za-z]++(?=[ ,;])(?<![nN]{{2}}[oO][tT])  # Most words, but not "cannot".
    | (?:https?://|www\.)[^\s<>"]*[\w/]
    | [\w.+-]{{1,64}}@\w[\w.-]*\w
    | (?i:and/or\b | can(?=not\b) | [a-z]{{1,8}}(?=n['’]t\b) | n['’]t\b)
    | (?<=[\w. ])['’](?i:s|re|ve|ll|d|m)\b(?!['’])
    | (?:[A-Za-z]\.){{2,}} | [A-Z]\.(?=\ [A-Z]\.) | (?<=[A-Z]\.\ )[A-Z]\.
    | (?:(?i:inc|ltd|corp|co)|Mrs?|Ms|Dr|St|Jr|Sec|etc|vs)\.(?!\w|$)
    | (?<![^\s\d:;,)]){LIST_MARKER.pattern}
    | [A-Za-z]{{4,}}+(?=\.(?!Net|NET)[A-Z][A-Za-z]*\ )   # "License.No use": a space was lost.
    | \w+(?:(?:[-‐‑.&]|(?<=\d)[,:/](?=\d)|['’](?=\w\w\w))\w+)*(?:\([sS]\))?
    | (?<=[ "'])\.[A-Za-z]\w*                         # ".NET"
    | ``|''|-{{2,}}|\.{{2,}}
    | \S
    ))""",
    re.VERBOSE,
)


def split_words(text: str) -> tuple[tuple[str, ...], tuple[int, ...], tuple[int, ...]]:
    """Return the words of `text`, the offset at which each starts, and that at which it ends.

    Hyphenated words, addresses and list markers such as "(iv)" stay whole. Clitics are split as
    in the Penn Treebank: "can't" is "ca" and "n't".
    """
    pieces = _TOKEN.split(text)
    offsets = tuple(accumulate(map(len, pieces)))
    return tuple(pieces[1::2]), offsets[:-1:2], offsets[1::2]
