"""CaRB's sentences, our triples about them, and what each earns."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.training.carb_metric import agreement, bags, best_f1, paired
from licet.indexer.relations.structure.words import read_words
from licet.indexer.relations.triples.extraction import find_sketches
from licet.indexer.relations.triples.sketches import Sketch
from licet.indexer.tagging import tag


@dataclass(frozen=True)
class CreditedSketch:
    sentence: int
    sketch: Sketch
    credit: float  # The share of its words that match the gold tuple which it is paired with.


class Carb:
    def __init__(self, shared: Path) -> None:
        folder = shared / "data" / "carb"
        gold = defaultdict(list)
        for line in filter(None, (folder / "dev_gold.tsv").read_text("utf-8").splitlines()):
            text, relation, *arguments = line.strip().split("\t")
            # An argument marked "C:" is the context in which the relation holds.
            gold[_letters(text)].append(bags(relation, *(a for a in arguments if "C: " not in a)))
        texts = (folder / "dev.txt").read_text("utf-8").splitlines()
        self.examples, self._tables = [], []
        for number, tagged in enumerate(tag(texts)):
            sketches = find_sketches(read_words(tagged))
            found = [bags(it.parts[1], it.parts[0], it.parts[2]) for it in sketches]
            self._tables.append(table := agreement(gold.pop(_letters(texts[number]), []), found))
            pairs = zip(sketches, paired(table[..., 0]), strict=True)
            self.examples += [CreditedSketch(number, *pair) for pair in pairs]
        self._tables += [agreement(unmatched, []) for unmatched in gold.values()]

    def score(self, confidences: list[float]) -> tuple[float, float, float]:
        """Return F1, precision and recall, given a confidence for each example."""
        ends = np.cumsum([table.shape[1] for table in self._tables])[:-1]
        return best_f1(zip(self._tables, np.split(np.array(confidences), ends), strict=True))


def _letters(sentence: str) -> str:
    """CaRB's two files differ in spacing and in how they write brackets."""
    return "".join(filter(str.isalnum, re.sub("-[LR][CRS]B-", "", sentence)))
