import json
import re

import pytest

from licet.indexer import LicetError, Settings, build_index
from licet.retrieval import open_index, review
from licet.retrieval.reviewing.summary import summarize, unusual_clauses, verdict
from tests.license_texts import EULA, PAID_KEY, document, reference, write

WITH_COMMONS_CLAUSE = f"{reference('apache-2.0')}\n{reference('commons-clause')}"


def terms(index, text):
    return {(term.stance, term.topic): term for term in review(index, document(text)).terms}


def test_mit_is_read_from_its_text(index):
    result = review(index, document(f"MIT License\n\nCopyright 2024 Jo Roe\n\n{reference('mit')}"))
    assert verdict(result) == "The same terms as MIT License (mit)."
    assert not any(clause.unusual for clause in result.clauses)
    found = {(term.stance, term.topic) for term in result.terms}
    assert found >= {("may", "distribution"), ("may", "modification"), ("must", "notice-retention")}
    assert {topic for _, topic in found} >= {"warranty-disclaimer", "liability-limit"}
    assert "must-not" not in {stance for stance, _ in found}


def test_one_sentence_added_to_mit_is_the_only_unusual_one(index):
    result = review(index, document(f"Copyright 2024 Jo Roe\n\n{reference('mit')}\n{PAID_KEY}"))
    assert result.nearest_document.name == "mit"
    assert result.nearest_document.similarity < 1
    assert [clause.text for clause in result.clauses if clause.unusual] == [PAID_KEY]


def test_the_commons_clause_is_never_plain_apache(index):
    result = review(index, document(WITH_COMMONS_CLAUSE))
    assert verdict(result).startswith("Differs from Apache License 2.0")
    assert (result.terms[0].stance, result.terms[0].topic) == ("must-not", "commercial-use")
    assert "right to Sell" in summarize(result)[0].points[0].words
    assert "right to Sell" in unusual_clauses(result)[0].text


def test_the_ban_on_selling_comes_first_where_the_combination_is_indexed(tmp_path):
    write(tmp_path, "corpus/combined.txt", WITH_COMMONS_CLAUSE)
    write(tmp_path, "corpus/apache.txt", reference("apache-2.0"))
    build_index([tmp_path / "corpus"], tmp_path / "index")
    with open_index(tmp_path / "index") as index:
        copy = review(index, document(WITH_COMMONS_CLAUSE))
        itself = review(index, tmp_path / "corpus" / "combined.txt")
    assert copy.nearest_document.name.endswith("combined.txt")
    assert "right to Sell" in summarize(copy)[0].points[0].words
    assert itself.nearest_document.name.endswith("apache.txt")
    assert any(clause.unusual for clause in itself.clauses)


def test_a_condition_of_another_sentence_on_the_line_is_marked(index):
    text = (
        "If you have paid, you may make two copies of the Software. "
        "Unless we object, you may make one copy of the Software for backup purposes."
    )
    points = [it for part in summarize(review(index, document(text))) for it in part.points]
    [point] = [it for it in points if len(it.conditions) == 2]
    assert [(it.own, it.line, it.text in point.words) for it in point.conditions] == [
        (True, 1, True),
        (False, 1, False),
    ]


@pytest.mark.parametrize("excepted", ["commercial use", "any commercial use or resale"])
def test_what_a_permission_excepts_is_not_permitted(index, excepted):
    found = terms(index, f"You may use the Tool, excluding {excepted}.")
    assert ("may", "commercial-use") not in found
    assert ("may", "use-grant") in found


def test_a_quote_is_found_far_into_a_sentence_that_never_ends(index):
    text = "the old mill stands by the river and " * 400 + "you must not sell the Software."
    [clause] = review(index, document(text)).clauses
    assert any(it.words.endswith("you must not sell the Software.") for it in clause.claims)
    assert all(len(it.words) < 300 for it in clause.claims if it.stance == "must-not")


def test_the_patent_grant_goes_with_its_paragraph(index):
    apache = reference("apache-2.0")
    cut = re.sub(r"(?s)3\. Grant of Patent License.*?(?=4\. Redistribution)", "", apache)
    assert ("may", "patent-grant") in terms(index, apache)
    assert ("may", "patent-grant") not in terms(index, cut)


def test_terms_cite_their_lines_parties_and_conditions(index):
    found = terms(index, EULA)
    assert found["must-not", "reverse-engineering"].lines == (9,)
    assert found["must-not", "rental"].lines == (11,)
    assert found["must-not", "benchmarking"].conditions == ("unless Acme agrees in writing",)
    assert found["may", "audit"].party == "licensor"
    assert found["must", "fees"].party == "licensee"
    assert "provided that you keep the copyright notice" in found["may", "distribution"].conditions


@pytest.mark.parametrize(
    "text",
    [
        "You may use the Software for non-commercial purposes.",
        "You may use the Software for personal, non-commercial use only.",
        "You may not sell the Software.",
        "This license does not grant you the right to sell the Software.",
        "No commercial use.",
    ],
)
def test_a_limit_on_commerce_never_shows_as_leave_for_it(index, text):
    found = terms(index, text)
    assert ("must-not", "commercial-use") in found and ("may", "commercial-use") not in found
    assert all(term.conditions for (stance, _), term in found.items() if stance == "may")


