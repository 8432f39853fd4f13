import csv
import io
import json
import sqlite3
from contextlib import closing
from dataclasses import asdict

import pytest
from rdflib import ODRL2, OWL, RDF, Graph, Literal, Namespace

from licet.indexer import LicetError, build_index
from licet.retrieval import diff, export, open_index, review
from tests.license_texts import EULA, PAID_KEY, document, reference, write

LICET = Namespace("urn:licet:")
FORMULA = '=HYPERLINK("a\\b") means the café link.'
ODD = f"{FORMULA}\n\nYou accept a perpetual license and any economic loss to the economy.\n"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for name, text in {"eula.txt": EULA, "mit.txt": reference("mit"), "o d<d>.txt": ODD}.items():
        write(folder, name, text)
    return folder


@pytest.fixture(scope="module")
def index(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "index"
    build_index([corpus], folder)
    with open_index(folder) as opened:
        yield opened


def exported(index, format, **options):
    stream = io.BytesIO()
    export(index, stream, format=format, **options)
    return stream.getvalue().decode()


def rows(index, **options):
    return [json.loads(line) for line in exported(index, "jsonl", **options).splitlines()]


def test_lines_hold_every_relation_and_sentence(index):
    found, counts = rows(index), index.generation.counts
    assert sum(row["stance"] is not None for row in found) == counts.relations
    assert len({(row["document"], row["sentence"]) for row in found}) == counts.sentences
    [ban] = [row for row in found if row["topic"] == "reverse-engineering"]
    assert (ban["stance"], ban["line"], ban["section"]) == ("must-not", 9, "2(a)")


def test_the_cutoff_and_the_choice_of_documents_apply(index, corpus):
    found = rows(index, documents=[str(corpus / "mit.txt")], cutoff=0.9)
    assert {row["document"] for row in found} == {str(corpus / "mit.txt")}
    assert {(row["score"] >= 0.9, bool(row["topic"])) for row in found} == {
        (True, True),
        (False, False),
    }
    with pytest.raises(LicetError, match="no document"):
        rows(index, documents=["absent"])


def test_csv_holds_no_formula(index, tmp_path):
    export(index, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        table = list(csv.DictReader(stream))
    assert len(table) == len(rows(index))
    assert f"'{FORMULA}" in {row["text"] for row in table}
    assert not any(cell.startswith("=") for row in table for cell in row.values())


def test_sqlite_joins_up_and_is_replaced_whole(index, tmp_path):
    for _ in range(2):
        counts = export(index, tmp_path / "out.db")
    assert counts == index.generation.counts
    with closing(sqlite3.connect(tmp_path / "out.db")) as database:
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        assert database.execute("SELECT count(*) FROM relations").fetchone() == (counts.relations,)
        found = database.execute(
            "SELECT DISTINCT text FROM relations r JOIN sentences USING (document, sentence)"
            " WHERE r.topic = 'rental' AND stance = 'must-not'"
        )
        assert found.fetchall() == [("rent or lease the Software; or",)]


def test_turtle_maps_topics_to_properties_and_stances_to_odrl(index):
    graph = Graph().parse(data=exported(index, "turtle"), format="turtle")

    def actions(link):
        return {graph.value(rule, ODRL2.action) for rule in graph.objects(None, link)}

    assert LICET["topic:distribution"] in actions(ODRL2.permission)
    assert LICET["topic:rental"] in actions(ODRL2.prohibition) - actions(ODRL2.permission)
    assert LICET["topic:fees"] in actions(ODRL2.obligation)
    assert (LICET["property:benchmarking"], RDF.type, OWL.ObjectProperty) in graph
    [rule] = graph.objects(None, LICET["property:benchmarking"])
    constraint = graph.value(rule, ODRL2.constraint)
    assert graph.value(constraint, ODRL2.rightOperand) == Literal("unless Acme agrees in writing")
    assert (None, LICET.text, Literal(FORMULA)) in graph
    assert (LICET["concept:perpetual%20license"], LICET.attribute, Literal("perpetual")) in graph
    assert (LICET["concept:economic%20loss"], LICET.relatedTo, LICET["noun:economy"]) in graph


def test_neither_an_input_nor_the_index_is_written_over(index, corpus):
    with pytest.raises(LicetError, match="destroy the input"):
        export(index, corpus / "eula.txt", format="csv")
    with pytest.raises(LicetError, match="lies in the index"):
        export(index, f"{index.engine.location}/manifest.json", format="jsonl")
    assert (corpus / "eula.txt").read_text() == EULA


def test_the_command_streams_or_says_what_is_missing(run, index):
    streamed = run("export", "--index", index.engine.location, "--format", "jsonl")
    assert streamed.stdout == exported(index, "jsonl")
    for arguments, message in [((), "--format"), (("--format", "sqlite"), "--output")]:
        refused = run("export", "--index", index.engine.location, *arguments)
        assert refused.returncode == 2 and message in refused.stderr


def test_review_diff_and_export_agree_on_both_engines(index, corpus, server_url):
    def answers(index):
        changed = document(f"{reference('mit')}\n{PAID_KEY}")
        reviews = [asdict(review(index, it)) for it in (changed, corpus / "eula.txt")]
        return reviews, diff(index, changed), exported(index, "csv")

    build_index([corpus], server_url)
    with open_index(server_url) as other:
        assert answers(other) == answers(index)
