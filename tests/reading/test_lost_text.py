"""licet reads what a person sees in a file: no less, no more, and in the same order."""

import re
import subprocess
import sys

import pytest

from licet.indexer.reading import UnreadPagesWarning, read_document, split_text
from licet.indexer.reading.formats.pdf_columns import in_reading_order, write_rows
from licet.indexer.reading.formats.pdf_words import PdfWord
from tests.reading.writing import FILES, USE_IT, at, docx, pdf, rtf, run, sentences, texts

SHOWN = {
    "superscript.pdf": ["You may install the Software on up to 5 devices."],
    "superscript.html": [
        "You may install the App on up to 5 devices.",
        "You may not rent the App.",
        "Phones count as devices.",
        "Unless we agree in writing.",
    ],
    "unseen.html": ["You must follow the usage policy at all times."],
    "struck.html": ["You may use the Software."],
    "struck.pdf": ["You may modify the Software.", "You must keep this notice."],
    "struck-long.rtf": [USE_IT, "You must not rent it.", "You must not lend it."],
    "struck-word.rtf": ["You may sell the Software.", "You must not rent it."],
    "styled-hidden.docx": ["You may sell the Software."],
    "embedded.docx": [
        "You may use and distribute the Software.",
        "You may not use the Software for commercial purposes.",
        "The Software comes with no warranty.",
    ],
    "form-fields.docx": ["☐ You may sell the Software.", "You must not rent the Software."],
    "form.pdf": [
        "You may use the Software, subject to these special terms:",
        "You must not use the Software commercially.",
    ],
    "text-box.rtf": [USE_IT, "You must not sell it."],
    "unicode-group.rtf": [USE_IT, "You must not sell it."],
    "columns.pdf": [
        "You may copy the Software for backup.",
        "You may modify it for your own use.",
        "You may not sell the Software or rent it to anyone without our written consent.",
    ],
    "mac-word.pdf": [
        "You may use the Data for non-commercial research.",
        "The license is non-transferable and non-exclusive.",
    ],
    "gbk.txt": ["You may use and distribute the Software.", "You can’t sell the Software."],
    "mixed-encodings.txt": ["You can’t sell the Software.", "Copyright © 2024 José"],
    "mojibake.txt": [
        "You may copy the Software.",
        "You can’t sell the Software.",
        "You mustn’t rent it.",
    ],
}


@pytest.mark.parametrize("name", SHOWN)
def test_a_file_gives_what_it_shows(name):
    assert texts(sentences(name)) == SHOWN[name]


def test_line_numbers_are_not_text():
    assert not any(map(str.isdigit, "".join(texts(sentences("listing.html")))))
    assert len(sentences("listing.html")) == 4
    found = texts(sentences("line-numbers.pdf"))
    assert found[1] == "You may not rent, lease or lend the Software to any other person."
    assert not any(map(str.isdigit, "".join(found)))


LINES = ["You may install it on one computer. You may", "not rent it to anyone, and you must"] * 8


@pytest.mark.parametrize("x", [40, 540])
@pytest.mark.parametrize("every", [1, 5])
def test_margin_numbers_go_wherever_they_stand(read, x, every):
    body = [(700 - 14 * index, line) for index, line in enumerate(LINES)]
    numbers = [at(x, 714 - 14 * number, number) for number in range(every, 17, every)]
    assert texts(read("a.pdf", pdf([*body, *numbers]))) == texts(read("b.pdf", pdf(body)))


def test_a_listing_in_a_table_is_its_lines(read):
    rows = "".join(f"<tr><td>{n}</td><td>{line}</td></tr>" for n, line in enumerate(LINES, 1))
    assert texts(read("a.html", f"<table>{rows}</table>")) == texts(split_text("\n".join(LINES)))


def test_section_numbers_in_the_margin_stay(read):
    terms = ["Fees are final.", "We own the App.", "You may use it.", "It ends in May."]
    page = [at(x, 700 - 14 * n, it) for n, t in enumerate(terms, 1) for x, it in ((40, n), (72, t))]
    assert [s.section for s in read("a.pdf", pdf(page))] == ["1", "2", "3", "4"]


