"""Have teachers label the pool, and choose what each epoch trains on."""

import random
from collections import defaultdict
from dataclasses import replace

from xxhash import xxh3_64_hexdigest

from training import networks
from training.fitting import predict
from training.gathering import OFF
from training.rows import MARKS, SUSPECT, Label, read_rows, write_rows
from training.store import WRITTEN

_COMMON_TIMES = 10  # The widely used licenses are read far more often than any other text.
_JOINED_SHARE = 0.4  # Of the rows with a verdict.
_LONGEST_JOINED = 160  # Characters.
_JOINS = (", ", "; ", " - ", ", but ", ", and ", " ", ": ")
_TEACHERS_SAY = 0.35  # Their share in a labelled row. Two labellings of a hard one often differ.
_EXACT = ("common", "remarks", "written")  # The sets that are learned as they are labelled.
_SURELY_HARMLESS = 0.005
_LEAST_ROWS = 8  # A rarer form gets no class of its own.
# A remark may credit, point or disclaim. Any other claim makes a sentence more than a remark.
_IN_REMARKS = (
    "attribution/",
    "definitions/",
    "freeware/",
    "liability-limit/",
    "notice-retention/",
    "ownership/states",
    "third-party/",
    "warranty-disclaimer/",
)


def frequent_classes(rows):
    counts = defaultdict(int)
    for name in (name for row in rows for name in row.names):
        counts[name] += 1
    return sorted(name for name, count in counts.items() if count >= _LEAST_ROWS)


def answers_of(teacher, rows, work):
    """A teacher is slow, so what it has said is kept in `work`."""
    path = work / f"answers-{xxh3_64_hexdigest(teacher.read_bytes())}.jsonl.gz"
    said = {row.key: row for row in read_rows(path)} if path.exists() else {}
    if new := [row for row in rows if row.key not in said]:
        said |= {row.key: row for row in predict(networks.load(teacher), new) if row}
        write_rows(said.values(), path)
    return [said.get(row.key) for row in rows]


def mean_of(answers):
    """Average several teachers' labels of one row. An anchor is that of the surest."""
    given = defaultdict(list)
    answers = [each for each in answers if each]
    for label in (label for answer in answers for label in answer.labels):
        given[label.name].append(label)
    labels = [
        replace(
            max(same, key=lambda it: it.chance),
            chance=round(sum(it.chance for it in same) / len(answers), 3),
        )
        for same in given.values()
    ]
    # A teacher's doubt of a remark is more often wrong than right, so only its trust is passed on.
    labels = [it for it in labels if it.name != SUSPECT or it.chance <= _SURELY_HARMLESS]
    return replace(answers[0], labels=labels)


def softened(row, answer):
    """Blend a row's labels with its teachers' chances."""
    if not answer or row.set in _EXACT:
        return row
    taught = {it.name: it for it in answer.labels if it.name not in MARKS}
    labels = []
    for label in row.labels:
        chance = taught.pop(label.name).chance if label.name in taught else 0
        blend = 1 - _TEACHERS_SAY * (1 - chance)
        labels.append(label if label.name in MARKS else replace(label, chance=blend))
    labels += [replace(it, chance=_TEACHERS_SAY * it.chance) for it in taught.values()]
    return replace(row, labels=labels)


def draw(labelled, pool, share):
    """Every labelled row, every everyday one, and `share` as many as the first from the pool."""
    rows = labelled + [row for row in labelled if row.set == "common"] * (_COMMON_TIMES - 1)
    judged = [row for row in labelled if row.verdict is not None]
    rows += judged + _joined(judged)
    everyday = [replace(row, labels=[]) for row in pool if row.set == OFF]
    taught = [row for row in pool if row.set != OFF]
    taught = random.sample(taught, min(int(len(labelled) * share), len(taught)))
    return list(map(_judged, rows + everyday + taught))


def _joined(judged):
    """Run remarks together in pairs, or a harmless one would drown the terms that follow it."""
    short = [row for row in judged if len(row.context.text) <= _LONGEST_JOINED]
    harmless = [row for row in short if not row.verdict]
    own = [row for row in short if row.source == WRITTEN and not row.context.lead_in]
    count = round(len(judged) * _JOINED_SHARE)
    others = random.choices(own, [1 + 2 * row.verdict for row in own], k=count)  # Mostly suspect.
    pairs = zip(random.choices(harmless, k=count), others, strict=True)
    return [_join(*(pair if random.random() < 0.75 else pair[::-1])) for pair in pairs]


def _join(first, second):
    opening = first.context.text.rstrip(".") + random.choice(_JOINS)
    labels = [it for it in first.labels if it.name != SUSPECT]
    for label in (it for it in second.labels if it.name != SUSPECT):
        labels.append(replace(label, at=None if label.at is None else label.at + len(opening)))
    verdict = Label(SUSPECT, None, chance=max(first.verdict, second.verdict))
    context = first.context._replace(text=opening + second.context.text)
    return replace(first, context=context, labels=[*labels, verdict])


def _judged(row):
    """Mark a row as suspect where its claims show that it is, unless it has a verdict."""
    if row.verdict is not None:
        return row
    binds = any(
        it.chance > 0.9 and it.name not in MARKS and "/may/licensee" not in it.name
        for it in row.labels
        if not it.name.startswith(_IN_REMARKS)
    )
    return replace(row, labels=[*row.labels, Label(SUSPECT, None)]) if binds else row
