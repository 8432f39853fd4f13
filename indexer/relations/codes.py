"""One letter for each word, so that phrases can be found with regular expressions.

N noun          Z name            O pronoun        D determiner     C number
J adjective     S possessive 's   R adverb         ! not, never     & and, or, but
M modal         e be              h have           o do             T infinitive's "to"
b base verb     z verb in -s      d past tense     n participle     g verb in -ing
P preposition   f of              p particle       W which, who     t that
I opens a condition with a verb ("unless you pay")
i opens a condition without one ("except for backup")
U opens another clause ("because")                 u is U or P ("after")
r only, before a verb                              Y "then", before a main clause
L list marker   ( opens an aside  x is skipped     , ; : . and - are punctuation
"""

import re
from collections import defaultdict

from licet.indexer.relations.lexicon import (
    ACT_NOUNS,
    BASE_FORMS,
    CONSENTS,
    LICENSEES,
    NOUNLIKE_VERBS,
)
from licet.indexer.tagging import Tagged


def _table(words_by_code: dict[str, str]) -> dict[str, str]:
    return {word: code for code, words in words_by_code.items() for word in words.split()}


_TAGS = defaultdict(
    lambda: "N",
    _table(
        {
            "Z": "NNP NNPS",
            "O": "PRP EX",
            "D": "DT PDT PRP$",
            "C": "CD $",
            "J": "JJ JJR JJS AFX",
            "S": "POS",
            "R": "RB RBR RBS UH",
            "&": "CC",
            "M": "MD",
            "T": "TO",
            "b": "VB VBP",
            "z": "VBZ",
            "d": "VBD",
            "n": "VBN",
            "g": "VBG",
            "P": "IN",
            "p": "RP",
            "W": "WDT WP WP$ WRB",
            '"': "`` ''",
            "-": ": , . HYPH NFP SYM -LRB- -RRB-",
        }
    ),
)
# These outrank the tagger.
_WORDS = _table(
    {
        "e": "am are be been being is was were 're 'm ’re ’m",
        "h": "had has have having 've ’ve",
        "o": "did do does",
        "M": "shall must",
        "!": "not n't n’t never",
        "&": "and or nor and/or & /",
        "O": "you we",
        "D": "no",
        "Z": "licensee licensor",
        "f": "of",
        "P": "including excluding regarding concerning notwithstanding",
        "R": "hereby herein hereunder hereof thereof therein hereto thereto herewith please",
        "I": "if unless when whenever",
        "i": "except solely only",
        "Y": "then",
        "U": "although because though whereas whether while whilst",
        "u": "after before once since until",
        '"': "\" “ ” `` '' `",
        "(": "( [",
        ")": ") ]",
        ",": ",",
        ";": ";",
        ":": ":",
        ".": ". ! ?",
        "L": "• ●",
        "x": "® ™ * _",
    }
)
# Each phrase has a code for each of its words. The longest match wins.
_IDIOMS = {
    ", and only if": "xxxx",
    ", but not limited to ,": "xxxxxx",
    ", but not limited to": "xxxxx",
    ", but not the obligation ,": "xxxxxx",
    ", however ,": "xxx",
    ", if any ,": "xxxx",
    ", without limitation ,": "xxxx",
    ", inc.": "xZ",
    ", inc": "xZ",
    ", llc": "xZ",
    ", ltd.": "xZ",
    "and only if": "xxx",
    "as if": "Ux",
    "as is": "JJ",
    "as long as": "Ixx",
    "as well as": "&xx",
    "at no time": "!xx",
    "because of": "Px",
    "but not limited to ,": "xxxxx",
    "but not limited to": "xxxx",
    "but not obligated": "xxx",
    "but not the obligation": "xxxx",
    "but is not limited to": "xxxxx",
    "but are not limited to": "xxxxx",
    "conditioned upon": "ix",
    "directly or indirectly": "RRR",
    "if so": "iR",
    "even if": "Ux",
    "except that": "Ix",
    "except when": "Ix",
    "except where": "Ix",
    "for non-commercial": "iJ",
    "for noncommercial": "iJ",
    "from time to time": "RRRR",
    "have made": "bp",
    "in case of": "iii",
    "in case": "Ix",
    "in no case": "!xx",
    "in no event": "!xx",
    "in no way": "!xx",
    "in order to": "xxT",
    "in the event of": "ixxx",
    "in the event that": "Ixxx",
    "in the event": "Ixx",
    "in the case that": "Ixxx",
    "instead of": "Px",
    "may or may not": "Mxxx",
    "no later than": "RRP",
    "no less than": "RRR",
    "no longer": "!x",
    "no matter": "Px",
    "no more than": "iRR",
    "no one": "DN",
    "not limited to": "xxx",
    "not only": "RR",
    "offer for sale": "bpp",
    "on condition that": "Ixx",
    "on the condition that": "Ixxx",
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
    "reverse assemble": "Rb",
    "reverse compile": "Rb",
    "reverse engineer": "Rb",
    "reverse engineered": "Rn",
    "not withstanding": "Px",
    "solely liable": "RJ",
    "solely responsible": "RJ",
    "so long as": "Ixx",
    "so that": "Ux",
    "subject to": "iP",
    "such as": "Px",
    "the following": "DJ",
    "to the extent": "Ixx",
    "to the extent that": "Ixxx",
    "to the fullest extent": "Ixxx",
    "to the maximum extent": "Ixxx",
    "under no circumstance": "!xx",
    "under no circumstances": "!xx",
    "under the condition that": "Ixxx",
    "under the following conditions": "iDJN",
    "under the following terms": "iDJN",
    "whether or not": "Uxx",
    "with the exception of": "ixxx",
    "with the proviso that": "Ixxx",
    "with the exception that": "Ixxx",
    "without limitation": "xx",
}
_IDIOM_WORDS = {tuple(phrase.split()): codes for phrase, codes in _IDIOMS.items()}
_IDIOM_LENGTHS: dict[tuple[str, ...], list[int]] = {}
for _phrase in sorted(_IDIOM_WORDS, key=len, reverse=True):
    if len(_phrase) not in _IDIOM_LENGTHS.setdefault(_phrase[:2], []):
        _IDIOM_LENGTHS[_phrase[:2]].append(len(_phrase))
