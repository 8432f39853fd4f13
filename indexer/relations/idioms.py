"""Phrases that act as one word: "provided that", "in no event", "but not limited to"."""

# Each phrase has a letter of `codes` for each of its words.
_IDIOMS = {
    ", and only if": "xxxx",
    ", but not limited to": "xxxxx",
    ", but not limited to ,": "xxxxxx",
    ", but not the obligation ,": "xxxxxx",
    ", however ,": "xxx",
    ", if any ,": "xxxx",
    ", inc": "xZ",
    ", inc.": "xZ",
    ", llc": "xZ",
    ", ltd.": "xZ",
    ", without limitation ,": "xxxx",
    "and only if": "xxx",
    "anything but": "Ni",
    "apart from": "ix",
    "as if": "Ux",
    "as is": "JJ",
    "as long as": "Ixx",
    "as well as": "&xx",
    "at any time": "RRR",
    "at its option": "RRR",
    "at liberty": "xJ",
    "at no point": "!xx",
    "at no stage": "!xx",
    "at no time": "!xx",
    "at our option": "RRR",
    "at your option": "RRR",
    "because of": "Px",
    "but are not limited to": "xxxxx",
    "but is not limited to": "xxxxx",
    "but not limited to": "xxxx",
    "but not limited to ,": "xxxxx",
    "but not obligated": "xxx",
    "but not the obligation": "xxxx",
    "by no means": "!xx",
    "conditional on": "ix",
    "conditional upon": "ix",
    "conditioned on": "ix",
    "conditioned upon": "ix",
    "contingent on": "ix",
    "contingent upon": "ix",
    "directly or indirectly": "RRR",
    "even if": "Ux",
    "except that": "Ix",
    "except when": "Ix",
    "except where": "Ix",
    "for no reason": "!xx",
    "for non-commercial": "iJ",
    "for noncommercial": "iJ",
    "from time to time": "RRRR",
    "have made": "bp",
    "if so": "iR",
    "in case": "Ix",
    "in case of": "iii",
    "in no case": "!xx",
    "in no circumstances": "!xx",
    "in no event": "!xx",
    "in no events": "!xx",
    "in no form": "!xx",
    "in no instance": "!xx",
    "in no manner": "!xx",
    "in no situation": "!xx",
    "in no way": "!xx",
    "in order to": "xxT",
    "in the case that": "Ixxx",
    "in the event": "Ixx",
    "in the event of": "ixxx",
    "in the event that": "Ixxx",
    "instead of": "Px",
    "may or may not": "Mxxx",
    "no later than": "RRP",
    "no less than": "RRR",
    "no longer": "!x",
    "no matter": "Px",
    "no more than": "iRR",
    "no one": "DN",
    "nor are": "&x",
    "nor do": "&x",
    "nor does": "&x",
    "nor is": "&x",
    "not limited to": "xxx",
    "not only": "RR",
    "not withstanding": "Px",
    "offer for sale": "bpp",
    "on condition that": "Ixx",
    "on no account": "!xx",
    "on the condition that": "Ixxx",
    "on the understanding that": "Ixxx",
    "only if": "Ix",
    "only when": "Ix",
    "or not": "xx",
    "other than": "ix",
    "provided , however , that": "Ixxxx",
    "provided , that": "Ixx",
    "provided also that": "Ixx",
    "provided further that": "Ixx",
    "provided however , that": "Ixxx",
    "provided however that": "Ixx",
    "provided only that": "Ixx",
    "provided that": "Ix",
    "providing that": "Ix",
    "rather than": "Px",
    "reserves the right": "zDN",
    "reverse assemble": "Rb",
    "reverse compile": "Rb",
    "reverse engineer": "Rb",
    "reverse engineered": "Rn",
    "reverse engineering": "NN",
    "save as": "iP",
    "save for": "iP",
    "save that": "Ix",
    "save where": "Ix",
    "so long as": "Ixx",
    "so that": "Ux",
    "solely liable": "RJ",
    "solely responsible": "RJ",
    "subject to": "iP",
    "such as": "Px",
    "the following": "DJ",
    "to the extent": "Ixx",
    "to the extent that": "Ixxx",
    "to the fullest extent": "Ixxx",
    "to the maximum extent": "Ixxx",
    "under no circumstance": "!xx",
    "under no circumstances": "!xx",
    "under no condition": "!xx",
    "under no conditions": "!xx",
    "under the condition that": "Ixxx",
    "under the following conditions": "iDJN",
    "under the following terms": "iDJN",
    "whether or not": "Uxx",
    "with the exception of": "ixxx",
    "with the exception that": "Ixxx",
    "with the proviso that": "Ixxx",
    "without limitation": "xx",
}
_BY_OPENING: dict[tuple[str, ...], list[tuple[list[str], str]]] = {}
for _phrase in sorted(_IDIOMS, key=len, reverse=True):
    _words = _phrase.split()
    _BY_OPENING.setdefault(tuple(_words[:2]), []).append((_words, _IDIOMS[_phrase]))

FIRST_WORDS = frozenset(first for first, _ in _BY_OPENING)


def idiom_at(lower: list[str], codes: list[str], place: int) -> str:
    """Return the letters of the longest idiom that starts at `place`, or "" if none does."""
    for words, letters in _BY_OPENING.get(tuple(lower[place : place + 2]), ()):
        if lower[place : place + len(words)] == words:
            return "" if _is_literal(words, codes, place) else letters
    return ""


def _is_literal(words: list[str], codes: list[str], place: int) -> bool:
    """Whether words that look like an idiom have their plain meaning."""
    before, after = codes[max(place - 2, 0) : place], codes[place + 2 : place + 3]
    match words:
        case ["subject", "to"]:
            return "e" in before and "," not in before  # "is subject to fees"
        case [",", "and", "only", "if"] | ["and", "only", "if"]:
            return "I" not in before  # It adds nothing only in "if and only if".
        case ["have", "made"]:
            return before[-1:] != [","]  # Only "make, have made," names one act.
        case ["for", "no", "reason"]:
            return before[-1:] not in ([], ["M"])  # "may end it for no reason"
        case ["anything", "but"]:
            return after in (["b"], ["O"], ["!"], ["M"])
        case ["nor", auxiliary]:  # It is skipped only where a verb follows: "nor are you allowed".
            verbs = "nd" if auxiliary in ("are", "is") else "bh"
            return after not in (["O"], ["Z"]) or "".join(codes[place + 3 : place + 4]) not in verbs
        case ["save", _]:
            return before[-1:] in (["M"], ["T"], ["!"], ["&"])  # "may save as a file"
        case ["as", "is"]:
            return after in (["n"], ["J"], ["R"], ["D"])  # "as is required"
    return False
