"""One letter for each word, so that phrases can be found with regular expressions."""

import re
from itertools import repeat

from licet.indexer.relations.structure.ambiguous import NOUN_PHRASE, RULES, disambiguate
from licet.indexer.relations.structure.idioms import FIRST_WORDS, idiom_at
from licet.indexer.tagging import Tagged

# The Penn Treebank tags of each letter, and the words that have it whatever their tag.
# Other punctuation is "-".
_MEMBERS = {
    "N": "NN NNS FW LS ADD GW XX",
    "Z": "NNP NNPS",  # A name.
    "O": "PRP EX you we",
    "D": "DT PDT PRP$ no",
    "C": "CD $",
    "J": "JJ JJR JJS AFX",
    "S": "POS",  # The possessive 's.
    "R": """RB RBR RBS UH hereby herein hereunder hereof thereof therein hereto thereto herewith
        please itself himself herself themselves yourself ourselves""",
    "!": "not n't n’t never dont cant",
    "&": "CC and or nor and/or & /",
    "M": "MD shall sha must",
    "e": "am are be been being is was were 're 'm ’re ’m",
    "h": "had has have having 've ’ve",
    "o": "did do does",
    "T": "TO",  # The "to" of an infinitive.
    "b": "VB VBP",
    "z": "VBZ",
    "d": "VBD",
    "n": "VBN",
    "g": "VBG",
    "P": "IN including regarding concerning notwithstanding",
    "f": "of",
    "p": "RP",  # A particle.
    "W": "WDT WP WP$ WRB",  # And "t" is the "that" of a clause.
    "I": "if unless when whenever",  # Opens a condition with a verb,
    "i": "except excluding solely only",  # or without one. Just before a verb it becomes "r".
    "U": "although because though whereas whether while whilst",  # Opens another clause.
    "u": "after before once since until",  # Becomes "U" or "P".
    "Y": "then",  # Opens a main clause.
    "L": "• ●",  # A list marker.
    "x": "® ™ * _",  # Is skipped.
    '"': "\" “ ” `` '' `",
    "(": "( [",
    ")": ") ]",
    ".": ". ! ?",
    **{mark: mark for mark in ",;:"},
}
_BY_WORD = {word: code for code, members in _MEMBERS.items() for word in members.split()}
_BY_TAG = {tag: code for tag, code in _BY_WORD.items() if tag not in ",.:"}
_NOTABLE = FIRST_WORDS | set(RULES)

