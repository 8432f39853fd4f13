"""Phrases that act as one word: "provided that", "in no event", "but not limited to"."""

from collections import defaultdict

# The letters of `codes` for a phrase's first words. Its other words are skipped.
_IDIOMS = {
    "x": """, and only if | and only if | , but not limited to | , but not limited to , | or not
        | but not limited to | but not limited to , | but are not limited to | not limited to
        | but is not limited to | , without limitation , | without limitation | , however ,
        | , if any , | but not obligated | but not the obligation | , but not the obligation ,
        | in each case | as follows""",
    "!": """at no point | at no stage | at no time | by no means | in no case | in no circumstances
        | in no event | in no form | in no instance | in no manner | in no way
        | no longer | on no account | under no circumstance | under no circumstances
        | under no condition | under no conditions""",
    "I": """as long as | so long as | except that | except when | except where | save that | in case
        | save where | in the case that | in the event | in the event that | only if | only when
        | on condition that | on the condition that | under the condition that | provided that
        | provided , that | provided also that | provided further that | provided only that
        | provided however that | provided however , that | provided , however , that
        | providing that | with the proviso that | to the extent | to the extent that
        | to the fullest extent | to the maximum extent | with the exception that""",
    "i": """apart from | other than | with the exception of | in the event of | conditional on
        | conditional upon | conditioned on | conditioned upon | contingent on | contingent upon""",
    "U": "as if | even if | so that | whether or not",
    "P": "because of | instead of | no matter | not withstanding | rather than | such as",
    "&": "as well as | nor are | nor do | nor does | nor is",
    "R": "may or may not",
    "iP": "save as | save for | subject to",
    "iii": "in case of",
    "iDJN": "under the following conditions | under the following terms",
    "iR": "if so",
    "iRR": "no more than",
    "Ni": "anything but",
    "RR": "not only",
    "RRR": "at any time | at its option | at our option | at your option | directly or indirectly",
    "RRRR": "from time to time",
    "RRP": "no later than | no less than",
    "RJ": "solely liable | solely responsible",
    "JJ": "as is",
    "DJ": "the following",
    "DN": "no one",
    "bp": "dispose of",
    "Rb": "reverse assemble | reverse compile | reverse engineer",
    "Rn": "reverse engineered",
    "xxT": "in order to",
    "xJ": "at liberty",
    "xZ": ", inc | , inc. | , llc | , ltd.",
}
_BY_OPENING: defaultdict[tuple[str, ...], list[tuple[list[str], str]]] = defaultdict(list)
for _letters, _phrases in _IDIOMS.items():
    for _phrase in map(str.split, _phrases.split("|")):
        _BY_OPENING[tuple(_phrase[:2])].append((_phrase, _letters.ljust(len(_phrase), "x")))
        _BY_OPENING[tuple(_phrase[:2])].sort(reverse=True)  # A phrase before its own beginning.

FIRST_WORDS = frozenset(first for first, _ in _BY_OPENING)


def idiom_at(lower: list[str], codes: list[str], place: int) -> str:
    """Return the letters of the longest idiom that starts at `place`, or "" if none does."""
    for phrase, letters in _BY_OPENING.get(tuple(lower[place : place + 2]), ()):
        if lower[place : place + len(phrase)] == phrase:
            return "" if _is_literal(phrase, codes, place) else letters
    return ""


def _is_literal(phrase: list[str], codes: list[str], place: int) -> bool:
    """Whether words that look like an idiom have their plain meaning."""
    before, after = codes[max(place - 2, 0) : place], codes[place + 2 : place + 3]
    match phrase:
        case ["subject", "to"]:
            return "e" in before and "," not in before  # "is subject to fees"
        case [",", "and", "only", "if"] | ["and", "only", "if"]:
            return "I" not in before  # It adds nothing only in "if and only if".
        case ["anything", "but"]:
            return after in (["b"], ["O"], ["!"], ["M"])
        case ["nor", _]:  # It is skipped only where a verb follows: "nor are you allowed".
            return after not in (["O"], ["Z"]) or codes[place + 3 : place + 4] in (["D"], ["J"])
        case ["save", _]:
            return before[-1:] in (["M"], ["T"], ["!"], ["&"])  # "may save as a file"
        case ["as", "is"]:
            return after in (["n"], ["J"], ["R"], ["D"])  # "as is required"
    return False
