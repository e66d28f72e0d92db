"""Whatever happens around it, the table stays as the server has it."""

from decimal import Decimal
from random import Random

import pytest
from playwright.sync_api import expect

from tests.web.page.visitor import (
    cards,
    lose_answer,
    press,
    sit,
    switch_language,
    top_up,
    visit,
)
from tests.web.servers import Player


@pytest.mark.server
def test_the_end_of_a_shoe_stays_on_show_and_the_odds_are_the_next_shoes(page, api):
    player = Player(api)
    coups = player.finish_shoe(player="5")
    sit(page, player)
    top_up(page, 7)
    press(page, "Replay shoe 1, coup 1")
    press(page, "Back to the table")
    expect(page.locator(".bead_plate g")).to_have_count(len(coups))
    assert cards(page, ".banker") == coups[-1]["banker"]["cards"]
    expect(page.locator(".odds")).to_contain_text("for the 52 cards")


@pytest.mark.server
def test_ending_a_shoe_shows_its_secret(page, known_shoe):
    sit(page, known_shoe)
    press(page, "End this shoe")
    press(page, "End the shoe")
    expect(page.locator(".shoe")).to_contain_text("0" * 64)


def test_each_tab_keeps_its_own_table(page, api):
    sit(page, Player(api, bankroll="111"))
    sit(page.context.new_page(), Player(api, bankroll="222"))
    page.reload()
    expect(page.locator(".balance")).to_have_text("111.00")


@pytest.mark.server
def test_a_language_switch_keeps_the_seed_the_undo_steps_and_a_replay(page, api):
    player = Player(api)
    player.finish_shoe()
    sit(page, player)
    page.keyboard.type("pb")
    page.get_by_label("your own seed").fill("half typed")
    press(page, "Replay shoe 1, coup 1")
    replayed = cards(page)
    switch_language(page)
    expect(page.get_by_label("oma siemenarvosi")).to_have_value("half typed")
    expect(page.locator(".notes")).to_contain_text("Pelaaja")
    assert cards(page) == replayed
    page.locator("main").focus()
    page.keyboard.type("du")
    expect(page.locator(".deal")).to_have_text("Jaa · 25")


def test_undo_and_rebet_outlive_a_reload_and_the_keys_outlive_rebet(page, known_shoe):
    sit(page, known_shoe)
    page.keyboard.type("pd")
    expect(page.locator(".result-note")).to_be_visible()
    for _watched in range(9):
        known_shoe.deal()
    page.keyboard.type("bb")
    page.reload()
    page.get_by_label("Pace of dealing").select_option(label="Card by card")
    press(page, "Undo")
    expect(page.locator(".deal")).to_have_text("Deal · 25")
    press(page, "Rebet")
    page.keyboard.type("d")
    expect(page.locator(".card")).to_have_count(1)
    page.keyboard.type("a")
    expect(page.locator(".payout-note")).to_contain_text("25.00 on Player")


def test_a_lost_answer_settles_once_and_clears_the_layout(page, known_shoe, lossy):
    sit(page, known_shoe)
    press(page, "Banker 0.95 to 1")
    page.route("**/api/**", lambda r: lose_answer(r) if r.request.method == "PUT" else r.abort())
    press(page, "Deal · 25")
    expect(page.locator("#notice")).to_contain_text("The server does not answer")
    expect(page.locator(".deal")).to_have_text("Waiting…")
    page.locator("[data-bet=tie]").press("Enter")
    expect(page.locator("#notice")).to_contain_text("No more bets")
    page.unroute("**/api/**")
    expect(page.locator(".balance")).to_have_text("1,023.75")
    expect(page.locator(".stake, #notice div")).to_have_count(0)
    assert known_shoe.get()["coups"] == 1


def test_the_roads_get_a_coup_whose_cards_turn_while_the_server_is_away(page, known_shoe, lossy):
    sit(page, known_shoe, "Card by card")
    press(page, "Watch")
    page.route("**/api/**", lambda route: route.abort())
    press(page, "Show all cards")
    expect(page.locator(".bead_plate g")).to_have_count(1)


def test_the_same_top_up_in_two_windows_is_added_twice_and_a_lost_one_once(page, known_shoe, lossy):
    sit(page, known_shoe)
    known_shoe.send("PUT", "/top-ups/1", {"amount": "50"})
    top_up(page, 50)
    expect(page.locator(".balance")).to_have_text("1,100.00")
    page.route("**/top-ups/*", lose_answer, times=1)
    top_up(page, 50)
    expect(page.locator("#notice")).to_contain_text("The play money was added.")
    assert known_shoe.get()["balance"] == "1150.00"


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_a_random_walk_keeps_the_page_equal_to_the_server(page, api, lossy, seed):
    random, player = Random(seed), Player(api, bankroll="5000")
    sit(page, player)
    staked, paid_in, deals = {}, Decimal(5000), []

    def bet():
        name = random.choice(["player", "banker", "tie", "player-pair"])
        page.locator(f"[data-bet={name}]").click()
        staked[name] = staked.get(name, 0) + 25

    def deal(lost=False):
        if not staked:
            bet()
        if lost:
            page.route("**/table/coups/*", lose_answer, times=1)
        page.locator(".deal").click()
        deals.append({name: f"{stake}.00" for name, stake in staked.items()})
        staked.clear()

    def add():
        nonlocal paid_in
        top_up(page, 10)
        paid_in += 10

    def away_and_back():
        visit(page, "learn")
        visit(page, "play")

    moves = [bet, deal, deal, lambda: deal(lost=True), add, page.reload, away_and_back]
    for move in random.choices([*moves, lambda: switch_language(page)], k=25):
        move()
        page.wait_for_selector(".play[aria-busy=false]")
        coups = player.get("/coups?limit=100")["coups"][::-1]
        assert [{bet["bet"]: bet["stake"] for bet in coup["bets"]} for coup in coups] == deals
        balance = paid_in + sum(Decimal(coup["net"]) for coup in coups)
        shown = "".join(filter(str.isdigit, page.locator(".balance").inner_text()))
        assert (Decimal(shown) / 100, Decimal(player.get()["balance"])) == (balance, balance)
        assert sum(map(int, page.locator(".stake").all_inner_texts())) == sum(staked.values())
        if coups:
            assert cards(page, ".player") == coups[-1]["player"]["cards"]
            assert page.locator(".bead_plate g").count() == coups[-1]["number"]
