"""Find what a near-copy of an approved license says that the license does not.

A restriction can be worded in any way, so the lists here name what is harmless instead.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from licet.indexer.reading.vocabulary import known_words, word_set
from licet.retrieval.comparison.alignment import Alignment
from licet.retrieval.comparison.edits import Edit
from licet.retrieval.comparison.incidental import BINDING_WORDS, FILLERS
from licet.retrieval.comparison.wording import Word, Wording, plain_words
from licet.retrieval.reviewing.claims import DISCLAIMERS, RIGHTS
from licet.retrieval.reviewing.scoring import ScoredSentence

VARIANT_FROM = 0.85  # The similarity of a license with a clause added, as against a bundle.
_CLAUSE_FROM = 0.25
_ROUTINE_FROM = 0.9
# Permissive licenses word these in endless ways, none of which restricts what may be built.
_ROUTINE = DISCLAIMERS | {"notice-retention", "attribution", "trademark", "acceptance"}
_TRIVIAL = word_set("""
    a an the this that these those such its their of and or to in on at by as with is are be s
    well hereby herein above below following also
    software code source program library work works material materials file files data
    documentation associated accompanying package project product
""")
# A remark made of these says where the work came from, or where to read on.
_PLACING = word_set("licensed released distributed available under covered subject applies")
_IN_REMARKS = (_TRIVIAL | FILLERS | _PLACING).union(
    word_set("""
        was were been has have being made it itself from which please refer found can more some
        additional details information full text terms licenses respective reproduced included
        includes contains based derived adapted extracted ported developed maintained originally
        contributions additions parts module modules extensions directory folder repository
        distribution third party clause clauses new modified revised simplified open v
        otherwise noted follow follows notices begin here end conditions total packages include
    """)
)
_ASIDE = re.compile(
    r"(?i:\bunless otherwise\b|\bfor (?:more|their|the full|details)\b|^for (?=\S+ software$))"
    r"|\S*(?:\w[.@]\w|/\w+/|\w/\s)\S*|`[^`\s]*`|\b(?:by|from)(?: [A-Z][a-z][\w'’-]*,?)+"
    r"|^(?:(?!(?i:only|no|non)\b)\S+ ){1,4}?(?=(?:is|are) (?:licensed|released) under )"
    r"|^\S+, licensed(?: as follows:$)?"
)
_OPINIONS = re.compile(r"The views and conclusions contained in [^.;]* official policies,[^.;]*\.$")
_HERE = word_set("above below following this")
_WORD = re.compile(r"[^\W\d_]+|[$€£¥%]")
_MOST_STRANGE_WORDS = 2  # In a routine sentence, where they are mostly a synonym or a name.


def is_routine(scored: ScoredSentence) -> bool:
    return any(scored.scores.get(topic, 0) >= _ROUTINE_FROM for topic in _ROUTINE)


def departures(
    alignment: Alignment, scored: Sequence[ScoredSentence], approved: Collection[str]
) -> Iterator[int]:
    """Yield the places of the added and reworded sentences that are not plainly harmless."""
    old, new = alignment.old, alignment.new
    families = {word for name in approved for word in plain_words(name)[:1]}
    # Where much was added it is often prose about the project, so a clause needs a topic.
    least = 0 if alignment.similarity >= VARIANT_FROM else _CLAUSE_FROM
    for at in alignment.added:
        scores = scored[at].scores
        is_plain = _is_only_routine(scored[at]) or scores.get("third-party", 0) >= _ROUTINE_FROM
        is_clause = not is_plain and max(scores.values(), default=0) >= least
        if is_clause and not _is_remark(new.sentences[at].text, families):
            yield at
    for pair in alignment.pairs:
        edits = [edit for edit in pair.edits if not _is_trivial(edit)]
        if edits and all(_is_only_routine(scored[at]) for at in pair.new):
            strange = _strange_words(old, new, edits)
            if len(strange) > _MOST_STRANGE_WORDS or any(map(_is_weighty, strange)):
                yield from (word.sentence for word in strange)
        else:
            yield from (edit.new[0].sentence if edit.new else pair.new[0] for edit in edits)


def _is_only_routine(scored: ScoredSentence) -> bool:
    """A grant that runs on into the duty to keep a notice is still a grant."""
    return is_routine(scored) and next(iter(scored.scores)) not in RIGHTS


def _is_remark(text: str, families: set[str]) -> bool:
    """Whether a sentence only credits, points elsewhere or names an approved license."""
    if _OPINIONS.match(text):
        return True
    written = _WORD.findall(_ASIDE.sub(" ", text))
    words = {it for word in written for it in plain_words(word)}
    names = {word.lower() for word in written if _is_name(word)} - families - _IN_REMARKS
    if "for" in words or words - names - families - _IN_REMARKS:
        return False
    if _PLACING.isdisjoint(words):
        return True
    # A name after "under" may be that of another license.
    named = set(plain_words(text.lower().partition(" under ")[2] or text))
    return names.isdisjoint(named - set(plain_words(text)[:1])) and bool(named & (families | _HERE))


def _is_name(word: str) -> bool:
    return word.isalpha() and not word.islower() and word.lower() not in known_words()


def _is_weighty(word: Word) -> bool:
    return word.plain in BINDING_WORDS or not word.plain.isalpha()


def _is_trivial(edit: Edit) -> bool:
    if not edit.new and edit.old[0].plain == "provided":
        return True  # A condition was dropped.
    changed = {word.plain for word in (*edit.old, *edit.new)} - _TRIVIAL
    return not changed or changed == {"shall", "must"}


def _strange_words(old: Wording, new: Wording, edits: Sequence[Edit]) -> list[Word]:
    """Return the words put in that the license has nowhere, less those that can only be names."""
    familiar = _TRIVIAL.union(*old.plain)
    return [
        word
        for edit in edits
        for word in edit.new
        if word.plain not in familiar and not _is_name(new.quote([word]))
    ]
