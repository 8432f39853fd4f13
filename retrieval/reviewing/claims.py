"""What a sentence says, as far as a summary can vouch for it.

A relation is classified from a few words, so its topic counts only where it is strong by itself
or where its verb or its sentence bears it out. The catalogue's ids get a few rules of their own.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from licet.indexer.reading.vocabulary import word_set
from licet.indexer.records import Party, Relation, Stance
from licet.retrieval.reviewing.scoring import ScoredRelation, ScoredSentence

BINDING: tuple[Stance, ...] = ("must-not", "must", "may", "need-not")
DISCLAIMERS = word_set("warranty-disclaimer liability-limit")
# These name a duty, so "may" or "must not" beside one of them does not mean what it seems to.
DUTIES = word_set("notice-retention attribution change-notice source-disclosure same-license")
RIGHTS = word_set("""
    use-grant copying modification distribution sublicensing rental commercial-use patent-grant
""")

_LEAST_FIT = 0.5
_STRONG = 0.8
_UNDOING = re.compile(
    r"(?i)\b(?:remov|delet|alter|obscur|conceal|chang|modif|defac|strip|omit|misrepresent"
    r"|impos|restrict)"
)
_PROVISO = re.compile(
    r"(?i)\b(?:provid(?:ed|ing)|only|so long as|as long as|on (?:the )?condition)\b"
)
_EXCEPTION = re.compile(r"(?i)\b(?:unless|without|except)\b")
_NONCOMMERCIAL = re.compile(
    r"(?i)\bnon-? ?(?:commercial|profit)|\bnot[ -]for[ -](?:profit|sale|resale|commercial)"
    r"|\b(?:personal|private|internal|academic|educational|research)\b"
    r"|\b(?:free of|no|without) (?:charge|fee|cost)"
)
_ALSO_COMMERCIAL = re.compile(r"(?i)(?<!non-)(?<!non )\bcommercial|\bsell\b|\bany purpose")
_PURPOSE = re.compile(
    r"(?i)\b(?:(?:solely|only|exclusively) (?:for|in|on|to|as|with)\b|for (?:[\w'’,-]+ ){0,4}?"
    r"(?:non-? ?commercial|non-?profit|personal|internal|evaluation|academic|educational|research)"
    r"\b)[^.;:()]*"
)
_GRANT = re.compile(r"(?i)\bgrant(?:s|ed)?\b")
_NEGATION = re.compile(r"(?i)\b(?:no|not|nothing|neither|never)\b")


@dataclass(frozen=True)
class Claim:
    """One thing that a sentence allows, demands, forbids or states."""

    topic: str | None  # None only for a prohibition or a duty that fits no topic.
    stance: Stance
    party: Party | None
    condition: str | None
    words: str  # What it rests on: a relation's parts, or the whole sentence.
    score: float


def find_claims(scored: ScoredSentence, cutoff: float) -> tuple[Claim, ...]:
    """Every prohibition among the relations gives a claim, with a topic or without."""
    least = max(cutoff, _LEAST_FIT)
    claims: list[Claim] = []
    for each in scored.relations:
        if each.relation.stance in BINDING:
            claims += _binding(each, scored, least)
    if not scored.sentence.heading:
        claimed = {claim.topic for claim in claims}
        claims += [it for it in _statements(scored, least) if it.topic not in claimed]
    return tuple(dict.fromkeys(claims))


def _fits(each: ScoredRelation, scored: ScoredSentence) -> dict[str, float]:
    """Weigh a relation's topics by their support, best first."""
    fits = {
        topic: score * (0.6 + 0.2 * scored.scores.get(topic, 0) + 0.2 * each.verb.get(topic, 0))
        / (0.8 if topic not in each.verb or topic not in scored.scores else 0.9)
        for topic, score in each.whole.items()
    }  # fmt: skip
    return dict(sorted(fits.items(), key=lambda item: -item[1]))