def test_an_unconditional_permission_does_not_hide_a_conditional_one(index):
    text = "You may distribute the Software.\n\nYou may distribute the Manual only if Acme agrees."
    term = terms(index, text)["may", "distribution"]
    assert (term.lines, term.conditions) == ((1, 3), ("only if Acme agrees",))


def test_a_ban_on_removing_notices_is_also_a_duty_to_keep_them(index):
    found = terms(index, "You may not remove any copyright notice from the Software.")
    assert set(found) == {("must-not", "notice-retention"), ("must", "notice-retention")}


def test_each_banned_act_keeps_its_topic_under_a_long_object(index):
    text = "You must not sell, distribute or rent the Tool as a service bureau or by timesharing."
    assert set(terms(index, text)) >= {("must-not", "distribution"), ("must-not", "rental")}


def test_what_follows_from_refusing_the_terms_is_no_ban(index):
    found = terms(index, "If you do not agree to these terms, you may not copy the Software.")
    assert {topic for _, topic in found} == {"acceptance"}


def test_a_long_sentence_keeps_a_topic_at_its_end(index):
    filler = ", ".join(["nor that the Software is free of errors or fit for any purpose"] * 28)
    text = f"Licensor does not warrant the Software, {filler}, and Licensor may audit your records."
    assert {topic for _, topic in terms(index, text)} >= {"warranty-disclaimer", "audit"}


@pytest.mark.parametrize("key", ["winzip-eula", "splunk-sla", "gpl-3.0"])
def test_a_summary_drops_no_line_and_quotes_only_the_text(index, key):
    source = document(reference(key))
    result = review(index, source)
    assert [clause.text for clause in result.clauses] == [it.text for it in source.sentences]
    points = [point for part in summarize(result) for point in (*part.points, *part.others)]
    cited = {line for point in points for line in point.lines}
    assert cited == {clause.line for clause in result.clauses if clause.claims}
    for clause in result.clauses:
        whole = " ".join([*clause.lead_in.split("\n"), clause.text])
        for claim in clause.claims:
            assert all(piece.strip() in whole for piece in claim.words.split("…"))


def test_a_prohibition_with_no_topic_is_in_the_summary(index):
    [part] = summarize(review(index, document("You must not paint giraffes on Tuesdays.")))
    assert (part.heading, part.points[0].lines) == ("You must not", (1,))


def test_with_no_close_license_what_the_index_lacks_is_unusual(index):
    odd = "You must name your first goldfish after the lead programmer."
    result = review(index, document(f"{EULA}\n{odd}"))
    assert not result.nearest_document.close and not result.changes
    unusual = [clause.text for clause in result.clauses if clause.unusual]
    assert odd in unusual and not any("warranty of any kind" in text for text in unusual)


def test_an_index_of_discovered_topics_still_gives_terms(tmp_path):
    for key in ("mit", "bsd-new", "apache-2.0", "winzip-eula", "splunk-sla"):
        write(tmp_path, f"corpus/{key}.txt", reference(key))
    build_index([tmp_path / "corpus"], tmp_path / "index", settings=Settings(catalogue=False))
    with open_index(tmp_path / "index") as index:
        result = review(index, document(EULA))
    assert {term.stance for term in result.terms} >= {"must-not", "may"}
    assert all(term.topic.startswith("topic-") for term in result.terms)


def test_another_language_is_refused(index):
    with pytest.raises(LicetError, match="English"):
        review(index, document("Sie dürfen die Software nicht verkaufen oder an Dritte vermieten."))


def test_the_command_shows_the_summary_first_and_text_as_typed(run, reference_index, tmp_path):
    typed = "You may not sell [bold]Licensee[/x] <script> copies."
    path = write(tmp_path, "LICENSE", f"{reference('mit')}\n{typed}\n")
    shown = run("review", path).stdout
    marks = ["Differs from MIT", "You must not", "You may\n", "Unusual sentences", "Clauses"]
    assert [shown.index(mark) for mark in marks] == sorted(shown.index(mark) for mark in marks)
    assert typed in shown
    result = json.loads(run("review", path, "--json").stdout)
    assert result["nearest_document"]["name"] == "mit"
    assert {"topic", "stance", "party", "conditions", "lines"} <= set(result["terms"][0])
    assert {"topic", "nearest", "relations", "line", "page", "section"} <= set(result["clauses"][0])


def test_the_page_is_never_written_over_the_license(run, reference_index, tmp_path):
    path = write(tmp_path, "LICENSE", EULA)
    assert run("review", path, "--html", path).returncode == 2
    assert path.read_text() == EULA


def test_an_index_of_labels_gives_terms_in_those_labels(tmp_path):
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
        assert set(terms(index, EULA)) >= {("must-not", "hire"), ("must-not", "peek")}
