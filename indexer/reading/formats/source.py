"""The comments of a source file."""

import re
import time
from pathlib import Path

from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, String
from pygments.util import ClassNotFound

from licet.indexer.reading import limits
from licet.indexer.reading.comments import is_all_comment
from licet.indexer.reading.content import decode
from licet.indexer.reading.layout import Layout

_MAX_BYTES = 2 * limits.MEGABYTE  # Lexing takes a few seconds a megabyte.
_NOT_PROSE = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
_WIDE_SPACE = re.compile(r"\s{80,}")
_LONG_WORD = re.compile(r"([\w.:-]{200})[\w.:-]+", re.ASCII)
_CLOSERS = "\n*/ -->"  # A comment that is never closed runs to the end.
_SPARE_SECONDS, _SECONDS_A_MEGABYTE = 2, 40
_DIRECTIVE = re.compile(r"# *(?:-\*-|vim?:|type:|noqa|pylint:)")
_UNSPACED_MARKER = re.compile(r"\A([#;%]+|--+)(?=\w)")


def read(data: bytes, path: Path | str) -> Layout:
    """Lay out a source file's comments and docstrings."""
    limits.require_size(path, len(data), _MAX_BYTES, what="is source code")
    return lay_out_comments(decode(data, path), Path(path).name.lower())


def lay_out_comments(source: str, file_name: str) -> Layout:
    """Lay out the comments of `source`, in the language of a file of this name."""
    source = re.sub(r"\r\n?", "\n", source)
    if is_all_comment(source):  # Whatever the language: headers get pasted from one to another.
        return Layout.from_text(source)
    try:
        lexer = get_lexer_for_filename(file_name, source[:2000], stripnl=False)
    except ClassNotFound:
        lexer = get_lexer_by_name("c", stripnl=False)
    # Some lexers take time in the square of a word or a run of white space, so those are cut short.
    lines = [_WIDE_SPACE.sub(" ", line.rstrip()) for line in source.split("\n")]
    kept = [index for index, line in enumerate(lines) if line or (index and lines[index - 1])]
    parts = []
    code = _LONG_WORD.sub(r"\1", "\n".join(lines[index] for index in kept))
    deadline = (
        time.thread_time() + _SPARE_SECONDS + _SECONDS_A_MEGABYTE * len(code) / limits.MEGABYTE
    )
    for kind, text in lexer.get_tokens(code + _CLOSERS):
        if len(text) < 3 and time.thread_time() > deadline:  # It searched in vain.
            raise limits.tangled(file_name, "source code")
        prose = kind is String.Doc or (kind[:1] == Comment and kind not in _NOT_PROSE)
        if prose and not _DIRECTIVE.match(text):
            parts.append(_UNSPACED_MARKER.sub(r"\1 ", text))
        else:
            parts.append("\n" * text.count("\n") or " " * text.isspace())
    layout = Layout()
    for index, line in zip(kept, "".join(parts).split("\n"), strict=False):
        layout.add(line, index + 1)
    return layout
