"""Text that some program once read in the wrong encoding, as in "canâ€™t" and "can¡¯t"."""

import re
from string import ascii_letters

# English that was saved in an East Asian code page differs from ASCII only in such marks, which
# are too few for any detector to go by.
_MARKS = {
    mark.encode(saved).decode(read): mark
    for saved, marks, readings in (
        ("gbk", "‘’“”…—§，\u3000áàéèü", ("cp1252", "cp1251")),
        ("big5", "‘’“”", ("cp1252", "cp1251")),
        ("cp932", "‘’“”…", ("latin-1", "cp1251")),
    )
    for mark in marks
    for read in readings
}
_MARK = re.compile("|".join(_MARKS))
# The Mac's apostrophe and quotes, and a pound sign, which look like letters of other code pages.
_LONE_MARK = re.compile(r"[ÕŐ](?<=[a-z].)(?=[a-z])|Ò(?<!\S.)(?=\w)|Ó(?<=[a-z.,].)(?!\w)|[ŁЈ](?=\d)")
_LONE_MARKS = dict(zip("ÕŐÒÓŁЈ", "’’“”££", strict=True))
_SUSPECT = re.compile(f"{_MARK.pattern}|[\x81Ѓ{''.join(_LONE_MARKS)}]")
# The other way round, a Windows apostrophe or dash and its next letter make one kanji: "don稚".
_KANJI = {
    (mark + letter).encode("cp1252").decode("cp932"): mark + letter
    for mark in "’–—"
    for letter in ascii_letters
}
_KANJI_IN_WORD = re.compile(r"(?<=[A-Za-z])[^\x00-\x7f]")
# How a character of UTF-8 starts, when it is read as Windows-1252, Windows-1251 or Mac Roman.
_MISREAD_UTF8 = re.compile("[Â-ï][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|вЂ|[ВГ][\xa0-\xbf]|‚Ä")
_BROKEN_NOT = re.compile(
    r"[?`´ʼ′\ufffd&](?<=[a-zA-Z][nN].)(?:(?<=&)(?:amp;)?(?:#0?39|#x27|#8217|#x2019|apos|rsquo);"
    r"|(?<!&)[?\ufffd]{0,2})(?=[tT](?![\w=]))"
)
_PIECE = re.compile(r".{1,500}(?: |$)|.{1,500}", re.MULTILINE)


def mend_apostrophes(text: str) -> str:
    """Mend a "can’t" whose apostrophe was lost, escaped for a web page or typed as an accent."""
    is_sound = text.isascii() and "?" not in text and "`" not in text and "&" not in text
    return text if is_sound else _BROKEN_NOT.sub("’", text)


def mend_encoding(text: str, signs: str) -> str:
    """Return `text` as its author typed it. `signs` are its characters outside ASCII, in order."""
    if all(map(_KANJI.__contains__, signs)):
        return _KANJI_IN_WORD.sub(lambda kanji: _KANJI[kanji[0]], text)
    if _MISREAD_UTF8.search(signs):
        text = _PIECE.sub(_mend_piece, text)  # Each line may have been garbled in its own way.
    if _SUSPECT.search(signs):
        text = _MARK.sub(lambda mark: _MARKS[mark[0]], text)
        text = _LONE_MARK.sub(lambda mark: _LONE_MARKS[mark[0]], text)
    return text


def _mend_piece(piece: re.Match[str]) -> str:
    if not _MISREAD_UTF8.search(piece[0]):
        return piece[0]
    from ftfy import fix_encoding

    return fix_encoding(piece[0])
