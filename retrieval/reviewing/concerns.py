"""Choose the sentences to read first."""

from collections import Counter
from collections.abc import Sequence

from licet.indexer.records import Claim, Reading, Sentence
from licet.retrieval.comparison.wording import plain_words
from licet.retrieval.reviewing.records import Concern
from licet.retrieval.statements import state

_MOST_CONCERNS = 10
_MOST_ALIKE = 2  # With one statement. The terms cite the rest.
_WORTH_READING_FROM = 0.1  # Of real terms' sentences from here to 0.2, most are worth reading.
# What the licensee is given is no risk, though a limit on it may be.
_BENEFITS = {
    ("licensee", "may"),
    ("licensee", "need-not"),
    ("licensor", "must"),
    ("licensor", "must-not"),
}


def find_concerns(
    sentences: Sequence[Sentence], readings: Sequence[Reading]
) -> tuple[Concern, ...]:
    """Go by concern, but take one of each topic before a second of any."""
    distinct: dict[object, Concern] = {}
    for place in sorted(range(len(readings)), key=lambda at: -readings[at].concern):
        if readings[place].concern >= _WORTH_READING_FROM:
            concern = _concern(sentences[place], readings[place], place)
            distinct.setdefault(plain_words(concern.text), concern)
    seen: Counter[str | None] = Counter()
    stated: Counter[str] = Counter()
    turns = []
    for concern in distinct.values():
        is_said = concern.topic and stated[concern.statement] >= _MOST_ALIKE
        # A heading adds nothing to a sentence on its topic.
        if not (is_said or (seen[concern.topic] and sentences[concern.clause].heading)):
            turns.append((seen[concern.topic], concern))
            seen[concern.topic] += 1
            stated[concern.statement] += 1
    turns.sort(key=lambda turn: turn[0])
    return tuple(concern for _, concern in turns[:_MOST_CONCERNS])


def _concern(sentence: Sentence, reading: Reading, place: int) -> Concern:
    claim = _cause(reading.claims, reading) or _cause(reading.not_understood, reading)
    statement = "This may be one-sided"
    if claim:
        doubt = "" if claim in reading.claims else "Perhaps: "
        statement = doubt + state(claim.topic, claim.stance, claim.party)
    return Concern(
        sentence.text,
        sentence.line,
        sentence.page,
        sentence.section,
        claim.topic if claim else None,
        statement,
        reading.concern,
        place,
        claim.at if claim else None,
    )


def _cause(claims: Sequence[Claim], reading: Reading) -> Claim | None:
    """Return the claim whose word is nearest to where the reader found most cause."""
    risks = [it for it in claims if (it.party, it.stance) not in _BENEFITS]
    return min(risks, key=lambda it: (abs(it.at[0] - reading.concern_at), -it.score), default=None)
