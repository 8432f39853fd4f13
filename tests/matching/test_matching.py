"""Naming the licenses in a text, and what they leave over."""

import textwrap

import pytest

from licet.indexer import LicetError, split_text
from licet.indexer.matching import (
    combine,
    find_license,
    match_sentences,
    match_text,
    parse_expression,
    read_known,
)

HOLDER = "Copyright (c) 2023 Odile Fairweather\n\n"


def text_of(key):
    return read_known(f"{key}.LICENSE")


def flat(key):
    return "\n\n".join(" ".join(part.split()) for part in text_of(key).split("\n\n"))


def left(text, **options):
    return [(it.kind, it.sentence.text) for it in match_text(text, **options).leftover]


@pytest.mark.parametrize(
    ("key", "expression"),
    [
        ("mit", "MIT"),
        ("isc", "ISC"),
        ("bsd-new", "BSD-3-Clause"),
        ("bsd-simplified", "BSD-2-Clause"),
        ("apache-2.0", "Apache-2.0"),
        ("gpl-3.0", "GPL-3.0-only"),
        ("mpl-2.0", "MPL-2.0"),
        ("json", "JSON"),
        ("cc-by-nc-sa-4.0", "CC-BY-NC-SA-4.0"),
        ("confluent-community-1.0", "LicenseRef-scancode-confluent-community-1.0"),
    ],
)
def test_a_whole_license_is_named_and_leaves_nothing(key, expression):
    found = match_text(HOLDER + text_of(key))
    assert (found.expression, found.leftover) == (expression, ())
    [match] = found.matches
    assert (match.kind, match.known, match.similarity) == ("text", f"{key}.LICENSE", 1)
    assert match.expression.keys == (key,)
    assert found.holders[0] == HOLDER.strip()


def test_layout_case_and_comment_markers_do_not_count():
    wrapped = textwrap.fill(" ".join(text_of("mit").upper().split()), 47)
    found = match_text(textwrap.indent(wrapped, " * "))
    assert (found.expression, found.leftover) == ("MIT", ())


def test_each_license_of_a_bundle_has_its_own_lines():
    keys = ["mit", "bsd-new", "mit", "apache-2.0", "isc", "mit"]
    text, expected = "", []
    for key in keys:
        text += HOLDER
        start = text.count("\n") + 1
        text += text_of(key).strip()
        expected.append((key, start, text.count("\n") + 1))
        text += "\n\n"
    found = match_text(text)
    assert [(*it.expression.keys, it.start_line, it.end_line) for it in found.matches] == expected
    assert found.expression == "MIT AND BSD-3-Clause AND Apache-2.0 AND ISC"
    assert found.leftover == ()


def test_places_point_into_the_sentences():
    sentences = split_text("Hello there. Icons: Creative Commons Attribution 4.0 International.")
    [match] = match_sentences(sentences).matches
    assert match.start.sentence == match.end.sentence == 1
    quoted = sentences[1].text[match.start.offset : match.end.offset]
    assert quoted == "Creative Commons Attribution 4.0 International"


NOTICE = (
    "This program is free software: you can redistribute it and/or modify it under the terms of "
    "the GNU {}General Public License as published by the Free Software Foundation, {}."
)


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        (NOTICE.format("", "version 3"), "GPL-3.0-only"),
        (
            NOTICE.format(
                "Affero ", "either version 3 of the License, or (at your option) any later version"
            ),
            "AGPL-3.0-or-later",
        ),
        ("Released under the ISC licence.", "ISC"),
        ("MIT © Odile Fairweather", "MIT"),
        ("// SPDX-License-Identifier: (Zlib OR MPL-2.0) AND 0BSD", "(Zlib OR MPL-2.0) AND 0BSD"),
        (
            "# SPDX-License-Identifier: GPL-2.0+ WITH Classpath-exception-2.0",
            "GPL-2.0-or-later WITH Classpath-exception-2.0",
        ),
    ],
)
def test_notices_references_and_tags_are_named(text, expression):
    found = match_text(text)
    assert (found.expression, found.leftover) == (expression, ())