_AMBIGUOUS = frozenset(
    [
        "as",
        "should",
        "right",
        "said",
        "harmless",
        "licensor",
        "licensee",
        "contributor",
        "express",
        "available",
        "neither",
        "either",
        "both",
        "that",
        "provided",
        "without",
        "grants",
        "need",
        "may",
        "'s",
        "’s",
        "to",
    ]
)
_NOTABLE = _AMBIGUOUS | {first for first, _ in _IDIOM_LENGTHS}

_NOUN_PHRASE = r"(?:O|D{0,2}[JCNZS]{0,6}[NZCD](?:[f&]D{0,2}[JCNZS]{0,6}[NZC]){0,3})"
# Rewrites of one letter by its surroundings, in order.
_REPAIRS = [
    (re.compile(pattern), code)
    for pattern, code in [
        (r"[ngd](?<=[DSJf].)(?=[JNZ])", "J"),  # "the licensed work"
        (r"n(?<=[NZ][&,].)(?=N)|n(?<=P.)(?=N)", "J"),  # "software and associated files"
        (r"[ndgb](?<=[DS]R.)(?=[JN])|[nd](?<=[NZJ]-.)(?=[JNZ])", "J"),  # "a fully paid license"
        (rf"u(?={_NOUN_PHRASE}R?[Mbzdeho])", "U"),  # "after the term ends"
        (r"Y(?![DONZJiIP:L,])|Y(?<=[MTeho&].)", "R"),
        (r"u", "P"),
        (r"[bzd](?<=!xxM.)", "Z"),  # "in no event shall Rice"
        (r"i(?<=[DS].)(?=[JNZC])", "J"),  # "the only warranty"
        (
            r"I(?=x*(?:[RP]{0,2}[nd]|g[^,Mzdbeho]{0,30}(?:[,.]|OM)|[JP]{1,2}[,PTn]|D[,)]))",
            "i",
        ),  # "unless required by law"
        (
            r"U(?=x*(?:R?[nP]|[^MbzdehoT,;:.]{1,12}[,;:.](?![DONZ])|[RJ][,&]))",
            "P",
        ),  # "whether in contract"
        (r"i(?<=[M!eho].)(?=R?[bnge])|i(?<=[ON].)(?=[Mzdb])", "r"),  # "may only use"
        (r"[NZJ](?<=b,.)(?=(?:,[NZ])?[,&]{1,2}R?b)", "b"),  # "develop, subcontract, or sell"
        (r"[NJ](?<=!T.)|[NJ](?<=!TRRR.)", "b"),  # "not to divulge"
        (r"t(?<=,.)(?=N[Me])", "D"),  # ", that customer is"
        (r"d(?<=n&.)", "n"),  # "copied or distributed"
        (r"t(?=R?[Mzdbeho])", "W"),  # "code that runs"
    ]
]
# Places where a word tagged as a noun may really be a verb, each in group 1.
_VERB_PLACES = re.compile(
    r"""(?: M[!Rr]*+,? | o!R?                             # "may not license"
          | [bp][,&]{1,2}R?                             # "copy, license"
          | T R?(?=.[,&DO])                             # "to license, sell"
          | [,&L:;-]R?(?=.[DO]|.,[Rb]|.&R?b)            # ", or license the work"
    )(?=([NZJz]))""",
    re.VERBOSE,
)
_AWAITS_ITEMS = re.compile(r"[MT!],?:?L")
_ITEM_START = re.compile(r"LR?([NZJ])(?!f|[NZ]*[Mze])")
_NOUN_PLACES = re.compile(r"b(?<=[NZ][,&].)(?=[Nf])")  # "export and re-export laws"
_NEXT_IN_LIST = re.compile(r"p*[,&]{1,2}R{0,2}([NZJb])")