def test_numbers_are_those_that_a_word_processor_shows():
    assert [s.section for s in sentences("linked-numbers.docx")] == ["1", "2"]
    assert [s.section for s in sentences("skipped-level.docx")] == ["1.1", "2", "2.1"]


RAISED = '<w:vertAlign w:val="superscript"/>'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Pay $200³ now."),
        ("a.md", "Pay $200[^3] now."),
        ("a.md", "Pay $200<sup>3</sup> now."),
        ("a.html", "Pay $200<sup><a href=#n>[3]</a></sup> now."),
        ("a.html", "<style>.c1{vertical-align:super}</style>Pay $200<span class=c1>3</span> now."),
        ("a.html", "Pay $200<a href=#n role=doc-noteref>3</a> now."),
        ("a.html", "Pay $200<span style='top:-.5em;font-size:70%'>3</span> now."),
        (
            "a.docx",
            docx(
                f"<w:p>{run('Pay $200')}<w:r><w:footnoteReference w:customMarkFollows='1'/>"
                f"<w:t>3</w:t></w:r>{run(' now.')}</w:p>"
            ),
        ),
        ("a.rtf", rtf(r"Pay $200{\super 3} now.")),
        ("a.rtf", rtf(r"Pay $200\up8 3\up0  now.")),
        ("a.docx", docx(f"<w:p>{run('Pay $200')}{run('3', RAISED)}{run(' now.')}</w:p>")),
        ("a.pdf", pdf(["BT /F 11 Tf 72 700 Td (Pay $200) Tj 4 Ts (3) Tj 0 Ts ( now.) Tj ET"])),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 7 else "",
)
def test_a_footnote_mark_is_no_part_of_an_amount(read, name, content):
    assert texts(read(name, content)) == ["Pay $200 now."]


def test_powers_and_raised_words_stay(read):
    page = "Send 10<sup>6</sup> calls from 9 m<sup>2</sup> by the 1<sup>st</sup> of May."
    assert texts(read("a.html", page)) == ["Send 10⁶ calls from 9 m² by the 1st of May."]


