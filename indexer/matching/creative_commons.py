"""Read which Creative Commons license a notice names, from its own words.

Their notices differ by a word, and LicenseDB lacks many, so the nearest is often a sibling's.
"""

import re

from licet.indexer.matching.licensedb import License
from licet.indexer.matching.lookup import load_lookup

_KEY = re.compile(r"cc-by(?:-nc|-nd|-sa)*-(\d\.\d)")
# These patterns are for words in lower case, with one space between them.
_ELEMENTS = {
    "-nc": r"nc|non ?commercial",
    "-nd": r"nd|no ?deriv[a-z]*(?: works)?",
    "-sa": r"sa|share ?alike",
}
_NAME = re.compile(
    r"\b(?:commons attribution|(?:cc|commons|licenses) by)"
    rf"((?: (?:{'|'.join(_ELEMENTS.values())})\b)*)(?: license)?(?: version)?(?: (\d) (\d)\b)?"
)


def is_creative_commons(known: License) -> bool:
    return _KEY.match(known.key) is not None


def read_name(sentences: list[list[str]], guess: License) -> License | None:
    """Return the one license that the sentences name, unless `guess` is it or a port of it."""
    text = " ".join(" ".join(words) for words in sentences)
    names = list(_NAME.finditer(text))
    # An element of the guess stays if it stands anywhere, as after the version.
    kinds = {
        "".join(
            short
            for short, element in _ELEMENTS.items()
            if re.search(rf"\b(?:{element})\b", text if short in guess.key else name[1])
        )
        for name in names
    }
    versions = {f"{it[2]}.{it[3]}" for it in names if it[2]} or _KEY.findall(guess.key)
    if len(kinds) != 1 or len(versions) != 1:
        return None
    key = f"cc-by{kinds.pop()}-{min(versions)}"
    return None if guess.key.startswith(key) else load_lookup().licenses.get(key)