def _binding(each: ScoredRelation, scored: ScoredSentence, least: float) -> Iterator[Claim]:
    relation = each.relation
    fits = _fits(each, scored)
    if relation.stance == "may":
        if _is_definition(scored):
            return
        if _NONCOMMERCIAL.search(relation.text) and not _ALSO_COMMERCIAL.search(relation.text):
            fits.pop("commercial-use", None)
            fits = fits | {it: score for it, score in each.verb.items() if it in RIGHTS}
            fits = dict(sorted(fits.items(), key=lambda item: -item[1]))
    topic, fit = next(iter(fits.items()), (None, 0.0))
    if topic is not None and (
        fit < least or each.whole.get(topic, fit) < scored.classification.cutoff
    ):
        topic = None
    if topic is None and relation.stance != "may":
        topic, fit = _sentence_topic(each, scored, least)
    claim = _claim(relation, topic, fit)
    if relation.stance == "may":
        claim = replace(claim, condition=_limits(relation, scored.sentence.text))
    yield from _implied_duties(each, claim, scored, least)
    is_permitted_duty = relation.stance == "may" and topic in DUTIES
    if (topic and not is_permitted_duty) or relation.stance in ("must-not", "must"):
        yield claim
    if is_permitted_duty:  # "You may distribute it under these terms" is still a right.
        right = next((it for it in each.verb if it in RIGHTS and each.verb[it] >= _STRONG), None)
        if right:
            yield replace(claim, topic=right, condition=claim.condition or relation.arg2 or None)


def _sentence_topic(
    each: ScoredRelation, scored: ScoredSentence, least: float
) -> tuple[str | None, float]:
    """Lend a relation that says little by itself the topic of its sentence."""
    for topic, score in scored.scores.items():
        is_alone = sum(it.relation.stance in BINDING for it in scored.relations) == 1
        if score >= max(least, _STRONG) and (is_alone or each.whole.get(topic, 0) >= 0.2):
            return topic, score * _LEAST_FIT
    return None, 0.0


def _implied_duties(
    each: ScoredRelation, claim: Claim, scored: ScoredSentence, least: float
) -> Iterator[Claim]:
    """Read "must not remove the notice" and "may share it only under these terms" as duties."""
    relation, strong = each.relation, max(least, _STRONG)
    cue = {"may": _PROVISO, "must-not": _EXCEPTION}.get(relation.stance)
    duty = replace(claim, stance="must", score=claim.score * _STRONG)
    if relation.stance == "must-not" and claim.topic in DUTIES:
        if _UNDOING.search(relation.relation):
            yield duty
    if cue and relation.condition and cue.search(relation.condition):
        topic, score = next(iter(each.condition.items()), ("", 0.0))
        if topic in DUTIES and score >= strong:
            words = f"{relation.text} {relation.condition}"
            yield replace(duty, topic=topic, condition=None, words=words, score=score * _LEAST_FIT)


def _statements(scored: ScoredSentence, least: float) -> Iterator[Claim]:
    """Give the sentence's topic, and any that a long sentence holds further on."""
    plain = [each for each in scored.relations if each.relation.stance not in BINDING]
    strong = max(least, _STRONG)
    topics = dict(list(scored.scores.items())[:1])
    if not _is_definition(scored):
        for each in plain:
            for topic, score in list(each.whole.items())[:1]:
                if topic not in RIGHTS and min(score, scored.scores.get(topic, 0) * 1.5) >= strong:
                    topics.setdefault(topic, score)
    text = scored.sentence.text
    for topic, score in topics.items():
        about = [each.relation for each in plain if each.whole.get(topic, 0) >= _LEAST_FIT]
        if score < max(least, 0.7) or (not about and len(plain) < len(scored.relations)):
            continue
        denials = [relation for relation in about if relation.stance == "denies"]
        if topic in DISCLAIMERS:
            condition = next(filter(None, (it.condition for it in (*denials, *about))), None)
            stance: Stance = "denies" if denials or topic == "warranty-disclaimer" else "states"
            yield Claim(topic, stance, "licensor", condition, text, score * _STRONG)
        elif about:
            main = max(about, key=lambda relation: relation.confidence)
            claim = replace(_claim(main, topic, score), words=text)
            if topic in RIGHTS and _GRANT.search(main.relation) and not _NEGATION.search(text):
                claim = replace(
                    claim, stance="may", party="licensee", condition=_limits(main, text)
                )
            yield claim
        else:
            yield Claim(topic, "states", None, None, text, score)


def _claim(relation: Relation, topic: str | None, score: float) -> Claim:
    score = round(min(score, 1.0), 4)
    return Claim(topic, relation.stance, relation.party, relation.condition, relation.text, score)


def _limits(relation: Relation, text: str) -> str | None:
    """Return a permission's condition, with any purpose that the sentence confines it to."""
    purpose = _PURPOSE.search(text)
    if not purpose or _ALSO_COMMERCIAL.search(purpose[0]):
        return relation.condition
    words, condition = purpose[0].strip(" ,"), relation.condition
    if condition and (words[:20] in condition or condition in words):
        return max(condition, words, key=len)
    return f"{words}; {condition}" if condition else words


def _is_definition(scored: ScoredSentence) -> bool:
    return scored.scores.get("definitions", 0) >= _STRONG
