"""The names that a document defines, or plainly uses, for its parties."""

import re
from collections.abc import Iterator

from licet.indexer.reading.vocabulary import word_set
from licet.indexer.records import Party

_LICENSEES = word_set("""
    anybody anyone buyer client customer customers distributor distributors end-user end-users
    everybody everyone licencee licensee licensees member members purchaser recipient recipients
    subscriber subscribers user users you your yourself
""")
_LICENSORS = word_set("""
    affirmer author authors company holder holders i licencor licenser licensor licensors
    manufacturer me our owner owners provider publisher seller supplier suppliers us vendor we
""")
# What these words mean in a document that does not define them.
ROLES: dict[str, Party] = {
    **dict.fromkeys(_LICENSEES, "licensee"),
    **dict.fromkeys(_LICENSORS, "licensor"),
}
# Capitalized terms that can stand for people on either side,
_PEOPLE = word_set("""
    affiliate affiliates agency agent agents arbitrator companies contractor contractors contributor
    contributors court developer developers employee employees entities entity government he
    individual individuals institution institutions nobody one organization organizations others
    parties party people person persons she someone staff they those who whoever
""")
# and those that never name a party.
_THINGS = word_set("""
    agreement api apis app application applications clause code component components content
    contribution contributions copies copy data database document documentation documents eula
    features fee fees file files font fonts information law laws library licence licences license
    licenses material materials modification modifications notice notices package portions product
    products program programs provision provisions sdk section sections service services site
    software specification technology term terms tool tools update updates version versions warranty
    website work works
""")

_SUFFIXES = r"inc|llc|ltd|limited|corp|corporation|incorporated|gmbh|ag|co|company|plc|s\.a|b\.v|lp"
_NAME = r"[a-z]{0,3}[A-Z][\w&.+-]*(?:,? (?:of |& )?[A-Z][\w&.+-]*){0,5}"
_NAME_AT_END = re.compile(rf"(?<![\w&.+-])({_NAME})(?:,? an? [^()]{{0,120}})?,? ?$")
_COMPANY = re.compile(rf"\b(?:{_SUFFIXES})\b", re.IGNORECASE)
_QUOTED = re.compile(r"""["“'‘]([\w][\w&.+ -]{0,40}?)[,.]?["”'’]""")
_DEFINITION = re.compile(r"""\([^()"“]{0,60}["“][^()]{1,160}\)""")
_MEANS = re.compile(r"""["”] (?:shall mean|means|refers? to|is) (.{1,160})""")
_CUSTOMER = re.compile(
    r"\b(?:(?:you|licensee|customer)\b(?!['’])"
    r"|(?:the|an?|any) (?:\w+ )?(?:individual|person|entity)\b.{0,60}"
    r"\b(?:accept|exercis|install|download|us(?:es|ing)|licensed|purchas))",
    re.IGNORECASE,
)
# Only a licensor's name stands just before the first kind of cue, or just after the second.
_CUES_AFTER = (
    " hereby grants",
    " grants you",
    " grants to you",
    " grants licensee",
    " grants to licensee",
    " grants customer",
    " reserves ",
    " disclaims ",
    " does not warrant",
    " makes no ",
    " may audit",
    " may publish revised",
    " may revise",
    " may suspend",
    " and its licensors",
    " or its licensors",
    " and its suppliers",
    " or its suppliers",
)
_CUE_BEFORE = re.compile(
    r"(?:between you(?: \([^()]*\))?,? and|in no event (?:shall|will)) (?:the )?"
)
_NAME_AFTER_CUE = re.compile(
    r"(?!(?:BE|OR|AND)\b)[A-Z][\w&.+-]*(?:,? (?!(?:BE|OR|AND|HAVE|ITS)\b)[A-Z][\w&.+-]*){0,4}"
)
_HOLDER = re.compile(rf"Copyright (?:\([cC]\) |© )?[\d ,-]{{4,40}}(?:by )?({_NAME})")
_NOT_NAMES = (
    _THINGS
    | _PEOPLE
    | _LICENSEES
    | {"the", "this", "that", "it", "its", "and", "or", "any", "each", "either", "neither", "all"}
    | {"expressly", "specifically", "further", "hereby", "also", "law", "which", "a", "an", "of"}
)
_LICENSEE_WORDS = frozenset(["you", "your", "licensee", "customer"])
_LICENSOR_WORDS = frozenset(["we", "us", "our", "licensor"])


