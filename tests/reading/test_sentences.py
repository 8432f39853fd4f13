import textwrap

import pytest

from licet.indexer.reading import split_text


def texts(text):
    return [sentence.text for sentence in split_text(text)]


def lead_ins(text):
    return {sentence.text: sentence.lead_in for sentence in split_text(text)}


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_items_have_their_own_line_section_and_lead_in(gap):
    lines = ["4.1 You must not:", "(a) decompile the App;", "(b) rent it; or", "(c) sell it."]
    found = [(s.text, s.line, s.section, s.lead_in) for s in split_text(gap.join(lines))]
    step = len(gap)
    assert found == [
        ("You must not:", 1, "4.1", ""),
        ("decompile the App;", 1 + step, "4.1(a)", "You must not:"),
        ("rent it; or", 1 + 2 * step, "4.1(b)", "You must not:"),
        ("sell it.", 1 + 3 * step, "4.1(c)", "You must not:"),
    ]


@pytest.mark.parametrize(
    "listed",
    [
        "1. copy the App\n2. sell the App",
        "a) Copy the App.\nb) Sell the App.",
        "i. copy the App,\nii. sell the App.",
        "- copy the App\n- sell the App",
        "- copy the App,\n- sell the App",
        "* Copy the App\n* Sell the App",
        "•\ncopy the App\n•\nsell the App",
        "(a)\n\ncopy the App\n\n(b)\n\nsell the App",
        "\n(1) Copy Software\n\n(2) Sell Software",
        "\ncopy the App;\n\nsell the App.",
        "\ncopy the App\n\nsell the App",
        "\nCopy the App.\n\nSell the App.",
        "  copy the App to more than one machine;\n  sell the App.",
        "Copy the App\nSell the App",
    ],
)
@pytest.mark.parametrize("lead_in", ["You must not:", "YOU MUST NOT:"])
def test_a_list_gives_its_lead_in_to_every_item_and_to_nothing_after(lead_in, listed):
    found = split_text(f"{lead_in}\n{listed}\n\nThe fee is final.")
    assert [sentence.lead_in for sentence in found] == ["", lead_in, lead_in, ""]
    assert [s.text.split()[0].lower() for s in found] == ["you", "copy", "sell", "the"]
    assert not any(sentence.heading for sentence in found)


def test_a_lead_in_needs_no_colon():
    assert lead_ins("You may not\n\n* copy it;\n\n* sell it.")["sell it."] == "You may not"


def test_nested_lists_join_their_lead_ins_outermost_first():
    found = split_text(
        "2. You must not:\n(a) allow others to:\n(i) copy it; or\n(ii) sell it;\n(b) rent it.\n"
        "3. Fees are final."
    )
    assert [(s.section, s.lead_in) for s in found[2:]] == [
        ("2(a)(i)", "You must not:\nallow others to:"),
        ("2(a)(ii)", "You must not:\nallow others to:"),
        ("2(b)", "You must not:"),
        ("3", ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "You may:\n(a) copy it.\nYou may not:\n(a) sell it.",
        "You may:\n- copy it.\nYou may not:\n- sell it.",
        "- You may:\n- copy it.\n- You may not:\n- sell it.",
        "- You may:\n  - copy it.\n- You may not:\n  - sell it.",
        "You may:\n\ncopy it.\n\nYou may not:\n\nsell it.",
        "You may:\n\n(a) copy it.\n\nYou may not:\n\n(b) sell it.",
        "1. You may:\n1.1 copy it.\n2. You may not:\n2.1 sell it.",
    ],
)
def test_a_second_list_has_its_own_lead_in(text):
    assert lead_ins(text) == {
        "You may:": "",
        "copy it.": "You may:",
        "You may not:": "",
        "sell it.": "You may not:",
    }


