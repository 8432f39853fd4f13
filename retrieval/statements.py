"""Claims in plain words."""

import tomllib
from functools import cache
from importlib.resources import files

from licet.indexer.records import Party, Stance
from licet.indexer.topics.examples import built_in_names

_SUBJECTS: dict[Party | None, str] = {
    "licensee": "You have",
    "licensor": "The vendor has",
    "either": "Both parties have",
    None: "It sets",
}
_OBJECTS: dict[Stance, str] = {
    "may": "a right",
    "must": "a duty",
    "must-not": "a restriction",
    "need-not": "an exemption",
    "states": "a term",
    "denies": "an exclusion",
}


@cache
def phrasings() -> dict[str, dict[str, dict[str, str]]]:
    """The reader's topics, those that most often decide whether a product can be used first."""
    return tomllib.loads(files(__package__).joinpath("statements.toml").read_text("utf-8"))


def topic_name(topic: str) -> str:
    return built_in_names().get(topic) or topic.replace("-", " ").capitalize()


def state(topic: str | None, stance: Stance, party: Party | None, *, name: str = "") -> str:
    """Say what a claim lays down. Give the `name` of a topic that is not built in."""
    if phrased := phrasings().get(topic or "", {}).get(stance, {}).get(party or "nobody"):
        return phrased
    general = f"{_SUBJECTS[party]} {_OBJECTS[stance]}"
    return f"{general}: {name or topic_name(topic)}" if topic else general


@cache
def topic_rank(topic: str | None) -> int:
    """A user's own topics come after the reader's."""
    topics = list(phrasings())
    return topics.index(topic) if topic in topics else len(topics)
