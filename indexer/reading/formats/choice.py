"""Which reader a file needs."""

import re
from importlib import import_module
from pathlib import Path

from licet.indexer.reading import limits
from licet.indexer.reading.content import decode
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.vocabulary import word_set

_BY_SUFFIX = {
    **dict.fromkeys(word_set(".txt .text .rst .license .licence .lic .adoc .rtf"), "text"),
    **dict.fromkeys(word_set(".md .markdown .mdown .mkd"), "markdown"),
    **dict.fromkeys(word_set(".html .htm .xhtml"), "html"),
    ".pdf": "pdf",
    ".docx": "docx",
    **dict.fromkeys(
        word_set("""
            .asm .bash .bat .c .cc .cjs .clj .cmake .cmd .cpp .cs .css .cxx .dart .el .erl .ex .f90
            .go .gradle .groovy .h .hh .hpp .hs .java .jl .js .jsx .kt .lisp .lua .m .mjs .ml .pas
            .php .pl .pm .proto .ps1 .py .pyi .pyx .r .rb .rs .scala .scss .sh .sql .swift .tcl .tex
            .toml .ts .tsx .vb .xml .yaml .yml .zig
        """),
        "source",
    ),
}
_WEB_PAGE = re.compile(
    rb"(?is)(?:\xef\xbb\xbf)?\s*+(?:<\?xml[^>]*>\s*+)?(?:<!--.*?-->\s*+)?"
    rb"<(?:!doctype html|html|head|body)\b"
)
SNIFF_BYTES = 2048


def format_by_name(path: Path | str) -> str | None:
    """Return the format that the file's extension stands for, if any."""
    return _BY_SUFFIX.get(Path(path).suffix.lower())


def find_format(data: bytes, path: Path | str) -> str:
    """Name a file's format. Its first bytes count for more than its extension."""
    head, named = data[:SNIFF_BYTES], format_by_name(path) or "text"
    if head.lstrip().startswith(b"%PDF-"):
        return "pdf"
    if head.startswith(b"PK\x03\x04"):
        return "docx"
    if head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf"):
        return "rtf"
    return "html" if named != "source" and _WEB_PAGE.match(head) else named


def lay_out(data: bytes, path: Path | str) -> Layout:
    """Turn a document of any format into lines."""
    name = find_format(data, path)
    if name not in ("pdf", "docx", "rtf"):  # These also hold pictures and fonts.
        limits.require_size(path, len(data), limits.MAX_TEXT_BYTES)
    if name == "text":
        return Layout.from_text(decode(data, path))
    layout: Layout = import_module(f"licet.indexer.reading.formats.{name}").read(data, path)
    size = sum(map(len, layout.lines))
    limits.require_size(path, size, limits.MAX_TEXT_BYTES, what="holds text")
    return layout
