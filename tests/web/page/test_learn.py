import re

import pytest
from playwright.sync_api import expect

from tests.web.page.visitor import cards, expect_refusal, press, sit, switch_language, visit
from tests.web.servers import Player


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
    expect(page.locator(".card")).to_have_count(0)
    expect(page.get_by_role("button", name="Copy link")).to_be_disabled()
    expect_refusal(faults, 422)


@pytest.mark.server
def test_one_card_too_many_leaves_the_coup(page, faults):
    visit(page, "hand/9-2-K-3")
    press(page, re.compile("^5$"))
    expect(page.locator(".complaint")).to_contain_text("Too many cards")
    expect(page.get_by_label("Cards in shoe order")).to_have_value("9 2 K 3")
    expect(page.locator(".dealer-line")).to_have_text("Player wins 9–5.")
    expect_refusal(faults, 422)
    page.get_by_label("Banker's cards").fill("2 3 4")
    page.keyboard.press("Enter")
    expect(page.locator(".complaint")).to_contain_text("Banker gets no 4")
    expect(page.locator(".dealer-line")).to_have_text("Player wins 9–5.")
    expect(page).to_have_url(re.compile("#/hand/9-2-K-3$"))
    expect_refusal(faults, 422)


@pytest.mark.server
@pytest.mark.parametrize("lesson", ["game", "player"])
def test_a_quiz_is_answered_by_the_key_that_it_shows(page, lesson):
    visit(page, f"learn/{lesson}")
    press(page, "Check yourself with a question")
    page.keyboard.press(page.locator(".quiz kbd").first.inner_text().lower())
    expect(page.locator(".quiz .verdict")).to_be_visible()


def test_a_pressed_card_follows_those_that_were_typed(page):
    visit(page, "hand/2-2-3-4")
    page.get_by_label("Cards in shoe order").fill("A 10 4")
    press(page, re.compile("^K$"))
    expect(page).to_have_url(re.compile("#/hand/A-T-4-K$"))
    page.get_by_label("Player's cards").fill("2 2")
    press(page, re.compile("^9$"))
    expect(page).to_have_url(re.compile("#/hand/2-T-2-K-9$"))
    page.get_by_label("Cards in shoe order").fill("kasi pata-ässä ja King of Hearts")
    press(page, "Undo")
    expect(page).to_have_url(re.compile("#/hand/8-As$"))


@pytest.mark.parametrize(
    ("lesson", "control"),
    [
        ("game", ".primary"),
        ("totals", ".pick"),
        ("player", ".pick"),
        ("banker", ".chart button"),
        ("pays", ".primary"),
    ],
)
def test_an_example_outlives_a_language_switch(page, lesson, control):
    visit(page, f"learn/{lesson}")
    page.wait_for_selector(".live .card")
    first = cards(page)
    page.locator(f".prose {control}").first.click()
    while (chosen := cards(page)) == first:
        page.wait_for_timeout(50)
    switch_language(page)
    assert cards(page) == chosen
    assert "Player" not in page.locator(".live").inner_text()


def test_bankers_chart_is_worked_by_keyboard(page):
    visit(page, "learn/banker")
    page.get_by_label("Banker has 0 and Player stood").press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".notes")).to_contain_text(
        "When Player stands, Banker draws on 0–5. Banker has 1"
    )


def test_an_outage_leaves_no_old_answer_beside_a_new_choice(page, lossy):
    visit(page, "learn/pays")
    expect(page.locator("main table")).to_contain_text("%")
    page.route("**/api/**", lambda route: route.abort())
    page.get_by_label("Table").select_option("ez")
    expect(page.locator("#notice")).to_contain_text("does not answer")
    expect(page.get_by_label("Table")).not_to_have_value("ez")


def test_a_card_pressed_in_an_outage_does_not_join_the_next_hand(page, lossy):
    visit(page, "learn/totals")
    page.route("**/total", lambda route: route.abort(), times=1)
    page.locator(".pick").nth(1).click()
    expect(page.locator(".complaint").first).to_contain_text("does not answer")
    page.locator(".pick").nth(2).click()
    expect(page.locator(".lone-hand .total")).to_have_text("6")


def test_a_pressed_cell_shows_what_each_move_is_worth(page):
    visit(page, "learn/banker")
    page.get_by_label("Table").select_option("standard")
    expect(page.locator(".why-summary")).to_contain_text("86 of its 88")
    expect(page.locator(".chart .exception")).to_have_count(2)
    page.get_by_label("Banker has 6 and Player stood: Stand (an exception)").click()
    expect(page.locator(".worth td")).to_have_text(["-0.4228", "-0.5021"])
    expect(page.locator(".worth")).to_contain_text("This cell is an exception")
    switch_language(page)
    expect(page.locator(".worth")).to_contain_text("Tämä ruutu on poikkeus")


@pytest.mark.server
def test_the_chart_is_shown_without_its_figures_and_a_press_asks_for_them_again(page, lossy):
    page.route("**/rules/why?*", lambda route: route.abort(), times=1)
    visit(page, "learn/banker")
    expect(page.get_by_text("does not answer").first).to_be_visible()
    expect(page.locator(".notes")).to_contain_text("Banker has 3")
    page.get_by_label("Banker has 0 and Player stood").click()
    expect(page.locator(".worth")).to_contain_text("sure to lose")


@pytest.mark.server
def test_the_lessons_and_drills_follow_the_table_that_one_plays_at(page, api):
    player = Player(api, table="gold")
    player.deal()
    sit(page, player)
    expect(page.get_by_role("link", name="Link to this coup")).to_have_attribute(
        "href", re.compile("/gold$")
    )
    visit(page, "learn/banker")
    expect(page.get_by_label("Table")).to_have_value("gold")
    expect(page.locator(".why-summary")).to_contain_text("that can occur at this table")
    expect(page.locator(".lesson")).not_to_contain_text(re.compile("shortcut|chemin de fer"))
    press(page, "Banker has 6 and Player's third card is worth 6: Stand")
    expect(page.locator(".example-notes")).to_contain_text("Banker draws on 0–5")
    page.get_by_label("Table").select_option("multiplier")
    expect(page.get_by_role("heading", name="The shortcut")).to_be_visible()
    page.get_by_role("link", name="Practise this in a drill").click()
    expect(page.locator(".drill-top select")).to_have_value("multiplier")
    for place in ("train/payouts", "exam"):
        visit(page, place)
        expect(page.locator("option[value=gold]")).to_have_count(1)
        expect(page.locator("option[value=multiplier]")).to_have_count(0)


@pytest.mark.server
def test_a_link_to_cards_names_its_table(page):
    visit(page, "hand/2-2-3-4-6/gold")
    expect(page.locator(".dealer-line")).to_have_text("Banker wins 6–1.")
    page.get_by_label("Table").select_option("7-up")
    expect(page).to_have_url(re.compile("#/hand/7-2-2-3/7-up$"))
    visit(page, "hand/2-2-3-4-6")
    expect(page.locator(".dealer-line")).to_have_text("Banker gets the next card.")
