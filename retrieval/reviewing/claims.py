"""What a sentence says, as far as a summary can vouch for it.

A relation is classified from a few words, so its topic counts only where it is strong by itself
or where its verb or its sentence bears it out. The catalogue's ids get a few rules of their own.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from licet.indexer.reading.vocabulary import word_set
from licet.indexer.records import Party, Relation, Sentence, Stance
from licet.indexer.topics.calibration import SCORE_DECIMALS
from licet.retrieval.reviewing import cues
from licet.retrieval.reviewing.quoting import quote, with_lead_in
from licet.retrieval.reviewing.scoring import ScoredRelation, ScoredSentence, Scores

BINDING: tuple[Stance, ...] = ("must-not", "must", "may", "need-not")
DISCLAIMERS = word_set("warranty-disclaimer liability-limit")
# These name a duty, so "may" or "must not" beside one of them does not mean what it seems to.
DUTIES = word_set("notice-retention attribution change-notice source-disclosure same-license")
RIGHTS = word_set("""
    use-grant copying modification distribution sublicensing rental commercial-use patent-grant
""")

_NEVER_PERMITTED = DISCLAIMERS | {"indemnity"}  # "May be liable" gives nobody leave.
# "To copy and publish" in a sentence about one of these is no right in the licensed work.
_OTHER_WORKS = word_set("feedback user-content")

_LICENSORS_RIGHTS = word_set("feedback data-collection data-sharing")

_LEAST_FIT = 0.5
_STATED_FROM = 0.7
_STRONG = 0.8
_FAINT = 0.2
_SHORTEST_COMMAND = 6  # Words. Anything shorter is more likely a caption.
_LONGEST_SIMPLE = 400  # Characters.


@dataclass(frozen=True)
class Claim:
    """One thing that a sentence allows, demands, forbids or states."""

    topic: str | None  # None for a prohibition or a duty that fits no topic.
    stance: Stance
    party: Party | None
    condition: str | None
    words: str  # The document's own, with "…" for what is left out.
    score: float


def find_claims(scored: ScoredSentence, cutoff: float) -> tuple[Claim, ...]:
    """Every prohibition among the relations gives a claim, with a topic or without."""
    if not scored.named:
        return tuple(dict.fromkeys(_by_nearest(scored, cutoff)))
    claims: list[Claim] = []
    for each in scored.relations:
        if each.relation.stance in BINDING:
            claims += _binding(each, scored, cutoff)
    if _bans_commerce(scored) and cutoff <= _STRONG:
        text = with_lead_in(scored.sentence)
        claims.append(Claim("commercial-use", "must-not", "licensee", None, text, _STRONG))
    if not scored.sentence.heading:
        claimed = {claim.topic for claim in claims}
        claims += [it for it in _statements(scored, cutoff) if it.topic not in claimed]
    # A duty with no topic beside one that has is the same duty, read a second way.
    has_duty = any(claim.stance == "must" and claim.topic for claim in claims)
    return tuple(
        dict.fromkeys(it for it in claims if it.topic or it.stance != "must" or not has_duty)
    )


def is_for_unpaid_use(scored: ScoredSentence) -> bool:
    """Whether a sentence allows personal, academic or non-commercial use, and no other."""
    text = scored.sentence.text
    if "commercial-use" not in scored.named or not cues.UNPAID_PURPOSE.search(text):
        return False
    stances = {(each.relation.stance, each.relation.party) for each in scored.relations}
    is_about_use = ("may", "licensee") in stances or _best(scored.scores, _LEAST_FIT) in RIGHTS
    is_banned = ("must-not", "licensee") in stances and not cues.EXCLUSIVELY.search(text)
    is_defined = _best(scored.scores, _STRONG) == "definitions"
    return is_about_use and not (is_banned or is_defined or cues.ALSO_COMMERCIAL.search(text))


def _bans_commerce(scored: ScoredSentence) -> bool:
    return is_for_unpaid_use(scored) and bool(cues.EXCLUSIVELY.search(scored.sentence.text))


def _by_nearest(scored: ScoredSentence, cutoff: float) -> Iterator[Claim]:
    """With only discovered topics, the cutoff is all there is to go by."""
    main = _best(scored.scores, cutoff)
    binding = [each for each in scored.relations if each.relation.stance in BINDING]
    for each in binding or scored.relations[:1]:
        topic = (binding and _best(each.whole, cutoff)) or main
        score = (scored.scores | each.whole).get(topic or "", 0.0)
        if topic or binding:
            yield _claim(each.relation, scored, topic, score)


def _binding(each: ScoredRelation, scored: ScoredSentence, cutoff: float) -> Iterator[Claim]:
    relation, least = each.relation, max(cutoff, _LEAST_FIT)
    if relation.stance in ("may", "must") and _best(scored.scores, _STRONG) == "definitions":
        return
    if _only_explains(relation, scored.sentence):
        return
    topic, fit = _topic(each, scored, cutoff)
    if (topic is None or topic in RIGHTS) and _only_refers(relation):
        return
    claim = _claim(relation, scored, topic, fit)
    if claim.stance == "may" and topic in _LICENSORS_RIGHTS and not _is_addressed(relation):
        claim = replace(claim, party="licensor" if claim.party == "licensor" else None)
    # A long object shared by "sell, distribute or rent" gives all three one topic.
    act = _best(each.verb, max(least, _STRONG))
    is_other_act = act in RIGHTS - {"use-grant", topic} and (topic is None or topic in RIGHTS)
    if claim.stance == "must-not" and act and is_other_act:
        yield replace(claim, topic=act, score=round(each.verb[act] * _LEAST_FIT, SCORE_DECIMALS))
        if topic is None:
            return
    yield from _implied_duties(each, claim, least)
    if relation.stance == "may" and topic in _NEVER_PERMITTED:
        yield replace(claim, stance="states")
    elif relation.stance == "may" and topic in DUTIES:
        # "You may distribute it under these terms" is still a right.
        if act in RIGHTS:
            yield replace(claim, topic=act, condition=claim.condition or relation.arg2 or None)
    elif topic or relation.stance == "must-not" or (relation.stance == "must" and relation.party):
        yield claim
    # "You may distribute modified versions" allows both.
    is_shared = claim.stance == "may" and topic in ("distribution", "copying")
    if is_shared and cues.CHANGED_WORK.search(relation.arg2) and "modification" in each.whole:
        yield replace(claim, topic="modification", score=round(fit * _LEAST_FIT, SCORE_DECIMALS))


def _topic(each: ScoredRelation, scored: ScoredSentence, cutoff: float) -> tuple[str | None, float]:
    relation, least = each.relation, max(cutoff, _LEAST_FIT)
    main = _best(scored.scores, max(cutoff, _STRONG))
    if "acceptance" in scored.scores and cues.REFUSAL.search(relation.condition or ""):
        return "acceptance", least  # "If you do not agree, do not copy it" bans no copying.
    fits = {
        topic: score * _support(topic, each, scored)
        for topic, score in each.whole.items()
        if score >= cutoff
    }
    if relation.stance == "may" and _leaves_out_commerce(relation):
        fits.pop("commercial-use", None)
        fits |= {
            topic: score
            for topic, score in each.verb.items()
            if topic in RIGHTS - {"commercial-use"} and score >= cutoff
        }
    if topic := _best(fits, least):
        return main if topic in RIGHTS and main in _OTHER_WORKS else topic, fits[topic]
    # A prohibition or a duty that says little by itself borrows the topic of its sentence.
    binding = (it for it in scored.relations if it.relation.stance in BINDING)
    is_alone = len(list(islice(binding, 2))) == 1
    if main and relation.stance != "may" and (is_alone or each.whole.get(main, 0) >= _FAINT):
        return main, scored.scores[main] * _LEAST_FIT
    return None, 0.0


def _support(topic: str, each: ScoredRelation, scored: ScoredSentence) -> float:
    """From 0.75 for a topic that only the relation has, to 1.25 if its verb and sentence agree."""
    return 0.75 + (scored.scores.get(topic, 0) + each.verb.get(topic, 0)) / 4


def _implied_duties(each: ScoredRelation, claim: Claim, least: float) -> Iterator[Claim]:
    """Read "must not remove the notice" and "may share it only under these terms" as duties."""
    relation = each.relation
    duty = replace(claim, stance="must", score=round(claim.score * _LEAST_FIT, SCORE_DECIMALS))
    if (
        claim.stance == "must-not"
        and claim.topic in DUTIES
        and cues.UNDOING.search(relation.relation)
    ):
        yield duty
    cue = {"may": cues.PROVISO, "must-not": cues.EXCEPTION}.get(relation.stance)
    topic = _best(each.condition, max(least, _STRONG))
    if cue and cue.search(relation.condition or "") and topic in DUTIES:
        yield replace(duty, topic=topic, condition=None)


def _statements(scored: ScoredSentence, cutoff: float) -> Iterator[Claim]:
    """Give the sentence's topic, and any that a long sentence holds further on."""
    least = max(cutoff, _LEAST_FIT)
    plain = [each for each in scored.relations if each.relation.stance not in BINDING]
    main = _best(scored.scores, max(least, _STATED_FROM))
    others = [_best(each.whole, max(least, _STRONG)) for each in plain if main != "definitions"]
    borne_out = [
        it for it in others if it not in RIGHTS and scored.scores.get(it or "", 0) >= least
    ]
    words = with_lead_in(scored.sentence)
    for topic in filter(None, dict.fromkeys([main, *borne_out])):
        about = [each.relation for each in plain if each.whole.get(topic, 0) >= _LEAST_FIT]
        if topic in DISCLAIMERS and not cues.DISCLAIMING.search(words):
            continue
        if about or len(plain) == len(scored.relations) or scored.sentence.lead_in:
            yield _statement(scored, topic, about)


