"""Time every command as a whole process, and the library's calls, beside the peers."""

import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.datasets import read_rows
from benchmarks.figures import Figure
from benchmarks.timing import LICET, Timing, locations, timed
from licet import retrieval
from licet.indexer import extract_relations, read_document
from licet.indexer.reading import read_reference, reference_files
from licet.indexer.reading.reference import reference_text

PEER = [sys.executable, Path(__file__).with_name("peers.py")]
POLICY = Path(retrieval.__file__).with_name("policy") / "product.toml"
SENTENCE = "You may not lend the Software to others unless Acme agrees in writing."
QUESTION = "can they change the price without telling me"
EULA_WORDS = 10_000
LICENSE_FILES = 1000


class Inputs:
    """The files that are timed on. The EULA is no indexed text: it is made of CUAD's clauses."""

    def __init__(self, shared: Path, folder: Path) -> None:
        self.folder, self.data = folder, shared / "data"
        documents = filter(None, map(read_reference, reference_files()))
        texts = dict.fromkeys(
            it.text for each in documents for it in each.sentences if not it.heading
        )
        self.distinct = list(texts)
        self.sentences = self.write("sentences.txt", "\n".join(texts))
        self.third = self.write("third.txt", "\n".join(self.distinct[::3]))
        self.sentence = self.write("sentence.txt", SENTENCE)
        clauses, words = [], 0
        for row in read_rows(self.data / "cuad" / "test.jsonl"):
            if words < EULA_WORDS:
                clauses.append(row["text"])
                words += len(row["text"].split())
        eula = "\n\n".join(clauses)
        self.eula = self.write("eula.txt", eula)
        self.changed = self.write("changed.txt", eula.replace(" may ", " may not ", 5))
        licenses = [found[1] for path in reference_files() if (found := reference_text(path))]
        licenses = [text for text in licenses if len(text) > 200][::2][:LICENSE_FILES]
        for number, text in enumerate(licenses):  # All different, so none is skipped as a copy.
            self.write(f"packages/{number}/LICENSE", f"Copyright Holder {number}\n\n{text}")
        self.small = self.write("LICENSE", read_rows(self.data / "choosealicense.jsonl")[0]["text"])

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n", encoding="utf-8")
        return path


def seconds(job: str, timing: Timing, goal: float | None = None) -> Figure:
    return Figure(f"{job}: seconds ({timing.megabytes:.0f} MB)", timing.seconds, goal, "", True)


def ratio(ours: Timing, peer: str, theirs: float, goal: float | None) -> Figure:
    return Figure(
        "  times as fast as the peer", theirs / ours.seconds, goal, f"{peer} {theirs:.3g} s"
    )


def time_peers(inputs: Inputs) -> dict[str, float]:
    pipeline = inputs.folder / "pipeline.pickle"
    timed(*PEER, "save_pipeline", inputs.sentences, pipeline, runs=1)
    timed(*PEER, "minilm", inputs.sentence, runs=1)  # The download is not timed.
    return {
        "tomotopy": timed(*PEER, "tomotopy_lda", inputs.sentences, runs=1).seconds,
        "MiniLM": timed(*PEER, "minilm", inputs.third, runs=1).seconds,
        "batch": timed(*PEER, "pipeline_query", inputs.sentences, pipeline).seconds,
        "one": timed(*PEER, "pipeline_query", inputs.sentence, pipeline).seconds,
    }


