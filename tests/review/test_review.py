import csv
import json
import os
import pty
import re
import subprocess
from dataclasses import replace

import pytest

from licet.indexer import LicetError, Settings, build_index
from licet.indexer.claims.network import shipped_network
from licet.indexer.topics.examples import built_in_names, catalogue_lessons
from licet.retrieval import open_index, review
from licet.retrieval.reviewing.summary import doubts, portions, verdict
from licet.retrieval.statements import phrasings, state
from tests.license_texts import EULA, PAID_KEY, TERMS_OF_SERVICE, document, reference, write
from tests.samples import QUICK

WITH_COMMONS_CLAUSE = f"{reference('apache-2.0')}\n{reference('commons-clause')}"


def reviewed(text):
    return review(None, document(text))


def terms(text, index=None):
    return {(term.stance, term.topic): term for term in review(index, document(text)).terms}


def groups(text):
    [portion] = portions(reviewed(text))
    return {group.heading: group for group in portion.groups}


def unwrapped(shown):
    return " ".join(shown.split())


def test_mit_is_named_and_read_from_its_text():
    result = reviewed(f"MIT License\n\nCopyright 2024 Jo Roe\n\n{reference('mit')}")
    assert (result.kind, result.licenses, result.concerns) == ("known", "MIT", ())
    assert verdict(result) == "A known license, unchanged: MIT License (MIT)."
    found = {(term.stance, term.topic) for term in result.terms}
    assert found >= {("may", "distribution"), ("may", "modification"), ("must", "notice-retention")}
    assert {topic for _, topic in found} >= {"warranty-disclaimer", "liability-limit"}
    assert "must-not" not in {stance for stance, _ in found}


def test_one_sentence_added_to_mit_is_the_only_unusual_one():
    result = reviewed(f"Copyright 2024 Jo Roe\n\n{reference('mit')}\n{PAID_KEY}")
    assert verdict(result) == "A known license, with 1 change: MIT License (MIT)."
    assert result.nearest_document.name == "mit" and result.nearest_document.similarity < 1
    assert [clause.text for clause in result.clauses if clause.unusual] == [PAID_KEY]


def test_a_word_changed_in_a_known_license_is_marked():
    [change] = reviewed(reference("mit").replace("free of charge", "for ten dollars")).changes
    assert [change.new[start:end] for start, end in change.new_spans] == ["for ten dollars"]


def test_the_commons_clause_is_never_plain_apache():
    result = reviewed(WITH_COMMONS_CLAUSE)
    assert result.kind == "changed" and result.licenses != "Apache-2.0"
    assert "right to Sell" in result.changes[0].new
    assert "right to Sell" in result.concerns[0].text


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("LICENSE", "MIT License with Commons Clause"),
        ("LICENSE", "Copyright 2024 Иван Петров, коммерческое использование запрещено"),
        ("LICENSE.md", "<!-- You must not sell the Software. -->"),
    ],
)
def test_a_license_with_more_in_a_title_or_a_comment_is_not_unchanged(tmp_path, name, more):
    result = review(None, write(tmp_path, name, f"{more}\n\n{reference('mit')}"))
    shown = [*(it.new for it in result.changes), *(it.text for it in result.asides)]
    assert result.kind == "changed" and "unchanged" not in verdict(result)
    assert len(shown) == 1 and shown[0] in more


def test_a_page_that_was_not_read_is_named():
    result = review(None, replace(document(reference("mit")), unread_pages=(2,)))
    assert "unchanged" not in verdict(result) and "page 2" in verdict(result)


def test_a_bundle_is_reviewed_part_by_part():
    result = reviewed(f"pelican\n\n{reference('mit')}\n\nheron\n\n{reference('mpl-2.0')}")
    assert (result.kind, result.licenses, result.changes) == ("several", "MIT AND MPL-2.0", ())
    mit, mpl = (
        {it for group in portion.groups for point in group.points for it in point.statements}
        for portion in portions(result)
    )
    assert state("source-disclosure", "must", "licensee") in mpl - mit


def test_own_terms_have_no_nearest_license_even_if_they_name_one():
    result = reviewed(f"{EULA}\nThe parser is under the MIT license.")
    assert (result.kind, result.licenses, result.nearest_document) == ("own", None, None)
    assert verdict(result) == "Its own terms, not a known license."


def test_a_notice_is_not_taken_for_the_license_that_it_names():
    result = reviewed("Copyright 2024 Jo Roe\n\nLicensed under the Apache License, Version 2.0.")
    assert (result.kind, result.licenses, result.absent) == ("notice", "Apache-2.0", ())


def test_a_document_of_the_users_index_is_known_but_never_as_itself(tmp_path):
    path = write(tmp_path, "corpus/standard.txt", EULA)
    write(tmp_path, "corpus/other.txt", TERMS_OF_SERVICE)
    build_index([tmp_path / "corpus"], tmp_path / "index", settings=QUICK)
    with open_index(tmp_path / "index") as index:
        copy, itself = review(index, document(f"{EULA}\n{PAID_KEY}")), review(index, path)
    assert copy.nearest_document.name.endswith("standard.txt")
    assert [change.new for change in copy.changes] == [PAID_KEY]
    assert itself.kind == "own"


