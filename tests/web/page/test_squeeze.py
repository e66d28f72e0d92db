import pytest
from playwright.sync_api import expect

import baccarat
from tests.web.page.visitor import PHONE, cards, download, press, settle, sit, visit

# The known shoe opens with 7d Ac 3h 4s 5h 2c.
HINTS = ".hands, .dealer-line, .why, .bar, .roads, .below, #announcer, .layout"


def squeeze(page):
    page.locator(".spot.banker").click()
    page.locator(".deal").click()
    card = page.get_by_role("slider")
    expect(card).to_be_focused()
    return card


def test_a_coup_is_squeezed_by_keys_and_nothing_gives_a_card_away(page, known_shoe):
    sit(page, known_shoe, "Squeeze")
    card = squeeze(page)
    expect(page.locator(".card-back")).to_have_count(4)
    settle(page)
    expect(page.locator("#announcer")).to_contain_text("face down")
    told = page.locator(HINTS).all_inner_texts()
    for _step in range(4):
        page.keyboard.press("ArrowUp")
    expect(card).to_have_attribute("aria-valuetext", "Pips along the edge: 3")
    assert (cards(page), card.locator("text").count()) == ([], 0)
    assert page.locator(HINTS).all_inner_texts() == told

    page.keyboard.press("ArrowUp")
    assert cards(page) == ["7d"]
    page.reload()
    expect(page.locator(".card-back")).to_have_count(3)
    for _card in range(4):
        card.press("End")
    expect(page.locator(".card-back")).to_have_count(1)
    expect(page.locator(".balance")).to_have_text("1,000.00")
    card.press("End")
    expect(page.locator(".balance")).to_have_text("1,023.75")
    expect(page.locator(".deal")).to_be_focused()


def test_one_pull_turns_one_card_and_the_index_comes_last(page):
    page.set_viewport_size(PHONE)
    visit(page, "play")
    page.get_by_label("Pace of dealing").select_option(label="Squeeze")
    card = squeeze(page)
    card.scroll_into_view_if_needed()
    box = card.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] - 4
    page.mouse.move(x, y)
    page.mouse.down()
    for share, indexes in ((0.7, 0), (0.95, 1)):
        page.mouse.move(x, y - share * box["height"], steps=3)
        expect(card.locator("text")).to_have_count(indexes)
    page.mouse.move(x, y - 3 * box["height"], steps=9)
    page.mouse.up()
    assert len(cards(page)) == 1
    card.click()
    expect(card).to_have_attribute("aria-valuenow", "20")


def test_sound_is_off_at_first_and_remembered_and_chips_travel_only_if_motion_may(page):
    page.add_init_script("""
        Object.assign(window, { heard: 0, flown: 0 });
        AudioBufferSourceNode.prototype.start = () => window.heard++;
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            window.flown++;
            return animate.apply(this, how);
        };
    """)
    visit(page, "play")
    page.locator(".spot.banker").click()
    assert page.evaluate("[heard, flown]") == [0, 0]
    page.get_by_role("button", name="Sound").click()
    page.emulate_media(reduced_motion="no-preference")
    page.reload()
    page.locator(".spot.player").click()
    assert page.evaluate("[heard > 0, flown]") == [True, 1]


@pytest.mark.server
def test_the_keys_work_after_choosing_a_pace_and_after_a_reload(page, known_shoe):
    visit(page, f"join/{known_shoe.token}")
    pace, card = page.get_by_label("Pace of dealing"), page.get_by_role("slider")
    pace.focus()
    for key in ("ArrowDown", "ArrowDown", "b", "d"):
        page.keyboard.press(key)
    expect(card).to_be_focused()
    expect(pace).to_have_value("squeeze")

    page.reload()
    expect(card).to_have_attribute("aria-valuenow", "0")
    page.keyboard.press("ArrowUp")
    expect(card).to_have_attribute("aria-valuenow", "20")


def test_the_table_list_and_the_history_wait_for_the_last_card(page, known_shoe, tmp_path):
    known_shoe.deal()
    sit(page, known_shoe, "Squeeze")
    squeeze(page)
    assert len(download(page, "Download history", tmp_path).read_text().splitlines()) == 1 + 1
    visit(page, "tables")
    expect(page.locator(".mine li")).to_contain_text("A coup is under way")
    expect(page.locator(".mine li")).not_to_contain_text("Balance")

    press(page, "Continue")
    press(page, "Show all cards")
    assert len(download(page, "Download history", tmp_path).read_text().splitlines()) == 1 + 2
    visit(page, "tables")
    expect(page.locator(".mine li")).to_contain_text("coups played: 2")


@pytest.mark.server
def test_past_coups_gains_a_coup_during_which_it_was_paged(page, known_shoe):
    for _coup in range(9):
        known_shoe.deal()
    sit(page, known_shoe, "Squeeze")
    squeeze(page)
    top = page.locator(".past-coups tbody tr > :first-child").first
    for name, coup in (("Older", "1·1"), ("Newer", "1·9"), ("Show all cards", "1·10")):
        press(page, name)
        expect(top).to_have_text(coup)


@pytest.mark.server
@pytest.mark.slow
def test_the_sentence_on_a_run_waits_for_the_last_card(page, known_shoe):
    # Player wins coups 5 to 9 of the known shoe, and Banker wins coup 10.
    for _coup in range(8):
        known_shoe.deal()
    sit(page, known_shoe, "Squeeze")
    five = "Five in a row comes in about nine shoes in ten."
    for serial, before, after in (9, "", five), (10, five, ""):
        card = squeeze(page)
        for _card in baccarat.deal(known_shoe.get(f"/coups/{serial}")["cards"]).cards:
            expect(page.locator(".roads .run")).to_have_text(before)
            card.press("End")
        expect(page.locator(".roads .run")).to_have_text(after)
        expect(page.locator(".deal")).to_be_focused()
