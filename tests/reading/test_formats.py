import io
import pickle
import shutil
import subprocess
import sys
import zipfile

import pypdfium2 as pdfium
import pytest

from licet.indexer.reading import (
    UnreadableFile,
    UnreadPagesWarning,
    limits,
    read_document,
    reference_files,
)
from licet.indexer.reading.reference import reference_text
from tests.reading.writing import docx, pdf, run, texts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("clause", ["Don’t lend the “App” under § 9.", "It is © Müller’s."])
def test_encodings_and_line_ends_give_the_same_result(read, clause, encoding, newline):
    found = read("LICENSE", f"{clause}{newline}It ends.{newline}".encode(encoding))
    assert [(s.text, s.line) for s in found] == [(clause, 1), ("It ends.", 2)]


@pytest.mark.parametrize("name", ["COPYING", "terms.txt", "terms.rtf"])
def test_rtf_is_known_by_its_content(read, name):
    assert texts(read(name, r"{\rtf1\ansi You may {\i not} lend it.\par}")) == [
        "You may not lend it."
    ]


def test_rtf_keeps_list_numbers_and_footnotes_but_not_deletions_or_addresses(read):
    found = read(
        "terms.rtf",
        r"{\rtf1{\footer Page 1\par}You may {\deleted\revauthdel1 not }do this:\par"
        r"{\listtext\pard\plain (a)\tab}copy caf\'e9 {\footnote Fees apply.}menus;\par"
        r'{\listtext (b)\tab}see {\field{\*\fldinst{HYPERLINK "https://example.com"}}'
        r"{\fldrslt{\ul our site}}}.\par}",
    )
    assert [(s.text, s.section) for s in found] == [
        ("You may do this:", None),
        ("copy café menus;", "(a)"),
        ("see our site.", "(b)"),
        ("Fees apply.", None),
    ]


def test_docx_reads_as_with_its_changes_accepted(read):
    body = (
        f"<w:p>{run('You may ')}<w:ins>{run('not ')}</w:ins>"
        "<w:del><w:r><w:delText>freely </w:delText></w:r></w:del>"
        f"<w:moveFrom>{run('always ')}</w:moveFrom><w:hyperlink>{run('sub')}</w:hyperlink>"
        f"<w:r><w:noBreakHyphen/></w:r>{run('let it.')}</w:p>"
    )
    footnotes = f"<w:footnote><w:p>{run('Ask us.')}</w:p></w:footnote>"
    assert texts(read("a.docx", docx(body, footnotes=footnotes))) == [
        "You may not sub-let it.",
        "Ask us.",
    ]


def test_docx_shows_the_numbers_that_word_would(read):
    levels = [("7", "decimal", "%1."), ("2", "decimal", "%1.%2"), ("1", "lowerLetter", "(%3)")]
    numbering = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (start, style, text) in enumerate(levels)
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{numbering}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    body = "".join(
        f'<w:p><w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
        f"{run(text)}</w:p>"
        for depth, text in [(0, "Limits"), (1, "You must not:"), (2, "copy;"), (2, "sell.")]
    )
    found = read("a.docx", docx(body, numbering=numbering))
    assert [(s.section, s.line) for s in found] == [
        ("7", 1),
        ("7.2", 2),
        ("7.2(a)", 3),
        ("7.2(b)", 4),
    ]


def test_pdf_joins_a_word_over_a_page_break_and_drops_the_footer(read):
    first = [(700, "Fees are final."), (110, "You must keep the results con\\256-")]
    second = [(700, "dential at all times. It ends.")]
    found = read(
        "a.pdf", pdf([*first, (75, "EULA v2, page 1.")], [*second, (75, "EULA v2, page 2.")])
    )
    assert [(s.text, s.page) for s in found] == [
        ("Fees are final.", 1),
        ("You must keep the results confidential at all times.", 1),
        ("It ends.", 2),
    ]


def test_pdf_mends_hyphens_within_a_page(read):
    lines = [(700, "You may not redis-"), (687, "tribute this non-"), (674, "commercial build.")]
    assert texts(read("a.pdf", pdf(lines))) == [
        "You may not redistribute this non-commercial build."
    ]


def test_a_scanned_pdf_is_an_error(read):
    with pytest.raises(UnreadableFile, match="has no text"):
        read("a.pdf", pdf([]))


