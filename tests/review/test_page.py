import os
import shutil

import pytest

from licet.retrieval import review, save_overview_page, save_review_page
from tests.license_texts import EULA, PAID_KEY, TERMS_OF_SERVICE, document, reference

MARKUP = (
    "You must feed my llamas <script>document.title='x'</script> & <img src=//example.invalid/a>."
)
MIXED = "You may copy the Software, but you must not sublicense it."
TEXT = f"{EULA}\n{MIXED}\n\n{MARKUP}\n\nEXHIBIT A\n\n{TERMS_OF_SERVICE}"
PHONE = {"width": 360, "height": 700}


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
def visit(browser, tmp_path):
    path, page, requests, errors = tmp_path / "review.html", browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))

    def visit(save, content):
        save(content, path)
        page.goto(path.as_uri())
        return page

    yield visit
    assert (set(requests), errors) == ({path.as_uri()}, [])
    page.close()


@pytest.fixture
def page(visit):
    return visit(save_review_page, review(None, document(TEXT, "/private/eula.txt")))


def visible(page):
    return page.locator(".clause:visible .text").all_inner_texts()


def style(locator, name):
    return locator.evaluate(f"it => getComputedStyle(it).{name}")


def test_the_whole_text_is_shown_as_typed(page):
    assert visible(page) == [it.text for it in document(TEXT).sentences]
    assert page.title() == "Review of eula.txt"
    assert "/private" not in page.content()
    assert page.inner_text("body").count("not legal advice") == 1


def test_section_numbers_that_repeat_in_an_exhibit_are_shown(page):
    assert page.locator(".number").all_inner_texts().count("1") == 2


def test_the_legend_has_the_colors_of_the_text_in_both_themes(page):
    colors = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        for stance, words in (("must-not", "reverse engineer"), ("vendor", "Licensor may audit")):
            color = style(page.locator(".clause .text", has_text=words), "backgroundColor")
            assert color == style(page.locator(f".legend .{stance}"), "backgroundColor")
            colors.add(color)
    assert len(colors) == 4


def test_filters_hold_of_one_claim(page):
    page.select_option("[name=topic]", label="Sublicensing")
    assert visible(page) == [MIXED]
    page.select_option("[name=stance]", "may")
    assert visible(page) == []
    page.select_option("[name=topic]", label="Audits and records")
    page.select_option("[name=party]", "licensor")
    assert visible(page) == ["Licensor may audit your records once a year."]
    page.select_option("[name=party]", "licensee")
    assert visible(page) == []


def test_a_filtered_sentence_opens_in_its_place_and_back_keeps_the_filters(page):
    page.select_option("[name=topic]", label="Renting and lending")
    assert page.locator(".clause:visible .lead-in").inner_text() == "You must not:"
    for _ in range(2):
        page.click(".clause:visible .place")
        assert page.inner_text(".clause:target .text") == "rent or lease the Software; or"
        assert len(visible(page)) == len(document(TEXT).sentences)
        page.click("#back")
        page.wait_for_selector(".filtered")
        assert visible(page) == ["rent or lease the Software; or"]
    page.reload()
    assert visible(page) == ["rent or lease the Software; or"]


def test_a_link_lands_on_its_own_sentence_below_the_bar_with_a_way_back(page):
    page.set_viewport_size(PHONE)
    page.select_option("[name=stance]", "must-not")
    link = page.locator(".point", has_text="may audit or verify").locator("a").first
    link.click()
    assert page.inner_text(".clause:target .text") == "Licensor may audit your records once a year."
    bar, target = (page.locator(it).bounding_box() for it in ("#filters", ".clause:target"))
    assert bar["y"] + bar["height"] <= target["y"] < PHONE["height"] / 2
    page.click("#back")
    page.wait_for_function(
        "it => it.getBoundingClientRect().top > 0", arg=link.element_handle(), timeout=20_000
    )
    assert link.bounding_box()["y"] < PHONE["height"]


def test_every_risk_links_to_the_sentence_that_it_quotes(page):
    risks = page.locator("#concerns li").all()
    assert len(risks) > 2
    for risk in risks:
        target = page.locator(f"{risk.locator('a').get_attribute('href')} .text")
        assert risk.locator("blockquote").inner_text().endswith(target.inner_text())


def test_opening_a_list_leaves_it_where_it_is(page):
    summary = page.locator(".point details:not([open]) summary").first
    summary.scroll_into_view_if_needed()
    before = summary.bounding_box()
    summary.click()
    assert page.locator(".point details[open] summary").first.is_visible()
    assert before in [
        it.bounding_box() for it in page.locator(".point details[open] summary").all()
    ]


def test_the_first_key_offers_to_skip_to_the_text(page):
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.inner_text(":target h2") == "The text"


def test_the_text_is_printed_only_on_request(page):
    page.emulate_media(media="print")
    assert page.is_visible("#concerns") and not visible(page)
    page.emulate_media(media="screen")
    page.check("#print-text")
    page.emulate_media(media="print")
    assert MIXED in visible(page)


def test_a_phone_needs_no_sideways_scrolling(page):
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_sentence_added_to_apache_is_on_a_phones_first_screen(visit):
    text = reference("apache-2.0").replace("END OF TERMS", f"{PAID_KEY}\n\nEND OF TERMS")
    page = visit(save_review_page, review(None, document(text)))
    page.set_viewport_size(PHONE)
    box = page.locator("ins", has_text=PAID_KEY).bounding_box()
    assert box["y"] + box["height"] < PHONE["height"]
    page.check("[name=unusual]")
    assert visible(page) == [PAID_KEY]


def test_the_table_has_a_column_for_each_document(visit):
    texts = {"/private/<b>.txt": EULA, "/private/cloud.txt": TERMS_OF_SERVICE}
    page = visit(save_overview_page, [review(None, document(texts[it], it)) for it in texts])
    assert page.locator("thead th").all_inner_texts() == ["Topic", "<b>.txt", "cloud.txt"]
    one, other = page.locator("tr", has_text="Governing law").locator("td").all_inner_texts()
    assert "California" in one and "Ontario" in other and "/private" not in page.content()
