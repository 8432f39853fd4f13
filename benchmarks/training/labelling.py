"""Make the tagger's model-labelled training sentences, with spaCy as the teacher.

    python -m benchmarks.training.labelling DATA SPACY_PYTHON OUTPUT.tsv

The text is licenses from the reference corpus, the Wikipedia articles that gensim ships, and
War and Peace.
"""

import bz2
import json
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.training.treebank import Labelled
from licet.indexer.reading import read_reference, reference_files, split_text
from licet.indexer.tagging.tokens import LIST_MARKER, split_words

WIKIPEDIA = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
LICENSE_WORDS, WIKIPEDIA_WORDS, NOVEL_WORDS = 500_000, 500_000, 120_000


def license_sentences() -> Iterator[str]:
    for path in reference_files():
        document = read_reference(path)
        if document:
            yield from (sentence.text for sentence in document.sentences)


def wikipedia_sentences() -> Iterator[str]:
    from gensim.corpora.wikicorpus import extract_pages, filter_wiki
    from gensim.test.utils import datapath

    with bz2.open(datapath(WIKIPEDIA)) as dump:
        for _, markup, _ in extract_pages(dump):
            lines = re.sub("''+", "", filter_wiki(markup)).splitlines()
            prose = [line for line in lines if len(line) > 100 and line[0].isalpha()]
            yield from (sentence.text for sentence in split_text("\n\n".join(prose)))


def sample(texts: Iterable[str], word_count: int) -> Iterator[tuple[str, ...]]:
    distinct = sorted(set(texts))
    random.Random(0).shuffle(distinct)
    for text in distinct:
        words = split_words(text)[0]
        if 0 < len(words) <= 150:
            yield words
            word_count -= len(words)
            if word_count <= 0:
                return


def as_spacy_reads_best(words: tuple[str, ...]) -> list[str]:
    """Drop list markers and fold text in capitals, both of which mislead the teacher."""
    kept = [word for word in words if not LIST_MARKER.fullmatch(word)] or ["."]
    if sum(word.isupper() for word in kept) > max(2, len(kept) / 3):
        return [word.lower() for word in kept]
    return ["or" if word == "and/or" else word for word in kept]


def ask_teacher(python: str, sentences: list[tuple[str, ...]]) -> Iterator[Labelled]:
    answer = subprocess.run(
        [python, str(Path(__file__).with_name("teacher.py"))],
        input="".join(json.dumps(as_spacy_reads_best(words)) + "\n" for words in sentences),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    for words, line in zip(sentences, answer.stdout.splitlines(), strict=True):
        tags = iter(json.loads(line))
        yield [(word, "LS" if LIST_MARKER.fullmatch(word) else next(tags)) for word in words]


def mend_verb_lists(sentences: list[Labelled]) -> None:
    """Tag all of "to use, copy, license and lease" as verbs; the teacher drifts into nouns."""
    counts = Counter(word for sentence in sentences for word, tag in sentence if tag == "VB")
    for sentence in sentences:
        in_list = is_joined = False
        for place, (word, tag) in enumerate(sentence):
            if is_joined and tag in ("NN", "VBP", "JJ") and counts[word.lower()] >= 5:
                tag = "VB"
                sentence[place] = (word, tag)
            is_joined = in_list and tag in (",", "CC")
            in_list = is_joined or tag == "VB"


def main(shared: Path, python: str, output: Path) -> None:
    novel = split_text((shared / "data" / "war_and_peace.txt").read_text(encoding="utf-8"))
    words = [
        *sample(license_sentences(), LICENSE_WORDS),
        *sample(wikipedia_sentences(), WIKIPEDIA_WORDS),
        *sample((sentence.text for sentence in novel), NOVEL_WORDS),
    ]
    sentences = list(ask_teacher(python, words))
    mend_verb_lists(sentences)
    blocks = ("".join(f"{word}\t{tag}\n" for word, tag in sentence) for sentence in sentences)
    output.write_text("\n".join(blocks), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
