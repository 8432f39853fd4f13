"""Walk a sentence once, left to right, and tie each verb to its clause, subject and governor."""

import re

from licet.indexer.relations.structure import attachment
from licet.indexer.relations.structure.finite import FINITE_VERB, place_finite
from licet.indexer.relations.structure.lexicon import BASE_FORMS, FORBIDDING
from licet.indexer.relations.structure.outline import DEEPEST, Outline
from licet.indexer.relations.structure.parts import Verb
from licet.indexer.relations.structure.subjects import antecedent
from licet.indexer.relations.structure.words import Words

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
    | [IUWtY;:L.(] | (?<=[,;])i | (?<=,&)i                # The edge of a clause or list item.
    )""",
    re.VERBOSE,
)
_BASE = dict.fromkeys(["be", "have", "do"], "b")
_PAST = dict.fromkeys(["was", "were", "had", "did"], "d")
_AUXILIARY_FORMS = {**_BASE, **_PAST, "being": "g", "having": "g", "been": "n"}


def walk(words: Words) -> Outline:
    outline = Outline(words)
    for event in _EVENT.finditer(words.codes):
        if event.lastgroup:
            _read_verb(outline, event)
        else:
            outline.read_edge(event[0], event.start())
    outline.end_item(len(words.codes))
    return outline


def _read_verb(outline: Outline, group: re.Match[str]) -> None:
    words, letters = outline.words, group[0]
    start, stop = group.span()
    verb = Verb(start, stop, "", "", outline.clause)
    if (main := group.start("main")) >= 0:
        word = words.lower[main]
        verb.form, verb.word = _form(words, main), BASE_FORMS.get(word, word)
    form = verb.form
    if len(letters) > 1 or not form:
        verb.negated = "!" in letters
        verb.passive = bool(group["be"]) and form != "g"
        verb.perfect = "h" in letters[:-1] and form != "b"
        opening = stop - len(letters.lstrip("Rr!"))
        form = _form(words, opening)
        if form == "M":
            verb.modal = words.lower[opening]
        elif not letters.strip("Rr!") and outline.clause.head:  # "may copy it, but not: (a)"
            form, verb.modal = "M", outline.clause.head.modal
    if form == "T":
        _place_infinitive(outline, verb)
    elif form in "Mz" or not _place_dependent(outline, verb, form):
        place_finite(outline, verb)
    if verb.trigger >= 0 and words.codes[verb.trigger] in "NZ":
        verb.follows_noun, verb.withheld = True, attachment.withholding_word(words, verb.trigger)
    outline.add(verb)


def _form(words: Words, place: int) -> str:
    code = words.codes[place]
    return _AUXILIARY_FORMS.get(words.lower[place], "z") if code in "eho" else code


def _place_dependent(outline: Outline, verb: Verb, form: str) -> bool:
    """Place a verb that continues or depends on an earlier one, if this is such a verb."""
    words, clause = outline.words, outline.clause
    if form == "b" and attachment.is_command_after_condition(words, clause, verb):
        outline.return_to_main(verb.start - 1)
        clause = outline.clause
    if earlier := attachment.continued_verb(words, clause, verb, form):
        _coordinate(outline, verb, earlier)
    elif form == "g" or (form == "n" and not _is_really_finite(outline, verb)):
        _place_participle(outline, verb)
    elif (last := clause.last) and last.word in ("let", "help") and verb.start - last.stop < 6:
        _place_infinitive(outline, verb)  # "let others copy it"
    else:
        return False
    return True


def _is_really_finite(outline: Outline, verb: Verb) -> bool:
    """Catch a past tense tagged as a participle, and "Commercial use prohibited"."""
    codes, clause = outline.codes, outline.clause
    before = codes[verb.start - 1 : verb.start]
    if outline.words.lower[verb.stop : verb.stop + 1] == ["by"]:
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
    if clause.is_fresh_item and (not clause.last or verb.form == "b"):
        outline.close(verb.start)
        clause.head = clause.head or verb
    else:
        outline.close(verb.start, earlier.depth)
        earlier.following = verb
        outline.clause = verb.clause = earlier.clause
    lead = verb.first = earlier.lead
    verb.role, verb.depth, verb.subject, verb.source = lead.role, lead.depth, lead.subject, "shared"
    verb.governor, verb.trigger, verb.modal = lead.governor, lead.trigger, lead.modal
    verb.passive = verb.passive or (lead.passive and verb.form in "nd")
    verb.negated = (
        verb.negated
        or _inherits_negation(outline.words, verb, lead)
        or (earlier is not lead and _extends_exception(outline.words, verb, earlier))
    )
    outline.join_series(verb)


def _inherits_negation(words: Words, verb: Verb, lead: Verb) -> bool:
    before = words.lower[verb.start - 1]
    if before in ("but", "except") and (lead.word == "do" or lead.modal):
        return lead.word == "do" and not lead.negated  # "may do anything but sell it"
    if before == "and" and words.codes[verb.start] == "T":
        return False  # "agrees not to sell it and to report any loss"
    if lead.modal or lead.role != "finite" or "o" in words.codes[lead.start : lead.stop]:
        return lead.negated or before == "nor"
    return lead.negated and (verb.passive or before == "nor")


def _extends_exception(words: Words, verb: Verb, earlier: Verb) -> bool:
    """Whether the "not" of "may copy but not rent, lend or sell" reaches `verb`."""
    if not earlier.negated or earlier.lead.negated:
        return False
    before = words.lower[verb.start - 1]
    is_listed = verb.start - earlier.stop <= 1 or earlier.modal in ("may", "can")
    return before in ("or", "nor", "and/or") or (is_listed and before in (",", "and"))


def _subordinate(outline: Outline, verb: Verb, governor: Verb | None) -> None:
    verb.governor = governor.governor if governor and governor.depth > 2 * DEEPEST else governor
    verb.depth = (verb.governor or outline.clause).depth + 1


def _place_infinitive(outline: Outline, verb: Verb) -> None:
    words, clause = outline.words, outline.clause
    if earlier := attachment.continued_infinitive(words, clause, verb):
        _coordinate(outline, verb, earlier)
        return
    governor, verb.trigger = attachment.governor(words, clause, verb)
    verb.role = "infinitive"
    if governor and not clause.anchor:
        outline.clause = verb.clause = governor.clause
    elif clause.anchor and not clause.head and verb.trigger >= 0:
        clause.head = verb
    _subordinate(outline, verb, governor)
    outline.close(verb.start, verb.depth)
    outline.join_series(verb)


def _place_participle(outline: Outline, verb: Verb) -> None:
    words, clause, last = outline.words, outline.clause, outline.clause.last
    _subordinate(outline, verb, last)
    verb.trigger = attachment.gerund_trigger(words, last, verb) if last and verb.form == "g" else -1
    if verb.trigger >= 0:
        verb.role = "infinitive"
        outline.join_series(verb)
        return
    verb.role = "participle"
    before = words.codes[verb.start - 1] if verb.start else "."
    if before == "," and verb.form == "g" and clause.head:
        verb.subject, verb.source = clause.head.subject, "shared"
    elif before in "NZC,":
        verb.subject = antecedent(words, verb.start)
        verb.source = "set off" if before == "," else "antecedent"
    outline.close(verb.start, verb.depth)