def test_a_loose_title_means_the_text_below_it():
    assert match_text("BSD License\n\n" + text_of("bsd-simplified")).expression == "BSD-2-Clause"


@pytest.mark.parametrize("text", ["", "\n\n", "A fair price for JSON.", "Wir gehen mit dem Hund."])
def test_everyday_words_name_nothing(text):
    assert match_text(text).matches == ()


@pytest.mark.parametrize(
    "rider",
    [
        "Resale is forbidden.",
        "Nur für private Zwecke.",
        "🚫💰",
        "Copyright 2023 Odile Fairweather, Evaluation Copy",
        "Copyright 2023 Odile Fairweather (https://example.org/paid-license-required)",
        "Copyright 2023 李雷 不得转售",
    ],
)
def test_an_added_line_is_left_over_wherever_it_stands(rider):
    grant, rest = text_of("mit").split("The above", 1)
    for text in (f"{rider}\n\n{grant}The above{rest}", f"{grant}{rider}\n\nThe above{rest}"):
        assert left(text) == [("added", rider)]
    assert left(f"{text_of('mit')}\n\n{rider}") == [("added", rider)]


@pytest.mark.parametrize(
    ("key", "old", "new"),
    [
        ("mit", "any person", "any student"),
        ("mit", "any person", "Initech"),
        ("mit", "publish, distribute,", "publish,"),
        ("isc", "with or without fee", "without fee"),
        ("bsd-new", "are permitted", "are not permitted"),
        ("apache-2.0", "worldwide, non-exclusive, no-charge", "worldwide, non-exclusive"),
        ("apache-2.0", "does not grant permission", "does grant permission"),
    ],
)
def test_a_changed_or_dropped_word_is_left_over(key, old, new):
    assert old in flat(key)
    found = match_text(flat(key).replace(old, new, 1))
    [leftover] = found.leftover
    assert leftover.kind == "changed"
    assert new in leftover.sentence.text
    assert max(match.similarity for match in found.matches) < 1


def test_a_rewording_has_both_wordings():
    [leftover] = match_text(flat("mit").replace("free of charge", "against payment")).leftover
    [rewording] = leftover.rewordings
    assert leftover.sentence.text[rewording.start : rewording.end] == "against payment"
    assert rewording.known == "free of charge"


def test_a_license_without_its_grant_is_not_that_license():
    found = match_text("The above" + text_of("mit").split("The above", 1)[1])
    assert found.leftover


def test_apache_needs_no_appendix_and_takes_a_holder_in_it():
    terms = text_of("apache-2.0")
    assert left(terms.partition("END OF TERMS")[0]) == []
    filled = match_text(terms.replace("[yyyy] [name of copyright owner]", "2021 Initech GmbH"))
    assert (filled.leftover, filled.holders) == ((), ("Copyright 2021 Initech GmbH",))


def test_a_name_may_stand_where_the_license_has_room_for_one():
    text = flat("bsd-new").replace("the ORGANIZATION", "Initech, Inc.")
    assert left(text.replace("THE COPYRIGHT HOLDER OR", "INITECH OR")) == []
    ordinary = flat("bsd-new").replace("the ORGANIZATION", "Access Control")
    assert left(ordinary) != []
    assert left(ordinary, names=["access-control"]) == []


def test_what_one_rule_adds_under_a_plain_id_is_left_over():
    # LicenseDB has this under "mit", with a remark on commercial use.
    found = match_text(read_known("mit_1078.RULE"))
    assert found.expression == "MIT"
    assert any("commercial" in it.sentence.text for it in found.leftover)


def test_a_generic_id_accounts_for_nothing():
    found = match_text("PROPRIETARY & CONFIDENTIAL")
    assert found.expression == "LicenseRef-scancode-proprietary-license"
    assert len(found.leftover) == 1


