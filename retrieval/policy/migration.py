"""Apply the acceptances that licet 0.1 wrote, each of which names a file and hashes its words.

The same sentence may break another rule now, and a known text fails by its id. So an acceptance
covers its sentence under any rule, and the known text that the sentence is a part of.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from xxhash import xxh3_128_hexdigest

from licet.indexer.matching import find_license
from licet.indexer.records import Sentence
from licet.retrieval.policy.baseline import Acceptance, Names
from licet.retrieval.policy.findings import Finding
from licet.retrieval.policy.judging import names
from licet.retrieval.policy.sentences import sentences_of
from licet.retrieval.scanning.entries import ScanEntry

# The words that version 0.1 hashed. These two must never change.
_TOKEN = re.compile(
    r"""(?ix)
    (?P<skipped>
        (?:(?<=[:;,.]\s)|(?<=\band\s)|(?<=\bor\s)|(?<=\bthat\s)|^)
            (?:\(\d\d?\)|(?:\d\d?|[a-z]|[ivx]+)\)|(?<=[:;.]\s)\d\d?\.(?=\s[^\W\d]))
      | (?<!\S)\((?:[a-z]|[ivx]+)\)
      | (?:(?<=\(c\))|(?<=©)|(?<=copyright))(?:[\s,–-]*(?:19|20)\d\d\b)+
    )
    | \d+(?:[.,]\d+)*(?:\(\w{1,4}\))* | [^\W\d_]+ | [$€£¥%]
    """
)
_SPELLINGS = {
    "https": "http",
    "licence": "license",
    "licences": "licenses",
    "licenced": "licensed",
    "sublicence": "sublicense",
    "acknowledgement": "acknowledgment",
    "organisation": "organization",
    "authorised": "authorized",
}
_LONGEST_TITLE = 100  # Characters.
_MOST_TITLES, _MOST_MISTAKEN = 40, 2


class FileAcceptances:
    def __init__(self, acceptances: Iterable[Acceptance], file_names: Names) -> None:
        self._names = file_names
        self._by_file: dict[str, list[Acceptance]] = {}
        for acceptance in acceptances:
            self._by_file.setdefault(acceptance.file, []).append(acceptance)

    def test_for(self, entry: ScanEntry) -> Callable[[Finding], bool]:
        """Return a test of whether a finding about this entry was accepted."""
        places: set[tuple[str, str]] = set()
        licenses: list[str] = []
        is_whole = False
        for file in entry.files if self._by_file else ():
            held = self._by_file.get(self._names.of_file(file.path, entry.name), [])
            sentences = sentences_of(file.path) if held else ()
            hashes = {it.fingerprint for it in held}
            accepted = [it for it in sentences if _hash([_words(it)]) in hashes]
            if any(it.rule.startswith("require") for it in held):
                terms = _hashed_terms(sentences, entry.holders, hashes)
                accepted, is_whole = [*accepted, *terms], is_whole or bool(terms)
            places |= {(file.path, _words(it)) for it in accepted}
            licenses += [
                match.license
                for match in file.matches
                if any(match.start_line <= it.line <= match.end_line for it in accepted)
            ]

        def is_accepted(finding: Finding) -> bool:
            if known := find_license(finding.license or ""):
                return any(names(expression, known) for expression in licenses)
            if finding.text is None:
                return is_whole and finding.kind == "missing"
            sentence = Sentence(finding.text, lead_in=finding.lead_in)
            return (finding.document, _words(sentence)) in places

        return is_accepted


def _hashed_terms(
    sentences: Sequence[Sentence], holders: Sequence[str], hashes: set[str]
) -> list[Sentence]:
    """Find the sentences that a missing claim's hash was taken of: all but titles and holders."""
    words = list(map(_words, sentences))
    short = [at for at, it in enumerate(sentences) if len(it.text) <= _LONGEST_TITLE]
    likely = {
        at for at, it in enumerate(sentences) if it.heading or it.text.startswith(tuple(holders))
    }
    doubtful = sorted(short, key=lambda at: min(at, len(sentences) - at))[:_MOST_TITLES]
    for count in range(_MOST_MISTAKEN + 1):
        for mistaken in combinations(doubtful, count):
            left_out = likely.symmetric_difference(mistaken)
            if _hash(it for at, it in enumerate(words) if at not in left_out) in hashes:
                return [it for at, it in enumerate(sentences) if at not in left_out or at in likely]
    return []


def _words(sentence: Sentence) -> str:
    def plain(text: str) -> str:
        lower = [found[0].lower() for found in _TOKEN.finditer(text) if not found.lastgroup]
        return " ".join(map(_SPELLINGS.get, lower, lower))

    return f"{plain(sentence.lead_in)}\n{plain(sentence.text)}"


def _hash(sentences: Iterable[str]) -> str:
    return xxh3_128_hexdigest("\n".join(sentences).encode())
