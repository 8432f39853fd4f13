import json

import pytest

TEXT = """The car has an engine.

A car needs its engine and petrol.

The judge sat in court. [bold]Petrol[/x] was dear.

The court heard the judge.
"""


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.txt").write_text(TEXT)
    return tmp_path / "corpus.txt"


def test_similar_gives_a_line_for_each_word_and_size(run, corpus):
    sizes = "--dimensions", "0,2", "--dimensions", 3
    done = run("lsa", "similar", "car", "judge", "--corpus", corpus, *sizes, "--top", 1, "--json")
    assert list(map(json.loads, done.stdout.splitlines())) == [
        {"word": word, "dimensions": size, "neighbours": [{"word": nearest, "cosine": 1}]}
        for word, nearest in [("car", "engine"), ("judge", "court")]
        for size in (0, 2, 3)
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["engnie"], "Did you mean 'engine'?"), (["car", "--dimensions", "many"], "whole numbers")],
)
def test_similar_explains_a_mistake(run, corpus, arguments, message):
    done = run("lsa", "similar", "--corpus", corpus, "--dimensions", 0, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_extremes_shows_both_ends(run, corpus):
    done = run("lsa", "extremes", "--corpus", corpus, "--dimensions", 0, "--top", 1)
    shown = " ".join(done.stdout.split())
    assert "Most similar Cosine car, engine 1.000 Least similar Cosine car, court 0.000" in shown


def test_summarize_shows_sentences_as_typed(run, corpus):
    done = run("lsa", "summarize", corpus, "--corpus", corpus, "--dimensions", 0)
    assert "court, judge, petrol" in done.stdout
    assert "[bold]Petrol[/x] was dear." in done.stdout
