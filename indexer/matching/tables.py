"""Turn LicenseDB into the arrays in which texts are looked up."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from numpy.typing import NDArray

from licet.indexer.matching.licensedb import KINDS, Entry, License, read_entries
from licet.indexer.matching.words import split_words

LONGEST_PHRASE = 12  # Words. A known text this short is found only word for word.
_LONGEST_UNSAMPLED = 150  # Words. Of a longer text, a quarter of the triples is enough to find it.
_LEAST_NAME = 3  # Words. A license's shorter name, such as "Fair License", could mean anything.
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_SURROGATES = range(0xD800, 0xE000)
_OPERAND = re.compile(r"[^\s()]+")

Arrays = dict[str, NDArray[np.generic]]


@dataclass(frozen=True)
class Catalogue:
    """What goes with the arrays. Known texts are numbered in the order of their expressions."""

    licenses: list[License]
    replaced: dict[str, str]  # Deprecated keys and ids, in lower case, with their expressions.
    expressions: list[str]  # Of keys. The empty one is for wording that only looks like a license.
    names: list[str]  # Each known text's file, or nothing for a license's bare name.
    words: list[str]  # By code.


def as_numbers(code: str) -> NDArray[np.uint32]:
    return np.frombuffer(code.encode("utf-32-le"), np.uint32)


def hash_phrases(words: NDArray[np.uint32], longest: int) -> Iterator[NDArray[np.uint64]]:
    """Yield the hash of the phrase that starts at each word: of one word, then two, and so on."""
    hashes = np.ones(len(words) + 1, np.uint64)
    for length in range(min(longest, len(words))):
        hashes = (hashes[:-1] + words[length:]) * _MULTIPLIER
        hashes ^= hashes >> np.uint64(29)
        yield hashes


def hash_triples(words: NDArray[np.uint32]) -> NDArray[np.uint32]:
    if len(words) < 3:
        return np.empty(0, np.uint32)
    *_, hashes = hash_phrases(words, 3)
    return (hashes >> np.uint64(32)).astype(np.uint32)


def is_sampled(triples: NDArray[np.uint32]) -> NDArray[np.bool_]:
    sampled: NDArray[np.bool_] = triples % 4 == 0
    return sampled


def build_tables() -> tuple[Catalogue, Arrays]:
    entries = list(read_entries(licenses=True))
    current = [entry for entry in entries if "is_deprecated" not in entry.fields]
    licenses = [entry.as_license() for entry in current]
    replaced = {
        name.lower(): " AND ".join(successors)
        for entry in entries
        if (successors := entry.values("replaced_by"))
        for name in filter(None, (entry.value("key"), entry.value("spdx_license_key")))
    }
    unused = (chr(number) for number in count(1) if number not in _SURROGATES)
    codes: defaultdict[str, str] = defaultdict(unused.__next__)
    texts: dict[str, tuple[str, Entry]] = {}
    for expression, entry in _known_texts(current, licenses):
        if code := "".join(map(codes.__getitem__, split_words(entry.wording))):
            texts.setdefault(code, (expression, replace(entry, text="")))
    ordered = sorted(texts, key=lambda code: texts[code][0])
    expressions = sorted({expression for expression, _ in texts.values()})
    numbers = {expression: number for number, expression in enumerate(expressions)}
    kept = [texts[code][1] for code in ordered]

    words = [""] * (ord(next(unused)) + 1)
    for word, code in codes.items():
        words[ord(code)] = word
    uses = Counter(word for entry in current for word in _lower_case_words(entry.text))
    arrays: Arrays = {
        "expression": np.array([numbers[texts[code][0]] for code in ordered], np.int32),
        "kind": np.array([KINDS.index(entry.kind) for entry in kept], np.uint8),
        "is_weak": np.array([_is_weak(entry) for entry in kept]),
        "uses": np.array([uses[word] if word else 0 for word in words], np.uint16),
        **_index(ordered),
    }
    return Catalogue(licenses, replaced, expressions, [it.name for it in kept], words), arrays


def _known_texts(current: list[Entry], licenses: list[License]) -> Iterator[tuple[str, Entry]]:
    """Yield each text with its expression. Of two with the same words, the first one counts."""
    for entry, known in sorted(zip(current, licenses, strict=True), key=lambda it: _rank(it[1])):
        yield known.key, entry
    keys = {known.key for known in licenses} | {"AND", "OR", "WITH"}
    rules = [rule for rule in read_entries(licenses=False) if "is_deprecated" not in rule.fields]
    for rule in sorted(rules, key=lambda it: "is_false_positive" in it.fields):
        expression = re.sub(r"\b(?:and|or|with)(?= )", _operator, rule.value("license_expression"))
        if "is_license_intro" not in rule.fields and keys.issuperset(_OPERAND.findall(expression)):
            yield expression, rule
    for known in licenses:
        for name in (known.name, known.short_name):
            if len(split_words(name)) >= _LEAST_NAME and not known.is_generic:
                yield known.key, Entry("", {}, name)


def _operator(found: re.Match[str]) -> str:
    return found[0].upper() if found.string[found.start() - 1] == " " else found[0]


def _rank(known: License) -> tuple[bool, int]:
    return not known.is_listed, len(known.key)


def _is_weak(entry: Entry) -> bool:
    return float(entry.value("relevance") or 100) <= 60 or "is_license_clue" in entry.fields


def _lower_case_words(text: str) -> set[str]:
    """Return the words of running text: not names, nor the parts of an address."""
    stripped = {word.strip(".,;:()\"'“”") for word in set(text.split())}
    return {word for it in stripped if it.replace("-", "").isalpha() for word in it.split("-")}


def _index(texts: list[str]) -> Arrays:
    words = as_numbers("".join(texts))
    lengths = np.array([len(code) for code in texts], np.int32)
    starts = np.concatenate([[0], np.cumsum(lengths)])

    short = np.flatnonzero(lengths <= LONGEST_PHRASE)
    short_starts = np.cumsum(lengths[short]) - lengths[short]
    phrases = np.zeros(len(short), np.uint64)
    short_words = as_numbers("".join(texts[number] for number in short))
    for length, hashes in enumerate(hash_phrases(short_words, LONGEST_PHRASE), 1):
        phrases[lengths[short] == length] = hashes[short_starts[lengths[short] == length]]
    order = np.argsort(phrases)

    owners = np.repeat(np.arange(len(texts), dtype=np.uint32), lengths)
    usable = (owners[2:] == owners[:-2]) & (lengths > LONGEST_PHRASE)[owners[2:]]
    pairs = np.sort(hash_triples(words)[usable].astype(np.uint64) << 32 | owners[2:][usable])
    pairs = pairs[np.append(True, pairs[1:] != pairs[:-1])]
    triples, owners = (pairs >> 32).astype(np.uint32), pairs.astype(np.int32)
    sampled = is_sampled(triples) | (lengths <= _LONGEST_UNSAMPLED)[owners]
    distinct, first = np.unique(triples[sampled], return_index=True)
    return {
        "words": words,
        "starts": starts,
        "phrases": phrases[order],
        "phrase_owners": short[order],
        "triples": distinct,
        "triple_starts": np.append(first, sampled.sum()),
        "triple_owners": owners[sampled],
        "distinct_triples": np.bincount(owners, minlength=len(texts)),
        "sampled_triples": np.bincount(owners[sampled], minlength=len(texts)),
    }