def test_a_titled_section_is_not_an_item_of_the_list_whose_numbers_it_continues():
    found = lead_ins("You may not:\n1. copy it;\n2. sell it.\n\n3. Term. It lasts a year.")
    assert found["It lasts a year."] == ""


def test_a_number_in_brackets_after_its_word_is_not_the_next_item():
    assert texts("(1) It lasts for two\n(2) years.") == ["It lasts for two (2) years."]


def test_the_ninth_letter_is_not_a_numeral():
    items = "\n".join(f"({letter}) do {letter};" for letter in "abcdefghij")
    assert [s.section for s in split_text(f"1. You may:\n{items}")][-2:] == ["1(i)", "1(j)"]


INLINE = (
    "Under Section 3. of this non-exclusive license you must not: (a) copy more than two (2) "
    "files of the App; (b) use version 2.1 of the App in a machine-readable form; or (c) sell it "
    "to Acme, Inc. or its agents - whoever they are."
)


@pytest.mark.parametrize("width", range(30, 100, 3))
def test_an_inline_list_is_one_sentence_however_it_wraps(width):
    assert texts(textwrap.fill(INLINE, width)) == [INLINE]


@pytest.mark.parametrize("width", [45, 60, 80, 1000])
def test_items_that_are_sentences_are_items_even_inside_a_paragraph(width):
    text = "Use is allowed if these terms are met: 1. Copies keep this notice. 2. Names stay ours."
    found = split_text(textwrap.fill(text, width))
    assert [(s.text, s.section, s.lead_in) for s in found[1:]] == [
        ("Copies keep this notice.", "1", "Use is allowed if these terms are met:"),
        ("Names stay ours.", "2", "Use is allowed if these terms are met:"),
    ]


def test_an_item_that_breaks_out_of_an_inline_list_keeps_the_lead_in():
    assert lead_ins("You must not (a) copy it; (b) rent it;\n\n(c) sell it.")["sell it."] == (
        "You must not"
    )


@pytest.mark.parametrize(
    "sentences",
    [
        ["Art. 7.1 and 17 U.S.C. 101 bind Beta, Inc. and its staff.", "Fees are due."],
        ["It is made by Beta, Inc.", "You may use it."],
        ["The U.S. Government has rights, e.g. Restricted Rights.", "See No. 5 and v. 2.0."],
        ["Write to Dr. J. R. Smith.", "He will answer."],
        ['It comes "as is."', "(Nothing else applies.)", "Is that clear?", "Yes!"],
        ["See Exhibit A.", "Fees are listed there."],
        ["ACME CO. AND ITS STAFF GIVE NO WARRANTY.", "USE IT AT YOUR OWN RISK."],
        ["you may use it.", "you may not sell it."],
    ],
)
def test_abbreviations_and_citations_do_not_end_a_sentence(sentences):
    assert texts(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "text",
    ["(c) 2021 Beta Ltd", "J. Smith wrote it.", "2.5 million copies exist.", "30 Days are free."],
)
def test_look_alikes_of_markers_stay_in_the_text(text):
    assert texts(text) == [text]


@pytest.mark.parametrize(
    ("text", "heading", "section"),
    [
        ("5. Termination. This license ends.", "Termination.", "5"),
        ("5. Termination\nThis license ends.", "Termination", "5"),
        ("Section 5 -- Ending It\n\nThis license ends.", "Ending It", "5"),
        ("TERMINATION: This license ends.", "TERMINATION:", "TERMINATION"),
        ("Term and termination\n=====\nThis license ends.", "Term and termination", None),
    ],
)
def test_headings_are_sentences_of_their_own(text, heading, section):
    title, body = split_text(text)
    assert (title.text, title.heading) == (heading, True)
    assert (body.text, body.heading) == ("This license ends.", False)
    assert body.section == (section or heading)


