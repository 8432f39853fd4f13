"""Labelled sentences, and the guide's short way of writing their claims."""

import gzip
import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from licet.indexer.claims.context import Context

CONCERN = "concern"  # The class that says that a lawyer would flag the sentence.
SUSPECT = "suspect"  # The one that says that it is more than a harmless remark.
MARKS = (CONCERN, SUSPECT)  # The classes that are no claim.
_VERDICTS = {"harmless": 0.0, SUSPECT: 1.0}
STANCES = {
    "may": "may",
    "must": "must",
    "not": "must-not",
    "free": "need-not",
    "is": "states",
    "no": "denies",
}
PARTIES = {"U": "licensee", "V": "licensor", "B": "either", "-": "None"}
_SHORT = {long: short for short, long in (STANCES | PARTIES).items()}
_CLAIM = re.compile(r"([a-z-]+):(\w+):([UVB-])(?:@(.+?))?(!?)")
_SHOWN = re.compile(r"(?:\[(.*?)\] )?(?:\{(.*?)\} )?(.+)")


@dataclass(frozen=True)
class Label:
    name: str  # "topic/stance/party", or one of MARKS.
    at: int | None  # The first character of the word that names it.
    flag: bool = False
    chance: float = 1.0

    def __str__(self):
        if self.name == SUSPECT:
            return SUSPECT if self.chance else "harmless"
        topic, stance, party = self.name.split("/")
        place = "" if self.at is None else f"@{self.at}"
        return f"{topic}:{_SHORT[stance]}:{_SHORT[party]}{place}{'!' * self.flag}"


@dataclass
class Row:
    context: Context
    source: str = ""
    set: str = ""
    labels: list[Label] = field(default_factory=list)

    @property
    def key(self):
        """Stands for the text, which the project may not hold."""
        return xxh3_64_hexdigest(f"{self.context.lead_in}\n{self.context.text}".encode())[:12]

    @property
    def names(self):
        return {label.name for label in self.labels} - set(MARKS)

    @property
    def verdict(self):
        """The chance that it is more than a harmless remark, or None if it does not say."""
        return next((label.chance for label in self.labels if label.name == SUSPECT), None)

    def shown(self):
        heading, lead_in = self.context.heading, self.context.lead_in.replace("\n", " / ")
        return (
            f"[{heading}] " * bool(heading) + f"{{{lead_in}}} " * bool(lead_in) + self.context.text
        )


def parse_shown(line):
    heading, lead_in, text = _SHOWN.fullmatch(line).groups("")
    return Context(text, lead_in, heading)


def parse_labels(written, text=None):
    """Read claims as the guide writes them or, with no text, with numbers in place of words."""
    labels = []
    for each in written.split():
        if each in _VERDICTS:
            labels.append(Label(SUSPECT, None, chance=_VERDICTS[each]))
        if each in ("-", *_VERDICTS):
            continue
        match = _CLAIM.fullmatch(each)
        if not match or match[1] not in topics() or match[2] not in STANCES:
            raise ValueError(f"{each} is not a claim that the guide allows.")
        topic, stance, party, word, flag = match.groups()
        at = word and (int(word) if text is None else _find(word, text))
        labels.append(Label(f"{topic}/{STANCES[stance]}/{PARTIES[party]}", at, bool(flag)))
    return labels


def _find(word, text):
    word, number = re.fullmatch(r"(.+?)(?:#(\d+))?", word).groups("1")
    found = list(re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text))
    if len(found) < int(number):
        raise ValueError(f'"{word}" is not a word of "{text}".')
    return found[int(number) - 1].start()


@cache
def topics():
    guide = Path(__file__).with_name("guide.md").read_text("utf-8")
    table = guide.partition("## Topics")[2].partition("\n## ")[0]
    return set(re.findall(r"`([a-z-]+)`", " ".join(re.findall(r"(?m)^\| ([^|]+)", table))))


def read_rows(path):
    """Read JSON Lines of `heading`, `lead_in` and `text`, with any `claims` and marks."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [_row(json.loads(line)) for line in lines]


def _row(record):
    labels = [
        Label(
            f"{claim['topic']}/{claim['stance']}/{claim['party']}",
            claim["at"][0] if claim["at"] else None,
            claim.get("flag", False),
            claim.get("chance", 1.0),
        )
        for claim in record.get("claims", ())
    ]
    labels += [Label(mark, None, chance=record[mark]) for mark in MARKS if mark in record]
    context = Context(record["text"], record.get("lead_in", ""), record.get("heading", ""))
    return Row(context, record.get("doc", ""), record.get("set", ""), labels)


def write_rows(rows, path):
    with gzip.open(path, "wt", compresslevel=3, encoding="utf-8") as file:
        file.writelines(json.dumps(_record(row)) + "\n" for row in rows)


def _record(row):
    record = {"doc": row.source, "set": row.set, "claims": []}
    record |= {part: getattr(row.context, part) for part in ("heading", "lead_in", "text")}
    for label in row.labels:
        if label.name in MARKS:
            record[label.name] = label.chance
        else:
            claim = dict(zip(("topic", "stance", "party"), label.name.split("/"), strict=True))
            at = None if label.at is None else [label.at, label.at + 1]
            record["claims"].append(claim | {"at": at, "flag": label.flag, "chance": label.chance})
    return record
