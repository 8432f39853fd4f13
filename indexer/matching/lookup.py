"""LicenseDB's tables: built on first use, cached, and mapped into memory."""

import shutil
import tempfile
from bisect import bisect_left, bisect_right
from contextlib import suppress
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path
from xxhash import xxh3_64_hexdigest

from licet.indexer.matching import licensedb, tables, words
from licet.indexer.matching.licensedb import KINDS, License, MatchKind
from licet.indexer.matching.tables import (
    LONGEST_PHRASE,
    Catalogue,
    build_tables,
    hash_phrases,
    is_sampled,
)

_CATALOGUE = "catalogue.json"
_LEAST_SHARE = 0.35  # Of a known text's triples. One changed word in four leaves about this many.


class Lookup:
    """Every known text, by its number."""

    def __init__(self, catalogue: Catalogue, arrays: dict[str, NDArray[Any]]) -> None:
        self.catalogue = catalogue
        self.licenses = {known.key: known for known in catalogue.licenses}
        self._arrays = arrays
        self._starts: list[int] = arrays["starts"].tolist()
        self._expressions: list[int] = arrays["expression"].tolist()
        self._lengths = np.diff(arrays["starts"])
        self._needed = np.maximum(arrays["sampled_triples"] * _LEAST_SHARE, 2).astype(np.int64)

    @cached_property
    def codes(self) -> dict[str, str]:
        return {word: chr(number) for number, word in enumerate(self.catalogue.words) if word}

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.catalogue.names)}

    @cached_property
    def by_id(self) -> dict[str, License]:
        """Licenses by their ids and keys in lower case. An id counts for more than a key."""
        licenses = self.catalogue.licenses
        others = {name.lower(): known for known in licenses for name in known.other_ids}
        return self.licenses | others | {known.spdx.lower(): known for known in licenses}

    def code(self, first: int, last: int | None = None) -> str:
        """Return the words of one known text, or of a run of them."""
        start, end = self._starts[first], self._starts[(first if last is None else last) + 1]
        return str(self._arrays["words"][start:end].tobytes(), "utf-32-le")

    def start(self, number: int) -> int:
        return self._starts[number]

    def expression(self, number: int) -> str:
        return self.catalogue.expressions[self._expressions[number]]

    def kind(self, number: int) -> MatchKind:
        return KINDS[int(self._arrays["kind"][number])]

    def is_weak(self, number: int) -> bool:
        """Whether LicenseDB doubts that these words name a license."""
        return bool(self._arrays["is_weak"][number])

    def texts_of(self, expression: str) -> range:
        at = bisect_left(self.catalogue.expressions, expression)
        if self.catalogue.expressions[at : at + 1] != [expression]:
            return range(0)
        return range(bisect_left(self._expressions, at), bisect_right(self._expressions, at))

    def uses(self, word: str) -> int:
        """Count the licenses that have this word in lower case, as a name is not."""
        return int(self._arrays["uses"][ord(self.codes.get(word, words.UNKNOWN))])

    def rank(self, triples: NDArray[np.uint32], most: int, *, only_long: bool) -> list[int]:
        """Return the known texts that a run of words probably holds most of, the best first.

        `only_long` is several times quicker, and misses the texts whose triples are all indexed.
        """
        arrays = self._arrays
        distinct = np.sort(triples[is_sampled(triples)] if only_long else triples)
        distinct = distinct[np.diff(distinct, prepend=np.uint32(0)) != 0]
        at = np.searchsorted(arrays["triples"], distinct).clip(max=len(arrays["triples"]) - 1)
        at = at[arrays["triples"][at] == distinct]
        if not len(at):
            return []
        starts, ends = (
            arrays["triple_starts"][at].tolist(),
            arrays["triple_starts"][at + 1].tolist(),
        )
        owners = arrays["triple_owners"]
        postings = np.concatenate([owners[a:b] for a, b in zip(starts, ends, strict=True)])
        shared = np.bincount(postings, minlength=len(self._needed))
        found = np.flatnonzero(shared >= self._needed)
        found = found[self._lengths[found] <= 2 * len(triples)]
        # A changed word spoils up to three triples, and each missing word cancels a matched one.
        share = np.sqrt(shared[found] / arrays["sampled_triples"][found])
        worth = arrays["distinct_triples"][found] * (3 * share - 2)
        best: list[int] = found[np.argsort(-worth, kind="stable")[:most]].tolist()
        return best

    def phrases(self, numbers: NDArray[np.uint32]) -> list[tuple[int, int, int]]:
        """Find the short known texts in a run of words, as (start, end, known text)."""
        by_length = list(hash_phrases(numbers, LONGEST_PHRASE))
        hashes, phrases = np.concatenate(by_length), self._arrays["phrases"]
        at = np.searchsorted(phrases, hashes).clip(max=len(phrases) - 1)
        hits = np.flatnonzero(phrases[at] == hashes)
        owners = self._arrays["phrase_owners"][at[hits]]
        lengths = self._lengths[owners]
        starts = hits - np.cumsum([0, *map(len, by_length)])[lengths - 1]
        return list(zip(starts.tolist(), (starts + lengths).tolist(), owners.tolist(), strict=True))


def cache_folder() -> Path:
    """The tables' folder, which is new whenever LicenseDB or the code that builds them is."""
    sources = [Path(module.__file__ or "").read_bytes() for module in (licensedb, tables, words)]
    stamp = f"{version('licensedcode-data')}-{xxh3_64_hexdigest(b''.join(sources))}"
    return user_cache_path("licet") / f"matching-{stamp}"


@cache
def load_lookup() -> Lookup:
    """Open the cached tables. Building them takes some seconds, if they are absent or damaged."""
    return open_lookup(cache_folder())


def open_lookup(folder: Path) -> Lookup:
    with suppress(OSError, EOFError, ValueError, msgspec.DecodeError):
        stored = (folder / _CATALOGUE).read_bytes()
        catalogue, names = msgspec.json.decode(stored, type=tuple[Catalogue, list[str]])
        mapped = {name: np.load(folder / f"{name}.npy", mmap_mode="r") for name in names}
        return Lookup(catalogue, {name: np.asarray(array) for name, array in mapped.items()})
    shutil.rmtree(folder, ignore_errors=True)
    catalogue, arrays = build_tables()
    # A cache that cannot be written, or that another process wrote first, costs only time.
    with suppress(OSError):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix="matching-draft-") as scratch:
            (draft := Path(scratch, "tables")).mkdir()
            for name, array in arrays.items():
                np.save(draft / name, array)
            (draft / _CATALOGUE).write_bytes(msgspec.json.encode((catalogue, list(arrays))))
            draft.rename(folder)
    return Lookup(catalogue, arrays)


def all_licenses() -> list[License]:
    """Return LicenseDB's licenses and exceptions, less the deprecated ones."""
    return list(load_lookup().catalogue.licenses)


def find_license(name: str) -> License | None:
    """Return the license that has this SPDX id or LicenseDB key, in any case."""
    return load_lookup().by_id.get(name.lower())
