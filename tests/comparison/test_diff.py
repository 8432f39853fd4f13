import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.rewrapping import diffs, rewrap
from licet.indexer import LicetError
from licet.indexer.reading.reference import reference_files
from licet.retrieval import diff
from licet.retrieval.comparison.alignment import align
from licet.retrieval.comparison.wording import MOST_SENTENCES, Wording
from tests.license_texts import EULA, PAID_KEY, document, reference, write


def changes(old, new):
    result = diff(None, document(new), old=document(old))
    return [(change.kind, change.old, change.new) for change in result.changes]


@pytest.mark.parametrize(
    "notice",
    [
        "MIT License\n\nCopyright (c) 2031 Jane Roe\n\n",
        "The MIT License (MIT)\nCopyright © 2009-present the pelican developers (see AUTHORS)\n\n",
        "Copyright 2020 Jane Roe <jane@example.org>. All rights reserved.\n\n",
        "Copyright (c) 2020 Jane Roe ",
    ],
)
def test_wrapping_title_holder_and_year_are_not_changes(notice):
    result = diff(None, document(notice + rewrap(reference("mit"), 50)))
    assert (result.old, result.similarity, result.changes) == ("mit", 1, ())


def test_a_holder_named_inside_the_terms_is_not_a_change():
    text = " ".join(reference("bsd-new").split())
    named = text.replace("the ORGANIZATION", "Blue Heron Labs")
    named = named.replace("THE COPYRIGHT HOLDERS AND CONTRIBUTORS", "BLUE HERON LABS")
    assert named != text
    assert changes(text, named) == []


DEAL = (
    'Copyright 2024 Zenko Corp.\n\nThis Agreement is between Zenko Corp. ("Zenko") and Orbix Inc. '
    '("Orbix"). Zenko grants Orbix a license to use the Tool. Zenko shall defend Orbix against '
    "all claims. Zenko may end this Agreement at any time."
)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Zenko shall defend Orbix", "Orbix shall defend Zenko"),
        ("Zenko may end", "Orbix may end"),
        ("Zenko may end", "Quillon may end"),
    ],
)
def test_a_right_that_changes_hands_is_a_change(before, after):
    [(_, old, new)] = changes(DEAL, DEAL.replace(before, after))
    assert before in old and after in new


def test_a_licensor_renamed_throughout_is_not_a_change():
    assert changes(DEAL, DEAL.replace("Zenko", "Quillon")) == []


@pytest.mark.parametrize(
    ("key", "holder"),
    [
        ("mit", "THE AUTHORS OR COPYRIGHT HOLDERS"),
        ("bsd-new", "THE COPYRIGHT HOLDERS AND CONTRIBUTORS"),
        ("isc", "THE AUTHOR"),
    ],
)
def test_another_holder_of_a_permissive_license_is_not_a_change(key, holder):
    text = " ".join(reference(key).split())
    one, other = (text.replace(holder, it) for it in ("JO ROE", "THE HERON SOFTWARE FOUNDATION"))
    assert one != text
    assert changes(one, other) == changes(text, other) == []


def test_a_restriction_in_a_copyright_line_is_a_change():
    notice = "Copyright 2020 Acme, for non-commercial use only."
    assert changes(EULA, f"{notice}\n\n{EULA}") == [("added", None, notice)]


def test_one_sentence_added_to_mit():
    result = diff(None, document(f"{reference('mit')}\n{PAID_KEY}\n"))
    assert result.old == "mit"
    assert [(it.kind, it.old, it.new) for it in result.changes] == [("added", None, PAID_KEY)]


def test_apache_without_its_appendix_is_not_taken_for_a_variant():
    result = diff(None, document(reference("apache-2.0").partition("END OF TERMS")[0]))
    assert result.old == "apache-2.0"
    assert {change.kind for change in result.changes} <= {"removed"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("You may install", "You may not install"),
        ("You must pay", "You need not pay"),
        ("Licensor may audit", "Licensor must audit"),
        ("is governed", "is not governed"),
    ],
)
def test_a_changed_stance_is_reversed_and_comes_first(before, after):
    found = changes(EULA, "Hello there, we like you.\n\n" + EULA.replace(before, after))
    assert [kind for kind, _, _ in found] == ["reversed", "added"]
    assert before in found[0][1] and after in found[0][2]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("30 days", "10 days"),
        ("two computers", "ten computers"),
        ("Licensor may audit", "Licensee may audit"),
        ("unless Acme agrees in writing", "unless a court orders it"),
        ("California", "Texas"),
        ("Section 3", "Section 1"),
    ],
)
def test_a_changed_number_party_or_condition_is_reworded(before, after):
    [(kind, old, new)] = changes(EULA, EULA.replace(before, after))
    assert kind == "reworded" and before in old and after in new


