"""Walk a sentence once, left to right, and tie each verb to its clause, subject and governor."""

import re

from licet.indexer.relations import attachment
from licet.indexer.relations.finite import FINITE_VERB, place_finite
from licet.indexer.relations.lexicon import BASE_FORMS, FORBIDDING
from licet.indexer.relations.outline import DEEPEST, Outline
from licet.indexer.relations.structure import Verb
from licet.indexer.relations.subjects import antecedent
from licet.indexer.relations.wording import Wording

_ADVERBS = "[Rr!]{0,5}"
_EVENT = re.compile(
    rf"""(?=[^NZDJPfO,&C])(?:
      (?P<verb> (?!o![:L]) {_ADVERBS}                     # ReVerb's V, with its auxiliaries:
        (?:[MT]{_ADVERBS})?                               # a modal or "to",
        (?:o{_ADVERBS}(?=[bho]))?                         # "do",
        (?:h{_ADVERBS}(?=[endh]))?                        # "have",
        (?P<be>(?:e{_ADVERBS}(?=[engd]|(?<=R)b)){{1,2}})?  # "be".
        (?P<main>[bzdngeho]) (?:(?<=[eho])R?!)? )
    | (?P<awaiting> {_ADVERBS}                            # An auxiliary whose verbs come later.
        (?:M{_ADVERBS} | o! | (?<=&)!(?=:?L) | T(?=[R!]{{0,3}}(?:[,:L(Pi]|$))) )
    | [IUWtY;:L.(] | (?<=,)i | (?<=,&)i                   # The edge of a clause or list item.
    )""",
    re.VERBOSE,
)
_AUXILIARY_FORMS = {
    **dict.fromkeys(["be", "have", "do"], "b"),
    **dict.fromkeys(["was", "were", "had", "did"], "d"),
    **dict.fromkeys(["being", "having"], "g"),
    "been": "n",
}
_WITHOUT_APOSTROPHE = {"cant": "can", "mustnt": "must", "shouldnt": "should", "wont": "will"}


def walk(wording: Wording) -> Outline:
    outline = Outline(wording)
    for event in _EVENT.finditer(wording.codes):
        if event.lastgroup:
            _read_verb(outline, event)
        else:
            outline.read_edge(event[0], event.start())
    outline.end_item(len(wording.codes))
    return outline


def _read_verb(outline: Outline, group: re.Match[str]) -> None:
    wording, letters = outline.wording, group[0]
    start, stop = group.span()
    verb = Verb(start, stop, "", "", outline.clause)
    if (main := group.start("main")) >= 0:
        word = wording.lower[main]
        verb.form, verb.word = _form(wording, main), BASE_FORMS.get(word, word)
    if verb.word == "give" and wording.lower[stop : stop + 1] == ["up"]:
        verb.word = "waive"
    if letters == "d" and wording.lower[stop : stop + 1] == ["by"]:
        verb.form = "n"
    form = verb.form
    if len(letters) > 1 or not form:
        verb.negated = "!" in letters
        verb.passive = bool(group["be"]) and form != "g"
        verb.perfect = "h" in letters[:-1] and form != "b"
        opening = stop - len(letters.lstrip("Rr!"))
        form = _form(wording, opening)
        if form == "M":
            is_open_question = wording.text.startswith(" or may not", wording.ends[opening])
            verb.modal = "might" if is_open_question else wording.lower[opening]
            if verb.modal in _WITHOUT_APOSTROPHE:
                verb.modal, verb.negated = _WITHOUT_APOSTROPHE[verb.modal], True
        elif not letters.strip("Rr!") and outline.clause.head:  # "may copy it, but not: (a)"
            form, verb.modal = "M", outline.clause.head.modal
    if form == "T":
        _place_infinitive(outline, verb)
    elif form in "Mz" or not _place_dependent(outline, verb, form):
        place_finite(outline, verb)
    outline.add(verb)


def _form(wording: Wording, place: int) -> str:
    code = wording.codes[place]
    return _AUXILIARY_FORMS.get(wording.lower[place], "z") if code in "eho" else code


def _place_dependent(outline: Outline, verb: Verb, form: str) -> bool:
    """Place a verb that continues or depends on an earlier one, if this is such a verb."""
    wording, clause = outline.wording, outline.clause
    if form == "b" and attachment.is_command_after_condition(wording, clause, verb):
        outline.return_to_main(verb.start - 1)
        clause = outline.clause
        if not clause.anchor or clause.anchor.form:  # Only "you must:" still awaits this verb.
            return False
    if earlier := attachment.continued_verb(wording, clause, verb, form):
        _coordinate(outline, verb, earlier)
    elif form == "g" or (form == "n" and not _is_really_finite(outline, verb)):
        _place_participle(outline, verb)
    elif form == "b" and attachment.is_bare_infinitive(clause, verb):
        _place_infinitive(outline, verb)
    else:
        return False
    return True


