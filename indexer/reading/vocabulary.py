"""The small closed sets of words on which the structure of legal text turns."""

import re
from functools import cache
from pathlib import Path

WORD_LIST = Path(__file__).with_name("words.txt")
_ANSWER = re.compile(r"([a-z)]+) +No$|(?:[:|?–—-] +|\w  +)(?i:no)$")


def ends_in_answer(text: str) -> bool:
    """Whether `text` ends as "Commercial use: No" does, so that its last word leads nowhere."""
    found = _ANSWER.search(text[-20:])
    return found is not None and found[1] not in DANGLING


def word_set(words: str) -> frozenset[str]:
    """Return the words of a space-separated list."""
    return frozenset(words.split())


@cache
def known_words() -> frozenset[str]:
    """Return the words and hyphenated pairs that are common in the reference licenses."""
    return word_set(WORD_LIST.read_text(encoding="ascii"))


NEGATED_VERBS = frozenset(
    f"{verb}n{apostrophe}t"
    for verb in ("ca", "do", "may", "must", "need", "sha", "should", "wo")
    for apostrophe in "'’"
)

# No sentence or heading ends with one of these.
DANGLING = NEGATED_VERBS | word_set("""
    a an the of to in on at by for from with without within under into upon and or nor and/or but
    not no that which whose if unless than as any all each such this these its their your our
    is are be been was were has have may shall must will can cannot should would could does do
    including other either neither whether between against
""")

# Capitalised, these are far likelier to open a sentence than to be part of a name.
OPENERS = word_set("""
    a after all also although an and any anyone as at because before both but by copyright do each
    either every everyone except for he here however i if in it its licensed licensee licensor
    moreover neither no none nor not note nothing notwithstanding on once only other otherwise our
    permission please redistribution redistributions see she should since so some subject such that
    the then there these they this those to under unless upon use we what when where whether while
    with without you your customer accordingly additionally further furthermore therefore
""")

# What the items of "You must not:" begin with.
ACTS = word_set("""
    access adapt add allow alter apply assign attempt breach build bypass cause change charge
    circumvent claim collect combine comply convey copy create damage decompile decrypt delete
    derive develop disable disassemble disclose display distribute do download embed employ
    encourage engage ensure exceed exploit export extract give grant harass harm harvest host
    impersonate import include incorporate indicate infringe install interfere introduce keep lease
    lend license link loan maintain make mark merge misrepresent modify notify obscure obtain offer
    pay perform permit place post preserve print probe provide publish receive redistribute
    reformat remove rent represent reproduce republish resell retain reverse reverse-engineer run
    scrape sell send separate share state store sub-license sublicense submit take tamper transfer
    translate transmit try upload use violate work
""")

# A number after one of these is a cross-reference.
REFERRING = word_set("""
    section sections subsection subsections clause clauses paragraph paragraphs subparagraph article
    version item items
""")