def defined_names(text: str) -> dict[str, Party]:
    """Return each name in lower case, with the short forms of those that are proper names."""
    names: dict[str, Party] = {}
    for name, party in _definitions(text):
        names.setdefault(name.lower(), party)
    vendors: list[tuple[str, Party]] = [(name, "licensor") for name in _vendors(text)]
    for name, party in dict.fromkeys([*names.items(), *vendors]):
        for form in _short_forms(name):
            if f" {form} " not in text:  # A word that occurs in lower case is no name.
                names.setdefault(form, party)
    return names


def _definitions(text: str) -> Iterator[tuple[str, Party]]:
    for match in _DEFINITION.finditer(text):
        terms = [term.lower() for term in _QUOTED.findall(match[0])]
        if not terms or terms[0].rpartition(" ")[2] in _THINGS:
            continue
        before = text[max(match.start() - 160, 0) : match.start()].rpartition("\n")[2]
        named = _NAME_AT_END.search(before)
        party = _party_of(terms, named[1] if named else "", before)
        if party:
            yield from ((term, party) for term in terms)
            if named and named[1].lower() not in _NOT_NAMES:
                yield named[1], party
    for match in _MEANS.finditer(text):
        terms = _QUOTED.findall(text[max(match.start() - 50, 0) : match.start() + 1])
        term = terms[-1].lower() if terms else ""
        if not term or term.rpartition(" ")[2] in _THINGS:
            continue
        name = re.match(_NAME, match[1].removeprefix("the "))
        if name and (term in _LICENSOR_WORDS or _is_alias(term, name[0])):
            yield from ((term, "licensor"), (name[0], "licensor"))
        elif _CUSTOMER.match(match[1]) or (term == "company" and _CUSTOMER.search(match[1])):
            yield term, "licensee"


def _party_of(terms: list[str], name: str, before: str) -> Party | None:
    if not _LICENSEE_WORDS.isdisjoint(terms) or re.search(r"\byou,? ?$", before, re.IGNORECASE):
        return "licensee"
    if not _LICENSOR_WORDS.isdisjoint(terms) or _is_alias(terms[0], name):
        return "licensor"
    return None


def _is_alias(term: str, name: str) -> bool:
    """Whether `term` stands for the company `name`."""
    return bool(_COMPANY.search(name)) and (term in _LICENSORS or term.split()[0] in name.lower())


def _vendors(text: str) -> Iterator[str]:
    # The search is in lower case and the name is read from the original, so lengths must agree.
    lower = text.encode("ascii", "replace").decode().lower()
    for cue in _CUES_AFTER:
        place = lower.find(cue)
        if place >= 0 and (named := _NAME_AT_END.search(text[max(place - 60, 0) : place])):
            yield _last_name_in(named[1])
    yield from (match[1] for match in _HOLDER.finditer(text) if _COMPANY.search(match[1]))
    for match in _CUE_BEFORE.finditer(lower):
        if named := _NAME_AFTER_CUE.match(text, match.end()):
            yield named[0]


def _last_name_in(words: str) -> str:
    """Drop what precedes the name in "SUBJECT TO THIS AGREEMENT, ACME", all in capitals."""
    kept: list[str] = []
    for word in reversed(words.split()):
        if word.lower().strip(",.") in _NOT_NAMES and kept:
            break
        kept.append(word)
        if word.isupper() and not _COMPANY.fullmatch(word.strip(",.")):
            break
    return " ".join(reversed(kept))


def _short_forms(name: str) -> Iterator[str]:
    """Yield "acme systems inc", "acme systems" and "acme" for "Acme Systems, Inc."."""
    words = name.lower().replace(",", "").removeprefix("the ").removeprefix("and ").split()
    for size in range(len(words), 0, -1):
        form = " ".join(words[:size])
        if words[size - 1].rstrip(".") not in _NOT_NAMES:
            yield from {form, form.rstrip(".")}