def test_a_changed_amount_or_currency_is_reworded():
    for price in ("$15 (fifteen)", "€1.5 (fifteen)"):
        found = changes("The fee is $1.5 (fifteen) a seat.", f"The fee is {price} a seat.")
        assert [kind for kind, _, _ in found] == ["reworded"]


def test_renumbering_and_the_references_that_follow_it_are_not_changes():
    text = EULA.replace("Section 3", "Section 13").replace("(a)", "(i)").replace("(b)", "(ii)")
    for number in "12345":
        text = text.replace(f"\n{number}. ", f"\n1{number}. ")
    assert changes(EULA, text.replace("(c) publish", "(iii) publish")) == []


def test_splitting_joining_and_moving_sentences_are_not_changes():
    inline = (
        EULA.replace(":\n\n(a)", ": (a)").replace(";\n\n(b)", "; (b)").replace("r\n\n(c)", "r (c)")
    )
    *rest, last = inline.replace("30 days. Licensor", "30 days; Licensor").split("\n\n")
    assert changes(EULA, "\n\n".join([last, *rest])) == []


def test_an_item_moved_under_the_opposite_lead_in_is_reversed():
    lists = "You may:\n\n(a) use the Tool;\n\n{}You must not:\n\n(a) sell the Tool;\n\n{}"
    item = "(b) copy the Tool.\n\n"
    found = changes(lists.format(item, ""), lists.format("", item))
    assert found == [("reversed", "copy the Tool.", "copy the Tool.")]


def test_an_address_edited_in_a_lead_in_reverses_nothing():
    text = (
        "Unless you write to Acme at 1 Mill Lane, you must not:\n\n"
        "(a) rent the Tool;\n\n(b) decompile the Tool."
    )
    [(kind, _, new)] = changes(text, text.replace("1 Mill Lane", "7 Quay Road"))
    assert kind == "reworded" and "Quay Road" in new


def test_a_reversed_lead_in_reverses_its_items():
    found = changes(EULA, EULA.replace("You must not:", "You may:"))
    assert {new for kind, _, new in found if kind == "reversed"} >= {
        "reverse engineer the Software;",
        "rent or lease the Software; or",
    }


def test_changes_to_claims_and_facts_come_before_wording_and_typos():
    old = f"We thank our freinds and the softwre team.\n\nOur office is by the river.\n\n{EULA}"
    new = old.replace("softwre", "software").replace("river", "sea").replace("California", "Texas")
    new += "\nWe may sell your personal data to advertisers without telling you."
    found = diff(None, document(new), old=document(old)).changes
    assert [(it.kind, it.alters_terms, it.typo) for it in found] == [
        ("added", True, False),
        ("reworded", True, False),
        ("reworded", False, False),
        ("reworded", False, True),
    ]
    assert "the laws of California" in found[1].lost[0] and "Texas" in found[1].gained[0]


@pytest.mark.parametrize(("before", "after"), [("or lease", "of lease"), ("two", "too")])
def test_one_real_word_for_another_is_no_typo(before, after):
    [change] = diff(None, document(EULA.replace(before, after)), old=document(EULA)).changes
    assert not change.typo


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "You may copy this library under the GPLv2.",
            "You may copy this library under the GPLv2+.",
        ),
        ("It is for firms with < 50 employees.", "It is for firms with > 50 employees."),
        ("The price changes by 5% each year.", "The price changes by -5% each year."),
        ("Commercial use of the Tool ✓", "Commercial use of the Tool ✗"),
    ],
)
def test_a_changed_sign_is_a_change(old, new):
    assert [found[1:] for found in changes(old, new)] == [(old, new)]


@pytest.mark.parametrize(
    "page",
    [
        "---\ntitle: Terms\nnote: {}\n---\nYou may use the App.",
        "You may use the App.\n\n[//]: # ({})",
        "You may use the App.\n\n<!-- {} -->",
    ],
)
def test_a_term_outside_the_running_text_is_compared(tmp_path, page):
    old = write(tmp_path, "old.md", page.format("You may rent the App."))
    new = write(tmp_path, "new.md", page.format("You may not rent the App."))
    [change] = diff(None, new, old=old).changes
    assert (change.kind, change.set_aside, change.new_line) == ("reversed", True, 3)


