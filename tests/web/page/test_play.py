import re
import shlex
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from baccarat.history import audit
from baccarat.web import verify
from tests.web.page.visitor import (
    DESKTOP,
    PHONE,
    cards,
    download,
    expect_refusal,
    press,
    settle,
    sit,
    visit,
)
from tests.web.servers import Player


def test_a_new_visitor_plays_through_a_shoe_change(page, tmp_path, cli):
    page.goto("./")
    commitment = page.locator(".shoe .hash").inner_text()
    page.get_by_label("Pace of dealing").select_option(label="At once")
    page.get_by_label("your own seed").fill("<b>it's mine</b>")
    press(page, "Shuffle")
    expect(page.locator(".shoe")).to_contain_text("<b>it's mine</b>")
    press(page, "Banker 0.95 to 1")
    coups = 0
    while "last coup of" not in page.locator(".dealer-line").inner_text():
        press(page, "Same bet · 25" if coups else "Deal · 25")
        coups += 1
        expect(page.locator(".bead_plate g")).to_have_count(coups)
    record = download(page, "Download record", tmp_path)
    command = shlex.split(page.locator(".shoe .command").inner_text())
    assert command[2:] == ["shoe-1.json", "--commitment", commitment, "--seed=<b>it's mine</b>"]
    assert "Verified" in cli("verify", record, *command[3:]).out
    found = verify(record)

    press(page, "Watch")
    expect(page.locator(".where")).to_contain_text("Shoe 2, coup 1")
    expect(page.locator(".bead_plate g")).to_have_count(1)
    press(page, "Earlier shoe")
    expect(page.locator(".bead_plate g")).to_have_count(coups)
    history = download(page, "Download history", tmp_path)
    checked = audit(history, table=found.table)
    assert (checked.coups, checked.verdict) == (coups + 1, "clean")
    nets = [row.split(",")[-1] or 0 for row in history.read_text().splitlines()[1:]]
    expect(page.locator(".balance")).to_have_text(f"{1000 + sum(map(Decimal, nets)):,.2f}")


def test_a_reload_mid_coup_keeps_the_cards_and_gives_nothing_away(page, known_shoe):
    sit(page, known_shoe, "Card by card")
    press(page, "Banker 0.95 to 1")
    page.reload()
    press(page, "Deal · 25")
    for _card in range(3):
        press(page, "Next card")
    dealt = known_shoe.get("/coups/1")

    page.reload()
    expect(page.locator(".card")).to_have_count(4)
    assert cards(page) == dealt["player"]["cards"][:2] + dealt["banker"]["cards"][:2]
    expect(page.locator(".balance")).to_have_text("1,000.00")
    expect(page.locator(".odds")).to_contain_text("415 cards")
    expect(
        page.locator(".bead_plate g, .past-coups tbody tr, .chart [aria-current]")
    ).to_have_count(0)
    page.locator("[data-bet=tie]").press("Enter")
    expect(page.locator("#notice")).to_contain_text("No more bets")

    press(page, "Next card")
    expect(page.locator(".player .third .card")).to_have_css("rotate", "90deg")
    expect(page.locator(".lit-row th")).to_have_text("5")
    expect(page.locator(".lit-column")).to_have_text("5")
    expect(page.locator("#announcer")).to_contain_text("Shortcut:")
    press(page, "Show all cards")
    expect(page.locator(".notes")).to_contain_text("25.00 × 0.05 = 1.25")
    expect(page.locator(".balance")).to_have_text("1,023.75")
    expect(page.locator(".odds")).to_contain_text("409 cards")
    assert (known_shoe.get()["coups"], known_shoe.get()["balance"]) == (1, "1023.75")


def test_a_double_click_and_a_second_tab_settle_once(page, known_shoe, faults):
    sit(page, known_shoe)
    stale = page.context.new_page()
    stale.goto("./")
    press(stale, "Tie 8 to 1")
    press(page, "Banker 0.95 to 1")
    page.locator(".deal").dblclick(delay=150)
    expect(page.locator(".balance")).to_have_text("1,023.75")

    press(stale, "Deal · 25")
    expect(stale.locator("#notice")).to_contain_text("another tab")
    expect(stale.locator(".balance")).to_have_text("1,023.75")
    expect_refusal(faults, 409)
    assert known_shoe.get()["coups"] == 1


def test_a_newcomer_presses_a_side_and_deal_and_reads_why(page):
    sent = []
    page.on("request", lambda request: sent.append(f"{request.method} {request.url}"))
    page.goto("./")
    expect(page.locator(".spot.banker")).to_be_in_viewport()
    expect(page.locator(".stage .hash, .stage input")).to_have_count(0)
    expect(page.locator(".intro").first).to_contain_text("closer to 9, and you win")
    expect(page.locator(".why").get_by_text("The cut card has")).to_be_hidden()
    press(page, re.compile("^Deal$"))
    expect(page.locator("#notice")).to_contain_text("Press Player, Banker or Tie")
    assert not any("/seed" in request or "PUT" in request for request in sent)
    page.locator(".spot.banker").click()
    expect(page.locator("#notice")).to_be_empty()
    page.locator(".deal").click()
    expect(page.locator(".payout-note")).to_contain_text("25.00 on Banker")


