"""Text that is safe to send to a terminal."""

import re

# What a terminal would obey rather than show: control codes, overrides of the text's direction,
# and the halves of characters that undecodable bytes leave.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
