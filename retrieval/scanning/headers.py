"""The comments at the top of a source file, where it may state a license of its own."""

import os
import re

from licet.retrieval.scanning.files import TermsFile

HEAD_BYTES = 8192

# What may stand above a header: a byte order mark, a script's first line, "use strict".
_PREAMBLE = r"\xef\xbb\xbf|#![^\n]*+|<\?(?:php|xml[^>\n]*+>)|[\"']use \w++[\"'];?"
_BLOCK = r"/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)|\(\*.*?(?:\*\)|\Z)|\{-.*?(?:-\}|\Z)"
_LINE = r"(?://|#(?![a-z\[])|--|;|%)[^\n]*+"
_DOCSTRING = r"[ru]?(\"\"\"|''').*?(?:\1|\Z)"
_COMMENT = re.compile(rf"\s*+(?:{_PREAMBLE}|{_BLOCK}|{_LINE}|{_DOCSTRING})".encode(), re.DOTALL)
_GAP = re.compile(rb"\n[ \t\r]*+\n|\n(?=[ru]?(?:\"\"\"|'''))")  # A docstring is a paragraph too.
_CUES = "licen copyright © (c) /*! gpl warrant proprietary confidential commercial".encode().split()
_CUES += [b"closed source", b"closed-source"]
_YEARS = re.compile(rb"\b(?:19|20)\d\d\b")


def read_head(path: str) -> bytes:
    """A source file that cannot be opened cannot be shipped either, so it has no header."""
    try:
        descriptor = os.open(path, os.O_RDONLY)  # At half the cost of `open`.
        try:
            return os.read(descriptor, HEAD_BYTES)
        finally:
            os.close(descriptor)
    except OSError:
        return b""


def find_header(path: str, head: bytes) -> TermsFile | None:
    """Return the paragraphs of comment above the first code, as far as they speak of rights."""
    end = 0
    while found := _COMMENT.match(head, end):
        end = found.end()
    comments = head[:end].lower()
    cues = [(at, comments.rfind(cue)) for cue in _CUES if (at := comments.find(cue)) >= 0]
    if not cues:
        return None
    first, last = min(it[0] for it in cues), max(it[1] for it in cues)
    start = max((it.end() for it in _GAP.finditer(comments, 0, first)), default=0)
    stop = gap.start() if (gap := _GAP.search(comments, last)) else end
    return TermsFile(path, "header", b"\n" * head.count(b"\n", 0, start) + head[start:stop])


def without_years(header: TermsFile) -> bytes:
    """Return what is the same in the headers of most of a package's files."""
    return _YEARS.sub(b"", header.data or b"").strip()
