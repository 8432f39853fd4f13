"""Save an index of the current format, and put saved ones back: `python -m tests.formats.saving`.

Run it once for each format, with the code that is released. It needs `LICET_TEST_SERVER`.
"""

import gzip
import json
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from licet.indexer import Settings, build_index
from licet.indexer.engines.interface import FORMAT_VERSION
from licet.retrieval import open_index, rename_topic, save_cutoff
from tests.locations import call, fresh_url, server_indexes

HERE = Path(__file__).parent
LICENSE = """You must not:
(a) rent the Tool; or
(b) decompile the Tool.

You shall pay the yearly fee. The courts of Ontario hear any dispute. Any dispute goes to court.
"""
CATALOGUE = """
[topics.rental]
examples = ["You may not lease the Software.", "Renting is forbidden.", "You may lend the Product."]
[topics.fees]
examples = ["You must pay the fee.", "The yearly price is due in May.", "Pay each invoice."]
"""


def save_server(url, path):
    """Write what the server holds for an index, under the endings of its indexes' names."""
    server, _, name = url.rpartition("/")
    saved = {}
    for index in server_indexes(url):
        call("POST", f"{server}/{index}/_refresh")
        (about,) = call("GET", f"{server}/{index}?flat_settings").values()
        hits = call("POST", f"{server}/{index}/_search", {"size": 10_000})["hits"]["hits"]
        saved[index.removeprefix(name)] = {
            "mappings": about["mappings"],
            "blocked": about["settings"].get("index.blocks.write", False),
            "records": {hit["_id"]: hit["_source"] for hit in hits},
        }
    path.write_bytes(gzip.compress(json.dumps(saved).encode(), mtime=0))


def restore(version, location, *, shards=1):
    """Put the saved index of a format in a new folder, or at a new URL."""
    if not location.startswith("http"):
        shutil.unpack_archive(HERE / f"{version}.zip", location)
        return
    saved = json.loads(gzip.decompress((HERE / f"{version}-server.json.gz").read_bytes()))
    for ending, index in saved.items():
        settings = {"number_of_shards": shards, "auto_expand_replicas": "0-1"}
        call("PUT", location + ending, {"mappings": index["mappings"], "settings": settings})
        for identifier, record in index["records"].items():
            call("PUT", f"{location}{ending}/_doc/{identifier}", record)
        call("POST", f"{location}{ending}/_refresh")
        call("PUT", f"{location}{ending}/_settings", {"index.blocks.write": index["blocked"]})


def main():
    with TemporaryDirectory() as folder, chdir(folder), fresh_url() as url:
        # A document that comes from standard input has no path of this machine.
        Path("catalogue.toml").write_text(CATALOGUE)
        for location in ("index", url):
            with Path("license.txt").open("w+") as sys.stdin:
                sys.stdin.write(LICENSE)
                sys.stdin.seek(0)
                settings = Settings(catalogue_file="catalogue.toml", topics=2)
                build_index("-", location, settings=settings)
            with open_index(location) as index:
                rename_topic(index, "rental", "Hiring out")
                save_cutoff(index, 0.3)
        shutil.make_archive(HERE / str(FORMAT_VERSION), "zip", "index")
        save_server(url, HERE / f"{FORMAT_VERSION}-server.json.gz")


if __name__ == "__main__":
    main()
