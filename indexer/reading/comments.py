"""Comment markers and boxes, removed so that every line keeps its number."""

import re
from itertools import groupby, pairwise

_MARGIN = (
    r"//[/!]*|\#+(?=[ #]|$)|@?(?:REM|rem|Rem|dnl)(?= |$)|::|;+(?= |$)|%+(?= |$)|\.\\\""
    r"|['!](?= |$)|>[> ]*(?= |$)|[|│┃║]|--+(?= |$)|\*+(?= |$)"
)
_OPENERS = r"/\*[*!-]*|<!--+|\(\*+(?= |$)|\{-(?= |$)|<\#|\"\"\"|'''"
_LEFT_MARGIN = re.compile(rf"\A *({_MARGIN})")
_OPENER = re.compile(rf" *(?:{_OPENERS})")
_CLOSER = re.compile(r"(?:\*/|-->|(?<![^ *])\*\)|(?<![^ ])-\}|\#>|\"\"\"|''')$")
_DECORATED = re.compile(rf"\n *(?:{_MARGIN}|{_OPENERS})", re.MULTILINE)
_CODE_AFTER_COMMENT = re.compile(r"(?:\*/|-->)\s*\S")
_BOLD = re.compile(r"\*\*(?=[^\s*])([^*]{1,500})(?<=\S)\*\*")
_BOX = re.compile(r"^ *\*{5,} *\n(?: *\*.*(?:\n|\Z)){2,}", re.MULTILINE)
_BULLETS = "*-"  # These margins also mark list items.
_BORDERS = "*#|│┃║;%!/"


def strip_decoration(text: str) -> list[str]:
    """Return the lines of `text` without comment markers, boxes and typed emphasis."""
    if "**" in text:
        text = _BOLD.sub(r"\1", text)
    lines = text.split("\n")
    if not _DECORATED.search("\n" + text):
        return lines
    # Twice, for a box inside a comment.
    return _strip_margins(_strip_margins(_strip_delimiters(lines)))


def strip_boxes(text: str) -> str:
    """Remove only the boxes of asterisks, which Markdown would take for lists."""
    return _BOX.sub(lambda box: "\n".join(strip_decoration(box[0])), text)


def is_all_comment(text: str) -> bool:
    """Whether `text` is one block comment, or has the same marker on every line."""
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    if lines and _OPENER.match(lines[0]):
        closing = [index for index, line in enumerate(lines) if _CLOSER.search(line[1:])]
        return closing == [len(lines) - 1] and not _CODE_AFTER_COMMENT.search(text)
    margins = set(map(_margin, lines))
    return len(margins) == 1 and "" not in margins


def _strip_delimiters(lines: list[str]) -> list[str]:
    """Turn the delimiters of block comments into the margin that the lines between them have."""
    stripped = list(lines)
    inside = starred = False
    for index, line in enumerate(lines):
        if opener := _OPENER.match(line):
            inside = True
            starred = all(below.lstrip().startswith("*") for below in lines[index + 1 : index + 2])
            line = line[opener.end() :]
        if inside and (closer := _CLOSER.search(line := line.rstrip())):
            inside = False
            line = line[: closer.start()].rstrip("*")
        elif not inside:
            continue
        if starred and not opener:
            line = line.lstrip().lstrip("*")
        stripped[index] = line.rstrip("* ") if line.endswith((" *", "**")) else line
    return stripped


def _margin(line: str) -> str:
    found = _LEFT_MARGIN.match(line)
    return found[1][0] if found else ""


def _strip_margins(lines: list[str]) -> list[str]:
    stripped: list[str] = []
    for margin, group in groupby(lines, _margin):
        run = list(group)
        if margin:
            bare = [_LEFT_MARGIN.sub("", line, count=1).rstrip() for line in run]
            written = [line for line in bare if line]
            boxed = margin in _BORDERS and all(line.endswith(margin) for line in written)
            if boxed and (margin != ";" or all(line.endswith((" ;", ";;")) for line in written)):
                run = [line.rstrip(margin) for line in bare]
            elif margin not in _BULLETS or _is_running_text(bare):
                run = bare
        stripped += run
    return stripped


def _is_running_text(lines: list[str]) -> bool:
    """Tell a comment from a bulleted list: it has empty lines, or sentences that wrap."""
    texts = [line.strip() for line in lines]
    if "" in texts[1:-1] or (len(texts) > 2 and not texts[0] and not texts[-1]):
        return True
    first = next(filter(None, texts), "")
    return first[:1].isupper() and any(
        above[-1:] not in ".;:" and below[:1].islower() for above, below in pairwise(texts)
    )
