"""Read the verbs and adjectives that are themselves about rights: "is prohibited", "grants"."""

import re

from licet.indexer.records import Stance
from licet.indexer.relations import lexicon
from licet.indexer.relations.actors import Actor, opens_with_act
from licet.indexer.relations.negation import with_negation
from licet.indexer.relations.structure import Verb
from licet.indexer.relations.wording import Wording

_RULE_MAKERS = frozenset(
    ["agreement", "eula", "it", "licence", "license", "nothing", "terms", "this"]
)
_TITLE = frozenset(["ownership", "right", "rights", "title"])
_BANNED = frozenset(["forbidden", "prohibited"])
_ALLOWED = frozenset(
    ["allow", "authorise", "authorize", "entitle", "permissible", "permit", "tolerate"]
)
_DEMANDED = frozenset(["mandatory", "necessary", "payable", "require"])
_RULINGS = (_ALLOWED | _DEMANDED | lexicon.FORBIDDING) - lexicon.WRONGS - {"restrict"}
_VERDICTS = lexicon.WRONGS | lexicon.WITHHOLDING | {"require"}
_PERMITS = lexicon.APPROVALS | lexicon.RIGHTS
_POSSIBLE = frozenset(["can", "could", "may", "might"])
_OFF_LIMITS = re.compile(r"(?i)\boff[ -]limits\b")
_COMPLEMENT = re.compile(r"(?:R|P(?=D))*(?:O|PO)?D?[RJ,&]*")
_BEFORE_PREDICATE = re.compile(r"R|DJ?(?=Nf)")


def by_meaning(wording: Wording, verb: Verb, subject: Actor, negated: bool) -> Stance | None:
    """Return the stance of a verb that is itself about rights: "is prohibited", "is liable"."""
    word = verb.word
    if word == "disclaim":
        return "states" if negated else _disclaimer(wording, verb, subject)
    if (word == "be" or word in lexicon.ASSUMING) and _names_liability(wording, verb, subject):
        return "need-not" if negated else "states" if verb.modal in _POSSIBLE else "must"
    if word in lexicon.GRANTING and is_grant(wording, verb):
        is_grant_now = not verb.modal or verb.passive or not subject.party
        return ("denies" if negated else "may") if is_grant_now else None
    if word in lexicon.PROMISING and negated and verb.modal in ("can", "ca"):
        return "denies"
    if word in ("be", "include") and _lists_bans(wording, verb):
        return "must-not"
    if word == "retain" and not negated and _names_title(wording, verb):
        return "states" if verb.modal in ("shall", "will") else None
    if negated and _leaves_out_an_act(wording, verb, subject):
        return "must-not"
    word, is_passive = _predicate(wording, verb)
    if word in _VERDICTS and (stance := _verdict_on_act(wording, verb, word, subject, negated)):
        return stance
    if word in lexicon.EXEMPTING and is_passive and subject.party and not negated:
        return "need-not"
    if word == "free" and _is_free_for_an_act(wording, verb):
        return with_negation("may", negated)
    if word in lexicon.ACT_ADJECTIVES:  # "Must be transferable" is left to its modal.
        is_attribute = wording.codes.startswith(("N", "Z"), verb.stop + 1)
        return "must-not" if negated else None if is_attribute or verb.modal else "may"
    if word not in _RULINGS:
        return None
    makes_rules = not verb.modal and (subject.head in _RULE_MAKERS or subject.party == "licensor")
    if is_passive or (makes_rules and word not in _DEMANDED):
        return _ruling(word, verb, subject, negated)
    return None


def _disclaimer(wording: Wording, verb: Verb, subject: Actor) -> Stance:
    named = {*wording.lower[verb.stop : min(verb.end, verb.stop + 12)], subject.head}
    return (
        "need-not" if named & lexicon.LIABILITIES and not named & lexicon.WARRANTIES else "denies"
    )


def _names_liability(wording: Wording, verb: Verb, subject: Actor) -> bool:
    match = _COMPLEMENT.match(wording.codes, verb.stop, verb.end)
    named = wording.lower[verb.stop : match.end() + 2] if match else []
    return not lexicon.LIABILITIES.isdisjoint([*named, subject.head] if verb.passive else named)


def _names_title(wording: Wording, verb: Verb) -> bool:
    """Tell "shall retain all title", which is no duty, from "shall retain all notices"."""
    named = wording.lower[verb.stop : min(verb.end, verb.stop + 4)]
    return (
        not _TITLE.isdisjoint(named) and "notices" not in wording.lower[verb.stop : verb.stop + 12]
    )


def _is_free_for_an_act(wording: Wording, verb: Verb) -> bool:
    """Whether this is the verb of "is free for personal use"."""
    named = wording.lower[verb.stop : min(verb.end, verb.stop + 8)]
    is_offer = not verb.modal and not verb.negated and named[:2] == ["free", "for"]
    return is_offer and not lexicon.ACT_NOUNS.isdisjoint(named)


