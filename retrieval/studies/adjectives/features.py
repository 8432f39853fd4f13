"""Describe an adjective by numbers. Each is scaled to vary by about 1 where it matters."""

import re
from math import log, log1p, sqrt
from typing import Literal

from licet.retrieval.studies.adjectives.evidence import Evidence
from licet.retrieval.studies.adjectives.morphology import (
    Derivation,
    abstractions,
    adverbs,
    frequency,
    qualities,
)
from licet.retrieval.studies.adjectives.patterns import GROUPS, SIGNS

FeatureSet = Literal["all", "grouped", "no morphology"]
Features = dict[str, float]

_NEGATIONS = ("un", "in", "im", "ir", "il")
_PLACING_PREFIXES = ("inter", "intra", "pre", "post", "anti", "multi", "sub", "trans", "extra")
_LATIN_ENDING = re.compile(r"(?:ical|ic|al|ar|ian|an|ry|ive|ous)$")


def usage_features(adjective: str, evidence: Evidence, *, grouped: bool) -> Features:
    """Describe how the corpus uses an adjective; one that it lacks has no such features."""
    behaviour = evidence.adjectives.get(adjective)
    if behaviour is None:
        return {}
    # The extra use draws a rare adjective's shares towards nothing.
    occurrences, uses = behaviour.occurrences + 1, evidence.uses[adjective] + 1
    groups = GROUPS if grouped else {one: (one,) for group in GROUPS.values() for one in group}
    signs = behaviour.signs
    capitalized = evidence.capitalized[adjective] / (uses - 0.7)
    return {
        "seen": 1,
        "occurrences": 0.2 * log(behaviour.occurrences),
        **{
            name: 2 * sqrt(sum(behaviour.patterns[one] for one in group) / occurrences)
            for name, group in groups.items()
        },
        **{sign: 1.5 * signs[sign] / occurrences for sign in SIGNS},
        "as a property": 0.5 * log1p(signs["after verb"] + signs["after degree"]),
        "capitalized": 1.5 * capitalized,
        "always capitalized": 1.5 * (capitalized > 0.7),
        "as a noun": 2 * evidence.nouns[adjective] / uses,
        "as a verb": 2 * evidence.verbs[adjective] / uses,
    }


def family_features(adjective: str, derivation: Derivation | None, evidence: Evidence) -> Features:
    """Describe an adjective's relatives.

    A property has an adverb, a noun for the quality and an opposite (kindly, kindness, unkind).
    A relation has a base noun, and perhaps a field and a practitioner (economics, economist).
    """
    own = frequency(adjective)
    root = _LATIN_ENDING.sub("", adjective)
    relatives = {
        "adverb": adverbs(adjective),
        "-ness": qualities(adjective),
        "-ity": abstractions(adjective),
        "opposite": [prefix + adjective for prefix in _NEGATIONS],
        "plural": [f"{adjective}s"],
        "superlative": [f"{adjective}est", f"{adjective}st", f"{adjective[:-1]}iest"],
        "practitioner": [f"{root}ist", f"{root}ician", f"{root}ologist"],
        "field": [f"{root}ics", f"{root}ology"],
        "doctrine": [f"{root}ism", f"{adjective}ism"],
        "placed": [prefix + adjective for prefix in _PLACING_PREFIXES],
    }
    features: Features = {
        "spoken": 0.3 * log((own + 10) / 1000),
        "unlisted": not own,
        "length": len(adjective) / 5,
        "hyphenated": "-" in adjective,
        "negated": any(
            adjective.startswith(prefix) and frequency(adjective.removeprefix(prefix))
            for prefix in (*_NEGATIONS, "dis", "non", "non-")
        ),
    }
    for name, forms in relatives.items():
        features[f"has {name}"] = (count := frequency(*forms)) > 0
        features[f"{name} share"] = 0.3 * log((count + 0.003 * own + 10) / (own + 10))
    if behaviour := evidence.adjectives.get(adjective):
        for name in ("adverb", "-ness", "-ity", "opposite"):
            used = sum(evidence.uses[form] for form in relatives[name])
            features[f"{name} in corpus"] = 2 * used / (used + behaviour.occurrences + 1)
    if derivation:
        noun = derivation.noun
        features |= {
            "derived": 1,
            "prefixed": derivation.prefixed,
            "base spoken": 0.3 * log((frequency(noun) + 10) / (own + 10)),
            "base is a verb": frequency(f"{noun}ed", f"{noun}d") > 0,
            "base has plural": frequency(f"{noun}s", f"{noun[:-1]}ies") > 0,
            "base in corpus": bool(behaviour and evidence.nouns[noun]),
        }
    return features


def spelling_features(adjective: str, derivation: Derivation | None, family: Features) -> Features:
    """Name an adjective's letters and its base noun's. There are thousands of these, all sparse."""
    marked = f"<{adjective}>"
    features: Features = {
        marked[start : start + size]: 0.35
        for size in (3, 4, 5)
        for start in range(len(marked) - size + 1)
    }
    features |= {f"ends {adjective[-size:]}": 1 for size in range(1, 7)}
    features |= {f"starts {adjective[:size]}": 1 for size in range(2, 5)}
    if derivation:
        features[f"derived by {derivation.ending}"] = features[f"base {derivation.noun}"] = 1
        features |= {f"base ends {derivation.noun[-size:]}": 1 for size in range(1, 5)}
    # Relatives tell more after some endings: nearly every adjective in -ic has an adverb.
    ending = found[0][-2:] if (found := _LATIN_ENDING.search(adjective)) else ""
    return features | {f"-{ending} {name}": 0.5 * value for name, value in family.items() if value}
