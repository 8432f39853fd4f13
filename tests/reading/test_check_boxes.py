"""A check box stays with its option, and only a ticked one grants anything."""

from itertools import pairwise

import pytest

from licet.indexer.claims import interpret
from licet.indexer.reading import split_text
from tests.reading.writing import USE_IT, at, pdf, rtf, sentences, texts


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "- [ ] You may sell it. You may lend it.\n- [x] You may use it."),
        ("a.txt", "[ ] You may sell it. You may lend it.\n[x] You may use it."),
        ("a.txt", "\uf0a8 You may sell it. You may lend it.\n\uf0fe You may use it."),
        ("a.txt", "☐ You may sell it. You may lend it.\n☑ You may use it."),
        ("a.txt", "You may sell it. You may lend it. ☐\nYou may use it. ☑"),
        (
            "a.html",
            "<p><i role=checkbox aria-checked=false></i>You may sell it. You may lend it."
            "<p><i role=checkbox aria-checked=true></i>You may use it.",
        ),
        (
            "a.html",
            "<p><input type=checkbox>You may sell it. You may lend it."
            "<p><input type=checkbox checked>You may use it.",
        ),
        (
            "a.rtf",
            rtf(
                r"{\fonttbl{\f1\fcharset2 Wingdings;}}{\f1\'a8} "
                r"You may sell it. You may lend it.\par"
                r"{\field{\*\fldinst{\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}} "
                "You may use it."
            ),
        ),
    ],
    ids=lambda value: value if len(value) < 7 else "",
)
def test_a_box_stays_with_its_option(read, name, content):
    assert [(s.lead_in, s.text) for s in read(name, content)] == [
        ("", "☐ You may sell it."),
        ("☐", "You may lend it."),
        ("", "☑ You may use it."),
    ]


def ring(x, y, size):
    """A circle of four curves."""
    near, far, half = 0.224 * size, 0.776 * size, size / 2
    curves = [
        (0, far, near, size, half, size),
        (far, size, size, far, size, half),
        (size, near, far, 0, half, 0),
        (near, 0, 0, near, 0, half),
    ]
    drawn = (" ".join(str(it + (x, y)[n % 2]) for n, it in enumerate(curve)) for curve in curves)
    return f"{x} {y + half} m {' c '.join(drawn)} c"


def sides(x, y):
    corners = [(x, y), (x + 9, y), (x + 9, y + 9), (x, y + 9), (x, y)]
    return " ".join(f"{a} {b} m {c} {d} l S" for (a, b), (c, d) in pairwise(corners))


OPTIONS = [(700, "You may sell it."), (680, USE_IT)]
SQUARES = "56 699 9 9 re 56 679 9 9 re S"
TICK = "58 684 m 60 681 l 64 687 l S"


@pytest.mark.parametrize(
    ("drawn", "entries"),
    [
        (f"{SQUARES} {TICK}", ""),
        (f"{SQUARES} 56 679 m 65 688 l S 56 688 m 65 679 l S", ""),
        (f"{SQUARES} {at(57, 680, 'X', 9)}", ""),
        (SQUARES, "/Annots[<</Subtype/Ink/Rect[55 678 68 691]>>]"),
        (f"{sides(56, 699)} {sides(56, 679)} {TICK}", ""),
        (f"56 699 9 9 re 57 700 7 7 re f* 56 679 9 9 re f 1 G {TICK}", ""),
        (f"{ring(56, 699, 9)} S {ring(56, 679, 9)} S {ring(58, 681, 5)} f", ""),
        (f"300 699 9 9 re 300 679 9 9 re S q 1 0 0 1 244 0 cm {TICK} Q", ""),
    ],
    ids=["tick", "cross", "typed", "ink", "four lines", "solid", "round", "behind"],
)
def test_a_box_that_a_pdf_only_draws_is_read(read, drawn, entries):
    found = read("a.pdf", pdf([*OPTIONS, drawn], page_entries=entries))
    assert texts(found) == ["☐ You may sell it.", f"☑ {USE_IT}"]


@pytest.mark.parametrize(
    "drawn",
    [
        f"{ring(56, 699, 8)} S {ring(56, 679, 8)} S",
        "56 699 8 8 re 56 679 8 8 re f",
        "56 500 9 9 re S",
        "71 698 10 11 re S",
    ],
    ids=["rings", "solid squares", "beside nothing", "around a letter"],
)
def test_other_small_shapes_are_no_boxes(read, drawn):
    assert texts(read("a.pdf", pdf([*OPTIONS, drawn]))) == ["You may sell it.", USE_IT]


@pytest.mark.parametrize("answers", ["☐ Yes ☑ No", "☒ No / ☐ Yes"])
def test_a_question_is_read_with_its_ticked_answer(answers):
    assert texts(split_text(f"Commercial use: {answers}")) == ["Commercial use: No"]


def test_an_empty_box_inside_a_sentence_grants_nothing():
    (reading,) = interpret(split_text("The Customer ☐ may sublicense the Tool."))
    assert not reading.claims


def test_a_short_option_ends_with_its_line():
    assert split_text("☐ You may sell the Software.\nYou must not rent it.")[1].lead_in == ""


def test_only_a_ticked_option_grants_anything():
    _, unticked, ticked = interpret(sentences("ticks.docx"))
    assert not unticked.claims
    assert {relation.stance for relation in unticked.relations} == {"states"}
    assert {claim.stance for claim in ticked.claims} >= {"may"}