def test_reserved_rights_stand_out_when_the_license_is_another_holders():
    own = "Copyright 2023 Initech. All rights reserved.\n\n"
    assert left(own + text_of("mit")) == []
    bundled = f"{own}The parser inside comes with this notice:\n\n{HOLDER}{text_of('mit')}"
    assert ("reserved", "All rights reserved.") in left(bundled)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("mit or apache-2.0", "MIT OR Apache-2.0"),
        ("(LGPL-2.1+)", "LGPL-2.1-or-later"),
        ("GPL-3.0", "GPL-3.0-only"),
        ("bsd-new AND (ISC OR MIT)", "BSD-3-Clause AND (ISC OR MIT)"),
    ],
)
def test_expressions_are_written_with_current_ids(typed, written):
    assert str(parse_expression(typed)) == written


@pytest.mark.parametrize("typed", ["", "()", "MIT OR", "MIT OR Mine", "MIT ISC", "(" * 999, "a/b"])
def test_what_is_no_expression_of_known_ids_gives_none(typed):
    assert parse_expression(typed) is None


def test_one_side_satisfies_a_choice():
    expression = parse_expression("(MIT OR GPL-2.0-only) AND ISC")
    assert expression.is_satisfied(lambda it: it.category == "Permissive")
    assert not expression.is_satisfied(lambda it: it.spdx == "MIT")


def test_the_texts_of_a_choice_do_not_undo_it():
    parts = map(parse_expression, ["MIT", "MIT OR GPL-2.0-or-later", "GPL-2.0-only", "Zlib"])
    assert str(combine(parts)) == "(MIT OR GPL-2.0-or-later) AND Zlib"
    versions = map(parse_expression, ["MIT OR GPL-3.0-only", "GPL-3.0-or-later OR MIT"])
    assert str(combine(versions)) == "GPL-3.0-or-later OR MIT"
    assert combine([]) is None


def test_licenses_are_found_by_id_or_key():
    assert find_license("bsd-3-clause") == find_license("bsd-new")
    assert find_license("mine") is None
    with pytest.raises(LicetError, match="LicenseDB has no"):
        read_known("mine.LICENSE")


@pytest.mark.parametrize(
    "rider",
    ["Free for open source software.", "Source available", "Full version available under license"],
)
def test_words_that_frame_a_name_are_no_cover_for_a_rider(rider):
    assert left(f"{text_of('mit')}\n\n{rider}") == [("added", rider)]


def test_a_variant_that_grants_less_is_no_precedent():
    assert [kind for kind, _ in left(flat("mit").replace("sublicense, ", ""))] == ["changed"]


@pytest.mark.parametrize("name", ["Lesser ", "Library "])
def test_a_gnu_notice_is_named_by_its_own_words_and_not_by_its_pointer(name):
    notice = NOTICE.format(name, "either version 2 of the License, or any later version")
    pointer = "You should have received a copy of the GNU General Public License, version 3."
    assert match_text(f"{notice}\n\n{pointer}").expression == "LGPL-2.0-or-later"


def test_another_licenses_notice_is_not_taken_for_want_of_a_name():
    notice = read_known("ecl-2.0_3.RULE").replace("Educational Community", "Initech")
    found = match_text(notice.replace("osedu.org/licenses/ECL", "initech.example/IL"))
    assert "ECL-2.0" not in str(found.expression)
    assert found.leftover


def test_nor_is_one_that_has_a_name_of_its_own_for_its_license():
    notice = "License\n\nThis project is licensed under the Apache License - see the LICENSE.txt "
    assert match_text(f"{notice}<LICENSE.txt> file for details.").expression == "Apache-2.0"


@pytest.mark.parametrize("version", ["4.0 International", "3.0 Unported", "2.0 Generic"])
@pytest.mark.parametrize(
    ("elements", "short"),
    [
        ("", "BY"),
        ("-ShareAlike", "BY-SA"),
        ("-NoDerivatives", "BY-ND"),
        ("-NonCommercial", "BY-NC"),
        ("-NonCommercial-ShareAlike", "BY-NC-SA"),
        ("-NonCommercial-NoDerivs", "BY-NC-ND"),
    ],
)
def test_a_creative_commons_notice_is_named_by_its_own_words(elements, short, version):
    name = f"Creative Commons Attribution{elements} {version} License"
    found = match_text(f"This work is licensed under a {name}.")
    assert found.expression == f"CC-{short}-{version[:3]}"


