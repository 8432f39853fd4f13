"""Cut the sections on licensing out of a README. Parsing all of each would take most of a scan."""

import re

from licet.retrieval.scanning.files import FOREIGN_LICENSE

_TOPIC = (
    r"(?:un)?licen[cs](?:es?|ing|ed)|copyrights?|legal|eula"
    r"|terms (?:of (?:use|service)|and conditions)"
    r"|(?:non-?)?commercial (?:use|usage)|(?:usage|use) restrictions"
)
_OF_CODE = r"(?:field|option|expression|header|comment|classifier|check|key)s?\b"
_MENTIONS = [
    *("licen", "copyright", "legal", "eula", "terms", "commercial", "restrictions", "ed under"),
    *FOREIGN_LICENSE,
]
_ABOUT_TERMS = re.compile(
    rf"(?i)\W*(?:[\w.-]+[ ,&/]+){{0,4}}(?:{_TOPIC})(?!\W+{_OF_CODE})"
    r"(?:[ ,&/(]+[\w.-]+){0,4}\W*"
)
_DECORATION = re.compile(r"!\[[^\]]*\]|\]\([^)]*\)|\]\[[^\]]*\]|<[^>]*>|:\w+:|[*_\[\]]|&\w+;")
_MARKED = re.compile(r" {0,3}(?:(#{1,6})(?![#!])|<h([1-6])\b[^>]*>)(.*)")
_UNDERLINE = re.compile(r"([=~^*#+-])\1{2,}\s*")
_BOLD = re.compile(r"\s*(?:\*\*|__)[^*_]+(?:\*\*|__):?\s*|(?i:licen[cs]e):?\s*")
_FENCE = re.compile(r"\s*```")
_STATEMENT = re.compile(
    r"(?i)\W*(?:licen[cs]e\W*:|.{0,60}\b(?:licen[cs]ed|released|distributed) under\b)"
)
_LINK_DEFINITION = re.compile(r" {0,3}\[([^\]]++)\]:\s*+(?:https?://[^\n]++|[^\s#]\S*+\s*+)$")
_LABEL = re.compile(r"\[([^\[\]]++)\]")
_WRAPPED = re.compile(r"\w.{40,}[\w,]\s*")
_LOWEST = 7


def keep_sections(text: str) -> str:
    """Blank every other line. With no such section, keep paragraphs such as "License: MIT"."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    kept, stated = [""] * len(lines), [""] * len(lines)
    level, fenced, stating = 0, False, False  # The level of the section that is being kept.
    is_definition = False  # It is one item, as in a list of the project's files.
    lowered = "\n".join(lines).lower()
    found = [at for word in _MENTIONS if (at := lowered.find(word)) >= 0]
    first = lowered.count("\n", 0, min(found)) if found else len(lines)
    for at, line in enumerate(lines):
        if "```" in line:
            fenced ^= bool(_FENCE.match(line)) and line.count("```") == 1
        if at < first:
            continue
        if is_definition and line[:1].strip():
            level, is_definition = 0, False
        if not fenced and (heading := _heading(lines, at)):
            level = 0 if heading[0] <= level else level
            if not level and _is_about_terms(heading[1]):
                level = heading[0]
                is_definition = line == "LICENSE:" and "".join(lines[at + 1 : at + 2])[:1] == " "
            elif not level and heading[1].strip(" #*_:").lower() in FOREIGN_LICENSE:
                level, line = heading[0], "# License"
        if level:
            kept[at] = line
        elif not line.strip() or fenced:
            stating = False
        elif stating or states_license(line):
            start = at if stating else _paragraph_start(lines, at)
            stated[start : at + 1], stating = lines[start : at + 1], True
    chosen = kept if any(kept) else stated
    if not any(chosen):
        return ""
    # Without their definitions, links would read as words in brackets.
    prose = "\n".join(it for it in chosen if not _LINK_DEFINITION.match(it))
    used = set(_LABEL.findall(prose.lower()))
    for at, line in enumerate(lines):
        if defined := _LINK_DEFINITION.match(line):
            chosen[at] = line if defined[1].lower() in used else ""
    return "\n".join(chosen)


def _paragraph_start(lines: list[str], at: int) -> int:
    """Go back over wrapped prose, so that the first sentence is whole."""
    while at and lines[at][0].isalnum() and _WRAPPED.fullmatch(lines[at - 1]):
        at -= 1
    return at


def _heading(lines: list[str], at: int) -> tuple[int, str] | None:
    line = lines[at]
    if not line.strip():
        return None
    if marked := _MARKED.match(line):
        return len(marked[1]) if marked[1] else int(marked[2]), marked[3]
    if at + 1 < len(lines) and (underline := _UNDERLINE.fullmatch(lines[at + 1])):
        return {"=": 1, "-": 2}.get(underline[1], 3), line
    return (_LOWEST, line) if _BOLD.fullmatch(line) else None


def _is_about_terms(heading: str) -> bool:
    is_name_in_code = len(heading) > 200 or "`" in heading
    return not is_name_in_code and bool(_ABOUT_TERMS.fullmatch(_DECORATION.sub(" ", heading)))


def states_license(line: str) -> bool:
    return "![" not in line and not line.startswith("    ") and bool(_STATEMENT.match(line[:200]))
