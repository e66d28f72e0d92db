"""What holds on every screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import baccarat
from tests.web.page.visitor import expect_refusal, press, sit, switch_language, visit

STATIC = Path(baccarat.__file__).parent / "web/static"


def test_the_language_switches_mid_coup_and_is_remembered(page, known_shoe):
    sit(page, known_shoe, "Card by card")
    press(page, "Banker 0.95 to 1")
    press(page, "Deal · 25")
    switch_language(page)
    expect(page.locator(".dealer-line")).to_have_text("Jakaja saa seuraavan kortin.")
    press(page, "Näytä kaikki kortit")
    page.reload()
    expect(page.locator(".balance")).to_have_text("1 023,75")
    expect(page.locator(".notes")).to_contain_text("Muistisääntö")
    expect(page.locator("html")).to_have_attribute("lang", "fi")


@pytest.mark.server  # The site joins the linked sheets into one.
def test_every_style_sheet_is_linked(page):
    visit(page, "audit")
    linked = page.evaluate("[...document.styleSheets].map(sheet => sheet.href)")
    folder = page.evaluate("new URL('.', document.querySelector('[type=module]').src).href")
    sheets = {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.css")}
    assert {address.removeprefix(folder) for address in linked} == sheets


def test_the_menu_offers_chinese_where_the_english_keys_still_bet(page):
    visit(page, "play")
    expect(page.locator("[data-key=language] option")).to_have_text(["English", "Suomi", "中文"])
    switch_language(page, "zh")
    page.locator("main").press("b")
    expect(page.locator("[data-bet=banker] .name")).to_have_text("庄")
    expect(page.locator("[data-bet=banker] .pile")).not_to_be_empty()


@pytest.mark.server
def test_an_old_link_to_a_table_says_what_to_do(page, faults):
    page.goto("./#/join/old")
    expect(page.locator("#notice")).to_contain_text("Choose a table, or open a new one.")
    expect_refusal(faults, 401)