def _lists_bans(wording: Wording, verb: Verb) -> bool:
    """Whether this is the verb of "Prohibited uses include:"."""
    return ":" in wording.codes[verb.stop : verb.end + 1][-2:] and not _BANNED.isdisjoint(
        wording.lower[slice(*verb.subject)][:4]
    )


def _predicate(wording: Wording, verb: Verb) -> tuple[str, bool]:
    """Return the word that says most, "illegal" in "is illegal", and whether it is passive."""
    if verb.word not in ("be", "constitute") or verb.end == verb.stop:
        return verb.word, verb.passive or verb.form == "n"
    skipped = _BEFORE_PREDICATE.match(wording.codes, verb.stop, verb.end)
    word = wording.lower[min(skipped.end() if skipped else verb.stop, verb.end - 1)]
    if word == "." and verb.negated:  # "Copying is allowed, but selling is not."
        earlier = wording.lower[max(verb.start - 12, 0) : verb.start]
        return "allow" if "allowed" in earlier or "permitted" in earlier else word, True
    if word in ("off", "off-limits") and _OFF_LIMITS.search(wording.span(verb.stop, verb.end)):
        return "prohibit", True
    is_noun = "D" in wording.codes[verb.stop : verb.stop + 1]
    if is_noun and word not in lexicon.WRONGS:
        return verb.word, False  # "is a grant of"
    return lexicon.BASE_FORMS.get(word, word), True


def _ruling(word: str, verb: Verb, subject: Actor, negated: bool) -> Stance | None:
    """Return the stance of "is permitted", "is forbidden" and "this license allows"."""
    if word in lexicon.FORBIDDING:
        return "denies" if negated else "states" if verb.modal == "may" else "must-not"
    if verb.modal in ("may", "might"):
        return "must-not" if negated and word in _ALLOWED else None
    if word in _ALLOWED:
        return with_negation("may", negated)
    return "need-not" if negated else None if word == "necessary" else "must"


def _verdict_on_act(
    wording: Wording, verb: Verb, word: str, subject: Actor, negated: bool
) -> Stance | None:
    """Return the stance of "resale is a breach", "is excluded" or "requires our consent"."""
    if verb.modal in _POSSIBLE:
        return None
    is_act = subject.head in lexicon.ACT_NOUNS or opens_with_act(wording, verb.subject)
    if word in lexicon.WRONGS:
        is_ban = is_act or (subject.head == "it" and verb.word == "be")
    elif word in lexicon.WITHHOLDING:
        is_ban = verb.passive and (is_act or subject.head == "permission")
    else:
        named = wording.lower[verb.stop : min(verb.end, verb.stop + 6)]
        is_ban = is_act and word == "require" and _names_approval(named)
    return "must-not" if is_ban and not negated else None


def _names_approval(named: list[str]) -> bool:
    """Whether the words name our consent or "a separate license", and not "a license key"."""
    is_license = named[:1] in (["a"], ["an"]) and not {"licence", "license"}.isdisjoint(named)
    is_token = not {"copy", "file", "key", "notice"}.isdisjoint(named)
    return (is_license and not is_token) or not lexicon.APPROVALS.isdisjoint(named)


def seeks_permission(wording: Wording, verb: Verb) -> bool:
    """Whether this is the verb of "may buy a license to sell it", which permits no selling."""
    if verb.word not in lexicon.SEEKING:
        return False
    start, end = verb.stop, min(max(verb.end, verb.shared[1]), verb.stop + 20)
    if verb.passive:  # "A license to sell it may be purchased."
        start, end = verb.subject[0], min(verb.start, verb.subject[0] + 20)
    words = wording.lower[start:end]
    place = next((at for at, word in enumerate(words) if word in _PERMITS), None)
    if place is None or not {"copy", "this"}.isdisjoint(words[:place]):
        return False
    if verb.word == "apply" and words[0] != "for":
        return False  # "may apply the license to modifications"
    has_act = "Tb" in wording.codes[start + place : end].replace("R", "")
    return has_act or "commercial" in words or not lexicon.ACT_NOUNS.isdisjoint(words[place:])


def _leaves_out_an_act(wording: Wording, verb: Verb, subject: Actor) -> bool:
    """Whether this is the verb of "the license does not extend to resale"."""
    if verb.word not in ("cover", "extend", "include") or subject.head not in lexicon.RIGHTS:
        return False
    named = wording.lower[verb.stop : min(verb.end, verb.stop + 3)]
    return not verb.passive and not lexicon.ACT_NOUNS.isdisjoint(named)


def is_grant(wording: Wording, verb: Verb) -> bool:
    """Whether a verb of giving gives a right or a license."""
    reach = 30 if verb.word == "grant" else 4
    named = wording.lower[verb.stop : min(verb.end, verb.stop + reach)]
    if verb.passive:
        named += wording.lower[verb.subject[0] : verb.subject[1]][:12]
    return not lexicon.RIGHTS.isdisjoint(named) and "title" not in named
