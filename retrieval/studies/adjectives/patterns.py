"""The company that an adjective keeps in one sentence."""

from collections.abc import Sequence

from licet.indexer.reading.vocabulary import word_set

# The patterns of Hartung and Frank (LREC 2010), in which only a property adjective is at home.
GROUPS = {
    "graded": ("as JJ as", "JJR NN", "RBR JJ than", "JJS NN", "the RBS JJ NN"),
    "intensified": ("an extremely JJ NN", "DT very JJ"),
    "predicative": ("NN is JJ", "NN is being JJ", "be JJ ."),
    "pronominal": ("a JJ one",),
    "small clause": ("see DT NN JJ",),
}
# Looser signs, which are common enough to say something of a rare adjective.
SIGNS = ("before noun", "after verb", "after degree", "after a", "complemented")
REACH = 4  # The furthest that a pattern looks to either side.

_INTENSIFIERS = word_set("extremely incredibly really reasonably remarkably")
_DEGREES = word_set("very so too more most less least quite how rather")
_ARTICLES = word_set("a an")
_COPULAS = word_set("is was are were")
_FINDING = word_set("see sees saw seen catch catches caught find finds found")


def match_patterns(words: Sequence[str], tags: Sequence[str], place: int) -> list[str]:
    """Name the patterns of `GROUPS` that the adjective at `place` stands in.

    The words are in lower case, and both lists have `REACH` empty strings at either end.
    """
    before_noun = _is_noun(tags[place + 1])
    if tags[place] != "JJ":
        return [f"{tags[place]} NN"] if before_noun else []
    earlier, before, _, after = words[place - 2 : place + 2]
    lead = place - 2 if tags[place - 1] == "RB" else place - 1  # What precedes "RB? JJ".
    holds = {
        "as JJ as": before == after == "as",
        "RBR JJ than": before in ("more", "less") and after == "than",
        "DT very JJ": before == "very" and tags[place - 2] == "DT",
        "be JJ .": words[lead] == "be" and tags[place + 1] == ".",
        "a JJ one": after == "one" and words[lead] in _ARTICLES,
    }
    if before_noun:
        holds["the RBS JJ NN"] = before in ("most", "least") and earlier == "the"
        holds["an extremely JJ NN"] = before in _INTENSIFIERS and earlier in _ARTICLES
    elif tags[place + 1] != "JJ":
        # Any adjective can stand in "the tool is free software", where the noun is the predicate.
        subject = lead - 2 if tags[lead - 1] in ("WP", "WDT") else lead - 1
        holds["NN is JJ"] = words[lead] in _COPULAS and _is_noun(tags[subject])
        holds["NN is being JJ"] = (
            before == "being" and earlier in _COPULAS and _is_noun(tags[place - 3])
        )
        holds["see DT NN JJ"] = (
            words[place - 3] in _FINDING and tags[place - 2] == "DT" and _is_noun(tags[place - 1])
        )
    return [pattern for pattern, held in holds.items() if held]


def match_signs(words: Sequence[str], tags: Sequence[str], place: int) -> list[str]:
    """Name the `SIGNS` that hold, given what `match_patterns` is given."""
    following = tags[place + 1][:2]
    holds = (
        following == "NN",
        tags[place - 1].startswith("VB") and following not in ("NN", "JJ", "CC", ","),
        words[place - 1] in _DEGREES or tags[place] != "JJ",
        words[place - 1] in _ARTICLES,
        following in ("IN", "TO", "."),
    )
    return [sign for sign, held in zip(SIGNS, holds, strict=True) if held]


def _is_noun(tag: str) -> bool:
    return tag.startswith("NN")
