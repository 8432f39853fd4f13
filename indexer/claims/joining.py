"""Join the reader's claims with the grammar's clauses, each checking the other."""

from collections.abc import Sequence
from dataclasses import replace

from licet.indexer.claims.context import Context
from licet.indexer.claims.deciding import Decision, Guess
from licet.indexer.claims.network import Form
from licet.indexer.claims.quoting import quote
from licet.indexer.reading.signs import is_unticked
from licet.indexer.records import Claim, Party, Reading, Relation, Stance
from licet.indexer.relations import Triple

_BURDENS = ("must", "must-not")
_FREEDOMS = ("may", "need-not")
_PLAIN = ("states", "denies")
_MOST_RIVALS = 200  # So that time grows no faster than a sentence's length.


class Join:
    def __init__(self, context: Context, triples: Sequence[Triple], decision: Decision) -> None:
        self._context, self._triples, self._decision = context, triples, decision
        self._whole = " ".join([*context.lead_in.split("\n"), context.text]).strip()
        banned = {it.verb for it in triples if it.stance == "must-not"}
        self._sure: dict[Guess, Triple | None] = {}
        self._doubted = {it: self._clause_of(it) for it in decision.doubted}
        for guess in decision.sure:
            is_disputed = guess.form.stance == "may" and guess.at in banned
            (self._doubted if is_disputed else self._sure)[guess] = self._clause_of(guess)

    def reading(self) -> Reading:
        relations = tuple(map(self._relation, self._triples))
        if any(map(is_unticked, [self._context.text, *self._context.lead_in.split("\n")])):
            return self._not_chosen(relations)
        claims = tuple([self._claim(*each) for each in self._sure.items()])
        unclear = [self._claim(*each) for each in self._doubted.items()]
        for triple, relation in zip(self._triples, relations, strict=True):
            if relation.stance in _BURDENS and not self._is_seen(triple):
                guess = Guess(triple.verb, Form(None, relation.stance, relation.party), 0.0)
                unclear.append(self._claim(guess, triple))
        unclear.sort(key=lambda it: it.at)
        _, _, concern, concern_at, harmless, suspect, is_trusted = self._decision
        # Only a ban that has no topic may be a mere formula, such as "Do not edit by hand".
        weighty = [it for it in claims if it.topic]
        weighty += (it for it in unclear if it.topic or not is_trusted)
        harmless = harmless and all(it.stance != "must-not" for it in weighty)
        return Reading(relations, claims, tuple(unclear), concern, concern_at, harmless, suspect)

    def _not_chosen(self, relations: tuple[Relation, ...]) -> Reading:
        """An option that is not ticked grants nothing. A blank form's duties may yet bind."""
        burdens = [each for each in self._sure.items() if each[0].form.stance in _BURDENS]
        return Reading(
            tuple(replace(it, stance="states") for it in relations),
            not_understood=tuple(self._claim(*each) for each in burdens),
        )

    def _clause_of(self, guess: Guess) -> Triple | None:
        """Return the narrowest clause that lays a claim down.

        Its word may stand in a subject ("Resale is forbidden") or in a condition ("if you cancel"),
        so a clause in the claim's own mood comes before a narrower one.
        """
        place, stance = guess.at[0], guess.form.stance

        def fitness(clause: Triple) -> tuple[bool, bool, bool, int]:
            start, end = clause.extent
            is_alike = _kind(clause.stance) is _kind(stance)
            is_own = clause.verb == guess.at and clause.stance not in _PLAIN
            binds = clause.stance not in _PLAIN
            return is_alike or is_own, binds, start <= place < end, -abs(place - start)

        around = [
            it
            for it in self._triples
            if it.extent[0] <= place < it.extent[1] or self._quotes(it, guess)
        ]
        return max(around, key=fitness, default=None)

    def _quotes(self, triple: Triple, guess: Guess) -> bool:
        place = guess.at[0] + len(self._whole) - len(self._context.text)
        return any(start <= place < end for start, end in triple.quote)

    def _claim(self, guess: Guess, clause: Triple | None) -> Claim:
        topic, stance, party = guess.form
        words = self._whole
        # A disclaimer or a definition is the work of a whole sentence, and not of one verb.
        if clause and stance not in _PLAIN and self._quotes(clause, guess):
            words = quote(self._whole, clause.quote, self._rivals(clause))
        condition = clause.condition if clause else None
        return Claim(topic, stance, party, condition, words, guess.score, guess.at)

    def _rivals(self, clause: Triple) -> list[int]:
        """Where the sentence's other rules stand. A clause's own proviso is none of them."""
        if clause.stance in _PLAIN:
            return []
        shift = len(self._whole) - len(self._context.text)
        return [
            it.verb[0] + shift
            for it in self._triples[:_MOST_RIVALS]
            if it.stance not in _PLAIN
            if (it.stance, it.condition) != (clause.stance, clause.condition) and it.verb[1]
        ]

    def _relation(self, triple: Triple) -> Relation:
        stance = triple.stance
        for guess in self._sure:
            if guess.at == triple.verb and _overrules(guess.form.stance, triple.stance):
                stance = guess.form.stance
        if stance == "may" and any(
            it.at == triple.verb and it.form.stance == "must-not" for it in self._doubted
        ):
            stance = "states"
        party = self._context.parties.of(triple.actor)
        if party is None and stance not in _PLAIN:
            party = self._party_by_claims(triple, stance)
        parts = triple.arg1, triple.relation, triple.arg2
        return Relation(*parts, triple.confidence, stance, party, triple.condition)

    def _party_by_claims(self, triple: Triple, stance: Stance) -> Party | None:
        """Whom the reader binds by this verb or, failing that, by another of the same subject."""
        kin = [
            (clause is not triple, guess.form.party)
            for guess, clause in self._sure.items()
            if clause and clause.actor == triple.actor and guess.form.party
            if not _overrules(guess.form.stance, stance)
        ]
        if kin:
            return min(kin, key=lambda it: it[0])[1]
        return None if triple.arg1 else "licensee"  # A command is to whoever reads the terms.

    def _is_seen(self, triple: Triple) -> bool:
        """A list's acts share one claim where they share a topic, so any duty or ban will do."""
        text = self._context.text
        if text.endswith(":") and triple.quote and triple.quote[-1][1] >= len(self._whole) - 1:
            return True  # The items that follow are read behind it.
        is_effect = triple.stance == "must" and not self._context.parties.of(triple.actor)
        for guess, clause in (*self._sure.items(), *self._doubted.items()):
            stance = guess.form.stance
            is_kin = clause and (clause.actor, clause.stance) == (triple.actor, triple.stance)
            if (
                stance in _BURDENS
                or guess.at == triple.verb
                or (is_kin and triple.stance == "must")
            ):
                return True
            if stance != "may" and (is_effect or self._quotes(triple, guess)):
                return True  # "Shall be governed by" is the claim that it states.
        return False


def _overrules(claimed: Stance, mood: Stance) -> bool:
    """A claim has one form however it is worded, which must not turn a verb's own sense round.

    "Do not remove the notice" claims a duty to keep it, and "is not liable" states a limit.
    """
    return claimed not in _PLAIN and _kind(claimed) is not _kind(mood)


def _kind(stance: Stance) -> tuple[str, str]:
    return _BURDENS if stance in _BURDENS else _FREEDOMS if stance in _FREEDOMS else _PLAIN