def test_a_late_click_at_the_dealers_pace_deals_nothing(page, known_shoe):
    page.clock.install()
    sit(page, known_shoe, "Dealer's pace")
    page.clock.pause_at("2100-01-01")
    press(page, "Banker 0.95 to 1")
    press(page, "Deal · 25")
    page.clock.run_for(3 * 450 + 2 * 1300 + 300)
    expect(page.locator(".result-note")).to_be_visible()
    page.locator(".deal").dispatch_event("click")
    page.locator(".watch").dispatch_event("click")
    page.clock.run_for(1000)
    settle(page)
    assert known_shoe.get()["coups"] == 1
    press(page, "Same bet · 25")
    assert known_shoe.get("/coups/2")["bets"][0]["stake"] == "25.00"


def test_every_bet_says_what_wins_it(page, known_shoe):
    sit(page, known_shoe)
    press(page, "What wins each bet")
    expect(page.locator("dialog")).to_contain_text("Player has a pair → 11 to 1")
    press(page, "Close")
    press(page, "Player Pair")
    press(page, "Deal · 25")
    expect(page.locator(".payout-note")).to_contain_text("but here Player has no pair")


def test_chips_and_dealing_work_by_keyboard_and_stay_exact(page, known_shoe):
    visit(page, f"join/{known_shoe.token}")
    deal = page.locator(".deal")
    for keys, staked in (("2pp1t", "11"), ("u", "10"), ("cu", "10"), ("5bb", "510")):
        page.keyboard.type(keys)
        expect(deal).to_have_text(f"Deal · {staked}")
    expect(page.locator("#notice")).to_contain_text("the balance is only 1,000.00")
    page.keyboard.type("c")
    press(page, "Another amount")
    page.keyboard.type("0.105\n")
    expect(page.locator("dialog")).to_contain_text("is not an amount")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    page.keyboard.type("bbb")
    expect(page.locator("#announcer p").last).to_have_text("0.30 on Banker.")
    page.keyboard.type("d")
    # The dealer's own pace turns the cards.
    expect(page.locator("#announcer")).to_contain_text("Balance 1,000.28.")
    expect(page.locator(".card").first).to_have_css("animation-name", "none")


def test_a_replay_and_a_top_up_leave_the_table_as_it_was(page, known_shoe):
    first, second = known_shoe.deal(player="5"), known_shoe.deal()
    sit(page, known_shoe)
    press(page, "Replay shoe 1, coup 1")
    expect(page.locator(".notes")).to_contain_text("5.00 on Player loses.")
    assert cards(page, ".player") == first["player"]["cards"]
    press(page, "Back to the table")
    press(page, "Add play money")
    page.keyboard.type("1,000.50\n")
    expect(page.locator(".balance")).to_have_text("1,995.50")
    expect(page.locator(".bead_plate g")).to_have_count(2)
    assert cards(page, ".player") == second["player"]["cards"]


@pytest.mark.parametrize("lang", ["en", "fi"])
def test_the_cards_the_explanation_and_the_deal_button_share_the_view(page, known_shoe, lang):
    known_shoe.deal(banker="25", tie="5")
    page.goto(f"./?lang={lang}#/join/{known_shoe.token}")
    expect(page.locator(".card")).to_have_count(6)
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        parts = ".card, .shortcut-note, .payout-note, .chart [aria-current], .spot, .deal"
        for part in page.locator(parts).all():
            expect(part).to_be_in_viewport(ratio=0.98)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


@pytest.mark.server
def test_ones_own_chip_outlives_a_reload_and_each_chip_flies_in_its_colour(page, known_shoe):
    page.emulate_media(reduced_motion="no-preference")
    page.add_init_script("Element.prototype.animate = () => ({})")  # The chips stay in the air.
    sit(page, known_shoe)
    press(page, "Another amount")
    page.keyboard.type("12.50\n")
    page.reload()
    expect(page.locator(".rack [aria-pressed=true] .face")).to_have_text("12.50")
    page.keyboard.type("b2b")
    expect(page.locator(".flying")).to_have_class(["chip other flying", "chip c1 flying"])


@pytest.mark.server
def test_a_spot_warns_if_its_bet_can_lose_more_than_the_stake(page, api):
    sit(page, Player(api, table="standard", side_bets=["cow-cow-banker"]))
    page.locator("[data-bet=cow-cow-banker]").click()
    expect(page.locator(".spot .risk")).to_have_text(["can lose 9 × the stake"])
    expect(page.locator("[data-bet=cow-cow-banker] .risk")).to_be_visible()


@pytest.mark.server
def test_with_no_money_left_the_main_button_adds_some(page, known_shoe):
    sit(page, known_shoe, "Card by card")
    page.keyboard.type("5ppd")
    expect(page.locator(".deal")).to_have_text("Next card")
    press(page, "Show all cards")
    expect(page.locator(".dealer-line")).to_contain_text("Add play money to bet again.")
    page.keyboard.type("p")
    expect(page.locator("#notice")).to_contain_text("The + beside the balance")
    page.locator(".deal", has_text="Add play money").click()
    page.keyboard.press("Enter")
    expect(page.locator(".balance")).to_have_text("1,000.00")
    expect(page.locator(".deal")).to_have_text("Same bet · 1,000")
