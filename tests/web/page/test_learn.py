import re

from playwright.sync_api import expect

from tests.web.page.visitor import expect_refusal, press, visit


def test_any_cards_are_explained_and_have_a_link(page, faults):
    visit(page, "hand/2-2-3-4")
    expect(page.locator(".dealer-line")).to_have_text("Player gets the next card.")
    press(page, re.compile("^5$"))
    expect(page).to_have_url(re.compile("#/hand/2-2-3-4-5$"))
    page.reload()
    expect(page.locator(".dealer-line")).to_have_text("Banker wins 6–0.")
    page.get_by_label("Player's cards").fill("<img src=x>")
    page.keyboard.press("Enter")
    expect(page.locator(".complaint")).to_contain_text("“<img” is not a card")
    expect_refusal(faults, 422)


def test_bankers_chart_is_worked_by_keyboard(page):
    visit(page, "learn/banker")
    page.get_by_label("Banker has 0 and Player stood").press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".notes")).to_contain_text(
        "When Player stands, Banker draws on 0–5. Banker has 1"
    )
