import json

import openpyxl
import pytest

from licet.indexer.errors import LicetError
from licet.indexer.reading import (
    UnreadableFile,
    is_table,
    parse_list,
    read_document,
    read_documents,
    read_table,
)

EXPECTED = [("No renting, ever.", ("rental",)), ("Fees are final.", ("fees",))]
RECORDS = [{"text": text, "label": label} for text, (label,) in EXPECTED]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode())
        return tmp_path / name

    return write


def labelled(path, **options):
    return [(row.text, row.labels) for row in read_table(path, **options).rows]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'text,label\n"No renting, ever.",rental\nFees are final.,fees\n'),
        (
            "a.CSV",
            "\ufeff Label ;TEXT;\r\n rental ;No renting, ever.;\r\n;;\r\nfees;Fees are final.;",
        ),
        ("a.csv", "sep=|\nText\n\ntext|label\nNo renting, ever.|rental\nFees are final.|fees"),
        ("a.csv", '```csv\ntext, label\n"No renting, ever.", rental\nFees are final., fees\n```'),
        ("a.tsv", "text\tlabel\nNo renting, ever.\trental\ntext\tlabel\nFees are final.\tfees\n"),
        ("a.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.json", json.dumps({"version": 1, "rows": RECORDS})),
        (
            "a.json",
            json.dumps({key: dict(enumerate(r[key] for r in RECORDS)) for key in RECORDS[0]}),
        ),
    ],
)
def test_tables_as_people_save_them_give_the_same_rows(write, name, content):
    assert is_table(name)
    assert labelled(write(name, content)) == EXPECTED


def test_a_workbook_with_a_title_notes_numbers_and_merged_labels(tmp_path):
    rows = [["Our labels"], [], ["Text ", "LABEL", "doc"], ["One.", 7, 12], ["Two.", None, 12]]
    book = workbook(tmp_path / "a.xlsx", notes=[["Read me"]], clauses=rows)
    book["clauses"].merge_cells("B4:B5")
    book.save(tmp_path / "a.xlsx")
    table = read_table(tmp_path / "a.xlsx")
    assert table.columns == ("text", "label", "doc")
    assert [(r.text, r.line, r.labels, r.doc) for r in table.rows] == [
        ("One.", 4, ("7",), "12"),
        ("Two.", 5, ("7",), "12"),
    ]


def test_two_sheets_with_text_are_ambiguous(tmp_path):
    workbook(tmp_path / "a.xlsx", train=[["text"], ["One."]], test=[["text"], ["Two."]])
    with pytest.raises(UnreadableFile, match=r"several sheets \(train, test\)"):
        read_table(tmp_path / "a.xlsx")


def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded(tmp_path):
    book = workbook(tmp_path / "a.xlsx", clauses=[["text"], ["One."]])
    book["clauses"]["ZZ40000"] = "stray"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(UnreadableFile, match="20,000,000 cells"):
        read_table(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        ({}, None),
        ({"label": " "}, None),
        ({"label": None}, ()),
        ({"label": "None"}, ()),
        ({"label": "fees", "labels": []}, ()),
        ({"label": "fees", "labels": ["a", "b"]}, ("a", "b")),
        ({"label": "fees", "labels": ""}, ("fees",)),
        ({"label": "fees, taxes"}, ("fees, taxes",)),
        ({"labels": "a; b; A"}, ("a", "b")),
        ({"label": 0}, ("0",)),
    ],
)
def test_no_label_differs_from_no_topic(write, cells, labels):
    assert labelled(write("a.jsonl", json.dumps({"text": "x", **cells}))) == [("x", labels)]


def test_a_label_takes_its_commonest_spelling(write):
    path = write("a.csv", "text,label\na,late  fees\nb,Late Fees\nc,Late Fees\nd,LATE FEES.\n")
    assert {labels for _, labels in labelled(path)} == {("Late Fees",)}


@pytest.mark.parametrize("cell", [["a b", "c"], '["a b", "c"]', "['a b', 'c']", "a b; c", "a b,c"])
def test_a_list_can_be_written_in_a_cell(cell):
    assert parse_list(cell) == ("a b", "c")


def test_other_columns_can_be_named(write):
    path = write("a.csv", "Clause,Kind,label,Keywords\nOne.,fees,x,a;b\n")
    (row,) = read_table(path, text_column="clause", label_column="KIND").rows
    assert (row.text, row.labels, row.cells["keywords"]) == ("One.", ("fees",), "a;b")
    with pytest.raises(UnreadableFile, match="--label-column"):
        read_table(path, text_column="clause", label_column="topic")


def test_commas_and_quotes_are_text_where_they_cannot_be_syntax(write):
    assert labelled(write("a.csv", "text\nNo, never.\n")) == [("No, never.", None)]
    path = write("a.tsv", 'text\tlabel\n"App" means it.\tterms\n')
    assert labelled(path) == [('"App" means it.', ("terms",))]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "clause,label\nOne.,a\n", "it has: clause, label.*--text-column"),
        ("a.json", '{"name": "left-pad"}', "no `text` column"),
        ("a.csv", "text,label\nYou may, not,a\n", "3 cells on line 2"),
        ("a.csv", 'text,label\nOne.,a\n"Two.,b\nThree.,c\n', "quotation mark after line 2"),
        ("a.csv", "text,Text\nOne.,Two.\n", "two `text` columns"),
        ("a.csv", "text,label\n", "no rows"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2"),
        ("a.json", "[1, 2]", "not an object"),
        pytest.param("a.json", "[" * 100_000, "nested too deeply", id="deep"),
        ("a.xlsx", "text,label\n", "cannot be read"),
    ],
)
def test_an_ambiguous_or_broken_table_names_the_cause(write, name, content, message):
    with pytest.raises(UnreadableFile, match=message):
        read_table(write(name, content))


def test_a_table_holds_a_document_for_each_doc_value_and_each_other_row(write):
    path = write("a.csv", 'text,doc\n"One. Two,\nthree.",x\nFour.,\nFive.,x\n')
    assert [(d.name, [(s.text, s.line) for s in d.sentences]) for d in read_documents(path)] == [
        ("x", [("One. Two, three.", 2), ("Five.", 5)]),
        (f"{path}:4", [("Four.", 4)]),
    ]


def test_a_row_longer_than_a_paragraph_is_split(write):
    text = "\n\n".join(["You may copy this work freely. You may not sell it."] * 10)
    (document,) = read_documents(write("a.jsonl", json.dumps({"text": text})))
    assert len(document.sentences) == 20


def test_one_document_is_made_of_rows_unless_they_name_several(write):
    assert len(read_document(write("a.csv", "text\nOne.\nTwo.\n")).sentences) == 2
    with pytest.raises(LicetError, match=r"holds 2 documents \(x, y\)"):
        read_document(write("b.csv", "text,doc\nOne.,x\nTwo.,y\n"))
