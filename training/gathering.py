"""Collect the sentences that labels refer to, and the pool that teachers label."""

import random
from collections import defaultdict
from dataclasses import replace
from importlib.resources import files

from licet.indexer.building.progress import silent
from licet.indexer.claims import Context, in_context
from licet.indexer.reading import read_corpus, read_reference, reference_files
from licet.retrieval.scanning.scanner import read_packages
from training.rows import Row, read_rows

OFF = "off"  # The set of everyday sentences, which have no claims.
_MOST_EVERYDAY = 1500  # From one text.


def gather(sources, packages, everyday, kept_out):
    """Each source is JSON Lines of sentences or a folder of documents. LicenseDB is always one.

    Folders of installed `packages` give what they add to known licenses.
    Nothing is taken from the documents of `kept_out`, and none of its sentences from any other.
    """
    rows = [row for source in sources for row in _read(source)]
    licenses = filter(None, map(read_reference, reference_files()))
    rows += [row for each in licenses for row in _rows(each, f"licensedb:{each.name}")]
    rows += _remarks(packages) if packages else ()
    texts = files("licet.indexer.topics").joinpath("off_topic.txt").read_text("utf-8").split("\n")
    for document in read_corpus(everyday) if everyday else ():
        own = [each.text for each in document.sentences]
        texts += random.sample(own, min(len(own), _MOST_EVERYDAY))
    rows += [Row(Context(text), set=OFF) for text in texts if text and text[0] != "#"]
    documents, sentences = {it.source for it in kept_out}, {it.context.text for it in kept_out}
    alike = defaultdict(list)
    for row in rows:
        if row.source not in documents and row.context.text not in sentences:
            alike[row.key].append(row)
    return [
        replace(same[0], source=next((it.source for it in same if it.source), ""))
        for same in alike.values()
    ]


def _read(source):
    if source.is_file():
        # Another pool's everyday sentences come with no word on who may use them.
        return [row for row in read_rows(source) if row.set != OFF]
    return [row for each in read_corpus([source]) for row in _rows(each, each.name)]


def _remarks(folders):
    for package, read in zip(*read_packages(folders, [], [], silent), strict=True):
        source = f"{package.kind.replace('deb', 'debian')}:{package.name}" if package.kind else ""
        for _, terms in read:
            yield from (Row(context, source) for _, context in (*terms.leftover, *terms.remarks))


def _rows(document, source):
    return [Row(Context(*each[:3]), source) for each in in_context(document.sentences)]