def test_each_kind_of_risk_comes_before_a_second_of_any_and_none_comes_thrice():
    ends = [
        f"We may terminate your plan {it} account at any time, for any reason and without notice."
        for it in range(11)
    ]
    result = reviewed("\n\n".join([*ends, "All fees are non-refundable."]))
    first = {it.topic: it for it in result.concerns[:2]}
    assert [it.topic for it in result.concerns[2:]] == ["termination"]
    assert first["refunds"].statement == "Refunds are excluded or limited"
    assert (first["refunds"].text, first["refunds"].line) == ("All fees are non-refundable.", 23)


def test_key_facts_are_the_documents_words_and_both_caps_are_given():
    facts = [(fact.topic, fact.value) for fact in reviewed(TERMS_OF_SERVICE).facts]
    assert facts[:4] == [
        ("governing-law", "the laws of Ontario"),
        ("governing-law", "the courts of Toronto"),
        ("liability-limit", "the fees that you paid in the twelve (12) months before the claim"),
        ("liability-limit", "$50"),
    ]
    assert ("age-limit", "at least 16 years old") in facts


def test_what_such_a_document_usually_settles_is_absent():
    whole = reviewed(reference("winzip-eula"))
    kept = [
        it.text for it in whole.clauses if "governing-law" not in str(it.claims + it.not_understood)
    ]
    assert "governing-law" not in whole.absent
    assert "governing-law" in reviewed("\n\n".join(kept)).absent


def test_a_privacy_policy_is_not_said_to_lack_a_licenses_terms():
    policy = "We collect your email address. We use cookies. You may ask us to erase your data."
    assert reviewed(policy).absent == ()


def test_terms_cite_their_lines_parties_and_conditions():
    found = terms(EULA)
    assert found["must-not", "reverse-engineering"].lines == (9,)
    assert found["must-not", "rental"].lines == (11,)
    assert found["must-not", "rental"].conditions == ()
    assert found["must-not", "benchmarking"].conditions == ("unless Acme agrees in writing",)
    assert found["may", "audit"].statement == "The vendor may audit or verify your use"
    assert found["must", "fees"].party == "licensee"


def test_the_patent_grant_goes_with_its_paragraph():
    apache = reference("apache-2.0")
    cut = re.sub(r"(?s)3\. Grant of Patent License.*?(?=4\. Redistribution)", "", apache)
    assert ("may", "patent-grant") in terms(apache)
    assert ("may", "patent-grant") not in terms(cut)


def test_the_rights_of_one_sentence_share_its_quote():
    [point] = groups(reference("mit"))["What you may do"].points
    assert len(point.statements) > 4 and "use, copy, modify, merge" in point.quote.words


def test_a_permission_points_to_what_restricts_it():
    [point] = groups("You may copy the Manual.\n\nYou must not copy the Software.")[
        "What you may do"
    ].points
    assert (point.quote.clause, point.limited_by) == (0, (1,))


@pytest.mark.parametrize("key", ["winzip-eula", "gpl-3.0"])
def test_a_summary_drops_no_claim(key):
    result = reviewed(reference(key))
    quotes = [
        quote
        for portion in portions(result)
        for group in portion.groups
        for quote in (*group.others, *(q for it in group.points for q in (it.quote, *it.others)))
    ]
    assert {quote.clause for quote in quotes} == {
        place
        for place, clause in enumerate(result.clauses)
        if any(claim.topic != "definitions" for claim in clause.claims)
    }


def test_a_lists_lead_in_is_quoted_once():
    quotes = [it.words for it in groups(reference("gpl-3.0"))["What you may do"].others]
    assert sum("supplement the terms of this License" in it for it in quotes) == 1
    assert any(it.startswith("… Disclaiming warranty") for it in quotes)


def test_a_term_is_quoted_from_the_numbered_terms_and_not_from_an_appendix():
    result = reviewed(reference("gpl-3.0"))
    [portion] = portions(result)
    quoted = [result.clauses[it.quote.clause] for group in portion.groups for it in group.points]
    assert all(it.section[0].isdigit() for it in quoted)
    assert result.clauses[-1].section == "How to Apply These Terms to Your New Programs"


def test_a_right_with_no_topic_is_shown():
    [quote] = groups("An Admin User may designate another Admin User.")["What you may do"].others
    assert "designate another" in quote.words


def test_a_sentence_in_another_language_is_not_understood():
    result = reviewed(f"{EULA}\nSie dürfen die Software nicht verkaufen oder an Dritte vermieten.")
    assert (doubts(result)[-1].clause, doubts(result)[-1].guess) == (
        len(result.clauses) - 1,
        "Not in English",
    )
    assert not result.clauses[-1].claims


def test_another_language_is_refused():
    with pytest.raises(LicetError, match="English"):
        reviewed("Sie dürfen die Software nicht verkaufen oder an Dritte vermieten.")


