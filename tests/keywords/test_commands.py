import json

import pytest

TEXT = "We do sell the encryption module to you. It is as it was, and so is the fee."
DUTCH = "De fiets staat in de schuur, en wij hebben die fiets niet voor het werk."


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "corpus.txt").write_text("The fee is due.\nWe sell it.\nA fee for the court.\n")
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "en.txt").write_text(TEXT)
    (tmp_path / "texts" / "nl.txt").write_text(DUTCH)
    return tmp_path


def test_keywords_ranks_a_folder_and_names_what_is_not_english(run, folder):
    done = run("keywords", "texts", "--corpus", "corpus.txt", "--top", 2, "--json", cwd=folder)
    found = json.loads(done.stdout)
    assert found["document"] == "texts/en.txt"
    assert [keyword["word"] for keyword in found["keywords"]] == ["encryption", "module"]
    assert "texts/nl.txt" in done.stderr


def test_dutch_needs_its_language_named(run, folder):
    command = "keywords", "texts/nl.txt", "--corpus", "texts/nl.txt", "--top", 1
    refused = run(*command, cwd=folder)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--language nl" in refused.stderr
    assert "fiets" in run(*command, "--language", "nl", cwd=folder).stdout


def test_cloze_gives_the_text_and_its_key_and_says_when_gaps_do_not_fit(run, folder):
    command = "cloze", "texts/en.txt", "--corpus", "corpus.txt", "--gaps", 3
    done = run(*command, "--json", cwd=folder)
    assert json.loads(done.stdout) == {
        "document": "texts/en.txt",
        "text": TEXT.replace("encryption", "________(1)").replace("fee", "________(2)"),
        "answers": ["encryption", "fee"],
    }
    assert "fewer than 3 gaps" in done.stderr


def test_evaluate_prints_a_row_for_each_weighting(run, folder):
    (folder / "marked.csv").write_text(f'text,keywords\n"{TEXT}",encryption module\n')
    done = run("keywords", "marked.csv", "--corpus", "corpus.txt", "--evaluate", cwd=folder)
    rows = [line.split()[:3] for line in done.stdout.splitlines()[2:5]]
    assert rows == [["1", "tfidf", "1.000"], ["1", "idf", "1.000"], ["1", "best", "1.000"]]
