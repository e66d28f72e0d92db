"""The site's first screen, and its lessons as plain pages."""

import pytest
from playwright.sync_api import expect

from baccarat.i18n import LANGUAGES
from tests.web.page.site_visitor import expect_offline_copy
from tests.web.page.visitor import AXE, cards, visit
from tests.web.servers import hosted

SMALLEST_PHONE = {"width": 320, "height": 568}


def attributes(page, selector, name):
    return [element.get_attribute(name) for element in page.locator(selector).all()]


@pytest.mark.parametrize(
    ("locale", "query", "words"),
    [("fi-FI", "", "Pelaaja"), ("fi-FI", "?lang=zh", "闲"), ("sv-SE", "?lang=xx", "Two hands")],
)
def test_the_first_screen_needs_none_of_the_pages_scripts(browser, home, locale, query, words):
    with browser.new_context(locale=locale, viewport=SMALLEST_PHONE) as context:
        context.route("**/main.js", lambda _held: None)
        (page := context.new_page()).goto(home + query, wait_until="commit")
        expect(page.get_by_role("heading", name="Baccarat")).to_be_in_viewport()
        expect(page.get_by_role("progressbar")).to_be_in_viewport()
        expect(page.get_by_role("progressbar")).not_to_have_attribute("value", "0")
        expect(page.locator("#welcome section")).to_contain_text([words])
        expect(page.locator("#welcome section")).to_have_count(1)


def test_the_first_screen_stays_until_play_is_drawn(page):
    held = []
    page.context.route("**/engine.xz", lambda route: held.append(route))
    page.goto("./")
    expect(page.locator("#masthead nav")).to_be_visible()
    expect(page.locator("#welcome")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(1)
    while not held:
        page.wait_for_timeout(100)
    held[0].continue_()
    expect(page.locator(".spot.banker")).to_be_visible()
    expect(page.locator("#welcome")).to_have_count(0)


def test_every_lesson_is_linked_and_readable_without_javascript(browser, home, site):
    with browser.new_context(java_script_enabled=False, viewport=SMALLEST_PHONE) as context:
        (page := context.new_page()).goto(home)
        links = attributes(page, "#welcome a", "href")
        assert {site / link for link in links} == set(site.glob("learn/*/*"))
        titles, descriptions = set(), set()
        for link in links:
            page.goto(home + link)
            _learn, code, name = link.split("/")
            assert page.locator("html").get_attribute("lang") == code
            assert page.locator("h1").inner_text() in page.title()
            titles.add(page.title())
            descriptions.update(attributes(page, "meta[name=description]", "content"))
            assert attributes(page, "link[hreflang]", "href") == [
                f"../../learn/{other}/{name}" for other in (*LANGUAGES, "en")
            ]
            assert page.locator(".live svg").count() > 0
            assert page.locator("script, button, input, select").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") == 320
        page.goto(f"{home}learn/en/banker.html")
        marks = page.locator(".exception > div").evaluate_all(
            "cells => cells.map(cell => getComputedStyle(cell, '::after').content)"
        )
        assert marks == ['"*"', '"*"']
        assert len(titles) == len(descriptions) == len(links) > len(LANGUAGES)


def test_a_plain_lesson_says_what_the_live_one_says(page, site):
    paragraphs = ".lesson p:not(.instruction, .ways, .field-error, .quiz *)"
    plain = page.context.new_page()
    page.goto("./?lang=fi#/learn")
    expect(page.locator(".example .card")).to_have_count(5)
    for path in sorted(site.glob("learn/fi/*")):
        plain.goto(f"./learn/fi/{path.name}")
        visit(page, f"learn/{path.stem}")
        expect(page.locator(paragraphs)).to_have_text(plain.locator(paragraphs).all_text_contents())
        assert cards(page, ".live") == cards(plain, ".live")
        assert "Paina" not in plain.locator("main").inner_text()
        plain.evaluate(AXE.read_text("utf-8"))
        assert plain.evaluate("axe.run({ preload: false })")["violations"] == []


def test_a_plain_lesson_opens_offline_and_leads_to_the_live_one(browser, site):
    with hosted(site) as home:
        context = browser.new_context(base_url=home)
        (page := context.new_page()).goto("./#/learn")
        expect_offline_copy(page)
    page.goto("./learn/fi/totals.html")
    page.get_by_role("link", name="Kokeile itse").click()
    expect(page.locator(".instruction")).to_contain_text("Lisää kortti")
    context.close()
