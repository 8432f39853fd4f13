"""The steps that make the reader, run on a few rows."""

import json
import random
import re

import numpy as np
import pytest

from licet.indexer.claims import Context
from licet.indexer.claims.deciding import decide
from licet.indexer.claims.network import WEIGHTS, Network, shipped_network
from training import sheets, store
from training.rows import Label, Row, parse_labels, topics

ROW = Row(Context("Do not lend it, or lend a copy.", "Note:", "Rules"), "licensedb:kit", "hard")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "FOLDER", tmp_path)
    return tmp_path


def test_a_sheet_comes_back_as_labels_without_the_text_of_their_source(folder):
    sheet = folder / "sheet.txt"
    sheets.write_sheet([ROW], sheet)
    answered = sheet.read_text().replace("=> ", "=> rental:not:U@lend#2!")
    sheet.write_text(f"{answered}Keep this notice. => suspect notice-retention:must:U@Keep\n")
    store.save_labelled(sheets.read_sheet(sheet, [ROW], "hard"))

    assert "lend it" not in (folder / "hard.tsv").read_text()
    (outside, written), missing = store.load_labelled([ROW])
    assert (outside.context, missing) == (ROW.context, 0)
    assert outside.labels == [Label("rental/must-not/licensee", 19, flag=True)]
    assert [label.name for label in written.labels] == ["suspect", "notice-retention/must/licensee"]
    assert store.load_labelled([]) == ([written], 1)


def test_a_new_labelling_replaces_the_old_in_any_set(folder):
    store.save_labelled([Row(ROW.context, ROW.source, "random", parse_labels("copying:not:U"))])
    store.save_labelled([ROW])
    assert store.load_labelled([ROW]) == ([ROW], 0)


@pytest.mark.parametrize("claim", ["loan:not:U@lend", "rental:never:U@lend", "rental:not:U@hire"])
def test_a_claim_that_the_guide_does_not_allow_is_refused(claim):
    with pytest.raises(ValueError, match=r"loan|never|hire"):
        parse_labels(claim, ROW.context.text)


def test_the_kept_labels_hold_no_outside_text_and_only_the_guides_topics():
    written, missing = store.load_labelled([])
    assert written and missing
    for path in store.FOLDER.glob("*.tsv"):
        for line in path.read_text(encoding="utf-8").split("\n"):
            if line.startswith(("licensedb:", "ota", "npm:", "pypi:", "debian:", "maven:")):
                _, key, claims = line.split("\t")
                assert re.fullmatch("[0-9a-f]{12}", key)
                parse_labels(claims)
    assert {form.topic or "other" for form in shipped_network().forms.values()} == topics()


def test_a_remark_that_is_joined_to_terms_is_suspect_and_keeps_their_words():
    pytest.importorskip("torch")
    from training.teaching import draw

    texts = {"Thanks, Ilse.": "harmless", "Do not lend it.": "rental:not:U@lend suspect"}
    rows = [Row(Context(it), "written", "written", parse_labels(texts[it], it)) for it in texts]
    random.seed(0)
    joined = [it for it in draw(rows * 20, [], 0) if it.context.text not in texts]
    assert {("lend" in it.context.text, it.verdict) for it in joined} == {(True, 1), (False, 0)}
    for row in (it for it in joined if it.verdict):
        assert row.context.text[row.labels[0].at :].startswith("lend")


def test_the_kept_reader_learns_a_new_form_and_exports_it(tmp_path):
    pytest.importorskip("torch")
    pytest.importorskip("onnx")
    from training import exporting, fitting, networks

    name, saved = "insurance/need-not/either", tmp_path / "reader.safetensors"
    row = Row(Context("Nobody has to wibble."), labels=[Label(name, 14)])
    student = networks.load(store.FOLDER.with_name("reader.safetensors"), [name])
    fitting.fit(student, lambda: [row] * 4, epochs=25, rate=1e-2, pieces=40, hidden=0)
    networks.save(student, saved)
    calibration = json.loads(store.FOLDER.with_name("calibration.json").read_text())
    exporting.export(networks.load(saved), calibration, tmp_path / "reader.onnx")

    network = Network(tmp_path / "reader.onnx")
    [guess] = decide(network, network.run([row.context])[0]).sure
    assert (guess.form, guess.at) == (("insurance", "need-not", "either"), (14, 20))


def test_no_sum_overflows_on_this_processor(tmp_path):
    """Unsigned weights mean the same, and ONNX Runtime multiplies those exactly everywhere."""
    onnx = pytest.importorskip("onnx")
    model = onnx.load(WEIGHTS)
    inputs = {name for it in model.graph.node if "Quantize" in it.op_type for name in it.input}
    for tensor in model.graph.initializer:
        if tensor.name in inputs and tensor.data_type == onnx.TensorProto.INT8:
            shifted = onnx.numpy_helper.to_array(tensor).view(np.uint8) ^ 128
            tensor.CopyFrom(onnx.numpy_helper.from_array(shifted, tensor.name))
    onnx.save(model, tmp_path / "unsigned.onnx")

    [exact] = Network(tmp_path / "unsigned.onnx").run([ROW.context])
    assert np.array_equal(shipped_network().run([ROW.context])[0].state, exact.state)