def test_a_scanned_page_among_others_is_an_error(read):
    with pytest.raises(UnreadableFile, match=r"scanned pages with no text \(2\)"):
        read("a.pdf", pdf([(700, "It begins.")], [], [(700, "It ends.")]))


def test_a_last_page_that_is_a_picture_is_reported(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf([(700, "It begins.")], [(700, "It ends.")], []))
    with pytest.warns(UnreadPagesWarning, match="in place of text on page 3"):
        assert read_document(tmp_path / "a.pdf").unread_pages == (3,)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", b"<p>Use it.</p><footer><a>For schools.</a></footer>"),
        ("a.html", b"<!-- For schools. --><html><p>Use it.</p>"),
        ("a.html", b'<p>Use it.<img alt="For schools."></p>'),
        ("a.md", b"Use it.\n\n<!-- For schools. -->"),
        ("a.md", b"Use it. ![For schools.](a.png)"),
        ("a.md", b"Use it. ![](badge/For-schools..svg?style=flat)"),
        ("a.html", b'<p>Use it.<img src="For%20schools..png"></p>'),
        ("a.pdf", pdf([(700, "Use"), (30, "For schools.")], [(600, "it."), (30, "For schools.")])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_running_text_is_set_aside(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    document = read_document(tmp_path / name)
    assert (texts(document.sentences), texts(document.set_aside)) == (["Use it."], ["For schools."])


def test_html_gives_the_terms_alone_with_their_source_lines(read):
    page = """<!DOCTYPE html><html><head><title>Shop</title><style>p {color: red}</style></head>
        <body><nav><a href="/">Home</a></nav><div class="navbar">Pricing</div>
        <script>let a = "<p>You may sell.</p>"</script><h2>Small print</h2>
        <p>Fees are <del>not</del> final.
        You must <b>not</b>:</p>
        <ol type="a"><li><p>copy &lt;it&gt;;</p>
        <li>sell it.</ol><footer>Careers</footer><footer>You may not frame it.</footer>"""
    assert [(s.text, s.line, s.section, s.heading) for s in read("terms", page)] == [
        ("Small print", 3, "Small print", True),
        ("Fees are final.", 4, "Small print", False),
        ("You must not:", 5, "Small print", False),
        ("copy <it>;", 6, "Small print (a)", False),
        ("sell it.", 7, "Small print (b)", False),
        ("You may not frame it.", 7, "Small print", False),
    ]


def test_scripts_and_drawings_do_not_count_as_nesting(read):
    page = f"<script>{'if (a<b ) c();' * 4000}</script><svg>{'<path d=M0 />' * 4000}</svg>Use it."
    assert texts(read("a.html", page)) == ["Use it."]


def test_utf8_that_was_typed_into_rtf_is_read(read):
    assert texts(read("a.rtf", r"{\rtf1 You can’t sell the “App”.}")) == [
        "You can’t sell the “App”."
    ]


def test_a_nul_in_markdown_is_dropped(read):
    assert texts(read("a.md", "Use it.\0 " + "It is free. " * 20))[0] == "Use it."


def test_a_lone_soft_hyphen_is_no_sentence(read):
    assert texts(read("a.txt", "\xad\n\nUse it.")) == ["Use it."]


def test_markdown_loses_its_markup_but_not_its_placeholders(read):
    found = read(
        "LICENSE.md",
        "---\ntitle: x\n---\n# Small print\n\nCopyright <year> <owner>\n\n## You may not\n\n"
        "1. **copy** [the App](https://example.com);\n1. sell ~~or use~~ <b>it</b>.\n",
    )
    assert [(s.text, s.line, s.lead_in, s.heading) for s in found] == [
        ("Small print", 4, "", True),
        ("Copyright <year> <owner>", 6, "", False),
        ("You may not", 8, "", False),
        ("copy the App;", 10, "You may not", False),
        ("sell it.", 11, "You may not", False),
    ]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.c", '#include <a.h>\n/* You may not\n * sell it. */\nchar *s = "// no";\n'),
        ("a.js", "let a = 1;\n// You may not\n// sell it.\nlet b = 2;\n"),
        ("a.py", "#!/usr/bin/python\n# You may not\n# sell it.\nprint('# no')\n"),
        ("a.py", 'import a\n"""You may not\nsell it."""\nb = 1\n'),
        ("a.bat", "@echo off\nREM You may not\nREM sell it.\necho no\n"),
        ("a.xml", "<a>\n<!-- You may not\n  sell it. -->\nno</a>\n"),
        ("a.html", "\n<!-- You may not\n  sell it. -->\n"),
        ("a.md", "\n# You may not\n# sell it.\n"),
    ],
)
def test_a_source_file_gives_its_comments(read, name, source):
    assert [(s.text, s.line) for s in read(name, source)] == [("You may not sell it.", 2)]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b" \n\n", "has no text"),
        ("a.c", b"int a;\n", "has no text"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(200), "is not a document"),
        ("a.pdf", b"%PDF-1.4 cut", "cannot be read as a PDF"),
        ("a.docx", docx("<w:p>")[:50], "cannot be read"),
        ("a.docx", docx("<w:p>"), "cannot be read as a Word document"),
        ("a.rtf", rb"{\rtf1 You may {\b", "cut short"),
        ("a.docx", docx("<w:p>" * 300 + "</w:p>" * 300), "nested deeper"),
        ("a.html", b"<div>" * 4000, "nested deeper"),
        ("a.html", b"<x-y/>" * 4000, "nested deeper"),
        ("a.html", b"<p " + b"a " * 2000 + b">", "too tangled"),
        ("a.md", b"a\n> ***\n" * 2000, "too tangled"),
        ("a.md", b"- " * 100 + b"no", "nested deeper"),
        ("a.rtf", b"{\\rtf1" + b"{" * 300, "nested deeper"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_an_error_that_says_why(read, name, content, reason):
    with pytest.raises(UnreadableFile, match=name) as caught:
        read(name, content)
    assert reason in pickle.loads(pickle.dumps(caught.value)).reason


def test_sizes_past_the_limits_are_refused(read, tmp_path):
    with (tmp_path / "big.pdf").open("wb") as sparse:
        sparse.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(UnreadableFile, match="limit of 200 MB"):
        read_document(tmp_path / "big.pdf")
    with pytest.raises(UnreadableFile, match="limit of 20 MB"):
        read("big.txt", b"a" * (limits.MAX_TEXT_BYTES + 1))

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as package:
        package.writestr("word/document.xml", "")
        package.filelist[0].file_size = limits.MAX_UNPACKED_BYTES + 1
    with pytest.raises(UnreadableFile, match="unpacks to over the limit"):
        read("big.docx", archive.getvalue())

    book = pdfium.PdfDocument.new()
    for _ in range(limits.MAX_PAGES + 1):
        book.new_page(10, 10).close()
    book.save(tmp_path / "long.pdf")
    with pytest.raises(UnreadableFile, match="5,000 pages"):
        read_document(tmp_path / "long.pdf")


STRUCTURED = """<html><meta charset="utf-8"><h1>Beta Agreement</h1><p>You must not:</p>
<ol type="a"><li>decompile the “App”;</li><li>allow anyone to:<ol type="i"><li>rent it; or</li>
<li>lend it;</li></ol></li><li>see <a href="https://example.com">our code</a>.</li></ol>
<p>You may:</p><ul><li>Copy it once</li><li>Print it</li></ul><p>Fees are final.</p></html>"""


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("suffix", ["docx", "rtf", "pdf", "html"])
def test_a_license_saved_by_libreoffice_gives_the_same_sentences(suffix, tmp_path_factory):
    folder = tmp_path_factory.mktemp(suffix)
    (mpl,) = (path for path in reference_files() if path.stem == "mpl-2.0")
    (folder / "mpl.txt").write_text(reference_text(mpl)[1], encoding="utf-8-sig")
    (folder / "beta.html").write_text(STRUCTURED, encoding="utf-8")
    profile = (tmp_path_factory.getbasetemp() / "libreoffice").as_uri()
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", suffix]
    originals = {
        folder / "mpl.txt": "Text (encoded):UTF8",
        folder / "beta.html": "HTML (StarWriter)",
    }
    for original, reader in originals.items():
        options = [f"--infilter={reader}", "--outdir", folder / "out", original]
        subprocess.run([*command, *options], check=True, timeout=300)

    def outline(path):
        return [(s.text, s.section, s.lead_in, s.heading) for s in read_document(path).sentences]

    for original in originals:
        assert outline(folder / "out" / f"{original.stem}.{suffix}") == outline(original)


def test_importing_the_package_loads_no_format_library():
    heavy = {"numpy", "chardet", "pypdfium2", "selectolax", "markdown_it", "python_calamine"}
    code = f"import sys, licet.indexer.reading; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
