"""The commands that make the reader. WORK is a folder for what the project does not keep."""

import gc
import json
import random
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated

import torch
import typer

from licet.indexer.claims.familiarity import save_familiar
from licet.indexer.claims.network import WEIGHTS
from licet.indexer.claims.pieces import shipped_cutter
from training import calibrating, fitting, gathering, networks, scoring, sheets, store, teaching
from training.rows import read_rows, write_rows

STUDENT = Path(__file__).with_name("reader.safetensors")
CALIBRATION = Path(__file__).with_name("calibration.json")
_NUDGE = 0.05  # Of the embeddings' length. On the held rows 0.09 did no better.

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)
Paths = Annotated[list[Path] | None, typer.Option()]


@app.callback()
def begin(seed: int = 0):
    gc.set_threshold(200_000, 50, 1000)  # Collections would walk every row again and again.
    random.seed(seed)
    torch.manual_seed(seed)


@app.command()
def gather(
    work: Path,
    sources: list[Path],
    packages: Paths = None,
    everyday: Paths = None,
    keep_out: Paths = None,
):
    """Collect sentences from LicenseDB, folders of documents, JSON Lines and installed packages."""
    kept_out = [row for path in keep_out or () for row in read_rows(path)]
    sentences = gathering.gather(sources, packages, everyday, kept_out)
    work.mkdir(parents=True, exist_ok=True)
    write_rows(sentences, work / "sentences.jsonl.gz")
    labelled, missing = store.load_labelled(sentences)
    print(f"{len(sentences)} sentences, {len(labelled)} labelled rows, {missing} with no text")


@app.command()
def teach(
    work: Path,
    out: Path,
    base: str = "sentence-transformers/all-MiniLM-L6-v2",
    start: Path | None = None,
    epochs: int = 4,
    rate: float = 2e-4,
):
    """Fine-tune a pretrained encoder on the labelled rows, or go on with an earlier teacher."""
    data = _Data(work)
    classes = networks.load(STUDENT, data.classes).classes
    teacher = networks.load(start, classes) if start else networks.Teacher(classes, base)
    settings = {"rate": rate, "head_rate": 2e-3, "pieces": 1600, "hidden": 0.01}
    data.fit(teacher, out, data.labelled, share=0, epochs=epochs, **settings)


@app.command()
def label(work: Path, teachers: list[Path], most: int = 1_000_000):
    """Give the labelled rows and the pool their teachers' mean chances. A reader can teach too.

    Past the first `most` of the pool, a sentence that came with chances keeps them. Those are last.
    """
    data = _Data(work)
    pool = [it for it in data.unlabelled if it.set != gathering.OFF]
    pool.sort(key=lambda it: (bool(it.set), it.key))
    rows = data.labelled + pool[:most]
    answers = [teaching.answers_of(path, rows, work) for path in teachers]
    means = [teaching.mean_of(it) for it in zip(*answers, strict=True) if any(it)]
    everyday = [row for row in data.unlabelled if row.set == gathering.OFF]
    write_rows([*means, *(it for it in pool[most:] if it.set), *everyday], work / "taught.jsonl.gz")


@app.command()
def distil(work: Path, start: Path = STUDENT, out: Path = STUDENT, epochs: int = 10):
    """Train the reader at length on the labelled rows and the pool."""
    _train_student(work, start, out, share=0.6, epochs=epochs, rate=2e-3, nudge=_NUDGE)


@app.command()
def tune(
    work: Path,
    start: Path = STUDENT,
    out: Path = STUDENT,
    epochs: int = 2,
    rate: float = 1e-3,
    nudge: float = _NUDGE,
):
    """Train the reader briefly and mostly on the labelled rows, as after adding some."""
    _train_student(work, start, out, share=0.2, epochs=epochs, rate=rate, nudge=nudge)


@app.command()
def calibrate(work: Path, student: Path = STUDENT):
    """Fit the reader's chances and cutoffs on the held rows."""
    held = _Data(work).held
    found = calibrating.calibrate(held, fitting.predict(networks.load(student), held))
    CALIBRATION.write_text(json.dumps(found, indent=2) + "\n")
    print(found)


@app.command()
def remember(work: Path):
    """Write down the wording of the harmless remarks, but for the held ones."""
    contexts = [row.context for row in _Data(work).labelled if row.verdict == 0]
    save_familiar(shipped_cutter().cut(contexts))


@app.command()
def export(student: Path = STUDENT):
    """Write the weights that licet ships."""
    from training import exporting

    exporting.export(networks.load(student), json.loads(CALIBRATION.read_text()), WEIGHTS)


@app.command()
def score(rows: Path):
    """Score the shipped weights on JSON Lines or, given WORK, on the held and common sets."""
    if rows.is_dir():
        data = _Data(rows)
        print(*scoring.score_rows(data.held), *scoring.score_common(data.labelled), sep="\n")
    else:
        print(*scoring.score_rows(read_rows(rows)), scoring.time_reader(read_rows(rows)), sep="\n")


@app.command()
def ask(work: Path, sheet: Path, count: int = 200):
    """Write a sheet of the pool's sentences that the teachers doubt most."""
    sheets.write_sheet(sorted(_Data(work).pool(), key=sheets.doubt, reverse=True)[:count], sheet)


@app.command()
def add(work: Path, sheet: Path, to: str = "hard"):
    """Keep a sheet's labels in a set, in place of any that its sentences had."""
    rows = list(sheets.read_sheet(sheet, _Data(work).sentences, to))
    store.save_labelled(rows)
    print(f"{len(rows)} rows")


class _Data:
    def __init__(self, work):
        self._work = work
        self.sentences = read_rows(work / "sentences.jsonl.gz")
        rows, _ = store.load_labelled(self.sentences)
        self.held = [row for row in rows if row.set == store.HELD]
        self.labelled = [row for row in rows if row.set != store.HELD]
        self.classes = teaching.frequent_classes(self.labelled)
        self._taken = {row.context.text for row in rows}
        self.unlabelled = [row for row in self.sentences if row.context.text not in self._taken]

    @cached_property
    def taught(self):
        """Until `label` has run, these are the sentences that came with chances."""
        path = self._work / "taught.jsonl.gz"
        return read_rows(path) if path.exists() else [row for row in self.unlabelled if row.set]

    def pool(self):
        return [row for row in self.taught if row.context.text not in self._taken]

    def fit(self, network, out, labelled, share, **settings):
        def report(progress):
            said = list(map(scoring.names_in, fitting.predict(network, self.held)))
            print(f"{progress}, {scoring.agreement(said, [it.names for it in self.held])}")
            networks.save(network, out)

        draw = partial(teaching.draw, labelled, self.pool(), share)
        fitting.fit(network, draw, report=report, **settings)


def _train_student(work, start, out, **settings):
    data = _Data(work)
    student = networks.load(start, data.classes)
    answers = {row.key: row for row in data.taught}
    labelled = [teaching.softened(row, answers.get(row.key)) for row in data.labelled]
    data.fit(student, out, labelled, pieces=4000, hidden=0.03, **settings)


app()
