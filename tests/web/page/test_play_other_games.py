"""Play at tables with multipliers, a fee, a printed card or their own chart."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.web.devices import player_at
from tests.web.page.conftest import SEED
from tests.web.page.visitor import cards, press, sit, visit
from tests.web.servers import Player

# Every card has a multiplier, so whatever is dealt lights up, and any win is multiplied.
ALL_MULTIPLIED = {
    "player": "player-multiplied",
    "banker": "banker-multiplied",
    "tie": "tie-multiplied",
    "side_bets": ["player-insurance"],
    "multipliers": {"cards": {52: 1}, "values": {2: 1}},
}


def lit(page):
    drawn = page.locator(".multipliers .lit")
    return set(drawn.evaluate_all("all => all.map(card => card.dataset.drawn)"))


def test_multipliers_come_after_the_bets_and_light_only_with_face_up_cards(page, api):
    sit(page, player_at(api, ALL_MULTIPLIED), "Squeeze")
    expect(page.locator(".small-print")).to_have_text("Every stake costs a 20% fee on top.")
    expect(page.locator(".told")).to_contain_text("cannot be played here")
    expect(page.locator(".spot")).to_have_count(3)
    for key in "pbt":
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("The fees come to 15.00.")
    expect(page.locator(".multipliers li")).to_have_count(0)
    press(page, "Deal · 75 + 15")
    expect(page.locator(".multipliers li")).to_have_count(52)
    expect(page.locator("#announcer")).to_contain_text("52 cards have a multiplier")
    assert lit(page) == set()
    press(page, "Next card")
    page.reload()
    expect(page.locator(".slot .multiplier")).to_have_count(1)
    assert lit(page) == set(cards(page))
    press(page, "Show all cards")
    assert lit(page) == set(cards(page))
    for place in ".told .multiplied", ".past-coups .working", "#announcer":
        expect(page.locator(place)).to_contain_text("The multiplier is 2 (")
    page.keyboard.press("p")
    expect(page.locator(".multipliers")).to_contain_text("drawn after the bets close")


@pytest.mark.server
def test_the_odds_of_a_coup_are_asked_for_once(page, known_shoe):
    known_shoe.deal()
    asked = []
    page.on("request", lambda sent: asked.append(sent.url.partition("/odds?")[2]))
    sit(page, known_shoe, "Card by card")
    expect(page.locator(".odds")).to_contain_text("409 cards")
    press(page, "Watch")
    press(page, "Show all cards")
    expect(page.locator(".odds")).not_to_contain_text("409 cards")
    assert list(filter(None, asked)) == ["coups=1", "coups=2"]


@pytest.mark.server
def test_the_chips_allow_for_the_fee(page, api):
    sit(page, Player(api, table="multiplier", bankroll="29.99"))
    page.keyboard.press("b")
    expect(page.locator("#notice")).to_contain_text("With the fee, these stakes can lose 30.00")
    visit(page, f"join/{Player(api, table='multiplier', bankroll='1.19').token}")
    expect(page.locator(".deal")).to_have_text("Add play money")


@pytest.mark.server
def test_a_printed_card_is_there_before_the_deal_and_is_not_squeezed(page, api):
    player = player_at(api, {"printed": {"p1": "7", "p2": "Kh"}, "burn": 0})
    sit(page, player, "Squeeze")
    expect(page.get_by_role("img", name="printed on the felt")).to_have_count(2)
    press(page, "Watch")
    for left in 416, 415:
        expect(page.locator(".where")).to_contain_text(f"Cards left: {left}")
        expect(page.locator(".squeeze b")).to_have_text("Banker's card")
        expect(page.locator(".player .card-back")).to_have_count(0)
        press(page, "Next card")
    expect(page.locator(".where")).to_contain_text("Cards left: 414")


@pytest.mark.server
def test_the_chart_is_the_tables_own_and_has_no_false_shortcut(page, api, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(secrets, "token_hex", lambda size: "00" * size)
        player = Player(api, table="gold")
    player.shuffle(SEED)
    sit(page, player)
    press(page, "Watch")
    # Banker has 5 against a third card of 5. At this table it would draw against a 3 too.
    expect(page.locator(".why .lit-row .draw")).to_have_count(6)
    expect(page.locator(".shortcut-note")).to_have_count(0)
