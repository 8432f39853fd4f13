"""What the tagger sees of a word, in training and at run time."""

FEATURES_PER_WORD = 7

# Curly quotes and dashes read as their plain forms.
_PLAIN = str.maketrans("‘’“”‐‑–—", "''\"\"----")


def word_features(word: str) -> tuple[str, ...]:
    """Return the word itself, its affixes and its shape, each behind a letter that names it."""
    lower = word.lower() if word.isascii() else word.lower().translate(_PLAIN)
    hyphenated = "-" in lower[1:-1]
    return (
        "w" + lower,
        "h" + lower.rpartition("-")[2] if hyphenated else "s" + lower[-5:],
        "4" + lower[-4:],
        "3" + lower[-3:],
        "2" + lower[-2:],
        "p" + lower[:3],
        "x" + _shape(word) + "-" * hyphenated,
    )


def _shape(word: str) -> str:
    first = word[:1]
    if first.isdigit():
        return f"d{min(len(word), 5)}" if word.isdigit() else "dx"
    if not first.isalpha():
        return "."
    letters = "" if word.isalpha() else "."
    if word.islower():
        return "x" + letters
    if word.isupper():
        return ("X" if len(word) == 1 else "XX") + letters
    return ("Xx" if word.istitle() else "xX") + letters