def _statement(scored: ScoredSentence, topic: str, about: list[Relation]) -> Claim:
    score, text = scored.scores[topic], scored.sentence.text
    if topic in DISCLAIMERS:
        is_denied = topic == "warranty-disclaimer" or any(it.stance == "denies" for it in about)
        condition = next(filter(None, (it.condition for it in about)), None)
        return Claim(topic, "denies" if is_denied else "states", "licensor", condition, text, score)
    lead_in = scored.sentence.lead_in
    is_positive = not cues.NEGATION.search(f"{lead_in} {text}")
    if topic in DUTIES and is_positive and _is_listed_condition(scored):
        return Claim(topic, "must", "licensee", None, text, score)
    if not about:
        return Claim(topic, "states", None, None, text, score)
    grant = next((relation for relation in about if cues.GRANT.search(relation.relation)), None)
    is_right = topic in RIGHTS and not (topic == "commercial-use" and is_noncommercial(text))
    if grant and is_right and is_positive and not cues.TO_THE_LICENSOR.search(grant.text):
        return _claim(replace(grant, stance="may", party="licensee"), scored, topic, score)
    return _claim(max(about, key=lambda relation: relation.confidence), scored, topic, score)


def _claim(relation: Relation, scored: ScoredSentence, topic: str | None, score: float) -> Claim:
    return Claim(
        topic,
        relation.stance,
        relation.party,
        _limits(relation, scored.sentence) if relation.stance == "may" else relation.condition,
        quote(relation, scored.sentence) if scored.quoted else "",
        round(min(score, 1.0), SCORE_DECIMALS),
    )


