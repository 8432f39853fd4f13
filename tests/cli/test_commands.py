"""The command: its JSON, its exit codes and its manners in a pipe."""

import json
import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from tests.samples import QUICK, json_lines

RELATION = {"arg1", "relation", "arg2", "confidence", "stance", "party", "condition"}
CLAIM = {"topic", "stance", "party", "condition", "words", "score", "at"}


def test_a_query_has_the_documented_fields(run, small_index):
    sentence = "You may not rent the Software unless Acme agrees."
    done = run("query", sentence, "--index", small_index, "--json")
    (result,) = json_lines(done)
    assert {"text", "topic", "name", "score", "cutoff", "nearest", "relations"} <= set(result)
    assert (result["text"], result["topic"], len(result["nearest"])) == (sentence, "rental", 3)
    relation = result["relations"][0]
    assert set(relation) == RELATION | {"topic", "score"}
    assert (relation["stance"], relation["condition"]) == ("must-not", "unless Acme agrees")
    (claim,) = result["claims"]
    assert set(claim) == CLAIM
    assert (claim["topic"], claim["stance"], claim["party"]) == ("rental", "must-not", "licensee")
    assert 0 <= result["concern"] <= 1
    assert str(small_index) in done.stderr


def test_a_query_without_relations_reads_nothing(executable, small_index):
    query = ["query", "You may not rent it.", "--no-relations", "--json", "--index", small_index]
    command = [sys.executable, "-X", "importtime", executable, *query]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    (result,) = json_lines(done)
    fields = ["topic", "relations", "claims", "not_understood", "concern"]
    assert [result[name] for name in fields] == ["rental", [], [], [], None]
    assert "numpy" in done.stderr
    assert "onnxruntime" not in done.stderr


def test_each_line_that_is_not_blank_is_answered_in_order(run, small_index):
    lines = (
        "Late invoices bear interest until you settle them.\r\n\r\n???\r\nYou may not decompile it."
    )
    done = run("query", "--json", input=lines, env={"LICET_INDEX": str(small_index)})
    assert [each["topic"] for each in json_lines(done)] == ["fees", None, "reverse-engineering"]


