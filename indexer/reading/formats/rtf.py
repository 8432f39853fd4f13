"""Rich Text Format."""

import re
from collections.abc import Iterator
from pathlib import Path

from striprtf.striprtf import rtf_to_text

from licet.indexer.reading import limits
from licet.indexer.reading.layout import Layout

_BRACE_OR_ESCAPE = re.compile(r"\\[\\{}]|[{}]")
_WORD_END = r"(?![a-z0-9])"
# striprtf drops list numbers, keeps deleted and hidden text, and appends each link's address.
# These rewrites come first. To it, `\*` means "skip the rest of this group".
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\\\", r"\\'5c"),
        (r"(?:\\\*)?\\(?:listtext|pntext)" + _WORD_END, r"\\plain"),
        (
            r"\\(deleted|v)" + _WORD_END + r"(?:(?!\\\1\b)[^{}])*?\\(?:\1[0]|plain)" + _WORD_END,
            r"\\b0",
        ),
        (r"\\(?:deleted|v|strike)1?" + _WORD_END + r"(?![^{}]{0,200}\\strike0)", r"\\*"),
        (r"(?i)HYPERLINK(?=\s+[\"\\])", ""),
        (r"\\(?:nest)?cell" + _WORD_END, r"\\par"),
        (r"\\line" + _WORD_END + " ?", r"{\\uc0\\u8232 }"),
        (r"\\(?:page|row)" + _WORD_END, r"\\b0"),
    )
]
_PICTURE_DATA = re.compile(r"(?<![0-9a-f])(?:[0-9a-f]{64,}+\s*+){2,}+")
_FOOTNOTE = re.compile(r"\{(?:\\\*)?\\footnote" + _WORD_END)


def read(data: bytes, path: Path | str) -> Layout:
    """Lay out the text with its changes accepted, then its footnotes. A line is a paragraph."""
    source = _PICTURE_DATA.sub("", data.decode("cp1252", errors="replace"))  # RTF itself is ASCII.
    source = source[source.index("{") :]
    limits.require_size(path, len(source), limits.MAX_TEXT_BYTES, what="holds text")
    for pattern, replacement in _REWRITES:
        source = pattern.sub(replacement, source)
    notes = "".join(_footnotes(source, path))
    source = f"{source.rpartition('}')[0]}{notes}}}"
    try:
        text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise limits.damaged(path, "RTF", error) from error
    # RTF writes a character outside the basic plane as its two UTF-16 halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    layout = Layout()
    for number, paragraph in enumerate(text.replace("\r", "").split("\n"), 1):
        layout.add_paragraph(paragraph, number)
    return layout


def _footnotes(source: str, path: Path | str) -> Iterator[str]:
    """Yield each footnote as a paragraph, and check the nesting on the way."""
    depth = 0
    note = None  # Where the open footnote's text starts, and at what depth.
    for found in _BRACE_OR_ESCAPE.finditer(source):
        if found[0] == "{":
            depth += 1
            limits.require_nesting(path, depth)
            if note is None and (opening := _FOOTNOTE.match(source, found.start())):
                note = opening.end(), depth
        elif found[0] == "}":
            if note and note[1] == depth:
                yield "\\par{" + source[note[0] : found.end()].lstrip()
                note = None
            depth -= 1
    if depth > 0:
        raise limits.damaged(path, "RTF", ValueError("it is cut short"))
