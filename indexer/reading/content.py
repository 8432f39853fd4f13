"""A file's bytes, and the text that they stand for."""

import io
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from licet.indexer.reading import limits
from licet.indexer.reading.limits import UnreadableFile
from licet.indexer.reading.mending import mend_apostrophes, mend_encoding
from licet.indexer.reading.signs import RAISED_DIGITS, drop_note_marks

STDIN = "-"
SOFT_HYPHEN = "\xad"

# Offered the code pages of DOS, the Mac and ISO too, chardet misreads real Windows-1252 licenses.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le")
_WINDOWS = (*(f"cp{page}" for page in range(1250, 1258)), "gb18030", "big5hkscs", "cp932", "cp949")
_ENCODINGS = (*_UNICODE, *_WINDOWS, "iso8859-1", "koi8-r")
# Lines of ASCII read alike in all of them, and their English would outvote a foreign name or
# clause. Those with a "=" stay, since they may declare a charset.
_PLAIN_LINES = re.compile(rb"(?<![^\n])(?:[\t\r -<>-~]*+(?:\n|\Z))++")
_PLAIN_BYTES = bytes((10, *range(32, 127)))
_REPLACEMENTS = {
    **dict.fromkeys("\t\f\v\xa0\u1680\u202f\u205f\u3000", " "),
    **dict.fromkeys(map(chr, range(0x2000, 0x200B)), " "),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"},
}
_ODD = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\xa0\xadĳĲ\u1680\u2000-\u2011\u2028-\u202f\u205f-\u206f\u3000"
    "\ud800-\udfffﬀ-ﬆ\ufeff\ufffe\uffff]"
)
_ASCII_CONTROLS = {code: _REPLACEMENTS.get(chr(code)) for code in (*range(32), 127) if code != 10}
_TYPOGRAPHY = re.compile("[\xa1-\xac\xae-\xff\u2012-\u2027€™]*")
_RAISED_DIGIT = re.compile(f"[{RAISED_DIGITS}]")
_MAC_HYPHEN = "-\xad\u2010"  # One hyphen, in a PDF from Word for Mac.
_STRUCK = re.compile(".\u0336")  # How plain text is struck out.
_STYLED = re.compile("[Ａ-Ｚａ-ｚ\U0001d400-\U0001d6a3]+")  # Wide, bold or italic Latin letters.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# Arabic and Indic scripts, and emoji, are spelled with zero-width joiners.
_NEEDED_JOINER = re.compile("[\u200c\u200d][\u0600-\u0dff\u2600-\u27bf\U0001f000-\U0001faff]")
_BREAKING_SOFT_HYPHEN = re.compile(r"\xad(?= *\n)")


@contextmanager
def open_bytes(path: Path | str) -> Iterator[io.BufferedReader]:
    """Open a file, or standard input for "-". Failing to open or read is an `UnreadableFile`."""
    try:
        if str(path) == STDIN:
            yield cast(io.BufferedReader, sys.stdin.buffer)
        else:
            with Path(path).open("rb") as stream:
                yield stream
    except FileNotFoundError as error:
        raise UnreadableFile(path, "does not exist", "Check the path.") from error
    except IsADirectoryError as error:
        raise UnreadableFile(path, "is a folder", "Name one file in it.") from error
    except OSError as error:
        reason = f"cannot be opened ({error.strerror})"
        raise UnreadableFile(path, reason, "Check the path and its permissions.") from error


def read_bytes(path: Path | str) -> bytes:
    """Return a whole file, unless it is empty or past the size limit."""
    with open_bytes(path) as stream:
        if str(path) != STDIN:
            limits.require_size(path, Path(path).stat().st_size, limits.MAX_FILE_BYTES)
        data = stream.read(limits.MAX_FILE_BYTES + 1)  # A pipe has no size to ask for.
    limits.require_size(path, len(data), limits.MAX_FILE_BYTES)
    if not data:
        raise UnreadableFile(path, "is empty", "Check that it was saved in full.")
    return data


def find_encoding(data: bytes, path: Path | str) -> str:
    """Name the encoding of `data`, and refuse what is not text."""
    import chardet

    telling = _PLAIN_LINES.sub(b"", data)
    found = chardet.detect(
        telling, max_bytes=len(telling) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    if found["encoding"] is None:
        reason = f"is not a document ({found['mime_type']})"
        raise UnreadableFile(path, reason, "Save it as text, HTML, PDF, DOCX or RTF.")
    return found["encoding"]


def decode(data: bytes, path: Path | str) -> str:
    """Return the text that `data` encodes."""
    return data.decode(find_encoding(data, path), errors="replace")


def clean(text: str, *, keep_breaks: bool = False) -> str:
    """Normalise line ends, spaces, ligatures and accents, and drop what is no part of any word.

    With `keep_breaks`, a soft hyphen that ends a line stays, for the word to be mended.
    """
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    text = mend_apostrophes(text)
    if text.isascii():
        return text.translate(_ASCII_CONTROLS)
    # Most text has nothing odder than curly quotes, and looking only at those is much quicker.
    rest = text.encode(errors="surrogatepass").translate(None, _PLAIN_BYTES)
    signs = rest.decode(errors="surrogatepass")
    if (mended := mend_encoding(text, signs)) != text:
        signs = text = mended
    if _RAISED_DIGIT.search(signs):
        text = drop_note_marks(text)
    if _TYPOGRAPHY.fullmatch(signs):
        return text
    text = text.replace(_MAC_HYPHEN, "-")
    if "\u0336" in signs:
        text = _STRUCK.sub("", text)
    if _STYLED.search(signs):
        text = _STYLED.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), text)

    def replace(odd: re.Match[str]) -> str:
        if keep_breaks and _BREAKING_SOFT_HYPHEN.match(odd.string, odd.start()):
            return SOFT_HYPHEN
        if _NEEDED_JOINER.match(odd.string, odd.start()):
            return odd[0]
        return _REPLACEMENTS.get(odd[0], "")

    return unicodedata.normalize("NFC", _ODD.sub(replace, text))


def flatten(text: str) -> str:
    """Return `text` on one line, with single spaces."""
    return " ".join(text.split())


def require_unpacked_size(data: bytes, path: Path | str) -> None:
    """Refuse a ZIP archive that would unpack past the limit."""
    import zipfile

    try:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise limits.damaged(path, "an Office file", error) from error
    limits.require_size(path, size, limits.MAX_UNPACKED_BYTES, what="unpacks to")
