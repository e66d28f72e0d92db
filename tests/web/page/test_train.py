from playwright.sync_api import expect

import baccarat
from tests.web.page.visitor import cards, press, visit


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
    expect(page.locator(".headline")).to_have_text("9 / 10")
    page.reload()
    expect(page.locator(".progress")).to_contain_text("In all, 9 of 10 right.")
    [kept] = cli("train banker --progress --json --data", data).json["drills"]
    expect(page.locator(".heat td b")).to_have_count(len(kept["scores"]))