def test_every_topic_of_the_reader_has_a_name_and_statements():
    topics = {form.topic for form in shipped_network().forms.values()} - {None}
    assert topics <= set(phrasings()) == set(built_in_names())
    assert built_in_names() == {topic.id: topic.name for topic in catalogue_lessons().topics}
    assert state("rental", "need-not", "licensor") == (
        "The vendor has an exemption: Renting and lending"
    )


def test_an_index_gives_topics_and_what_it_holds_nothing_like(index):
    odd = "You must name your first goldfish after the lead programmer."
    result = review(index, document(f"{EULA}\n{odd}"))
    unusual = [clause.text for clause in result.clauses if clause.unusual]
    assert odd in unusual and not any("warranty of any kind" in text for text in unusual)
    assert {"rental", "governing-law"} <= {clause.topic for clause in result.clauses}
    assert result.terms == reviewed(f"{EULA}\n{odd}").terms


def test_an_index_of_labels_adds_terms_in_those_labels(tmp_path):
    acts = {"rent or lease": "hire", "reverse engineer": "peek", "copy": "copy"}
    rows = [
        f"You {modal} {act} the {thing}.,{label}"
        for modal in ("may", "may not", "must not")
        for thing in ("Software", "Product", "Tool")
        for act, label in acts.items()
    ]
    labels = write(tmp_path, "labels.csv", "\n".join(["text,label", *rows]))
    build_index([], tmp_path / "index", settings=Settings(labels=str(labels)))
    with open_index(tmp_path / "index") as index:
        found = terms(EULA, index)
    assert set(found) >= {("must-not", "hire"), ("must-not", "peek"), ("must-not", "rental")}


def test_the_command_shows_its_parts_in_order_and_needs_no_index(run, tmp_path):
    typed = "You may not sell [bold]Licensee[/x] <script> copies."
    path = write(tmp_path, "LICENSE", f"{reference('mit')}\n{typed}\n")
    done = run("review", path)
    marks = ["with 1 change", typed, "Read these first", "What you may do", "What you must not do"]
    assert [done.stdout.index(it) for it in marks] == sorted(map(done.stdout.index, marks))
    assert not done.stderr


def test_json_keeps_the_released_fields(run, reference_index, tmp_path):
    path = write(tmp_path, "LICENSE", f"{reference('mit')}\n{PAID_KEY}\n")
    one, other = map(json.loads, run("review", path, path, "--json").stdout.splitlines())
    assert one == other and one["nearest_document"]["name"] == "mit"
    assert {"topic", "name", "stance", "party", "conditions", "lines"} <= set(one["terms"][0])
    assert one["clauses"][0]["nearest"] and one["clauses"][0]["relations"]


def test_brief_fits_one_screen_with_whole_points(run, tmp_path):
    path = write(tmp_path, "terms.txt", TERMS_OF_SERVICE)
    shown = run("review", path, "--brief", env={"LINES": "24", "COLUMNS": "80"}).stdout
    assert len(shown.splitlines()) < 24 and "more points" in shown
    quotes = re.findall("“(.*?)”", unwrapped(shown))
    assert quotes and all(it in TERMS_OF_SERVICE and it.endswith(".") for it in quotes)


def test_a_long_review_goes_whole_to_the_pager(executable, run, tmp_path):
    path, paged = write(tmp_path, "terms.txt", TERMS_OF_SERVICE), tmp_path / "paged"
    screen = {"PAGER": f"cat > {paged}", "MANPAGER": "", "LINES": "10", "COLUMNS": "100"}
    keyboard, terminal = pty.openpty()
    environment = os.environ | screen | {"TERM": "xterm"}
    command = [executable, "review", path]
    subprocess.run(command, stdin=terminal, stdout=terminal, env=environment, timeout=300)
    for descriptor in (keyboard, terminal):
        os.close(descriptor)
    assert paged.read_text(encoding="utf-8") == run("review", path).stdout


def test_several_documents_give_one_table(run, tmp_path):
    paths = write(tmp_path, "a/terms.txt", EULA), write(tmp_path, "b/terms.txt", TERMS_OF_SERVICE)
    assert re.search(r"Topic +a/terms.txt +b/terms.txt", run("review", *paths).stdout)
    run("review", *paths, "--csv", tmp_path / "table.csv")
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = {name: cells for name, *cells in csv.reader(stream)}
    assert rows["Topic"] == ["a/terms.txt", "b/terms.txt"]
    one, other = rows["Governing law and venue"]
    assert "“the laws of California” (§ 5, line 19)" in one and "Ontario" in other
    assert rows["Renting and lending"] == [
        "Renting or lending it is restricted (§ 2(b), line 11)",
        "",
    ]


@pytest.mark.parametrize("option", ["--html", "--csv"])
def test_a_result_is_never_written_over_a_document(run, tmp_path, option):
    paths = write(tmp_path, "one", EULA), write(tmp_path, "LICENSE", EULA)
    assert run("review", *paths, option, paths[1]).returncode == 2
    assert paths[1].read_text() == EULA
