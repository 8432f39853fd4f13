"""Tagging accuracy, CaRB F1, stance accuracy and the speed of extraction."""

import re
import time
from pathlib import Path
from typing import NotRequired, TypedDict

import xxhash
from threadpoolctl import threadpool_limits

from benchmarks.datasets import read_rows
from benchmarks.figures import Figure
from benchmarks.training.carb import Carb
from benchmarks.training.confidence import cross_validated
from benchmarks.training.treebank import read_treebank
from licet.indexer.reading import read_reference, reference_files
from licet.indexer.records import Sentence
from licet.indexer.relations import Triple, find_triples
from licet.indexer.tagging.network import shipped_network

# Random reference sentences, model-labelled before the extractor's output was seen. The rules were
# then mended on the "development" samples, so only the "held-out" one measures anything.
SAMPLES = Path(__file__).with_name("training") / "stance_samples.jsonl"
# Model-written leases, employment terms and sales: `{lead-in} sentence`, with + before the verb of
# each duty and - before that of each ban.
CONTRACTS = SAMPLES.with_name("contract_sentences.txt")
MARKS = {"+": "must", "-": "must-not"}
BINDING = {"may", "must", "must-not", "need-not"}
OPPOSITE = {"may": "must-not", "must-not": "may"}


class Expectation(TypedDict):
    word: str  # Occurs in the relation or its second argument.
    stance: str
    condition: NotRequired[str]


def run(shared: Path) -> list[Figure]:
    documents = filter(None, map(read_reference, reference_files()))
    corpus = {document.name: document.sentences for document in documents}
    carb = Carb(shared)
    return [
        Figure("Tagger accuracy, UD EWT test", tagger_accuracy(shared), peer="spaCy 0.926"),
        Figure(
            "CaRB dev F1, confidence cross-validated",
            carb.score(cross_validated(carb.examples))[0],
            goal=0.565,
            peer="OpenIE6 0.527 and ReVerb 0.359, on the test part",
        ),
        Figure("Stance cases right", stance_cases(), goal=1.0),
        *contract_duties(),
        *sampled_stances(corpus),
        Figure("Tagging and extraction, words/s on one core", words_per_second(corpus), 100_000),
    ]


def tagger_accuracy(shared: Path) -> float:
    """Score the tags of the treebank's own words."""
    sentences = read_treebank(shared / "data" / "ud_ewt" / "test.tsv")
    found = shipped_network().predict([[word for word, _ in each] for each in sentences])
    right = [
        gold == tag
        for sentence, tags in zip(sentences, found, strict=True)
        for (_, gold), tag in zip(sentence, tags, strict=True)
    ]
    return sum(right) / len(right)


def meets(relations: tuple[Triple, ...], expected: Expectation) -> bool:
    """Whether some relation is as expected, and none of that word says the opposite."""
    word = expected["word"].lower()
    about = [each for each in relations if word in f"{each.relation} {each.arg2}".lower()]
    return all(each.stance != OPPOSITE.get(expected["stance"]) for each in about) and any(
        each.stance == expected["stance"]
        and expected.get("condition", "") in (each.condition or "")
        for each in about
    )


def stance_cases() -> float:
    cases = read_rows(Path(__file__).parent.parent / "tests" / "claims" / "stance.jsonl")
    right = 0
    for case in cases:
        [relations] = find_triples([Sentence(case["text"])])
        right += all(meets(relations, expected) for expected in case["expect"])
    return right / len(cases)


def contract_duties() -> list[Figure]:
    """Count the marked verbs that get their stance, and the stances that no mark calls for."""
    found, invented = [], 0
    for line in CONTRACTS.read_text("utf-8").splitlines():
        lead_in, _, marked = line.removeprefix("{").rpartition("} ")
        wanted = [(MARKS[mark], verb) for mark, verb in re.findall(r"(?<!\S)([+-])(\w+)", marked)]
        text = re.sub(r"(?<!\S)[+-]", "", marked)
        [triples] = find_triples([Sentence(text, lead_in=lead_in)])
        # A verbless item's triple has its verb in the lead-in.
        seen = [(it.stance, text[slice(*(it.verb if it.verb[1] else it.extent))]) for it in triples]
        found += [any(it == stance and verb in at for it, at in seen) for stance, verb in wanted]
        unwanted = set(MARKS.values()) - {stance for stance, _ in wanted}
        invented += sum(stance in unwanted for stance, _ in seen)
    return [
        Figure(
            f"Duties and bans found, of {len(found)} in contracts", sum(found) / len(found), 0.9
        ),
        Figure("False duties and bans in those contracts", invented, lower_is_better=True),
    ]


def digest(sentence: Sentence) -> str:
    return xxhash.xxh3_64_hexdigest(sentence.text.encode())


def is_right(relations: tuple[Triple, ...], row: dict) -> bool:
    """Every labelled act is found, and nothing binds that the labels do not allow for."""
    allowed = {expected["stance"] for expected in row["expect"]} | set(row.get("arguable", ()))
    invented = {relation.stance for relation in relations} & BINDING - allowed
    return not invented and all(meets(relations, expected) for expected in row["expect"])


def sampled_stances(corpus: dict[str, tuple[Sentence, ...]]) -> list[Figure]:
    """Score the held-out sample. A sentence that the reader now splits otherwise is left out."""
    results = []
    for row in read_rows(SAMPLES):
        sentences = corpus.get(row["license"], ()) if row["sample"] == "held-out" else ()
        digests = list(map(digest, sentences))
        if row["digest"] in digests:
            relations = find_triples([sentences[digests.index(row["digest"])]])[0]
            binds = any(expected["stance"] in BINDING for expected in row["expect"])
            results.append((is_right(relations, row), binds))
    binding = [right for right, binds in results if binds]
    return [
        Figure(
            f"Stance right, {len(results)} random reference sentences (model-labelled)",
            sum(right for right, _ in results) / len(results),
        ),
        Figure(f"Stance right, the {len(binding)} of them that bind", sum(binding) / len(binding)),
    ]


def words_per_second(corpus: dict[str, tuple[Sentence, ...]]) -> float:
    """Time the corpus's distinct sentences in processor time. Lead-ins add no words."""
    everything = (sentence for sentences in corpus.values() for sentence in sentences)
    distinct = list({(each.text, each.lead_in): each for each in everything}.values())
    with threadpool_limits(1):
        start = time.process_time()
        find_triples(distinct)
        seconds = time.process_time() - start
    return sum(len(sentence.text.split()) for sentence in distinct) / seconds