def encode(tagged: Tagged, lower: list[str]) -> str:
    """Return the letter of each word. `lower` holds the words in lower case."""
    codes = list(map(_WORDS.get, lower, map(_TAGS.__getitem__, tagged.tags)))
    free_from = 0
    for place in [place for place, word in enumerate(lower) if word in _NOTABLE]:
        if place < free_from:
            continue
        for length in _IDIOM_LENGTHS.get(tuple(lower[place : place + 2]), ()):
            idiom = _IDIOM_WORDS.get(tuple(lower[place : place + length]))
            if idiom and not _is_literal(lower, codes, place):
                codes[place : place + len(idiom)] = idiom
                free_from = place + len(idiom)
                break
        else:
            if lower[place] in _AMBIGUOUS:
                codes[place] = _disambiguate(tagged, lower, codes, place)
    if "LS" in tagged.tags:
        for place, tag in enumerate(tagged.tags):
            if tag == "LS":
                codes[place] = "L"
    letters = "".join(codes)
    for pattern, code in _REPAIRS:
        letters = pattern.sub(code, letters)
    return letters


def restore_verbs(codes: str, lower: list[str]) -> str:
    """Read "license" and "lease" as verbs in "may license, lease or sell", and the reverse."""
    mended = list(codes)
    places = [match.start(1) for match in _VERB_PLACES.finditer(codes)]
    if awaiting := _AWAITS_ITEMS.search(codes):
        places += [match.start(1) for match in _ITEM_START.finditer(codes, awaiting.start())]
    for place in places:
        if lower[place] in NOUNLIKE_VERBS and mended[place] != "b":
            mended[place] = "b"
            while (later := _NEXT_IN_LIST.match(codes, place + 1)) and (
                later[1] == "b" or lower[later.start(1)] in NOUNLIKE_VERBS
            ):
                place = later.start(1)
                mended[place] = "b"
    for match in _NOUN_PLACES.finditer(codes):
        place = match.start()
        if lower[place] in ACT_NOUNS and (codes[place + 1] == "f" or lower[place - 2] in ACT_NOUNS):
            mended[place] = "N"
    return "".join(mended)


