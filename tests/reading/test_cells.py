"""Each list item and table cell comes with the words that it is read under."""

from pathlib import Path

import pytest

from licet.indexer.reading import read_document, split_text
from tests.reading.writing import at, docx, pdf, run

FILES = Path(__file__).with_name("files")


def pairs(sentences):
    return [(s.lead_in, s.text) for s in sentences]


def html(rows):
    head, *body = rows
    cells = "".join(f"<tr>{''.join(f'<td><p>{it}</p></td>' for it in row)}</tr>" for row in body)
    return f"<table><tr>{''.join(f'<th>{it}</th>' for it in head)}</tr>{cells}</table>"


def markdown(rows):
    rows = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def word(rows):
    def cell(text, bold):
        return f"<w:tc><w:p>{run(text, '<w:b/>' * bold)}</w:p></w:tc>"

    written = ("".join(cell(it, row is rows[0]) for it in row) for row in rows)
    return docx(f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in written)}</w:tbl>")


def rich_text(rows):
    body = "".join(
        rf"\trowd\pard\intbl\b{int(row is rows[0])} "
        + "".join(rf"{it}\cell " for it in row)
        + r"\row"
        for row in rows
    )
    return rf"{{\rtf1 {body}}}"


WRITERS = {
    "a.html": html,
    "a.md": markdown,
    "LICENSE": markdown,
    "a.docx": word,
    "a.rtf": rich_text,
}
TWO_LISTS = [["You may not", "You may"], ["sell it", "copy it"], ["rent it", "print it"]]
ANSWERS = [["Use", "Allowed"], ["Commercial use", "No"], ["Private use", "Yes"]]
PLANS = [["Right", "Free", "Pro"], ["Resale", "No", "Yes"], ["Backups", "Yes", "Yes"]]


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            TWO_LISTS,
            [
                ("", "You may not"),
                ("You may not", "sell it"),
                ("You may not", "rent it"),
                ("", "You may"),
                ("You may", "copy it"),
                ("You may", "print it"),
            ],
        ),
        (
            ANSWERS,
            [
                ("", "Use | Allowed"),
                ("Allowed", "Commercial use | No"),
                ("Allowed", "Private use | Yes"),
            ],
        ),
        (
            [["Right", "Free", "Pro"], ["Resale", "No", "Yes"]],
            [("", "Right | Free | Pro"), ("Free", "Resale | No"), ("Pro", "Resale | Yes")],
        ),
        (
            [["Term", "Meaning"], ["App", "The program that we supply."]],
            [("", "Term | Meaning"), ("", "App | The program that we supply.")],
        ),
    ],
)
def test_a_cell_is_read_with_its_row_and_under_its_heading(read, name, rows, expected):
    assert pairs(read(name, WRITERS[name](rows))) == expected


def test_a_table_in_a_pdf_is_read_by_row_or_by_column(read):
    def page(rows, bullet=""):
        return pdf(
            [
                at(72 + 200 * column, 700 - 14 * index, bullet * bool(index) + cell)
                for index, row in enumerate(rows)
                for column, cell in enumerate(row)
            ]
        )

    for rows in (ANSWERS, PLANS, [["", *PLANS[0][1:]], *PLANS[1:]]):
        assert pairs(read("a.pdf", page(rows))) == pairs(read("a.html", html(rows)))
    assert pairs(read("a.pdf", page(TWO_LISTS, "- "))) == pairs(read("a.html", html(TWO_LISTS)))


@pytest.mark.parametrize(
    ("name", "icon", "answer"),
    [
        ("a.html", "<img alt=No src=a.png>", "No"),
        ("a.html", "<svg><title>No</title></svg>", "No"),
        ("a.html", "<i class='fa fa-times'></i>", "✗"),
        ("a.md", ":x:", "❌"),
    ],
)
def test_an_icon_is_read_as_its_answer(read, name, icon, answer):
    found = read(name, WRITERS[name]([ANSWERS[0], ["Resale", icon]]))
    assert pairs(found)[-1] == ("Allowed", f"Resale | {answer}")


def test_rules_part_the_cells_of_a_tight_table(read):
    cells = [
        at(x, 700 - 14 * index, cell)
        for index, row in enumerate(PLANS)
        for x, cell in zip((72, 116, 141), row, strict=True)
    ]
    page = pdf([*cells, "113 668 m 113 712 l 138 668 m 138 712 l S"])
    assert pairs(read("a.pdf", page)) == pairs(read("a.html", html(PLANS)))


@pytest.mark.parametrize("separator", [" | ", ": ", "    "])
def test_a_row_that_ends_in_no_is_a_whole_sentence(separator):
    lines = [f"Commercial use{separator}No", f"Private use{separator}Yes"]
    assert pairs(split_text("\n".join(lines))) == [("", " ".join(it.split())) for it in lines]


@pytest.mark.parametrize(
    ("name", "lead_ins"),
    [
        ("cannot.md", ["You can", "You can't"]),
        ("lead-in.txt", ["You shall not, directly or indirectly:"] * 2),
        ("may-table.html", ["You may not"] * 2 + ["You may"] * 2),
        (
            "unless.txt",
            ["You may not do any of the following unless you have our written permission to do so:"]
            * 2,
        ),
    ],
)
def test_every_item_has_its_own_lead_in(name, lead_ins):
    assert [s.lead_in for s in read_document(FILES / name).sentences if s.lead_in] == lead_ins


@pytest.mark.parametrize("name", ["a.md", "LICENSE"])
@pytest.mark.parametrize("heading", ["You can’t", "Don't", "Not allowed", "What you cannot do"])
@pytest.mark.parametrize("item", ["Sell the App.", "Commercial use"])
def test_a_heading_that_rules_is_the_lead_in_of_its_list(read, name, heading, item):
    found = read(name, f"## You can\n\n* Use the App.\n\n## {heading}\n\n* {item}\n* Rent it.\n")
    assert pairs(found)[-2:] == [(heading, item), (heading, "Rent it.")]
