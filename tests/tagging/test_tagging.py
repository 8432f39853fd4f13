import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from licet.indexer.reading import read_reference, reference_files
from licet.indexer.tagging import tag
from licet.indexer.tagging.network import ACTIVATION_LIMIT, WEIGHT_SCALE, WEIGHTS


def tags_of(text):
    [tagged] = tag([text])
    return dict(zip(tagged.words, tagged.tags, strict=True))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("You can't, and cannot.", ["You", "ca", "n't", ",", "and", "can", "not", "."]),
        ("Acme’s royalty-free file(s)", ["Acme", "’s", "royalty-free", "file(s)"]),
        ("(iv) copy and/or sell", ["(iv)", "copy", "and/or", "sell"]),
        ("See https://x.org/a?b=1.", ["See", "https://x.org/a?b=1", "."]),
        ("ACME, INC. pays $1,000.50", ["ACME", ",", "INC.", "pays", "$", "1,000.50"]),
        ("U.S. law covers .NET", ["U.S.", "law", "covers", ".NET"]),
        ("the License.No use", ["the", "License", ".", "No", "use"]),
        (" \n", []),
    ],
)
def test_words_are_split_as_the_rules_expect(text, words):
    assert list(tag([text])[0].words) == words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Licensor grants you a limited license.", {"grants": "VBZ", "license": "NN"}),
        ("You may copy, modify and lease it.", {"may": "MD", "copy": "VB", "lease": "VB"}),
        ("YOU MUST NOT RENT THE SOFTWARE.", {"NOT": "RB", "RENT": "VB", "THE": "DT"}),
        ("The old prince smiled sadly.", {"old": "JJ", "smiled": "VBD", "sadly": "RB"}),
        ("We propose a stochastic algorithm.", {"stochastic": "JJ", "algorithm": "NN"}),
        ("She glorped the frumious wugs.", {"glorped": "VBD", "frumious": "JJ", "wugs": "NNS"}),
    ],
)
def test_tags_follow_context_and_spelling(text, expected):
    found = tags_of(text)
    assert {word: found[word] for word in expected} == expected


def test_no_texts_give_no_results():
    assert tag([]) == []


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text())
def test_offsets_point_at_the_words_and_nothing_is_lost(text):
    [tagged] = tag([text])
    spans = zip(tagged.starts, tagged.ends, strict=True)
    assert tuple(text[start:end] for start, end in spans) == tagged.words
    assert "".join(tagged.words) == "".join(text.split())
    assert len(tagged.tags) == len(tagged.words)


def test_a_sentence_gets_the_same_tags_alone_and_in_a_batch():
    path = next(path for path in reference_files() if path.stem == "gpl-3.0")
    texts = ["", *(sentence.text for sentence in read_reference(path).sentences), ""]
    assert tag(texts) == [tag([text])[0] for text in texts]


def test_the_weights_keep_every_sum_exact_in_float32():
    with np.load(WEIGHTS, allow_pickle=False) as stored:
        layers = np.abs(stored["layers"].astype(int)).sum(axis=(1, 2))
        output = np.abs(stored["output"].astype(int)).sum(axis=0)
        bias = WEIGHT_SCALE * np.abs(stored["biases"].astype(int)).max()
    # The state starts at -ACTIVATION_LIMIT or more, and only grows, up to the limit.
    assert max(layers.max(), output.max()) * ACTIVATION_LIMIT + max(bias, 2**15) < 2**24
    assert WEIGHTS.stat().st_size <= 3_000_000


def test_extraction_imports_no_learning_library():
    script = (
        "import sys; from licet.indexer.records import Sentence;"
        "from licet.indexer.relations import find_triples; find_triples([Sentence('Copy it.')]);"
        "print(sorted({'scipy', 'sklearn', 'torch'} & set(sys.modules)))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "[]\n"
