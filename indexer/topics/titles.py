"""Find the one phrase that a person would write over a topic's sentences.

It is a heading that documents put over them, or a noun phrase that they use.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain
from math import ceil, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from licet.indexer.tagging import Tagged, tag
from licet.indexer.terms.vocabulary import NAME, NUMBER, masked_stems
from licet.indexer.terms.words import words
from licet.indexer.topics.methods.interface import Material
from licet.indexer.topics.naming import FUNCTION_WORDS
from licet.indexer.topics.weights import Matrix

Subject = frozenset[str]  # A phrase's stems of substance. Phrases that share them are alike.

_TEXTS_READ = 30
_CHARACTERS_READ = 700
_LONGEST = 5  # Words.
_MOST_STEMS = 3
# One letter a word: a noun, an adjective, a participle, a gerund, a preposition or a determiner.
# "Of" is "o", "the" is "d", "and" is "c", and the end of a possessive is "s".
_OWN_LETTERS = {"of": "o", "the": "d", "and": "c"} | dict.fromkeys(("'", "’", "'s", "’s"), "s")
_LETTERS = {"JJ": "a", "VBN": "p", "VBG": "g", "IN": "i", "DT": "x", "PRP$": "x"}
_LETTERS |= dict.fromkeys(("NN", "NNS", "NNP", "NNPS"), "n")
_NOUN_PHRASE = re.compile(r"[apg]?[an]*n(?:od?[apg]?[an]*n)?|n[cs]n")
_BEFORE_APOSTROPHE = re.compile(r" (?=['’])")
# "For the avoidance of doubt" is not what a sentence is about.
_ASIDE = re.compile(r"i[dxapn]*(?:o[dxapn]*)?$")
_PUNCTUATION = ".,;:()\"'“”"
_PROPER_FROM = 20  # Times as often with a capital as without.
_LONGEST_ACRONYM = 5
_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*(?:(?<=s)['’])?")
_SECTION_NUMBER = re.compile(r"^(?:(?:article|section|part) )?[\d.]+\W*", re.IGNORECASE)
# Chosen by reading the names of topics in terms of service and in the reference licenses.
_WORD_COST = 0.15
_USE_POWER = 0.4
_HEADING_GAIN = 1.5
_USUAL_GAIN = 2.0
_SUITING_SHARE, _FIRST_TITLES = 0.4, 5
_HEADING_POWER, _HEADING_PRIOR, _STEMS_A_TEXT = 0.35, 0.5, 12
_LONE_WORD_SHARE, _VAGUE_SHARE = 0.75, 0.5
_HEADING_USE, _ASIDE_USE, _FIRST_USE = 2.0, 0.35, 0.06


class _Use(NamedTuple):
    subject: Subject
    text: str
    weight: float


@dataclass(frozen=True)
class Title:
    text: str
    subject: Subject
    worth: float  # Positive. A good name has 3 or more.
    telling: float  # How much its best word says of the topic, in nats.
    # It is one word or a proper name, and neither a usual heading nor one of these sentences'.
    is_vague: bool


class Titler:
    def __init__(self, material: Material, headings: Iterable[str]) -> None:
        """`headings` are all of the corpus's, once for each document that has one."""
        self._vocabulary = material.vocabulary
        self._heading_subject = cache(self._subject_of_heading)
        self._as_heading: Counter[Subject] = Counter()
        for heading, uses in Counter(headings).items():
            self._as_heading[self._heading_subject(heading)[0]] += uses
        self._in_headings: Counter[str] = Counter()
        for subject, uses in self._as_heading.items():
            self._in_headings.update(dict.fromkeys(subject, uses))
        self._spellings: Counter[str] = Counter()
        for chunk, uses in Counter(" ".join(material.texts).split()).items():
            self._spellings[chunk.strip(_PUNCTUATION)] += uses

    def propose(
        self, material: Material, members: Sequence[NDArray[np.int64]]
    ) -> list[list[Title]]:
        """Give each group of rows its titles, best first."""
        read = [rows[:: -(-len(rows) // _TEXTS_READ) or 1].tolist() for rows in members]
        wanted = sorted({*chain.from_iterable(read)})
        texts = [material.texts[row][:_CHARACTERS_READ] for row in wanted]
        # In capitals every word looks like a name.
        tagged = tag([text.lower() if text.isupper() else text for text in texts])
        phrases = {row: [*self._noun_phrases(it)] for row, it in zip(wanted, tagged, strict=True)}
        return [self._titles(material, *each, phrases) for each in zip(members, read, strict=True)]

    def _titles(
        self,
        material: Material,
        rows: NDArray[np.int64],
        read: list[int],
        phrases: dict[int, list[_Use]],
    ) -> list[Title]:
        telling = self._telling(material.vectors[rows])
        spellings: dict[Subject, Counter[str]] = defaultdict(Counter)
        # For each phrase, the weight of its best use in each document, or of few, in each text.
        documents: dict[Subject, dict[str | int, float]] = defaultdict(dict)
        is_spread = len({it.document for row in read for it in material.placements[row][:1]}) > 2
        for row in read:
            placements = material.placements[row]
            document = placements[0].document if is_spread and placements else row
            headed = [_Use(*self._heading_subject(it.heading), _HEADING_USE) for it in placements]
            for subject, text, weight in dict.fromkeys([*headed, *phrases[row]]):
                spellings[subject][text] += ceil(weight**3)  # A heading's spelling counts most.
                documents[subject][document] = max(weight, documents[subject].get(document, 0))
        everywhere = len(set().union(*documents.values()))
        for stem, weight in self._telling_above(material, read).items():
            telling[stem] = telling.get(stem, 0.0) + weight
        titles = []
        for subject, written in spellings.items():
            parts = sorted(max(telling.get(stem, 0.0), 0.0) for stem in subject)
            *uses, best_use = sorted(documents[subject].values())
            if not parts or not parts[-1] or best_use == _ASIDE_USE:
                continue
            worth = parts[-1] + sum(part - _WORD_COST * parts[-1] for part in parts[:-1]) / 2
            # One document alone may write anything.
            worth *= ((sum(uses) + _FIRST_USE * best_use) / everywhere) ** _USE_POWER
            worth *= _HEADING_GAIN if self._as_heading[subject] > 1 else 1
            text, is_usual = self._cased(written), subject in _usual_subjects()
            worth *= _USUAL_GAIN if is_usual else 1
            is_poor = len(subject) == 1 or not text[1:].islower()
            is_vague = is_poor and _HEADING_USE not in uses and not is_usual
            worth *= _VAGUE_SHARE if is_vague else _LONE_WORD_SHARE if len(subject) == 1 else 1
            titles.append(Title(text, subject, worth, parts[-1], is_vague))
        return sorted(titles, key=lambda it: (-it.worth, it.text))

    def _telling(self, vectors: Matrix) -> dict[str, float]:
        """Weigh each stem by p log(p / q), for its share of these texts and of all texts."""
        vocabulary, terms = self._vocabulary, vectors.indices
        stems, counts = np.unique(terms[terms < len(vocabulary.stems)], return_counts=True)
        shares = counts / max(vectors.shape[0], 1)
        weights = shares * (np.log(shares) + vocabulary.idf[stems] - 1)
        spelled = [vocabulary.stems[stem] for stem in stems]
        # People put subjects in headings, and formulas such as "sole discretion" only in prose.
        expected = np.exp(1 - vocabulary.idf[stems]) * self._in_headings.total() / _STEMS_A_TEXT
        found = np.array([self._in_headings[stem] for stem in spelled])
        lifts = (found + _HEADING_PRIOR) / (expected + _HEADING_PRIOR)
        weights *= lifts.clip(max=2) ** _HEADING_POWER
        return dict(zip(spelled, weights.tolist(), strict=True))

    def _telling_above(self, material: Material, rows: list[int]) -> dict[str, float]:
        """Weigh the stems of the headings over some texts likewise, if documents agree on them."""
        placements = {each for row in rows for each in material.placements[row][:1]}
        used = {
            (it.document, stem)
            for it in placements
            for stem in self._heading_subject(it.heading)[0]
        }
        counts = Counter(stem for _, stem in used)
        shares = {stem: (uses - 1) / len(placements) for stem, uses in counts.items() if uses > 1}
        total = self._as_heading.total()
        return {stem: p * log(p * total / self._in_headings[stem]) for stem, p in shares.items()}

    def _noun_phrases(self, tagged: Tagged) -> Iterator[_Use]:
        """Yield each noun phrase, and the shorter ones that end in one of its head nouns."""
        letters = "".join(map(_letter, tagged.words, tagged.tags))
        for end, letter in enumerate(letters, 1):
            if letter == "n" and letters[end : end + 1] not in ("n", "s"):
                for start in range(max(end - _LONGEST, 0), end):
                    if _NOUN_PHRASE.fullmatch(letters, start, end):
                        text = _BEFORE_APOSTROPHE.sub("", " ".join(tagged.words[start:end]))
                        is_aside = _ASIDE.search(letters, max(start - 2 * _LONGEST, 0), start)
                        yield _Use(self._subject(text), text, _ASIDE_USE if is_aside else 1)

    def _subject_of_heading(self, heading: str) -> tuple[Subject, str]:
        text = _SECTION_NUMBER.sub("", heading).strip(" .:()").replace("&", "and")
        parts = text.split()
        is_plain = 0 < len(parts) <= _LONGEST and all(map(_PLAIN_WORD.fullmatch, parts))
        return self._subject(text) if is_plain else frozenset(), text

    def _subject(self, text: str) -> Subject:
        """A phrase that holds a name, or is too long, has none."""
        found = subject_of(text, self._vocabulary.names)
        return found if len(found) <= _MOST_STEMS and not found & {NAME, NUMBER} else frozenset()

    def _cased(self, written: Counter[str]) -> str:
        """Take the usual spelling, with capitals only in acronyms and proper names."""
        plain: Counter[str] = Counter()
        for text, uses in written.items():
            plain[text.lower()] += uses
        usual, spellings = plain.most_common(1)[0][0], self._spellings
        parts, is_proper = [], False
        for word in usual.split():
            lower, capital, upper = (spellings[it] for it in (word, word.title(), word.upper()))
            is_proper = (
                capital > lower * (1 if is_proper else _PROPER_FROM) and word not in FUNCTION_WORDS
            )
            if upper > max(lower, capital) and len(word) <= _LONGEST_ACRONYM:
                parts.append(word.upper())
            elif word.endswith("s") and spellings[plural := f"{word[:-1].upper()}s"] > lower:
                parts.append(plural)
            else:
                parts.append(word.title() if is_proper else word)
        text = " ".join(parts)
        return text[:1].upper() + text[1:]


def choose_titles(proposed: Sequence[Sequence[Title]], taken: Iterable[str]) -> list[Title | None]:
    """Give each topic its best title that is like no other, nor like a name that is `taken`.

    A title that several topics want goes to the one that it suits best.
    """
    used = set(map(subject_of, taken))
    chosen: list[Title | None] = [None] * len(proposed)
    offers = [(title, place) for place, titles in enumerate(proposed) for title in titles]
    for title, place in sorted(offers, key=lambda offer: -offer[0].worth):
        if not chosen[place] and not any(_are_alike(title.subject, other) for other in used):
            chosen[place] = title
            used.add(title.subject)
    return chosen


def share_a_name(larger: Sequence[Title], smaller: Sequence[Title]) -> bool:
    """Whether a phrase that would suit the smaller topic is among the larger one's first."""
    suiting = (it for it in smaller if it.worth >= smaller[0].worth * _SUITING_SHARE)
    return any(
        len(one.subject) > 1 and _are_alike(one.subject, other.subject)
        for one in suiting
        for other in larger[:_FIRST_TITLES]
    )


def _are_alike(one: Subject, other: Subject) -> bool:
    """So "Privacy policy" is like "Full privacy policies", but not like "Privacy"."""
    return one == other or (len(one & other) > 1 and (one < other or other < one))


def subject_of(text: str, names: frozenset[str] = frozenset()) -> Subject:
    solid = [word for word in words(text) if len(word) > 1 and word not in FUNCTION_WORDS]
    return frozenset(masked_stems(solid, names))


@cache
def _usual_subjects() -> frozenset[Subject]:
    """Model-written headings of legal texts. A small corpus cannot show which phrases are such."""
    text = files(__package__).joinpath("usual_headings.txt").read_text(encoding="utf-8")
    return frozenset(map(subject_of, text.splitlines()))


def _letter(word: str, part: str) -> str:
    word = word.lower()
    if word in _OWN_LETTERS:
        return _OWN_LETTERS[word]
    letter = _LETTERS.get(part, "-")
    is_solid = len(word) > 1 and word not in FUNCTION_WORDS and _PLAIN_WORD.fullmatch(word)
    return letter if is_solid or letter in "ix" else "-"
