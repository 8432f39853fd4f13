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

from licet.indexer.relations.ambiguous import NOUN_PHRASE, RULES, disambiguate
from licet.indexer.relations.idioms import FIRST_WORDS, idiom_at
from licet.indexer.relations.lexicon import ACT_NOUNS, NOUNLIKE_VERBS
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
        "M": "shall sha must cant mustnt shouldnt wont",
        "!": "not n't n’t never dont",
        "&": "and or nor and/or & /",
        "z": "auto-renews expires renews",
        "O": "you we",
        "D": "no",
        "N": "disassembly",
        "Z": "licensee licensor",
        "f": "of",
        "P": "including regarding concerning notwithstanding",
        "R": "hereby herein hereunder hereof thereof therein hereto thereto herewith please "
        "itself himself herself themselves",
        "I": "if unless when whenever",
        "i": "except excluding solely only",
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
        # "whether in contract"
        (r"U(?=x*(?:R?[nP]|[^MbzdehoT,;:.]{1,12}[,;:.](?![DONZ])|[RJ][,&]))", "P"),
        (
            r"i(?<=[M!ehoL].)(?=R?b)|i(?<=[M!eho].)(?=R?[nge])|i(?<=[ON].)(?=[Mzdb])",
            "r",
        ),  # "may only use"
        (r"[NZJ](?<=b,.)(?=(?:,[NZ])?[,&]{1,2}R?b)", "b"),  # "develop, subcontract, or sell"
        (r"[NJ](?<=!T.)|[NJ](?<=!TRRR.)", "b"),  # "not to divulge"
        (r"[NJ](?<=[ONZ]M.)(?=[DO])|[NJ](?<=M[!R].)(?=[DO])", "b"),  # "may not mask the"
        (r"[NJ](?<=MRRR.)(?=[DOPp])", "b"),  # "may at your option designate some"
        (r"t(?<=,.)(?=N[Me])", "D"),  # ", that customer is"
        (r"d(?<=n&.)", "n"),  # "copied or distributed"
        (r"&(?<=[OMT!]R.)(?=R[bzd])", "R"),  # "you clearly and promptly publish"
        (r"N(?<=L.)(?=,b)", "b"),  # "(f) register, sell"
        (r"t(?=R?[Mzdbeho])", "W"),  # "code that runs"
    ]
]
# Places where a word tagged as a noun may really be a verb, each in group 1.
_VERB_PLACES = re.compile(
    r"""(?: M[!Rr]*+,? | o!R?                             # "may not license"
          | [bp][,&]{1,2}R?                             # "copy, license"
          | T R?(?=.[,&DO])                             # "to license, sell"
          | [,&L:;-]R?(?=.[DO]|.,[Rb]|.,?&R?b)          # ", or license the work"
    )(?=([NZJz]))""",
    re.VERBOSE,
)
_AWAITS_ITEMS = re.compile(r"[MT!],?:?L|Mo[^L]{1,12}:L")  # Also "must do these things:"
_ITEM_START = re.compile(r"LR?([NZJ])(?!f|[NZ]*[Mze])")
# After a modal that awaits its list, these items open with a verb, whatever the word is.
_UNKNOWN_VERB = re.compile(r"(?<=L)R?([NZJ])(?=[DO]|(?:,[NZJ]){0,3}[,&]{1,2}R?b)")
_MODAL_AWAITS_ITEMS = re.compile(r"M[!R]*,?:?L")
_PREFIX = re.compile(r"^(?:(?:de|pre|reverse|sub|un)-|re-?)")
_NOUN_PLACES = re.compile(r"b(?<=[NZ][,&].)(?=[Nf])")  # "export and re-export laws"
_OPENING_SUBJECT = re.compile(r"b(?:[Pf]D?[JNZ]{1,4}){1,2}R?z")  # "Use in a business requires"
# "sell, underlet, sublease, lend" and "copy, store, or rehost it"
_AMONG_VERBS = re.compile(
    r"[NZJ](?<=b,.)(?:,[NZJ]){0,6}(?=[,&]{1,2}R?b)|[NJ](?:(?<=b,b,&.)|(?<=b,b&.))(?=[DOZ])"
)
_NEXT_IN_LIST = re.compile(r"p*[,&]{1,2}R{0,2}([NZJb])")


def encode(tagged: Tagged, lower: list[str]) -> str:
    """Return the letter of each word. `lower` holds the words in lower case."""
    codes = list(map(_WORDS.get, lower, map(_TAGS.__getitem__, tagged.tags)))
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


def _can_be_verb(word: str) -> bool:
    return word in NOUNLIKE_VERBS or _PREFIX.sub("", word) in NOUNLIKE_VERBS


def restore_verbs(codes: str, lower: list[str]) -> str:
    """Read "license" and "lease" as verbs in "may license, lease or sell", and the reverse."""
    mended = list(codes)
    places = [match.start(1) for match in _VERB_PLACES.finditer(codes)]
    if awaiting := _AWAITS_ITEMS.search(codes):
        places += [match.start(1) for match in _ITEM_START.finditer(codes, awaiting.start())]
    certain = []
    if awaiting and (modal := _MODAL_AWAITS_ITEMS.search(codes)):
        certain = [match.start(1) for match in _UNKNOWN_VERB.finditer(codes, modal.start())]
    for place in places + certain:
        if (place in certain or _can_be_verb(lower[place])) and mended[place] != "b":
            mended[place] = "b"
            while (later := _NEXT_IN_LIST.match(codes, place + 1)) and (
                later[1] == "b" or _can_be_verb(lower[later.start(1)])
            ):
                place = later.start(1)
                mended[place] = "b"
    for match in _NOUN_PLACES.finditer(codes):
        place = match.start()
        if lower[place] in ACT_NOUNS and (codes[place + 1] == "f" or lower[place - 2] in ACT_NOUNS):
            mended[place] = "N"
    if _OPENING_SUBJECT.match(codes) and lower[0] in ACT_NOUNS:
        mended[0] = "N"
    return _AMONG_VERBS.sub(lambda run: re.sub("[NZJ]", "b", run[0]), "".join(mended))