def test_a_line_on_stdin_is_answered_before_the_next_arrives(executable, small_index):
    command = [executable, "query", "--file", "-", "--json", "--index", small_index]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": buffered}
    with subprocess.Popen(command, **pipes) as process:
        for sentence, topic in [("You may not lease it.", "rental"), ("Pay all taxes.", "taxes")]:
            print(sentence, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["topic"] == topic


@pytest.mark.parametrize("options", [["--json"], []])
def test_a_closed_pipe_ends_quietly(executable, small_index, tmp_path, options):
    (tmp_path / "many.txt").write_text("You may not lease it.\n" * 600)
    command = [executable, "query", "--file", tmp_path / "many.txt", "--index", small_index]
    with subprocess.Popen([*command, *options], stdout=-1, stderr=-1, text=True) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read().splitlines() == [f"Reading the index at {small_index}"]
    assert process.returncode == 141


def test_users_text_is_shown_as_typed(run, small_index):
    done = run("query", "[bold]Licensee[/x] :smile: may \x1b[2Jrent it.", "--index", small_index)
    assert "[bold]Licensee[/x] :smile: may \\x1b[2Jrent it." in done.stdout
    assert "\x1b" not in done.stdout


def test_people_see_why(run, small_index):
    shown = run("query", "You may not decompile the Software.", "--index", small_index).stdout
    for expected in ("Reverse engineering", "Matched", "acme.txt", "must-not: reverse-engineering"):
        assert expected in shown


@pytest.mark.parametrize(
    ("unit", "fields"),
    [([], {"section", "claims", "also_in"}), (["--unit", "relation"], RELATION)],
)
def test_search_exits_with_1_when_nothing_matches(run, small_index, unit, fields):
    options = ["--index", small_index, "--json", *unit]
    (match,) = json_lines(run("search", "rent", "--stance", "may", *options))
    assert set(match) >= fields | {"topic", "score", "document", "line", "text"}
    empty = run("search", "rent", "--stance", "must", *options)
    assert (empty.returncode, empty.stdout) == (1, "")


def test_search_highlights_and_gives_the_total(run, small_index):
    done = run(
        "search", "renting", "--by", "document", "--index", small_index, env={"FORCE_COLOR": "1"}
    )
    assert "\x1b[1;7mrent\x1b[0m the Software" in done.stdout
    assert "Matched 2 of 3 documents" in done.stdout


def test_extract_needs_no_index(run, corpus):
    rows = json_lines(run("extract", corpus / "terms.txt", "--json"))
    assert [row["line"] for row in rows] == [1, 1, 2, 2]
    assert set(rows[0]["relations"][0]) == RELATION
    assert len(json_lines(run("extract", corpus / "terms.txt", "--lines", "--json"))) == 2
    assert [(it["topic"], it["stance"]) for it in rows[2]["claims"]] == [("fees", "must")]
    assert rows[0]["concern"] > rows[2]["concern"]
    assert "licensor may: termination" in run("extract", corpus).stdout


def test_the_default_index_is_built_grown_renamed_and_replaced(run, corpus, tmp_path):
    def licet(*arguments):
        done = run(*arguments, env={"XDG_DATA_HOME": str(tmp_path / "data")}, cwd=corpus)
        assert done.returncode == 0, done.stderr
        return done

    quick = "--catalogue", QUICK.catalogue_file
    assert "1 document," in licet("index", "acme.txt", *quick).stdout
    assert "2 added" in licet("index", "--add", ".").stdout
    assert "Removed open.txt" in licet("index", "--remove", "open.txt").stdout
    licet("topics", "rental", "--rename", "Hiring out")
    topics = {each["topic"]: each for each in json.loads(licet("topics", "--json").stdout)}
    assert topics["rental"]["name"] == "Hiring out"
    shown = licet("topics", "rental").stdout
    assert "acme.txt" in shown and "open.txt" not in shown
    info = licet("info", "--json")
    assert json.loads(info.stdout)["documents"] == 2
    assert "default index" in info.stderr
    assert "terms.txt" in licet("info", "--documents").stdout
    assert "'Hiring out'" in licet("index", "acme.txt", "--replace", *quick).stderr


def test_with_no_index_of_their_own_users_get_the_reference(run, reference_index):
    done = run("info")
    assert f"reference index at {reference_index}" in done.stderr
    assert " named, " in done.stdout


def test_evaluate_prints_sweeps_and_writes_files(run, labelled_index, label_table, tmp_path):
    options = ["--index", shutil.copytree(labelled_index, tmp_path / "index")]
    (plain,) = json_lines(run("evaluate", "--json", *options))
    assert {"cutoff", "coverage", "uniformity", "uniform_topics"} <= set(plain["cutoffs"][0])
    (judged,) = json_lines(run("evaluate", label_table, "--json", *options))
    assert {"cutoff", "coverage", "precision", "recall", "f1"} <= set(judged["cutoffs"][0])
    files = ["--html", tmp_path / "page.html", "--errors", tmp_path / "errors.csv"]
    done = run("evaluate", label_table, "--target-precision", "0.9", "--save", *files, *options)
    assert "Recommended cutoff" in done.stdout
    assert "+ precision" in done.stdout
    assert "<svg" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "hold precision 0.9" in run("info", *options).stdout
    assert "+ uniformity" in run("evaluate", "--html", tmp_path / "page.html", *options).stdout
    axes = ["--methods", "lsa", "--topics", "4", "--confidences", "0.5", "--cutoffs", "0,0.5"]
    assert run("evaluate", "--grid", *axes, *options).stdout.count("lsa") == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("index absent --index new", "absent does not exist"),
        ("index empty.txt --index new", "is empty"),
        ("index --index new", "nothing to index"),
        ("index corpus --index corpus --replace", "not a licet index"),
        ("index corpus --index INDEX", "already an index"),
        ("index corpus --index INDEX --add --topics 5", "keep the index's topics"),
        ("index corpus --index new --min-confidence 2", "from 0 to 1"),
        ("query x --index new", "no index at"),
        ("query x --index corpus", "not a licet index"),
        ("query x --index INDEX --cutoff 1.5", "from 0 to 1"),
        ("topics absent --index INDEX", "no topic 'absent'"),
        ("search --document absent --index INDEX", "no document 'absent'"),
        ("evaluate --index INDEX --target-precision 0.9", "need labels"),
        ("evaluate empty.txt --errors empty.txt --index INDEX", "destroy the input"),
        ("evaluate --html corpus/acme.txt --index INDEX", "did not write it"),
        ("evaluate empty.txt --errors corpus/acme.txt --index INDEX", "did not write it"),
        ("scan corpus/open.txt --format csv --output corpus/acme.txt", "did not write it"),
        ("review corpus/open.txt --html corpus/acme.txt --index INDEX", "did not write it"),
    ],
)
def test_a_failure_exits_with_2_names_its_cause_and_changes_nothing(
    run, small_index, corpus, tmp_path, arguments, cause
):
    (tmp_path / "empty.txt").touch()
    before = sorted(tmp_path.rglob("*"))
    done = run(*arguments.replace("INDEX", str(small_index)).split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert sorted(tmp_path.rglob("*")) == before


def test_help_imports_no_numeric_library(executable):
    command = [sys.executable, "-X", "importtime", executable, "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "scipy", "sklearn", "torch", "gensim", "whoosh"}


def test_version_and_completion(run_installed):
    assert run_installed("--version").stdout.startswith("licet 0.")
    typed = {"_LICET_COMPLETE": "complete_bash", "COMP_WORDS": "licet que", "COMP_CWORD": "1"}
    assert run_installed(env=typed).stdout.split() == ["query"]


def test_a_killed_build_leaves_the_old_index_and_no_worker(executable, run, small_index, tmp_path):
    location = shutil.copytree(small_index, tmp_path / "index")
    command = [executable, "index", "--reference", "--replace", "--index", location]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while len(psutil.Process(process.pid).children()) < 3:  # Two track resources.
            assert process.poll() is None
            time.sleep(0.05)
        assert "being written" in run(*command[1:]).stderr
        process.kill()
        process.communicate(timeout=60)  # A worker that lived on would hold the pipes open.
    assert json.loads(run("info", "--json", "--index", location).stdout)["documents"] == 3


@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&-"])
def test_a_closed_stream_is_no_failure(executable, tmp_path, closed):
    (path := tmp_path / "terms.txt").write_text("You may use it.")
    command = ["sh", "-c", f'"$@" {closed}', "sh", executable, "extract", path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert ("use it" in done.stdout) == (closed != ">&-")