@pytest.mark.parametrize(
    "line",
    [
        "No commercial use.",
        "NO WARRANTY IS GIVEN",
        "Non-Commercial Use Only",
        "All Rights Reserved",
        "COMMERCIAL USE PROHIBITED",
        "KEEP THIS NOTICE",
        "Free For Personal Use",
        "Commercial use: Not allowed without a key",
    ],
)
@pytest.mark.parametrize("number", ["", "3. "])
def test_a_short_operative_line_is_never_a_heading(number, line):
    first, _ = split_text(f"{number}{line}\n\nThe fee is final.")
    assert (first.text, first.heading) == (line, False)


@pytest.mark.parametrize(
    ("cut", "whole"),
    [
        ("sub-\nlicense", "sublicense"),
        ("WAR-\nRANTY", "WARRANTY"),
        ("obfus-\ncators", "obfuscators"),
        ("non-\nprofit", "non-profit"),
        ("royalty-\nfree", "royalty-free"),
        ("machine-\nreadable", "machine-readable"),
        ("pre-\nand post-sale", "pre- and post-sale"),
        ("con\xad\nfidential", "confidential"),
        ("con\xadﬁ\u200bdential\x07", "confidential"),
    ],
)
def test_cut_words_are_mended_and_later_lines_keep_their_numbers(cut, whole):
    first, second = split_text(f"It says {cut} here.\nIt ends.")
    assert first.text == f"It says {whole} here."
    assert second.line == 2 + cut.count("\n")


def test_a_sentence_runs_on_over_a_page_break():
    assert texts("You may not\n\f\nRent the App.") == ["You may not Rent the App."]


def test_a_copyright_notice_needs_no_full_stop():
    found = texts("Copyright (c) 2020 Beta and Friends\nPermission is given to use it.")
    assert found == ["Copyright (c) 2020 Beta and Friends", "Permission is given to use it."]


PLAIN = """\
You may not redis-
tribute this non-
commercial build, unless you:

  * keep this notice; and
  * pay the fee.

It comes with no warranty."""


def framed(top, left, right, bottom):
    lines = [
        f"{left}{line:<36}{right}" if right else f"{left}{line}".rstrip()
        for line in PLAIN.split("\n")
    ]
    return "\n".join([top, *lines, bottom])


@pytest.mark.parametrize(
    "frame",
    [
        ("/*", " * ", "", " */"),
        ("/*", "   ", "", "*/"),
        ("", "/* ", " */", ""),
        ("", "// ", "", ""),
        ("", "# ", "", ""),
        ("", "REM ", "", ""),
        ("", "-- ", "", ""),
        ("", ";; ", "", ""),
        ("", "> ", "", ""),
        ("<!--", "  ", "", "-->"),
        ("*" * 40, "* ", " *", "*" * 40),
        ("/" + "*" * 40, " * ", " *", "*" * 40 + "/"),
        ("#" * 40, "# ", " #", "#" * 40),
        ("+" + "-" * 38 + "+", "| ", " |", "+" + "-" * 38 + "+"),
    ],
)
def test_comments_and_boxes_give_the_sentences_of_the_plain_text(frame):
    expected = [(s.text, s.line + 1, s.lead_in) for s in split_text(PLAIN)]
    assert expected[0][0] == "You may not redistribute this non-commercial build, unless you:"
    assert len(expected) == 4
    assert [(s.text, s.line, s.lead_in) for s in split_text(framed(*frame))] == expected


def test_blank_text_has_no_sentences():
    assert split_text(" \n\n-----\n") == ()


def test_a_two_megabyte_line_with_no_full_stop_is_one_sentence():
    line = "and so on " * 200_000
    assert texts(line) == [line.strip()]


@pytest.mark.parametrize("above", ["Commercial use | No", "1. What you can do"])
def test_a_row_or_a_plain_title_does_not_run_into_the_next_paragraph(above):
    sentences = split_text(f"{above}\n\nDistribution is allowed.")
    assert [each.text for each in sentences] == [
        above.removeprefix("1. "),
        "Distribution is allowed.",
    ]
