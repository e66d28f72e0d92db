import re

from playwright.sync_api import expect

from tests.web.page.visitor import press, switch_language, visit


def test_a_table_is_chosen_with_more_side_bets(page):
    visit(page, "tables")
    page.get_by_text("Add side bets").click()
    page.locator("input[value=perfect-pair]").check()
    page.get_by_label("Play money to start with").fill("250")
    press(page, re.compile("Sit down ?: EZ"))
    expect(page.locator(".side-bets .pays")).to_have_text(["40 to 1", "25 to 1", "25 to 1"])
    expect(page.locator(".balance")).to_have_text("250.00")
    visit(page, "tables")
    press(page, "Delete")
    page.locator("dialog .primary").click()
    expect(page.locator(".mine li")).to_have_count(0)


def test_the_form_comes_before_sitting_down_and_outlives_a_language_switch(page):
    visit(page, "tables")
    assert (
        page.locator(".options").bounding_box()["y"] < page.locator(".offers").bounding_box()["y"]
    )
    page.get_by_text("Add side bets").click()
    page.locator("input[value=perfect-pair]").check()
    page.get_by_label("Play money to start with").fill("1,000.50")
    switch_language(page)
    expect(page.locator(".extras :checked")).to_be_visible()
    page.locator(".offer .primary").first.click()
    expect(page.locator(".balance")).to_have_text("1 000,50")