def _limits(relation: Relation, sentence: Sentence) -> str | None:
    """Return a permission's condition, with any purpose that its sentence confines it to."""
    is_simple = len(sentence.text) <= _LONGEST_SIMPLE  # In a longer one it may be another right's.
    purpose = cues.PURPOSE.search(
        f"{sentence.lead_in}; {sentence.text}" if is_simple else relation.text
    )
    if not purpose or cues.ALSO_COMMERCIAL.search(purpose[0]):
        return relation.condition
    words, condition = purpose[0].strip(" ,"), relation.condition
    if condition and (words[:20] in condition or condition in words):
        return max(condition, words, key=len)
    return f"{words}; {condition}" if condition else words


def _only_explains(relation: Relation, sentence: Sentence) -> bool:
    """Whether a "shall not" belongs to a definition, or to "nothing herein shall supersede"."""
    is_defining = cues.DEFINING.match(sentence.text) and not _is_addressed(relation)
    return bool(is_defining or cues.NOTHING_CHANGES.match(relation.text))


def _is_addressed(relation: Relation) -> bool:
    return bool(cues.ADDRESSED.match(relation.arg1))


def _only_refers(relation: Relation) -> bool:
    """Whether a duty is only to keep to the rest of the license."""
    return relation.stance == "must" and bool(cues.OBEYING.search(relation.text))


def _is_listed_condition(scored: ScoredSentence) -> bool:
    """Whether a sentence with no modal is an item of a list of conditions, or a command."""
    has_subject = not scored.relations or scored.relations[0].relation.arg1
    is_command = not has_subject and len(scored.sentence.text.split()) >= _SHORTEST_COMMAND
    return is_command or bool(cues.CONDITIONS_FOLLOW.search(scored.sentence.lead_in))


def _leaves_out_commerce(relation: Relation) -> bool:
    """Whether a permission speaks of commerce only to set it apart."""
    kept, excepted = cues.EXCEPTED_COMMERCE.subn("", relation.text)
    return is_noncommercial(relation.text) or bool(excepted and not cues.COMMERCE.search(kept))


def is_noncommercial(text: str) -> bool:
    return bool(cues.NONCOMMERCIAL.search(text)) and not cues.ALSO_COMMERCIAL.search(text)


def _best(scores: Scores, least: float) -> str | None:
    topic = max(scores, key=scores.__getitem__, default=None)
    return topic if topic is not None and scores[topic] >= least else None
