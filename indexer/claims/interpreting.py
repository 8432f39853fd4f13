"""Join the reader's claims with the grammar's clauses, each checking the other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from licet.indexer.claims.context import Context, in_context
from licet.indexer.claims.deciding import Decision, Guess, decide
from licet.indexer.claims.network import Form, shipped_network
from licet.indexer.reading.signs import is_unticked
from licet.indexer.records import Claim, Party, Reading, Relation, Sentence, Stance
from licet.indexer.relations import Triple, find_triples

_BATCH = 2000
_BURDENS = ("must", "must-not")
_PLAIN = ("states", "denies")


def interpret(sentences: Sequence[Sentence]) -> list[Reading]:
    """Read one document's sentences, behind their lead-ins and headings and with its parties."""
    return interpret_contexts(in_context(sentences))


def interpret_contexts(contexts: Sequence[Context]) -> list[Reading]:
    """A reading depends on its own context alone, and never on the rest of the batch."""
    distinct = list(dict.fromkeys(contexts))
    readings = dict(zip(distinct, _interpret(distinct), strict=True))
    return [readings[each] for each in contexts]


def extract_relations(sentences: Sequence[Sentence]) -> list[tuple[Relation, ...]]:
    """Return the relations of one document's sentences, with the parties as it defines them."""
    return [reading.relations for reading in interpret(sentences)]


def _interpret(contexts: Sequence[Context]) -> Iterator[Reading]:
    network = shipped_network()
    for first in range(0, len(contexts), _BATCH):
        batch = contexts[first : first + _BATCH]
        sentences = [Sentence(it.text, lead_in=it.lead_in, heading=it.is_heading) for it in batch]
        for context, triples, chances in zip(
            batch, find_triples(sentences), network.run(batch), strict=True
        ):
            yield _Join(context, triples, decide(network, chances)).reading()


class _Join:
    def __init__(self, context: Context, triples: Sequence[Triple], decision: Decision) -> None:
        self._context, self._triples, self._decision = context, triples, decision
        self._whole = " ".join([*context.lead_in.split("\n"), context.text]).strip()
        banned = {it.verb for it in triples if it.stance == "must-not"}
        self._sure: list[Guess] = []
        self._doubted = list(decision.doubted)
        for guess in decision.sure:
            is_disputed = guess.form.stance == "may" and guess.at in banned
            (self._doubted if is_disputed else self._sure).append(guess)

    def reading(self) -> Reading:
        relations = tuple(map(self._relation, self._triples))
        if is_unticked(self._context.text) or any(
            map(is_unticked, self._context.lead_in.split("\n"))
        ):
            return self._not_chosen(relations)
        claims = tuple([self._claim(it, self._clause_of(it)) for it in self._sure])
        unclear = [self._claim(it, self._clause_of(it)) for it in self._doubted]
        for triple, relation in zip(self._triples, relations, strict=True):
            if relation.stance in _BURDENS and not self._is_seen(triple):
                guess = Guess(triple.verb, Form(None, relation.stance, relation.party), 0.0)
                unclear.append(self._claim(guess, triple))
        return Reading(
            relations,
            claims,
            tuple(sorted(unclear, key=lambda it: it.at)),
            self._decision.concern,
            self._decision.concern_at,
            self._decision.harmless and all(it.stance != "must-not" for it in (*claims, *unclear)),
        )

    def _not_chosen(self, relations: tuple[Relation, ...]) -> Reading:
        """An option that is not ticked grants nothing. A blank form's duties may yet bind."""
        burdens = [it for it in self._sure if it.form.stance in _BURDENS]
        return Reading(
            tuple(replace(it, stance="states") for it in relations),
            not_understood=tuple(self._claim(it, self._clause_of(it)) for it in burdens),
        )

    def _clause_of(self, guess: Guess) -> Triple | None:
        """Return the narrowest clause that holds a claim's word."""
        place = guess.at[0]
        around = [it for it in self._triples if it.extent[0] <= place < it.extent[1]]
        if around:
            return max(around, key=lambda it: (it.extent[0], it.stance == guess.form.stance))
        # A word in a subject, as in "Resale is forbidden", belongs to each of the subject's verbs.
        around = [it for it in self._triples if self._quotes(it, guess)]
        return max(around, key=lambda it: it.stance == guess.form.stance, default=None)

    def _quotes(self, triple: Triple, guess: Guess) -> bool:
        place = guess.at[0] + len(self._whole) - len(self._context.text)
        return any(start <= place < end for start, end in triple.quote)

    def _claim(self, guess: Guess, clause: Triple | None) -> Claim:
        topic, stance, party = guess.form
        words = self._whole
        # A disclaimer or a definition is the work of a whole sentence, and not of one verb.
        if clause and stance not in _PLAIN and self._quotes(clause, guess):
            words = self._quote(clause)
        return Claim(
            topic, stance, party, clause and clause.condition, words, guess.score, guess.at
        )

    def _quote(self, clause: Triple) -> str:
        first, last = clause.quote[0][0], clause.quote[-1][1]
        kept = [self._whole[start:end] for start, end in clause.quote]
        is_cut = any(map(str.isalpha, self._whole[last:]))
        return " ".join([*"…" * (first > 0), " … ".join(kept), *"…" * is_cut])

    def _relation(self, triple: Triple) -> Relation:
        stance, party = triple.stance, self._context.parties.of(triple.actor)
        for guess in self._sure:
            if guess.at == triple.verb and _overrules(guess.form.stance, triple.stance):
                stance = guess.form.stance
        if stance == "may" and any(
            it.at == triple.verb and it.form.stance == "must-not" for it in self._doubted
        ):
            stance = "states"
        if party is None and stance not in _PLAIN:
            party = self._party_by_claims(triple, stance)
        parts = triple.arg1, triple.relation, triple.arg2
        return Relation(*parts, triple.confidence, stance, party, triple.condition)

    def _party_by_claims(self, triple: Triple, stance: Stance) -> Party | None:
        """Whom the reader binds by this verb or, failing that, by another of the same subject."""
        alike = [it for it in self._sure if _is_alike(it.form.stance, stance)]
        for is_kin in (triple.__eq__, lambda it: it.actor == triple.actor):
            for guess in alike:
                if (clause := self._clause_of(guess)) and is_kin(clause):
                    return guess.form.party
        return None

    def _is_seen(self, triple: Triple) -> bool:
        """A list's acts share one claim where they share a topic, so any duty or ban will do."""
        return any(
            it.form.stance in _BURDENS or (it.form.stance != "may" and self._quotes(triple, it))
            for it in (*self._sure, *self._doubted)
        ) or any(it.at == triple.verb for it in self._sure)


def _is_alike(one: Stance, other: Stance) -> bool:
    return one == other or (one in _BURDENS and other in _BURDENS)


def _overrules(claimed: Stance, mood: Stance) -> bool:
    """A claim has one form however it is worded, which must not turn a verb's own sense round.

    "Do not remove the notice" claims a duty to keep it, and "is not liable" states a limit.
    """
    return claimed not in _PLAIN and not _is_alike(claimed, mood)
