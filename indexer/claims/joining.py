"""Join the reader's claims with the grammar's clauses, each checking the other."""

from collections.abc import Sequence

from licet.indexer.claims.context import Context
from licet.indexer.claims.deciding import Decision, Guess
from licet.indexer.claims.network import Form
from licet.indexer.records import Claim, Party, Reading, Relation, Stance
from licet.indexer.relations import Triple

_BURDENS = ("must", "must-not")
_FREEDOMS = ("may", "need-not")
_PLAIN = ("states", "denies")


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
        claims = tuple([self._claim(*each) for each in self._sure.items()])
        unclear = [self._claim(*each) for each in self._doubted.items()]
        for triple, relation in zip(self._triples, relations, strict=True):
            if relation.stance in _BURDENS and not self._is_seen(triple):
                guess = Guess(triple.verb, Form(None, relation.stance, relation.party), 0.0)
                unclear.append(self._claim(guess, triple))
        unclear.sort(key=lambda it: it.at)
        _, _, concern, concern_at, harmless = self._decision
        harmless = harmless and all(it.stance != "must-not" for it in (*claims, *unclear))
        return Reading(relations, claims, tuple(unclear), concern, concern_at, harmless)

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
        return any(
            it.form.stance in _BURDENS
            or it.at == triple.verb
            or (it.form.stance != "may" and self._quotes(triple, it))
            for it in (*self._sure, *self._doubted)
        )


def _overrules(claimed: Stance, mood: Stance) -> bool:
    """A claim has one form however it is worded, which must not turn a verb's own sense round.

    "Do not remove the notice" claims a duty to keep it, and "is not liable" states a limit.
    """
    is_alike = any(claimed in kind and mood in kind for kind in (_BURDENS, _FREEDOMS))
    return claimed not in _PLAIN and not is_alike