# Rewrites of one letter by its surroundings, in order.
_REPAIRS = [
    (re.compile(pattern), code)
    for pattern, code in [
        (r"[ngd](?<=[DSJf].)(?=[JNZ])", "J"),  # "the licensed work"
        (r"[nd](?<=J[&,].)(?=N)", "J"),  # "express or implied rights"
        (r"n(?<=[NZ][&,].)(?=N)|n(?<=P.)(?=N)", "J"),  # "software and associated files"
        (r"[ndgb](?<=[DS]R.)(?=[JN])|[nd](?<=[NZJ]-.)(?=[JNZ])", "J"),  # "a fully paid license"
        (rf"u(?={NOUN_PHRASE}R?[Mbzdeho])", "U"),  # "after the term ends"
        (r"u", "P"),
        (r"e(?<=!xx.)(?=(?:O|D?[NZ]{1,2})R?n[T.])", "x"),  # "at no time are you allowed to"
        (r"Y(?![DONZJiIP:L,])|Y(?<=[MTeho&].)", "R"),  # "and then pay"
        (r"[bzd](?<=!xxM.)", "Z"),  # "in no event shall Rice"
        (r"i(?<=[DS].)(?=[JNZC])", "J"),  # "the only warranty"
        # "unless required by law", "when using it,"
        (r"I(?=x*(?:[RP!]{0,2}[nd]|g[^,Mzdbeho]{0,30}(?:[,.]|OM)|[JP]{1,2}[,PTn]|D[,)]))", "i"),
        # "to the extent possible, you must"
        (r"I(?=[^MzdbehoL,;:]{1,30}(?:,(?:O|D?Z{1,3})R?[Mzb]|;|\.$))", "i"),
        # "whether in contract"
        (r"U(?=x*(?:R?[nP]|[^MbzdehoT,;:.]{1,12}[,;:.](?![DONZ])|[RJ][,&]))", "P"),
        (r"U(?=[^Mzdbeho,;:]{1,30},OM)", "P"),  # "whether free or not, you must"
        (r"hn(?<=b,..)(?=[,&])", "bp"),  # "make, have made, and sell"
        # "may only use"
        (r"i(?<=[M!ehoL].)(?=R?b)|i(?<=[M!eho].)(?=R?[nge])|i(?<=[ON].)(?=[Mzdb])", "r"),
        (r"^J(?=R?[zM])", "Z"),  # "Acme grants"
        (r"t(?<=,.)(?=N[Me])", "D"),  # ", that customer is"
        (r"d(?<=n&.)", "n"),  # "copied or distributed"
        (r"&(?<=[OMT!]R.)(?=R[bzd])", "R"),  # "you clearly and promptly publish"
        (r"b(?<=[NZ][,&].)(?=f)|^b(?=(?:[Pf]D?[JNZ]{1,4}){1,2}R?[zM])", "N"),  # "and use of"
        (r"t(?=R?[Mzdbeho])", "W"),  # "code that runs"
    ]
]
# Places where a word that is tagged as a noun is really a verb, each in group 1.
_VERB_PLACES = re.compile(
    r"""(?: [Mo]![Rr]*+,? | [ONZW]M[Rr]*+(?=[NJ]|Z[DO])  # "may not sublet"
          | !TR*+ | TR?(?=[NJ][,&DO])                  # "not to sublet", "to lease, sell"
          | bp?[,&]{1,2}R?                             # "sell, lease"
          | [,&L:;]R?(?=[NJ]D|.(?:,N){0,3},R?b[,&])    # ", or lease the flat"
          | (?:[L:;]|[TPf],|O&|MD?[OZ]{1,3})R?         # "(f) lease or sell"
            (?=.(?:,[NJ]){0,3}[,&]{1,2}R?b)
    )(?=([NZJ])(?![fbSMze]))""",
    re.VERBOSE,
)
_AWAITS_ITEMS = re.compile(r"(?:M[!R,]*|!|[M!][^L:]{0,40}T|[MT!]o[^L]{1,12}:),?:?(?=L)")
_ITEM_START = re.compile(r"LR?([NZJ])(?![fbS]|[NZ]*[Mze])")
_NEXT_IN_LIST = re.compile(r"p*[,&]{1,2}R{0,2}([NZJ])(?![fS])")
_NO_VERB = re.compile(r"(?:[^s]s|tion|sion|ity|ness|ware|ing|[^e]ed|ee|al|ive|ful|able|\W|\d)$")


def encode(tagged: Tagged, lower: list[str]) -> str:
    """Return the letter of each word. `lower` holds the words in lower case."""
    codes = list(map(_BY_WORD.get, lower, map(_BY_TAG.get, tagged.tags, repeat("-"))))
    free_from = 0
    for place in [place for place, word in enumerate(lower) if word in _NOTABLE]:
        if place < free_from:
            continue
        if idiom := idiom_at(lower, codes, place):
            codes[place : place + len(idiom)] = idiom
            free_from = place + len(idiom)
        elif lower[place] in RULES:
            codes[place] = disambiguate(lower, codes, place)
    if "(" in tagged.text:
        for place, word in enumerate(lower):
            if word[0] == "(" and len(word) > 1:
                codes[place] = "L"
    letters = "".join(codes)
    for pattern, code in _REPAIRS:
        letters = pattern.sub(code, letters)
    return letters


def restore_verbs(codes: str, lower: list[str]) -> str:
    """Read "lease" and "pledge" as verbs in "may lease, pledge or sell"."""
    places = [match.start(1) for match in _VERB_PLACES.finditer(codes)]
    if "L" in codes and (awaiting := _AWAITS_ITEMS.search(codes)):
        places += [match.start(1) for match in _ITEM_START.finditer(codes, awaiting.end())]
    mended = list(codes)
    for place in places:
        while mended[place] != "b" and not _NO_VERB.search(lower[place][-5:]):
            mended[place] = "b"
            if later := _NEXT_IN_LIST.match(codes, place + 1):
                place = later.start(1)
    return "".join(mended)
