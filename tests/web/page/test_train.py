import pytest
from playwright.sync_api import expect

import baccarat
from tests.web.page.visitor import cards, press, switch_language, visit


def test_a_drill_is_finished_and_its_progress_is_kept(page, cli, data):
    visit(page, "train/banker")
    press(page, "Start")
    for number in range(1, 11):
        expect(page.locator(".choice:not([aria-disabled])")).to_have_count(2)
        coup = baccarat.deal(player=cards(page, ".player"), banker=cards(page, ".banker"))
        page.keyboard.press("d" if bool(coup.next) == (number > 1) else "s")
        expect(page.locator(".verdict")).to_contain_text("Right" if number > 1 else "Wrong")
        expect(page.locator(".feedback")).to_contain_text(f"Banker has {coup.banker.total}, so it")
        page.keyboard.press("Enter")
    expect(page.locator(".headline")).to_have_text("You got 9 of 10 right.")
    page.reload()
    expect(page.locator(".progress")).to_contain_text("In all, 9 of 10 right.")
    [kept] = cli("train banker --progress --json --data", data).json["drills"]
    expect(page.locator(".heat td b")).to_have_count(len(kept["scores"]))


def test_a_round_outlives_a_language_switch_and_its_progress_can_be_reset(page):
    visit(page, "train/player")
    press(page, "Start")
    page.locator(".choice").first.click()
    page.wait_for_selector(".heat [aria-current]")
    asked = cards(page)
    switch_language(page)
    expect(page.locator(".scorecard :is(.right, .wrong)")).to_have_count(1)
    expect(page.locator(".feedback")).to_contain_text("Pelaaja")
    assert cards(page) == asked
    press(page, "Nollaa")
    page.locator("dialog .primary").click()
    expect(page.locator(".heat td b")).to_have_count(0)


@pytest.mark.server
def test_changing_the_payouts_table_keeps_the_score_and_asks_of_the_new_table(page):
    visit(page, "train/payouts")
    press(page, "Start")
    page.wait_for_selector(".answers :is(input, .choice)")
    if page.locator(".answers input").count():
        page.locator(".answers input").fill("1")
    page.locator(".answers button").first.click()
    press(page, "Next question")
    expect(page.locator(".verdict")).to_have_count(0)
    page.get_by_label("Table").select_option("ez")
    with page.expect_request(lambda sent: sent.method == "POST" and '"ez"' in sent.post_data):
        press(page, "Change now")
    expect(page.locator(".scorecard :is(.right, .wrong)")).to_have_count(1)
