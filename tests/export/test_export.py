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
from tests.formats.saving import restore
from tests.license_texts import EULA, PAID_KEY, document, reference, write
from tests.samples import QUICK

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


def test_rows_can_be_claims_and_each_relation_has_its_sentences_claims(index):
    claims = rows(index, by="claim")
    assert len(claims) == index.generation.counts.claims
    [ban] = [row for row in claims if row["topic"] == "reverse-engineering"]
    assert (ban["name"], ban["stance"], ban["line"]) == ("Reverse engineering", "must-not", 9)
    [row] = [row for row in rows(index) if row["topic"] == "reverse-engineering"]
    assert [(it["topic"], it["words"]) for it in row["claims"]] == [(ban["topic"], ban["words"])]
    assert "reverse-engineering/must-not/licensee" in exported(index, "csv")
    with pytest.raises(LicetError, match="--by"):
        exported(index, "turtle", by="claim")


def test_the_table_of_documents_by_claims_counts_sentences(index):
    eula, mit, odd = csv.DictReader(io.StringIO(exported(index, "csv", by="document")))
    assert [row["rental/must-not/licensee"] for row in (eula, mit, odd)] == ["1", "0", "0"]
    assert (mit["document"][-7:], mit["notice-retention/must/licensee"]) == ("mit.txt", "1")
    assert rows(index, by="document")[0]["rental/must-not/licensee"] == 1


def test_an_index_of_format_1_is_exported_with_claims(tmp_path):
    restore(1, str(tmp_path))
    with open_index(tmp_path) as old:
        found = {(row["name"], row["stance"]) for row in rows(old, by="claim")}
    assert found >= {("Hiring out", "must-not"), ("Reverse engineering", "must-not")}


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


def test_an_escape_sequence_in_a_name_reaches_no_terminal(tmp_path):
    name = "a\x1b]0;b\x07\x9b2J.txt"
    build_index([write(tmp_path, name, "You may not rent it.")], tmp_path / "index", settings=QUICK)
    with open_index(tmp_path / "index") as index:
        table, turtle = exported(index, "csv"), exported(index, "turtle")
    assert not {"\x1b", "\x07", "\x9b"} & set(table + turtle)
    assert r"a\x1b]0;b\x07\x9b2J.txt" in table
    assert any(it.endswith(name) for it in Graph().parse(data=turtle).objects())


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
        found = database.execute("SELECT stance, line FROM claims WHERE topic = 'rental'")
        assert found.fetchall() == [("must-not", 11)]
        assert database.execute("SELECT count(*) FROM claims").fetchone() == (counts.claims,)


def test_turtle_maps_topics_to_properties_and_claims_to_odrl(index):
    graph = Graph().parse(data=exported(index, "turtle"), format="turtle")

    def actions(link):
        return {graph.value(rule, ODRL2.action) for rule in graph.objects(None, link)}

    assert LICET["topic:distribution"] in actions(ODRL2.permission)
    assert LICET["topic:rental"] in actions(ODRL2.prohibition) - actions(ODRL2.permission)
    assert LICET["topic:fees"] in actions(ODRL2.obligation)
    assert (LICET["property:benchmarking"], RDF.type, OWL.ObjectProperty) in graph
    [relation] = graph.objects(None, LICET["property:benchmarking"])
    [rule] = graph.subjects(ODRL2.action, LICET["topic:benchmarking"])
    assert graph.value(rule, LICET.sentence) == graph.value(relation, LICET.sentence)
    constraint = graph.value(rule, ODRL2.constraint)
    assert graph.value(constraint, ODRL2.rightOperand) == Literal("unless Acme agrees in writing")
    assert (None, LICET.text, Literal(FORMULA)) in graph
    assert (LICET["concept:perpetual%20license"], LICET.attribute, Literal("perpetual")) in graph
    assert (LICET["concept:economic%20loss"], LICET.relatedTo, LICET["noun:economy"]) in graph


def test_each_policy_has_what_the_odrl_information_model_demands(index):
    graph = Graph().parse(data=exported(index, "turtle"), format="turtle")

    def only(subject, link):
        (found,) = graph.objects(subject, link)
        return found

    def kinds(subject):
        return set(graph.objects(subject, RDF.type))

    used = {term for triple in graph for term in triple if term.startswith(str(ODRL2))}
    assert used <= set(dir(ODRL2))
    policies = list(graph.subjects(RDF.type, ODRL2.Set))
    assert len(policies) >= 2
    links = {
        ODRL2.permission: "Permission",
        ODRL2.prohibition: "Prohibition",
        ODRL2.obligation: "Duty",
    }
    for policy in policies:
        found = [only(policy, ODRL2[name]) for name in ("uid", "profile", "conflict")]
        assert found == [policy, LICET.profile, ODRL2.prohibit]
        rules = [
            (rule, kind) for link, kind in links.items() for rule in graph.objects(policy, link)
        ]
        assert rules
        for rule, kind in rules:
            assert kinds(rule) == {ODRL2[kind], LICET.Claim}
            assert kinds(only(rule, ODRL2.target)) == {ODRL2.Asset}
            assert ODRL2.Action in kinds(only(rule, ODRL2.action))
            assert kinds(only(rule, ODRL2.assignee)) & {ODRL2.Party, ODRL2.PartyCollection}
    for action in graph.subjects(RDF.type, ODRL2.Action):
        assert only(action, ODRL2.includedIn) == ODRL2.use
    for constraint in graph.objects(None, ODRL2.constraint):
        assert kinds(only(constraint, ODRL2.leftOperand)) == {ODRL2.LeftOperand}
        assert only(constraint, ODRL2.operator) and only(constraint, ODRL2.rightOperand)


def test_neither_an_input_nor_the_index_is_written_over(index, corpus):
    with pytest.raises(LicetError, match="destroy the input"):
        export(index, corpus / "eula.txt", format="csv", force=True)
    with pytest.raises(LicetError, match="lies in the index"):
        export(index, f"{index.engine.location}/manifest.json", format="jsonl")
    assert (corpus / "eula.txt").read_text() == EULA


def test_a_file_that_licet_did_not_write_is_replaced_only_by_force(run, index, tmp_path):
    path = tmp_path / "app.db"

    def add_table():
        with closing(sqlite3.connect(path)) as database:
            database.execute("CREATE TABLE customers (name)")
        return path.read_bytes()

    theirs = add_table()
    command = ["export", "--index", index.engine.location, "--output", path]
    refused = run(*command)
    assert (refused.returncode, path.read_bytes()) == (2, theirs)
    assert "--force" in refused.stderr
    assert run(*command, "--force").returncode == 0
    export(index, path)
    changed = add_table()
    with pytest.raises(LicetError, match="changed since"):
        export(index, path)
    assert path.read_bytes() == changed
    (tmp_path / "made-by-mktemp.csv").touch()
    export(index, tmp_path / "made-by-mktemp.csv")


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
