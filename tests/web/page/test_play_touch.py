"""Play on a small touch screen."""

import pytest
from playwright.sync_api import expect

from tests.web.page.visitor import cards, press, settle, sit

pytestmark = pytest.mark.server


@pytest.fixture
def device():
    return {"viewport": {"width": 375, "height": 553}, "has_touch": True}


def sit_with_time_stopped(page, player, pace):
    """However busy the machine is, presses then follow each other at once."""
    page.clock.install()
    sit(page, player, pace)
    page.clock.pause_at("2100-01-01")
    page.evaluate("scrollTo(0, 0)")


def centre(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_no_new_chip(page):
    page.clock.run_for(1000)
    settle(page)
    expect(page.locator(".deal")).to_have_text("Same bet · 25")
    expect(page.locator(".stake")).to_have_count(0)


@pytest.mark.parametrize("pointer", ["finger", "mouse"])
def test_pressing_on_after_the_last_card_lays_no_chip(page, known_shoe, pointer):
    push = page.touchscreen.tap if pointer == "finger" else page.mouse.click
    sit_with_time_stopped(page, known_shoe, "Squeeze")
    tie = centre(page.locator(".spot.tie"))
    page.keyboard.type("bd")
    for _card in range(5):
        page.get_by_role("slider").press("End")
    for _press in range(5 + 3):
        push(*tie)
        page.clock.run_for(400)
    assert len(cards(page)) == 6
    expect_no_new_chip(page)

    push(*tie)
    expect(page.locator(".spot.tie .stake")).to_have_text("25")


def test_a_tap_meant_for_show_all_cards_does_not_rebet(page, known_shoe):
    sit_with_time_stopped(page, known_shoe, "Dealer's pace")
    rebet = centre(page.get_by_role("button", name="Rebet"))
    page.keyboard.type("bd")
    expect(page.locator(".show-all")).to_be_visible()
    settle(page)
    page.clock.run_for(3 * 450 + 2 * 1300 + 100)
    expect(page.locator(".result-note")).to_be_attached()
    page.touchscreen.tap(*rebet)
    expect_no_new_chip(page)


def test_a_double_tap_that_closes_a_dialog_lays_no_chip(page, known_shoe):
    known_shoe.deal(banker="25")
    sit_with_time_stopped(page, known_shoe, "At once")
    banker = centre(page.locator(".spot.banker"))
    press(page, "What wins each bet")
    close = page.get_by_role("button", name="Close")
    # Where a dialog's button lies depends on its words, so it is put over the spot.
    close.evaluate(
        """(button, [x, y]) => Object.assign(
            button.style, { position: "fixed", left: `${x - 20}px`, top: `${y - 20}px` })""",
        list(banker),
    )
    page.touchscreen.tap(*banker)
    expect(page.locator("dialog")).to_have_count(0)
    page.touchscreen.tap(*banker)
    expect_no_new_chip(page)


def test_a_double_click_on_deal_turns_no_card(page, known_shoe):
    sit(page, known_shoe, "Squeeze")
    page.keyboard.type("b")
    page.locator(".deal").click()
    expect(page.get_by_role("slider")).to_be_visible()
    page.locator(".deal").dispatch_event("click", {"detail": 2})
    assert cards(page) == []


SHORT_SCREENS = [(375, 553), (320, 568), (667, 375), (1280, 720)]


def test_the_explanation_has_room_on_a_short_screen(page, known_shoe):
    known_shoe.deal(banker="25", tie="5")
    page.goto(f"./?lang=fi#/join/{known_shoe.token}")
    expect(page.locator(".card")).to_have_count(6)
    for width, height in SHORT_SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        parts = ".card, .total, .shortcut-note, .result-note, .spot, .chip, .controls .button"
        for part in page.locator(parts).locator("visible=true").all():
            expect(part).to_be_in_viewport(ratio=0.98)
        assert page.locator(".notes-box").bounding_box()["height"] > 160
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_squeezed_card_is_large_on_a_phone(page, known_shoe):
    sit(page, known_shoe, "Squeeze")
    page.keyboard.type("bd")
    page.evaluate("scrollTo(0, 0)")
    card = page.get_by_role("slider")
    for width, height in SHORT_SCREENS[:3]:
        page.set_viewport_size({"width": width, "height": height})
        for part in (card, page.locator(".deal")):
            expect(part).to_be_in_viewport(ratio=0.98)
        assert card.bounding_box()["width"] > 240
