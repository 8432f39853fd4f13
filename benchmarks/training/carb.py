"""CaRB's sentences, our triples about them, and the metric of `tools/carb_score.py`."""

import runpy
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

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
        self._metric = runpy.run_path(str(shared / "tools" / "carb_score.py"))
        self._gold_path = str(shared / "data" / "carb" / "dev_gold.tsv")
        self.texts = (shared / "data" / "carb" / "dev.txt").read_text("utf-8").splitlines()
        gold = defaultdict(list)
        for text, relation, *arguments in self._metric["rows"](self._gold_path):
            parts = self._metric["parts"](relation, [a for a in arguments if "C: " not in a])
            gold[self._metric["sentence_key"](text)].append(parts)
        self.examples = []
        for number, tagged in enumerate(tag(self.texts)):
            sketches = find_sketches(read_words(tagged))
            credits = self._credits(
                gold[self._metric["sentence_key"](self.texts[number])], sketches
            )
            self.examples += [
                CreditedSketch(number, *pair) for pair in zip(sketches, credits, strict=True)
            ]

    def _credits(self, gold: list, sketches: list[Sketch]) -> list[float]:
        found = [self._metric["parts"](each.parts[1], _arguments(each)) for each in sketches]
        pairs = [
            (self._metric["match"](reference, parts)[0], i, j)
            for i, reference in enumerate(gold)
            for j, parts in enumerate(found)
        ]
        used, credits = set(), {}
        for precision, i, j in sorted(pairs, reverse=True):
            if i not in used and j not in credits:
                used.add(i)
                credits[j] = precision
        return [credits.get(j, 0.0) for j in range(len(sketches))]

    def score(self, confidences: list[float]) -> tuple[float, float, float]:
        """Return F1, precision and recall, given a confidence for each example."""
        rows = (
            [self.texts[each.sentence], str(value), each.sketch.parts[1], *_arguments(each.sketch)]
            for each, value in zip(self.examples, confidences, strict=True)
        )
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "predicted.tsv")
            path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
            return self._metric["best_f1"](self._gold_path, str(path))


def _arguments(sketch: Sketch) -> list[str]:
    arg1, _, arg2 = sketch.parts
    return [arg1, arg2] if arg2 else [arg1]
