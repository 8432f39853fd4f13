"""Read a GNU license's name and version from a notice's own words.

The notices of a dozen GNU licenses differ by a word or two, and packagers splice them freely. So
the nearest known notice shows only that this is one. Which one, the text itself has to say.
"""

import re

from licet.indexer.matching.licensedb import License
from licet.indexer.matching.lookup import load_lookup

_KEY = re.compile(r"([al]?gpl)-\d\.\d(?:-plus)?")
# These patterns are for words in lower case, with one space between them.
_NAME = re.compile(
    r"\b(?:(?:(lesser|library|affero) (?:gnu )?(?:general )?|general |gnu )public license"
    r"|(?:(lesser|library|affero) )?([al]?gpl))(?:v\b|\b)"
)
_VERSION = re.compile(r"(?:\bversion |^ )([123])(?: ([01]))?\b")
_LATER = re.compile(r"\b(?:later|newer|higher|above|greater)\b|\+")
_DOCUMENTATION_KEY = re.compile(r"(gfdl-\d\.\d)(-plus)?")
_INVARIANTS = re.compile(r"with the invariant sections being (?!no|list their)")
_PREFIXES = {"lesser": "l", "library": "l", "affero": "a"}
_POINTS_TO_A_COPY = re.compile(r"\b(?:copy|text) of\b|\bcommon licenses\b|\bfor more details\b")


def is_gnu(known: License) -> bool:
    return _KEY.fullmatch(known.key) is not None


def points_to_a_copy(words: list[str]) -> bool:
    """Whether a sentence only says where to read a license, which often names it carelessly."""
    text = " ".join(words)
    return _POINTS_TO_A_COPY.search(text) is not None and "terms of" not in text


def read_name(sentences: list[list[str]], guess: License) -> License | None:
    """Return the first GNU license that the sentences name with a version, if it is not `guess`."""
    for words in sentences:
        text = " ".join(words)
        names = list(_NAME.finditer(text))
        versions = list(_VERSION.finditer(text[names[0].end() :])) if names else []
        if not versions:
            continue
        families = {_family(name) for name in names}
        numbers = {f"{it[1]}.{it[2] or 0}" for it in versions}
        if len(families) > 1 or len(numbers) > 1:
            return None
        is_later = _LATER.search(text, names[0].end())
        key = f"{families.pop()}-{numbers.pop()}{'-plus' if is_later else ''}"
        known = load_lookup().licenses.get(key)
        return None if known == guess else known
    return None


def _family(name: re.Match[str]) -> str:
    word = name[1] or name[2]
    return f"{_PREFIXES[word]}gpl" if word else name[3] or "gpl"


def with_invariants(words: list[str], guess: License) -> License | None:
    """Return the id for a documentation license's notice that lists sections nobody may change."""
    plain = _DOCUMENTATION_KEY.fullmatch(guess.key)
    if plain is None or not _INVARIANTS.search(" ".join(words)):
        return None
    ending = "or-later" if plain[2] else "only"
    return load_lookup().licenses.get(f"{plain[1]}-invariants-{ending}")