def test_a_comment_is_a_change_to_a_known_license(run, tmp_path):
    path = write(tmp_path, "LICENSE.md", f"{reference('mit')}\n\n<!-- {PAID_KEY} -->\n")
    done = run("diff", path)
    assert done.returncode == 1 and "outside the running text" in done.stdout


def test_menus_and_dates_outside_the_running_text_are_not_changes(tmp_path):
    page = "<title>Terms {}</title><nav><a>Home</a> <a>{}</a></nav><p>You may use the App."
    old = write(tmp_path, "old.html", page.format(2025, "Blog"))
    assert not diff(None, write(tmp_path, "new.html", page.format(2026, "Jobs")), old=old).changes


@pytest.mark.parametrize(
    ("name", "count"), [("signs.txt", 2), ("ticks.docx", 2), ("unseen.html", 0)]
)
def test_saved_files_differ_only_in_what_they_show(name, count):
    new = Path(__file__).parents[1] / "reading" / "files" / name
    assert len(diff(None, new, old=new.with_suffix(f".old{new.suffix}")).changes) == count


def test_rewrapped_reference_licenses_have_no_changes():
    assert [each.old for each in diffs(reference_files()[::40]) if each.changes] == []


def test_a_reference_that_is_wrapped_to_the_start_of_a_line_is_no_change():
    text = "1. Scope. Your use is subject to the terms in{}Section III. 2. Fees. You must pay."
    assert changes(text.format(" "), text.format("\n")) == []


def test_a_number_that_ends_a_sentence_is_not_taken_for_the_next_ones():
    old = "1. The number of seats is 5.\n\n2. You must pay for each seat."
    assert [kind for kind, _, _ in changes(old, old.replace(" 5.", "."))] == ["reworded"]


def test_a_bundle_is_compared_part_by_part():
    isc = " ".join(reference("isc").split()).replace("with or without fee", "for a fee")
    result = diff(None, document(f"{reference('mit')}\n\n{isc}\n\n{reference('bsd-new')}"))
    assert result.old == "MIT AND ISC AND BSD-3-Clause"
    assert [("for a fee" in it.new, "without fee" in it.old) for it in result.changes] == [
        (True, True)
    ]


def test_the_command_folds_typos_into_one_count(run, tmp_path):
    typed = EULA.replace("invoice", "invoce").replace("governed", "goverend")
    shown = run("diff", write(tmp_path, "old.txt", typed), write(tmp_path, "new.txt", EULA)).stdout
    assert "Spelling is mended in 2 sentences, at line 15, 19." in shown and "invoce" not in shown


def test_spans_mark_the_changed_words():
    [change] = diff(None, document(EULA.replace("30", "ten")), old=document(EULA)).changes
    assert [change.old[a:b] for a, b in change.old_spans] == ["30"]
    assert [change.new[a:b] for a, b in change.new_spans] == ["ten"]
    assert (change.topic, change.old_line, change.new_line) == ("fees", 15, 15)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.data(), st.sampled_from(["zebra", "not", "7"]))
def test_no_inserted_word_goes_unnoticed(data, word):
    words = reference("mit").split(" ")
    place = data.draw(st.integers(1, len(words) - 1))
    edited = " ".join([*words[:place], f"never {word}", *words[place:]])
    assert align(Wording(document(reference("mit"))), Wording(document(edited))).similarity < 1


def test_too_many_sentences_are_refused():
    text = document("You may go.")
    huge = type(text)("huge", "huge", text.sentences * (MOST_SENTENCES + 1))
    with pytest.raises(LicetError, match="too many"):
        diff(None, huge)


def test_the_command_exits_by_what_it_found(run, tmp_path):
    old = write(tmp_path, "old.txt", EULA)
    new = write(tmp_path, "new.txt", EULA.replace("may install", "may not install"))
    same, changed, alone = run("diff", old, old), run("diff", old, new, "--json"), run("diff", old)
    assert (same.returncode, changed.returncode, alone.returncode) == (0, 1, 2)
    assert "no changes" in same.stdout
    result = json.loads(changed.stdout)
    assert (result["old"], result["new"]) == (str(old), str(new))
    assert [change["kind"] for change in result["changes"]] == ["reversed"]
    assert "No known license is close" in alone.stderr and not alone.stdout
    assert "+ You may {+not+} install" in run("diff", old, new).stdout
