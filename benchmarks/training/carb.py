"""CaRB's sentences, our claims about them, and the metric of `tools/carb_score.py`."""

import runpy
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from licet.indexer.records import Sentence
from licet.indexer.relations.claims import Claim
from licet.indexer.relations.extraction import find_claims


@dataclass(frozen=True)
class Example:
    sentence: int
    claim: Claim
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
        for number, claims in enumerate(find_claims([Sentence(text) for text in self.texts])):
            credits = self._credits(gold[self._metric["sentence_key"](self.texts[number])], claims)
            self.examples += [Example(number, *pair) for pair in zip(claims, credits, strict=True)]

    def _credits(self, gold: list, claims: list[Claim]) -> list[float]:
        found = [self._metric["parts"](each.relation, _arguments(each)) for each in claims]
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
        return [credits.get(j, 0.0) for j in range(len(claims))]

    def score(self, confidences: list[float]) -> tuple[float, float, float]:
        """Return F1, precision and recall, given a confidence for each example."""
        rows = (
            [self.texts[each.sentence], str(value), each.claim.relation, *_arguments(each.claim)]
            for each, value in zip(self.examples, confidences, strict=True)
        )
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "predicted.tsv")
            path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
            return self._metric["best_f1"](self._gold_path, str(path))


def _arguments(claim: Claim) -> list[str]:
    return [claim.arg1, claim.arg2] if claim.arg2 else [claim.arg1]
