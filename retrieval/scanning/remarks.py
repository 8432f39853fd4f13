"""Find restrictions in prose that is mostly about something else, such as the top of a README.

Such prose cannot be accounted for word by word, so only a restriction that the reader finds counts.
"""

import re
from pathlib import PurePath

from licet.indexer.reading.vocabulary import word_set
from licet.indexer.records import Reading

# Reading all of every README would take a hundred times as long as the rest of a scan.
_WORTH_READING = re.compile(
    r"commercial|for.profit|non.?profit|personal (?:use|proj)|royalt|prohibited|forbidden"
    r"|(?:paid|purchase|buy|enterprise|separate|valid) (?:an? )?(?:licen|subscri)"
    r"|(?:may|shall|must) not (?:be )?(?:use|sell|sold|resel|resol|redistr|offer|host)"
    r"|not (?:permitted|allowed|licensed) (?:to (?:use|sell)|for)"
    r"|licen[cs]e (?:key|fee)|purposes only|written (?:perm|cons)"
)
_SHORT = 600  # Characters. A file no longer than this is read whole.
_LISTS = re.compile(r"(?i)top_level|entry_points|requires|sources|requirements|namespace|robots")
_PARAGRAPH = re.compile(r"(?:[^\n]*\S[^\n]*(?:\n|$))+")
_LONGEST_PARAGRAPH = 2_000
_RESTRICTIONS = {
    "must-not": word_set("""
        commercial-use field-of-use non-compete network-use ai-training distribution acceptable-use
    """),
    "must": word_set("fees source-disclosure"),
}


def keep_remarks(text: str, sections: str, path: str) -> str:
    """Blank the lines that `sections` kept, and the paragraphs that are not worth reading."""
    lowered = text.lower()
    is_short = len(text) <= _SHORT and not _LISTS.match(PurePath(path).name)
    if not is_short and not _WORTH_READING.search(lowered):
        return ""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for at, line in enumerate(sections.split("\n")):
        lines[at] = "" if line else lines[at]

    def keep(found: re.Match[str]) -> str:
        flowing = " ".join(found[0].lower().split())
        is_kept = is_short or (
            len(flowing) <= _LONGEST_PARAGRAPH and _WORTH_READING.search(flowing)
        )
        is_code = found[0].startswith(("```", "    ", "\t"))
        return found[0] if is_kept and not is_code else "\n" * found[0].count("\n")

    kept = _PARAGRAPH.sub(keep, "\n".join(lines))
    return kept if kept.strip() else ""


def restricts(reading: Reading) -> bool:
    return any(
        claim.party != "licensor" and claim.topic in _RESTRICTIONS.get(claim.stance, ())
        for claim in reading.claims
    )