def time_commands(inputs: Inputs, place: str, peers: dict[str, float], goals: bool) -> list[Figure]:
    def licet(*arguments, runs=5):
        return timed(LICET, *arguments, "--index", place, runs=runs)

    def goal(value):
        return value if goals else None

    build = licet("index", "--reference", "--replace", runs=1)
    batch = licet("query", "--file", inputs.sentences, "--no-relations", "--json")
    read = licet("query", "--file", inputs.third, "--json", runs=1)
    one = licet("query", SENTENCE)
    packages = inputs.folder / "packages"
    figures = [
        seconds("`index --reference`", build),
        Figure("  peak MB", build.megabytes, goal(1500), lower_is_better=True),
        ratio(build, "tomotopy", peers["tomotopy"], goal(2)),
        seconds(f"`query --file --no-relations --json`, {len(inputs.distinct):,} sentences", batch),
        ratio(batch, "scikit-learn", peers["batch"], goal(3)),
        seconds("`query --file --json`, every third of them", read),
        ratio(read, "MiniLM", peers["MiniLM"], goal(10)),
        seconds("One `query`", one),
        ratio(one, "scikit-learn", peers["one"], goal(2)),
        seconds("`review`, 10,000 words", licet("review", inputs.eula, runs=3)),
        seconds("`diff`, 10,000 words", licet("diff", inputs.eula, inputs.changed, runs=3)),
        seconds("`search software`", licet("search", "software", runs=3), goal(1)),
        seconds("`search`, a question", licet("search", QUESTION, runs=3), goal(1)),
        seconds(
            "`check`, 1,000 files", licet("check", packages, "--policy", POLICY, runs=1), goal(10)
        ),
    ]
    output = inputs.folder / "export"
    quick = {
        "`review`, 100 words": ["review", inputs.small],
        "`diff`, 100 words, against the nearest": ["diff", inputs.small],
        "`topics`": ["topics"],
        "`info`": ["info"],
        "`keywords`, 10,000 words": ["keywords", inputs.eula],
        "`cloze`, 10,000 words": ["cloze", inputs.eula],
        "`lsa similar`, cached": ["lsa", "similar", "patent"],
        "`lsa summarize`, 10,000 words": ["lsa", "summarize", inputs.eula],
    }
    slow = {
        "`evaluate`": ["evaluate"],
        "`evaluate TABLE`, 1,200 rows": ["evaluate", inputs.data / "catalogue_dev.jsonl"],
        "`export --format csv`": ["export", "--format", "csv", "--output", f"{output}.csv"],
        "`lsa extremes`": ["lsa", "extremes"],
        "`index --add`, 10,000 words": ["index", "--add", inputs.changed],
    }
    figures += [seconds(job, licet(*arguments, runs=3)) for job, arguments in quick.items()]
    return figures + [seconds(job, licet(*arguments, runs=1)) for job, arguments in slow.items()]


def time_calls(inputs: Inputs, place: str) -> list[Figure]:
    with retrieval.open_index(place) as index:
        batch = partial(retrieval.classify, index, inputs.distinct, relations=False)
        calls = {
            "`classify`, one sentence": partial(retrieval.classify, index, SENTENCE),
            "`classify`, the distinct sentences, no relations": batch,
            "`search`": partial(retrieval.search_sentences, index, "software"),
            "`review`, 10,000 words": partial(retrieval.review, index, inputs.eula),
            "`extract_relations`, 10,000 words": partial(
                extract_relations, read_document(inputs.eula).sentences
            ),
        }
        return [
            Figure(f"Library, {name}: ms", 1000 * _median_time(it)) for name, it in calls.items()
        ]


def _median_time(call) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return median(times)


def time_others(inputs: Inputs) -> list[Figure]:
    book, train = inputs.data / "war_and_peace.txt", inputs.data / "cuad" / "train.jsonl"
    fresh = ["--replace", "--index", inputs.folder / "other"]
    jobs = {
        "`--help`": ["--help"],
        "`index`, 10,000 words": ["index", inputs.eula, *fresh],
        "`index --labels`, CUAD": ["index", "--labels", train, *fresh],
        "`extract --json`, 10,000 words": ["extract", inputs.eula, "--json"],
        "`extract --json`, War and Peace": ["extract", book, "--json"],
        "`adjectives`, War and Peace": ["adjectives", book],
    }
    return [seconds(job, timed(LICET, *arguments, runs=2)) for job, arguments in jobs.items()]


def run(shared: Path) -> list[Figure]:
    with TemporaryDirectory() as name, locations(Path(name)) as places:
        inputs = Inputs(shared, Path(name))
        peers = time_peers(inputs)
        figures = time_others(inputs)
        for engine, place in places.items():
            found = time_commands(inputs, place, peers, engine == "Whoosh")
            found += time_calls(inputs, place)
            figures += [
                replace(each, measure=f"{engine}: {each.measure.strip()}") for each in found
            ]
    return figures