NOT_STRUCK = "BT /F 11 Tf 72 700 Td (You may ) Tj {} (not ) Tj 0 g 0 Tr (use it.) Tj ET"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "You may n\u0336o\u0336t\u0336 use it."),
        ("a.md", "You may <del>not</del> use it."),
        ("a.md", f"<del>\n\n- You may sell it.\n\n</del>\n\n{USE_IT}"),
        ("a.md", f"<div hidden>\n\nYou may sell it.\n\n</div>\n\n{USE_IT}"),
        ("a.html", "<style>@media screen{i{display:none}}</style>You may <i>not</i> use it."),
        (
            "a.html",
            "<style>i{display:none!important}i{display:inline}</style>You may <i>not</i> use it.",
        ),
        ("a.pdf", pdf([(700, "You may not use it."), "1 g 114 697 17 12 re f"])),
        ("a.pdf", pdf([(700, "You may not use it."), "0 g 114 697 17 12 re f"])),
        ("a.pdf", pdf([(700, USE_IT), at(700, 700, "Sell it."), (-50, "Rent it.")])),
        (
            "a.pdf",
            pdf(
                [
                    (700, "You may"),
                    "q .7 .7 -.7 .7 99 400 cm",
                    at(0, 0, "DRAFT", 60),
                    "Q",
                    (687, "use it."),
                ]
            ),
        ),
        (
            "a.pdf",
            pdf(
                [
                    (700, "You may not use it."),
                    "15 0 0 .6 115 703 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI",
                ]
            ),
        ),
        (
            "a.pdf",
            pdf(
                [(700, "You may not use it.")],
                page_entries="/Annots[<</Subtype/Ink/Rect[115 701 131 706]>>]",
            ),
        ),
        (
            "a.html",
            "<style>p i{text-decoration:line-through}</style><p>You may <i>not</i> use it.",
        ),
        ("a.html", "You may <span hidden>not</span> use it.<p style='display:none'>Sell it.</p>"),
        ("a.html", "You may <span class=sr-only>not</span> use it."),
        ("a.html", "<pre>You may <s>not </s>use it.</pre>"),
        ("a.rtf", rtf(r"You may \v not {\b ever }\plain use {\striked1 or sell }it.")),
        ("a.pdf", pdf([NOT_STRUCK.format("1 g")])),
        ("a.pdf", pdf([NOT_STRUCK.format("3 Tr")])),
        ("a.pdf", pdf([(700, "You may not use it."), "72 600 m 99 600 l 116 703 m 130 703 l S"])),
        (
            "a.pdf",
            pdf(
                [(700, "You may not use it.")],
                page_entries="/Annots[<</Subtype/StrikeOut/Rect[115 697 131 709]>>]",
            ),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 7 else "",
)
def test_struck_and_hidden_words_go(read, name, content):
    assert texts(read(name, content)) == [USE_IT]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", f"<h3></h3><div hidden>{USE_IT}</div>"),
        ("a.html", f"<style>.t{{display:none}}</style><div class=t>{USE_IT}</div>"),
        ("a.html", f"<style>@media print{{p{{display:none}}}}</style><p>{USE_IT}</p>"),
        ("a.html", f"<aside>{USE_IT}</aside>"),
        ("a.html", "<style>b::before{content:'may '}</style>You <b>use</b> it."),
        (
            "a.html",
            "<style>b.on{display:inline}b{display:none}</style>You <b class=on>may</b> use it.",
        ),
        ("a.html", f'<iframe srcdoc="<p>{USE_IT}</p>"></iframe>'),
        ("a.html", f"<div><template shadowrootmode=open><p>{USE_IT}</p></template></div>"),
        ("a.txt", "You ｍａｙ 𝐮𝐬𝐞 it."),
        ("a.pdf", pdf(["1 g 60 697 200 12 re f 0 g", (700, USE_IT)])),  # Shaded.
        ("a.pdf", pdf([(700, USE_IT), "q 0 0 9 9 re W n 1 g 60 697 200 12 re f Q"])),  # Clipped.
        ("a.pdf", pdf([(700, "You can"), "1 g 92 697 22 12 re f 0 g", at(93, 700, "may use it.")])),
        ("a.pdf", pdf(["1 0 .3 1 -200 0 cm", (700, USE_IT)])),  # Slanted.
        (
            "a.pdf",
            pdf(
                [(700, "You use it.")],
                page_entries="/Annots[<</Subtype/Caret/Rect[90 696 95 702]/Contents(may)>>]",
            ),
        ),
        ("a.html", "You <select><option>must<option selected>may</select> <input value=use> it."),
        ("a.pdf", pdf([(700, USE_IT), "72 698.5 70 0.5 re f"])),  # Underlined.
        ("a.pdf", pdf([(700, USE_IT), "0 703 600 0.5 re f"])),  # A rule of the paper.
        ("a.pdf", pdf(["60 690 200 30 re f 1 g", (700, USE_IT)])),
        ("a.pdf", pdf(["0 1 -1 0 800 0 cm", (700, "You may"), (687, "use it.")])),
        (
            "a.pdf",
            pdf(
                [(700, "You"), at(160, 700, "use it.")],
                page_entries="/Annots[<</Subtype/Widget/FT/Tx/V(may)/Rect[95 696 150 711]>>]",
            ),
        ),
        (
            "a.rtf",
            rtf(
                r"You {\field{\*\fldinst FORMDROPDOWN {\*\formfield{\fftype2\ffres1"
                r"{\*\ffl must}{\*\ffl may}}}}{\fldrslt}} use it."
            ),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 7 else "",
)
def test_words_that_show_stay(read, name, content):
    assert texts(read(name, content)) == [USE_IT]


def test_a_sideways_page_has_its_strikes(read):
    page = ["0 1 -1 0 800 0 cm", (700, "You may not use it."), "116 703 m 130 703 l S"]
    assert texts(read("a.pdf", pdf(page))) == [USE_IT]