def _is_literal(lower: list[str], codes: list[str], place: int) -> bool:
    """Whether words that look like an idiom have their plain meaning: "is subject to fees"."""
    word, before = lower[place], codes[max(place - 2, 0) : place]
    if word == "subject":
        return "e" in before and "," not in before
    if word == "have":
        return before[-1:] != [","]
    if word == "as" and lower[place + 1] == "is":
        return codes[place + 2 : place + 3] in (["n"], ["J"], ["R"], ["D"])
    return False


def _disambiguate(tagged: Tagged, lower: list[str], codes: list[str], place: int) -> str:
    word, code = lower[place], codes[place]
    before = codes[place - 1] if place else "."
    after = "".join(codes[place + 1 : place + 12]) + "."
    match word:
        case "to":
            is_verb = after[0] in ",:(" or after.replace("R&R", "R").lstrip("R!")[0] in "beho"
            is_listed = after[1:2] in (",", "&", "D") and lower[place + 1] in NOUNLIKE_VERBS
            return "T" if is_verb or is_listed else "P" if after[0] in "DOZ" else code
        case "should":
            is_inverted = after[0] in "DOZN" and before not in "!xNZO" and lower[place - 1] != "nor"
            return "I" if is_inverted or (before in "NZ" and after[0] == "O") else "M"
        case "right":
            return "N" if after[0] in "TP,&" else code
        case "said":
            return "J" if before in "PfIi&" and after[0] in "NZJ" else code
        case "harmless":
            return "p" if lower[place - 1] == "hold" else code
        case "licensor" | "licensee" | "contributor":
            verb = "".join(lower[place + 1 : place + 2])
            if verb.endswith("s") and verb in BASE_FORMS and after[1:2] in ("D", "O", "t", "&"):
                codes[place + 1] = "z"  # "Licensor waives any"
            return code
        case "express":
            return code if after[0] == "D" else "J"
        case "available":
            return "p" if lower[place - 1] == "make" else code
        case "as":
            is_clause = re.match(rf"O[RM]?[Mbzdeho]|{_NOUN_PHRASE}[zd]", after)
            return "U" if is_clause or after[0] == "M" else "P"
        case "neither":
            return "!" if after[0] in "bzdngT" or before in "Me" else "D"
        case "either" | "both":
            return "D" if after[0] in "DONZJ" else "x"
        case "that":
            return "t" if code in "PR" else code
        case "provided":
            opens_clause = re.match(rf'"?{_NOUN_PHRASE}R?[Mbzeho]|[:L]', after) or (
                before in ",;" and after[0] in "DOZ"
            )
            is_passive = "e" in codes[max(place - 2, 0) : place]
            after_noun = before in "NZ" and after[0] not in "OD"
            return "I" if opens_clause and not is_passive and not after_noun else code
        case "without":
            needs_license = (
                lower[place + 1 : place + 2] == ["a"] and "license" in lower[place : place + 5]
            )
            return "i" if needs_license or CONSENTS & set(lower[place : place + 9]) else "P"
        case "grants" if (
            not LICENSEES.isdisjoint(lower[place + 1 : place + 3]) and before not in "DS"
        ):
            return "z"
        case "grants":
            return (
                "z"
                if before in "ZRN" and after[0] in "ODZPT" and lower[place - 1] != "license"
                else code
            )
        case "need":
            return "M" if after[0] == "!" else code
        case "may":
            return "M" if after[0] in "!b" or before == "O" else code
        case _:
            return "e" if tagged.tags[place] == "VBZ" else code
