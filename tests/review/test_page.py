import os
import shutil

import pytest

from licet.retrieval import review, save_review_page
from tests.license_texts import EULA, document

MARKUP = (
    "You must feed my llamas <script>document.title='x'</script> & <img src=//example.invalid/a>."
)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("No Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, index, tmp_path):
    path = tmp_path / "review.html"
    save_review_page(review(index, document(f"{EULA}\n{MARKUP}", "/private/eula.txt")), path)
    page, requests, errors = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(path.as_uri())
    yield page
    assert (requests, errors) == ([path.as_uri()], [])
    page.close()


def visible(page):
    return page.locator(".clause:visible .text").all_inner_texts()


def test_the_whole_text_is_shown_as_typed(page):
    assert visible(page) == [it.text for it in document(f"{EULA}\n{MARKUP}").sentences]
    assert page.title() == "Review of eula.txt"
    assert "/private" not in page.content()
    assert page.inner_text("body").count("not legal advice") == 1


def test_stances_have_different_colors(page):
    colors = {
        page.locator(".clause .text", has_text=words).evaluate(
            "it => getComputedStyle(it).background"
        )
        for words in ("reverse engineer", "pay each invoice", "install and use")
    }
    assert len(colors) == 3


def test_filters_choose_by_topic_stance_and_strangeness(page):
    page.select_option("[name=topic]", label="Renting and lending")
    assert visible(page) == ["rent or lease the Software; or"]
    assert page.locator(".clause:visible .lead-in").inner_text() == "You must not:"
    page.select_option("[name=stance]", "may")
    assert visible(page) == []
    page.select_option("[name=topic]", "")
    page.select_option("[name=stance]", "")
    page.check("[name=unusual]")
    assert MARKUP in visible(page) and "rent or lease the Software; or" not in visible(page)


def test_a_cited_line_is_reached_even_while_filtered_out(page):
    page.select_option("[name=stance]", "may")
    page.locator("#summary li", has_text="Reverse engineering").locator("a").first.click()
    assert "reverse engineer the Software" in page.locator(".clause:target:visible").inner_text()


def test_a_phone_needs_no_sideways_scrolling(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
