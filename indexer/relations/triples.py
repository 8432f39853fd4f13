"""Turn the verbs of a walked sentence into (argument, relation, argument) claims."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from licet.indexer.relations import lexicon
from licet.indexer.relations.agents import agent_of, grantee_span
from licet.indexer.relations.attachment import withholding_word
from licet.indexer.relations.claims import Claim
from licet.indexer.relations.conditions import condition_of
from licet.indexer.relations.stance import (
    BINDING,
    governed_stance,
    governing_verb,
    stance_as_party,
    stance_of,
)
from licet.indexer.relations.structure import NOWHERE, Clause, Kind, Role, Span, Verb
from licet.indexer.relations.walk import Walk
from licet.indexer.relations.wording import LONGEST_PART

# What ReVerb's "V | V P | V W* P" adds to the verb.
_PREPOSITION = re.compile(r"(?:R?p?|(?<=[e!])R?J)[Pf](?=.)|p+")
_WORDS_AND_PREPOSITION = re.compile(r"D?J?N[Pf](?=.)")
_EXCEPTION = re.compile(r"(?<=.)(?:i|&!)")
_DIGRESSION = re.compile(",R?[ng]")
_KEPT_LIMITS = frozenset(["only", "solely", "for", "no"])
_FRONTED_PHRASE = re.compile(r"[&R,]*?(R*[Pf][^iI]*[^iI,]|[RDJC]+N[^iI,]*(?=,))")
_FIRST_NOUN_PHRASE = re.compile(r"P?[DJNZOS]{0,6}")
_DEADLINES = frozenset(["after", "before", "during", "on", "upon", "within"])
_LONGEST_PHRASE = 120  # In characters. A relation phrase takes in no more governors after that.
_LONGEST_GAP = 10  # In words, between a governor and its infinitive within one relation phrase.


class Triples:
    """The claims of a sentence's verbs."""

    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.wording = walk.wording
        self.codes = walk.codes
        self._silent: set[Verb] = set()  # Another verb's relation says what these say.
        self._absorbed: set[Verb] = set()  # Infinitives that are only part of an object.
        self._cuts: dict[Verb, int] = {}  # Objects that end before an act with its own relation.
        self._chained: dict[Verb, Verb] = {}  # From "offer" to "sell" in "offer to sell".
        self._objects: dict[Verb, tuple[Span, Span]] = {}
        self._phrases: dict[Verb, tuple[Span, str]] = {}
        self._asides = self._limiting_asides() if self.wording.asides else {}
        self._has_conditions = any(code in self.codes for code in "Iir!")
        for verb in walk.verbs:
            stance_of(self.wording, verb)
            if verb.role is Role.INFINITIVE:
                self._settle_infinitive(verb)
        for verb in reversed(walk.verbs):
            self._objects[verb] = self._object(verb)

    def claims(self, start: int) -> Iterator[tuple[Verb, Claim]]:
        """Yield the claims made from word `start` on; earlier words are a lead-in."""
        completions = [(item, verb) for item in self.walk.items if (verb := self._completed(item))]
        completed = {verb for _, verb in completions}
        for verb in self.walk.verbs:
            if verb.form and verb not in self._silent and self._speaks_from(verb, start):
                if verb not in completed and not self._awaits_list(verb):
                    claim = self._claim(verb)
                    if claim:
                        yield verb, claim
        for item, verb in completions:
            if item.start >= start:
                claim = self._claim(verb, item)
                if claim:
                    yield verb, claim

    def _speaks_from(self, verb: Verb, start: int) -> bool:
        return not start or self.wording.starts[verb.stop - 1] >= self.wording.starts[start]

    def _limiting_asides(self) -> dict[Verb, Span]:
        found = {}
        verbs = self.walk.verbs
        for place, host in self.wording.asides.items():
            index = bisect_left(verbs, host, key=lambda verb: verb.start)
            if index and self.codes[place + 1 : place + 3].lstrip("&")[:1] in ("i", "I"):
                end = self.codes.find("(", place + 1)
                found[verbs[index - 1]] = (place + 1, end if end >= 0 else len(self.codes))
        return found

    # Infinitives

    def _settle_infinitive(self, verb: Verb) -> None:
        """Decide whether an infinitive is an act of its own, and whether its governor still is."""
        governor, lead = governing_verb(verb), verb.lead
        is_stranded = not lead.form and not lead.following and lead.trigger < 0
        if is_stranded and self.codes[lead.stop : lead.stop + 1] == ",":
            self._silent.add(verb)  # "additions to, or changes of,"
        elif governed_stance(self.wording, verb) is None or self._is_purpose(lead, governor):
            self._silent.add(verb)
            self._absorbed.add(verb)
        elif governor and verb is lead:
            withheld = withholding_word(self.wording, verb)
            if self._continues_phrase(verb, governor):
                if not self._stands_alone(governor, verb):
                    self._silent.add(governor)
                    self._chained.setdefault(governor, verb)
            else:
                cut = withheld if withheld >= 0 else verb.start
                self._cuts.setdefault(governor, cut if verb.governor else governor.end)

    def _stands_alone(self, governor: Verb, verb: Verb) -> bool:
        """Whether a governor says enough before a far infinitive to keep its own relation."""
        if verb.trigger < 0 and self.codes[verb.start - 1] == "&":
            return True  # "may not use it for spam or to harass"
        is_far = verb.start - governor.stop > _LONGEST_GAP
        return (
            is_far and bool(verb.form) and not (self._follows_noun(verb) and verb.stance == "may")
        )

    def _is_purpose(self, lead: Verb, governor: Verb | None) -> bool:
        """Whether an infinitive is just part of an object: "use it to build a rival"."""
        if lead.trigger >= 0 or not governor:
            return False
        if governor in self._absorbed:
            return True
        is_series = not lead.form or lead.following or lead.clause is not governor.clause
        return governor.stop != lead.start and not (is_series and governor.stance in BINDING)

    def _follows_noun(self, verb: Verb) -> bool:
        return verb.trigger >= 0 and self.codes[verb.trigger] in "NZ"

    def _continues_phrase(self, verb: Verb, governor: Verb) -> bool:
        """Whether the relation reads on from the governor: "reserve the right to suspend"."""
        if not verb.governor:
            return False
        if not self._follows_noun(verb):
            return governor.word != "grant" or verb.stance != "may"
        if verb.stance == "may" and governor.word in lexicon.GRANTING:
            return False
        is_near = verb.trigger - governor.stop < _LONGEST_GAP
        withheld = withholding_word(self.wording, verb)
        if withheld >= 0:
            return is_near and self.wording.lower[withheld] == "no"
        return governor.role is not Role.INFINITIVE or (
            is_near and governor.word in lexicon.HOLDING
        )

    def _phrase(self, verb: Verb) -> tuple[Span, str]:
        """Return a verb's first argument, and its words with those that it shares or continues."""
        if verb not in self._phrases:
            wording, lead = self.wording, verb.lead
            own = wording.phrase(verb.start, verb.stop)
            subject, before = verb.subject, ""
            if verb.role is Role.INFINITIVE:
                subject, before = self._infinitive_phrase(lead)
            if verb is not lead and "T" not in self.codes[verb.start : verb.stop]:
                own = f"{self._auxiliaries(lead, verb)} {own}".lstrip()
            if lead.modal and wording.lower[lead.start - 1] == "nor":
                before = wording.word(lead.start - 1)
            self._phrases[verb] = subject, f"{before} {own}".lstrip()
        return self._phrases[verb]

    def _auxiliaries(self, lead: Verb, verb: Verb) -> str:
        codes = self.codes[lead.start : lead.stop - bool(lead.form)].rstrip("R")
        if verb.form == "b" or self.codes[verb.start] == "e":
            codes = codes.rstrip("ehR")
        if lead.negated and not verb.negated:
            codes = codes.partition("!")[0]
        return self.wording.phrase(lead.start, lead.start + len(codes))

    def _infinitive_phrase(self, lead: Verb) -> tuple[Span, str]:
        wording, governor = self.wording, governing_verb(lead)
        if governor and self._continues_phrase(lead, governor):
            subject, phrase = self._phrase(governor)
            if len(phrase) > _LONGEST_PHRASE:
                return subject, phrase
            end = min(lead.start, governor.end)
            if lead.trigger >= governor.stop and end - governor.stop > _LONGEST_GAP:
                return subject, f"{phrase} {self._right_named(lead)}"
            if end - governor.stop > _LONGEST_GAP or self.codes[end - 1] == "&":
                end = _FIRST_NOUN_PHRASE.match(self.codes, governor.stop, end).end()
            return subject, f"{phrase} {wording.span(governor.stop, end)}".rstrip()
        if not governor:
            return NOWHERE, self._right_named(lead) if lead.trigger >= 0 else ""
        if governor.word in lexicon.GRANTING:
            return grantee_span(wording, governor), self._right_named(lead)
        return self._phrase(governor)[0] if lead.governor else NOWHERE, self._right_named(lead)

    def _right_named(self, lead: Verb) -> str:
        """Return "patent license", or "without the right", for the acts that follow it."""
        start = withholding_word(self.wording, lead)
        if start < 0:
            start = max(lead.trigger, 0)
            while (
                start
                and self.codes[start - 1 : start + 1] in ("NN", "ZZ", "ZN")
                and lead.trigger - start < 2
            ):
                if self.wording.lower[start - 1] in lexicon.LICENSEES:
                    break
                start -= 1
        named = self.wording.span(start, lead.trigger + 1)
        # "a license under its patents to make"
        between = self.wording.lower[max(lead.trigger, lead.clause.start) : lead.start][:30]
        if "under" in between and any(word.startswith("patent") for word in between):
            place = max(lead.trigger, lead.clause.start) + between.index("under")
            phrase = re.compile("P[DJNZS&]*").match(self.codes, place)
            named += f" {self.wording.span(*phrase.span())}" if phrase else ""
        return named

    # Objects

    def _object(self, verb: Verb) -> tuple[Span, Span]:
        """Return a verb's own object, and the one that it shares with the verbs after it."""
        if (chained := self._chained.get(verb)) in self._objects:
            return self._objects[chained]
        end = min(verb.end, self._cuts.get(verb, verb.end))
        own = self.codes[verb.stop : min(end, verb.stop + 200)].rstrip(",&.;:-R!")
        if verb.following and (not own.strip("p,") or own[-1] in "Pf"):
            later, shared = self._objects[verb.following]
            return (verb.stop, verb.stop + len(own)), later if shared == NOWHERE else shared
        return (verb.stop, end), NOWHERE

    def _earlier_object(self, verb: Verb) -> Span:
        """Find an object that precedes its verb: "the copies you make", "It is free, he said"."""
        if verb.clause.kind is Kind.RELATIVE:
            return verb.clause.antecedent if verb.source != "antecedent" else NOWHERE
        is_quoting = verb.word in lexicon.SAYING and verb.source == "own" and not verb.passive
        if is_quoting and self.codes[verb.subject[0] - 1] == "," and verb.subject[0] < LONGEST_PART:
            return 0, verb.subject[0]
        return NOWHERE

    def _without_exception(self, span: Span) -> Span:
        """Cut "except for backup" off an object, where it would mislead about the topic."""
        for match in _EXCEPTION.finditer(self.codes, span[0], min(span[1], span[0] + 90)):
            if self.wording.lower[match.start()] not in _KEPT_LIMITS:
                return span[0], match.start()
        return span

    # Lists

    def _awaits_list(self, verb: Verb) -> bool:
        """Whether only the list after a colon says what is permitted or forbidden."""
        own, shared = self._objects[verb]
        end = max(own[1], shared[1])
        if ":" not in self.codes[end - 1 : end + 1]:
            return False
        words = self.codes[verb.stop : min(end, verb.stop + LONGEST_PART)].rstrip(":,")
        if not words or verb.word == "do":
            return True
        if verb.stance == "may":
            return words[-1] in "PT" and not verb.passive
        return verb.stance == "must-not" and "i" not in words

    def _completed(self, item: Clause) -> Verb | None:
        """Return the verb whose object a list item finishes, as in "may not use it for: war"."""
        outer, verb = item.outer, item.anchor
        if not outer or not verb or not self.codes[item.start : item.end].strip(",&.;:"):
            return None
        if item.head and (item.kind is Kind.MAIN or item.head.first or outer.head):
            return None
        limit = self.codes.find("i", max(verb.stop, verb.end - 6), verb.end)
        if limit >= 0 and self.wording.lower[limit] not in _KEPT_LIMITS:
            return None  # "subject to these conditions:"
        if item.kind in (Kind.CONDITION, Kind.PROVISO, Kind.COMPLEMENT) and not outer.head:
            return None
        for _ in range(_LONGEST_GAP):
            above = verb.governor or verb.clause.host
            is_minor = verb in self._silent or verb.role is Role.PARTICIPLE or not verb.form
            if not above or not (is_minor or verb.clause.kind is Kind.RELATIVE):
                break
            verb = above
        is_open = verb.end >= outer.end - 1 if outer.end else True
        return verb if verb.form and is_open else None

    # Claims

    def _claim(self, verb: Verb, item: Clause | None = None) -> Claim | None:
        wording, stance = self.wording, verb.stance or "states"
        subject, relation = self._phrase(verb)
        own, shared = self._objects[verb]
        reach = max(own[1], shared[1])
        own, shared = self._without_exception(own), self._without_exception(shared)
        if stance == "states" and (end := _DIGRESSION.search(self.codes, own[0] + 1, own[1])):
            own = (own[0], end.start())
        pattern = _WORDS_AND_PREPOSITION if verb.word in lexicon.LIGHT_VERBS else _PREPOSITION
        tail = pattern.match(self.codes, own[0], own[1] + (shared != NOWHERE))
        if tail:
            relation += " " + wording.span(*tail.span())
            own = (tail.end(), own[1])
        parts = [wording.span(*own), wording.span(*shared) if shared != NOWHERE else ""]
        if item:
            parts.append(wording.span(*self._without_exception((item.start, item.end))))
        if not any(parts):
            parts = [wording.span(*self._earlier_object(verb))]
        has_object = any(parts)
        if verb.role is Role.PARTICIPLE and (subject == NOWHERE or not has_object):
            return None
        arg2 = " ".join(filter(None, [*parts, self._fronted_phrase(verb)]))
        if stance == "may" and verb.word in lexicon.GRANTING and verb in self._cuts:
            stance = "states"  # Each of its acts has a permission of its own.
        claim = Claim(
            wording.span(*subject),
            relation,
            arg2,
            stance,
            self._evidence(verb, subject, own if shared == NOWHERE else shared),
            agent_of(wording, verb, stance),
        )
        if self._has_conditions:
            claim.condition = condition_of(wording, verb, reach, self._asides)
            if item and (place := self.codes.find("i", item.start, item.end)) >= 0:
                limit = wording.span(place, item.end)
                claim.condition = "; ".join(filter(None, (claim.condition, limit)))
        if verb.modal:
            claim.stance_as_party = stance_as_party(wording, verb)
        return claim

    def _fronted_phrase(self, verb: Verb) -> str:
        """Return the "Upon termination" of "Upon termination, you must destroy it"."""
        lead = verb.lead
        if lead.role is Role.INFINITIVE and lead.governor:
            lead = lead.governor
        clause = lead.clause
        if lead.role is not Role.FINITE or not clause.head or clause.kind is Kind.RELATIVE:
            return ""
        match = _FRONTED_PHRASE.match(self.codes, clause.start, clause.head.subject[0])
        if not match:
            return ""
        # Before a rule, most such phrases only link it to the text: "For the avoidance of doubt".
        is_content = verb.stance not in BINDING or self.wording.lower[match.start(1)] in _DEADLINES
        return self.wording.span(*match.span(1)) if is_content else ""

    def _evidence(self, verb: Verb, subject: Span, target: Span) -> tuple[str, ...]:
        """Name the signs, after ReVerb's, that a triple is or is not a right reading."""
        codes, source = self.codes, verb
        while source.role is Role.INFINITIVE and source.governor:
            source = source.governor
        subject_size, object_size = subject[1] - subject[0], max(target[1] - target[0], 0)
        return (
            f"{source.role.name} in {verb.clause.kind.name}",
            f"subject is {source.source or 'none'}",
            f"subject ends with {codes[subject[1] - 1] if subject_size else 'nothing'}",
            f"subject of size {min(subject_size, 16).bit_length()}",
            f"object starts with {codes[target[0]] if object_size else 'nothing'}",
            f"object of size {min(object_size, 16).bit_length()}",
            f"form {verb.form}{' passive' * verb.passive}",
            f"sentence has {min(len(self.walk.verbs), 6)} verbs",
        )