def test_terms_for_contributors_are_no_license():
    text = "By using, distributing, or contributing to this project, you agree to the terms and "
    found = match_text(f"{text}conditions of this license.")
    assert (found.expression, len(found.leftover)) == (None, 1)


@pytest.mark.parametrize(
    ("key", "old", "new"),
    [
        ("apache-2.0", "do not modify", "don't modify"),
        ("isc", "this software for", "this software and its documentation for"),
        ("w3c-software-doc-20150513", flat("w3c-software-doc-20150513").split("This work")[0], ""),
    ],
)
def test_a_change_that_means_nothing_is_not_left_over(key, old, new):
    assert old in flat(key)
    assert left(flat(key).replace(old, new)) == []


def test_words_that_are_put_into_an_appendix_change_no_terms():
    text = flat("apache-2.0").replace("to your work, attach", "to your own work, attach")
    assert [kind for kind, _ in left(text)] == ["added"]


@pytest.mark.parametrize(("ending", "count"), [("。", 0), ("，禁止商用。", 1)])
def test_a_chinese_notice_is_accounted_for_only_if_it_says_no_more(ending, count):
    found = match_text(f"本项目基于 MIT 许可证发布{ending}")
    assert (found.expression, len(found.leftover)) == ("MIT", count)


def test_a_choice_covers_only_the_texts_next_to_it():
    choice = "Dual licensed under the MIT license or the GPL version 2.\n\n"
    assert match_text(choice + text_of("gpl-2.0")).expression == "MIT OR GPL-2.0-only"
    bundle = f"{choice}{text_of('zlib')}\n\n{text_of('gpl-2.0')}"
    assert match_text(bundle).expression == "(MIT OR GPL-2.0-only) AND Zlib AND GPL-2.0-only"


@pytest.mark.parametrize(
    ("sections", "expression"),
    [
        ("no Invariant Sections", "GFDL-1.2-or-later"),
        ("the Invariant Sections being Our Creed", "GFDL-1.2-invariants-or-later"),
    ],
)
def test_invariant_sections_have_their_own_id(sections, expression):
    notice = (
        "Permission is granted to copy, distribute and/or modify this document under the terms of "
        "the GNU Free Documentation License, Version 1.2 or any later version published by the "
        f"Free Software Foundation; with {sections}, no Front-Cover Texts, and no Back-Cover Texts."
    )
    assert match_text(notice).expression.replace("-no-invariants", "") == expression


def test_a_whole_license_within_another_is_not_that_one_cut_short():
    stack = read_known("python.LICENSE")
    found = match_text(stack[: stack.index("BEOPEN.COM")])
    assert (found.expression, found.leftover) == ("PSF-2.0", ())


@pytest.mark.parametrize(
    ("sentence", "is_usual"),
    [
        ("Licensed to the .NET Foundation under one or more agreements.", True),
        ("Licensed to the .NET Foundation.", False),
    ],
)
def test_a_sentence_that_copies_often_have_is_accounted_for_only_if_whole(sentence, is_usual):
    found = match_text(f"{read_known('mit.LICENSE')}\n\n{sentence}")
    assert (not found.leftover) == is_usual


@pytest.mark.parametrize(
    ("holder", "is_name"),
    [
        ("Ivo Brandt (Nagware)", False),
        ("Ivo Brandt, research", False),
        ("Ivo Brandt - uso privado", False),
        ("Ivo Brandt (@ivob), Ola Nordmann, and contributors", True),
        ("Brandtworks, Inc.", True),
    ],
)
def test_a_word_that_is_set_off_after_a_holder_is_left_over(holder, is_name):
    found = match_text(f"Copyright (c) 2020 {holder}\n\n{read_known('mit.LICENSE')}")
    assert (not found.leftover) == is_name


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("The parser is CDDL.", "CDDL-1.1"),
        ("Licensed under MPL 1.1. The parser is MPL too.", "MPL-1.1"),
        ("It is MPL-compatible, and plots with mpl.", None),
        ("Written at UCL.", None),
    ],
)
def test_initials_alone_name_a_license(text, expression):
    assert match_text(text).expression == expression
