"""Hold what sentences lay down to a policy's rules on topics."""

from collections.abc import Iterable, Iterator, Sequence

from licet.indexer.claims.network import Form, shipped_network
from licet.indexer.errors import LicetError
from licet.indexer.reading.vocabulary import word_set
from licet.indexer.records import Claim, Reading
from licet.retrieval.policy.findings import Breach, Kind
from licet.retrieval.policy.rules import Requirement, Rule

# A work that is "for research only" cannot be sold, though the sentence says nothing of selling.
_IMPLIED_BY = {"commercial-use": "field-of-use"}
# What no permissive license asks of its licensee.
_RESTRICTIONS = {
    "must-not": word_set("""
        use-grant copying modification distribution commercial-use field-of-use acceptable-use
        non-compete network-use high-risk-use ai-training reverse-engineering benchmarking
    """),
    "must": word_set("source-disclosure fees network-use copy-limit"),
}


def reader_topics() -> set[str]:
    return {form.topic for form in shipped_network().forms.values() if form.topic}


def require_form(rule: Rule) -> None:
    """Refuse a rule on one of the reader's topics that no claim can match."""
    forms = [form for form in shipped_network().forms.values() if rule.covers(form.topic)]
    if any(rule.fits(*form) for form in forms):
        return
    # Where only the party is wrong, name only the forms that have the rule's stance.
    forms = [form for form in forms if rule.takes(form.stance)] or forms
    raise LicetError(
        f"No claim can match the rule `{rule}`.",
        f"A claim on {rule.topic} has the form {' or '.join(sorted({*map(_written, forms)}))}.",
    )


def _written(form: Form) -> str:
    return f"`{form.party} {form.stance}`" if form.party else f"`{form.stance}` with no party"


def denials(rules: Sequence[Rule], reading: Reading) -> Iterator[Breach]:
    """Yield a breach of each rule that a sentence breaks, or may break."""
    for rule in rules:
        if claim := next(_fitting(rule, reading.claims), None):
            yield _breach("denied", rule, said(claim))
        elif claim := next(_fitting(rule, reading.not_understood), None):
            yield _breach("uncertain", rule, f"possibly {said(claim)}")
        elif rule.topic in _IMPLIED_BY and rule.takes("must-not"):
            bans = [it for it in _all(reading) if it.stance == "must-not" and rule.binds(it.party)]
            if any(it.topic == _IMPLIED_BY[rule.topic] for it in bans):
                yield _breach("uncertain", rule, "it allows only some kinds of use")


def doubts(rules: Sequence[Rule], reading: Reading) -> Iterator[Breach]:
    """Yield a breach if a ban with no topic, or a duty not understood, could break a rule."""
    bans = [it for it in _all(reading) if it.stance == "must-not"]
    duties = [it for it in reading.not_understood if it.stance == "must"]
    for claim in (it for it in (*bans, *duties) if it.topic is None):
        if any(
            it.takes(claim.stance) and (not claim.party or it.binds(claim.party)) for it in rules
        ):
            detail = f"a {'duty' if claim.stance == 'must' else 'prohibition'} fits no topic"
            yield Breach("uncertain", f"deny {claim.stance}", detail)
            return


def restrictions(reading: Reading) -> list[Claim]:
    """Return the claims, sure or not, that limit what the licensee can do with the work."""
    return [
        claim
        for claim in _all(reading)
        if claim.party != "licensor" and claim.topic in _RESTRICTIONS.get(claim.stance, ())
    ]


def shortfall(rule: Requirement, claims: Sequence[Claim]) -> Breach | None:
    """Say why all the claims of a license do not meet a requirement, if they do not."""
    meeting = list(_fitting(rule, claims))
    limits = [it.condition for it in meeting if it.condition and it.stance == "may"]
    if rule.stances == ("may",):
        bans = [it for it in claims if it.stance == "must-not" and rule.binds(it.party)]
        limits += ["it is also forbidden" for it in bans if rule.covers(it.topic)]
    if not meeting:
        detail = "no sentence says so"
    elif limits and not rule.allow_conditions:
        detail = f"the permission is conditional: {limits[0]}"
    else:
        return None
    return Breach("missing", f"require {rule}", detail, rule.reason, rule.topic)


def said(claim: Claim) -> str:
    return " ".join(filter(None, (claim.party, claim.stance, claim.topic)))


def _all(reading: Reading) -> tuple[Claim, ...]:
    return *reading.claims, *reading.not_understood


def _fitting(rule: Rule, claims: Iterable[Claim]) -> Iterator[Claim]:
    return (claim for claim in claims if rule.fits(claim.topic, claim.stance, claim.party))


def _breach(kind: Kind, rule: Rule, detail: str) -> Breach:
    return Breach(kind, f"deny {rule}", detail, rule.reason, rule.topic)