def _is_really_finite(outline: Outline, verb: Verb) -> bool:
    """Catch a past tense tagged as a participle, and "Commercial use prohibited"."""
    codes, clause = outline.codes, outline.clause
    before = codes[verb.start - 1 : verb.start]
    if outline.wording.lower[verb.stop : verb.stop + 1] == ["by"]:
        return False
    if head := clause.head:
        is_next_notice = head.form == "n" and not head.passive and before in ("N", "Z")
        return (before == "&" and head.form == "d") or (is_next_notice and verb.word in FORBIDDING)
    if clause.outer or before not in ("N", "Z", "O", "W"):
        return False
    later = FINITE_VERB.search(codes, verb.stop, verb.stop + 60)
    return before in "OW" or not later or codes[later.start() - 1] in "&TW"


def _coordinate(outline: Outline, verb: Verb, earlier: Verb) -> None:
    """Give `verb` the subject, auxiliaries and governor of the verb that it continues."""
    clause = outline.clause
    if attachment.is_fresh_item(clause) and (not clause.last or verb.form == "b"):
        outline.close(verb.start)
        clause.head = clause.head or verb
    else:
        outline.close(verb.start, earlier.depth)
        earlier.following = verb
        if (last := clause.last) and last.governor is earlier and not last.following:
            last.following = verb  # "offer to sell, import"
        outline.clause = verb.clause = earlier.clause
        if earlier.conditions:
            earlier.clause.series = []
    lead = verb.first = earlier.lead
    verb.role, verb.depth, verb.subject, verb.source = lead.role, lead.depth, lead.subject, "shared"
    verb.governor, verb.trigger, verb.modal = lead.governor, lead.trigger, lead.modal
    verb.passive = verb.passive or (lead.passive and verb.form in "nd")
    verb.negated = (
        verb.negated
        or _inherits_negation(outline.wording, verb, lead)
        or (earlier is not lead and _extends_exception(outline.wording, verb, earlier))
    )
    outline.join_series(verb)


def _inherits_negation(wording: Wording, verb: Verb, lead: Verb) -> bool:
    before = wording.lower[verb.start - 1]
    if before in ("but", "except") and lead.word == "do":
        return not lead.negated  # "may do anything but sell it"
    if before == "but" and lead.modal:
        return lead.negated and verb.form != "b"
    if before == "and" and wording.codes[verb.start] == "T":
        return False  # "agrees not to sell it and to report any loss"
    if lead.modal or lead.role != "finite" or "o" in wording.codes[lead.start : lead.stop]:
        return lead.negated or before == "nor"
    return lead.negated and (verb.passive or before == "nor")


def _extends_exception(wording: Wording, verb: Verb, earlier: Verb) -> bool:
    """Whether the "not" of "may copy but not rent, lend or sell" reaches `verb`."""
    if not earlier.negated or earlier.lead.negated:
        return False
    before = wording.lower[verb.start - 1]
    is_listed = verb.start - earlier.stop <= 1 or earlier.modal in ("may", "can")
    return before in ("or", "nor", "and/or") or (is_listed and before in (",", "and"))


def _subordinate(outline: Outline, verb: Verb, governor: Verb | None) -> None:
    verb.governor = governor.governor if governor and governor.depth > 2 * DEEPEST else governor
    verb.depth = (verb.governor or outline.clause).depth + 1


def _place_infinitive(outline: Outline, verb: Verb) -> None:
    wording, clause = outline.wording, outline.clause
    if earlier := attachment.continued_infinitive(wording, clause, verb):
        _coordinate(outline, verb, earlier)
        return
    governor, verb.trigger = attachment.governor(wording, clause, verb)
    verb.role = "infinitive"
    if governor and not clause.anchor:
        outline.clause = verb.clause = governor.clause
    elif clause.anchor and not clause.head and verb.trigger >= 0:
        clause.head = verb
    _subordinate(outline, verb, governor)
    outline.close(verb.start, verb.depth)
    outline.join_series(verb)


def _place_participle(outline: Outline, verb: Verb) -> None:
    wording, clause, last = outline.wording, outline.clause, outline.clause.last
    verb.trigger = attachment.gerund_trigger(wording, clause, verb)
    _subordinate(outline, verb, last)
    if verb.trigger >= 0 or (last and last.stop == verb.start and verb.form == "g"):
        verb.role = "infinitive"
        outline.join_series(verb)
        return
    verb.role = "participle"
    before = wording.codes[verb.start - 1] if verb.start else "."
    is_adverbial = before == "," and verb.form == "g"
    if is_adverbial and clause.head:
        verb.subject, verb.source = clause.head.subject, "shared"
    elif before in "NZC,":
        verb.subject = antecedent(wording, verb.start)
        verb.source = "set off" if before == "," else "antecedent"
    outline.close(verb.start, 0 if is_adverbial else verb.depth)