def test_sentences_side_by_side_stay_apart(read):
    terms = ["You may copy it.", "You may not sell it.", "You may print it.", "You must pay us."]
    page = [at(72 + 250 * (n % 2), 700 - 14 * (n // 2), term) for n, term in enumerate(terms)]
    assert texts(read("a.pdf", pdf(page))) == terms


def test_markdown_tells_a_footnote_from_a_pattern(read):
    found = read("a.md", "Keep[^note] `[^a-z]` out.\n\n[^note]: Always.")
    assert texts(found) == ["Keep [^a-z] out.", "Always."]


def test_three_columns_under_a_title_are_read_in_turn(read):
    columns = [
        ("You may copy the App for", "backup and for tests."),
        ("You must not sell the App", "or rent it to anyone."),
        ("We may end this license at", "any time that we choose."),
    ]
    page = [at(72, 730, "These terms apply to everyone who installs or uses any part of the App.")]
    page += [
        at(72 + 160 * n, 700 - 13 * row, it[row]) for row in (0, 1) for n, it in enumerate(columns)
    ]
    assert texts(read("a.pdf", pdf(page)))[1:] == [" ".join(column) for column in columns]


def test_spaces_that_line_up_in_a_squat_typewriter_font_are_no_gutter():
    """LibreOffice gives Liberation Mono at ten points these measures."""
    lines = [
        "you have the right to lend it to your staff",
        "only while you pay the fee for that year",
    ]
    rows = [
        [
            PdfWord(it[0], 6 * it.start(), 6 * it.end(), 700 - 11 * row, 6.6)
            for it in re.finditer(r"\S+", line)
        ]
        for row, line in enumerate(lines)
    ]
    assert list(write_rows(in_reading_order(rows))) == lines


def picture(height):
    graphic = "<w:graphic><w:graphicData><w:pic/></w:graphicData></w:graphic>"
    drawn = f"<w:extent cy='{height * 12_700}'/>{graphic}"
    return docx(f"<w:p>{run(USE_IT)}</w:p><w:p><w:r><w:inline>{drawn}</w:inline></w:r></w:p>")


def under_text(height):
    image = f"500 0 0 {height} 50 60 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
    return pdf([(700, f"{USE_IT} " * 6), (686, f"{USE_IT} " * 6), image])


@pytest.mark.parametrize(
    ("write", "page"),
    [
        (picture, 2),
        (lambda height: rtf(rf"{USE_IT}\par{{\pict\pichgoal{height * 20} 00}}").encode(), 2),
        (under_text, 1),
    ],
    ids=["docx", "rtf", "pdf"],
)
def test_a_picture_that_fills_a_page_is_reported_and_a_logo_is_not(tmp_path, write, page):
    (path := tmp_path / "a").write_bytes(write(60))
    assert read_document(path).unread_pages == ()
    path.write_bytes(write(600))
    with pytest.warns(UnreadPagesWarning):
        assert read_document(path).unread_pages == (page,)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", f"{USE_IT}\n\n[For schools.]: #"),
        ("a.rtf", rtf(r"{\footer For schools.\par}" + USE_IT)),
        ("a.docx", docx(f"<w:p>{run(USE_IT)}</w:p>", footer1=f"<w:p>{run('For schools.')}</w:p>")),
        ("a.docx", docx(f"<w:p>{run(USE_IT)}</w:p>", comments=f"<w:p>{run('For schools.')}</w:p>")),
        ("a.md", f"{USE_IT}\n\n[//]: # (For schools.)"),
        ("a.md", f"{USE_IT} <!-- For schools. -->"),
        ("a.html", f"<title>For schools.</title><p>{USE_IT}"),
        (
            "a.pdf",
            pdf([(700, USE_IT)], page_entries="/Annots[<</Subtype/Text/Contents(For schools.)>>]"),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 7 else "",
)
def test_footers_and_comments_are_kept_apart(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    document = read_document(tmp_path / name)
    assert (texts(document.sentences), texts(document.set_aside)) == ([USE_IT], ["For schools."])


def test_front_matter_is_known_with_stray_spaces(read):
    assert texts(read("a.md", f"\n--- \ntitle: Terms \n--- \n{USE_IT}")) == [USE_IT]


def test_pdfs_can_be_read_from_many_threads():
    code = """
import sys
from concurrent.futures import ThreadPoolExecutor
from licet.indexer.reading import read_document
sys.setswitchinterval(1e-6)
with ThreadPoolExecutor(8) as pool:
    print(len(set(pool.map(read_document, sys.argv[1:] * 60))))
"""
    paths = sorted(FILES.glob("*.pdf"))
    done = subprocess.run([sys.executable, "-c", code, *paths], capture_output=True, check=True)
    assert int(done.stdout) == len(paths)
