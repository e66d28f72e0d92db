"""Play says what really happened, with two windows on a table and when answers go missing."""

import pytest
from playwright.sync_api import expect

from tests.web.page.visitor import (
    cards,
    expect_refusal,
    lose_answer,
    press,
    settle,
    sit,
    top_up,
    visit,
)
from tests.web.servers import Player

pytestmark = pytest.mark.slow

EVERYTHING, A_CHANGE = "**/api/**", "**/*change_id=*"
# On the site the next change is swallowed on its way to the worker, or on its way back.
SWALLOW = """arrives => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        if (!message.payload?.path?.includes("change_id")) return post.call(this, message);
        Worker.prototype.postMessage = post;
        if (arrives) post.call(this, { ...message, id: -1 });
    };
}"""


def notice(page):
    return page.locator("#notice")


def second_window(page):
    other = page.context.new_page()
    visit(other, "play")
    return other


def deal(page):
    press(page, "Banker 0.95 to 1")
    press(page, "Deal · 25")


def end_shoe(page):
    press(page, "End th")
    page.locator("dialog .primary").click()
    expect(page.locator("dialog")).to_have_count(0)


def give_seed(page):
    page.get_by_label("your own seed").fill("mine")
    press(page, "Shuffle")


# How to ask for it, and what the page says if it was not made and if it was.
CHANGES = {
    "deal": (deal, "Nothing was dealt", None),
    "top-up": (lambda page: top_up(page, 50), "No play money was added", "money was added"),
    "end": (end_shoe, "No shoe was ended", "The shoe was ended"),
    "seed": (give_seed, "Your seed was not taken", "was shuffled with your seed"),
}


def cut_off(page, *, arrives):
    """The server goes down just before the next change reaches it, or just after."""

    def handle(route):
        lose_answer(route) if arrives and "change_id" in route.request.url else route.abort()

    page.route(EVERYTHING, handle)


def test_the_same_bet_in_a_second_window_is_not_the_first_windows_coup(page, known_shoe, faults):
    known_shoe.deal(banker="25")
    sit(page, known_shoe)
    other = second_window(page)
    press(page, "Same bet")
    press(other, "Same bet")
    expect(notice(other)).to_contain_text("moved on in another tab. Nothing was dealt here")
    expect(other.locator(".dealer-line")).to_contain_text("Nothing was dealt here")
    expect(other.locator(".layout .net")).to_have_count(0)
    expect(other.locator("#announcer")).not_to_contain_text("Balance")
    expect(notice(page)).to_be_empty()
    expect_refusal(faults, 409)
    assert (known_shoe.get()["coups"], cards(other)) == (2, cards(page))
    press(other, "Same bet")
    expect(other.locator(".dealer-line")).to_contain_text("Your net")
    assert known_shoe.get()["coups"] == 3


def test_a_shoe_that_another_window_ended_is_not_ended_here(page, known_shoe, faults):
    sit(page, known_shoe)
    known_shoe.send("POST", "/shoes/1/end")
    press(page, "End th")
    page.locator("dialog .primary").click()
    expect(page.locator("dialog .complaint")).to_contain_text("No shoe was ended here")
    expect_refusal(faults, 409)


@pytest.mark.parametrize("arrives", [False, True], ids=["request lost", "answer lost"])
@pytest.mark.parametrize("kind", CHANGES)
def test_a_change_in_an_outage_is_told_as_it_ended(page, api, lossy, kind, arrives):
    ask, unmade, made = CHANGES[kind]
    player = Player(api, table="standard")
    if kind != "seed":
        player.deal(tie="5")
    before = player.get()
    sit(page, player)
    cut_off(page, arrives=arrives)
    ask(page)
    expect(notice(page)).to_contain_text("It is not yet known whether")
    expect(page.locator(".dealer-line")).to_contain_text("It is not yet known whether")
    page.unroute(EVERYTHING)
    expect(page.locator(".deal")).not_to_have_text("Waiting…")
    settle(page)
    assert (player.get() != before) == arrives
    assert (unmade in notice(page).inner_text()) != arrives
    if arrives:
        expect(notice(page) if made else page.locator(".dealer-line")).to_contain_text(
            made or "net"
        )


@pytest.mark.parametrize("arrives", [False, True], ids=["request lost", "answer lost"])
def test_a_reload_after_an_outage_still_tells_the_deal(page, known_shoe, lossy, arrives):
    known_shoe.deal(banker="25")
    sit(page, known_shoe)
    cut_off(page, arrives=arrives)
    deal(page)
    page.reload()
    expect(page.locator("h1")).to_have_text("This screen cannot be shown")
    page.unroute(EVERYTHING)
    press(page, "Try again")
    expect(page.locator(".dealer-line")).to_contain_text("Your net" if arrives else "Nothing was")
    expect(page.locator(".deal")).to_have_text("Same bet · 25" if arrives else "Deal · 25")
    assert known_shoe.get()["coups"] == 1 + arrives


def test_a_lost_deal_is_not_taken_for_another_windows_equal_one(page, known_shoe, lossy):
    sit(page, known_shoe)
    cut_off(page, arrives=False)
    deal(page)
    known_shoe.deal(banker="25")
    page.unroute(EVERYTHING)
    expect(notice(page)).to_contain_text("Nothing was dealt here")


def test_a_second_change_is_refused_while_the_first_is_unknown(page, known_shoe, lossy):
    sit(page, known_shoe)
    cut_off(page, arrives=True)
    top_up(page, 50)
    press(page, "Add play money")
    page.keyboard.type("50\n")
    expect(page.locator("dialog .complaint")).to_contain_text("This was not sent")
    page.unroute(EVERYTHING)
    expect(page.locator(".balance")).to_have_text("1,050.00")


def test_a_failure_without_a_reason_is_told_with_its_outcome(page, known_shoe, lossy):
    sit(page, known_shoe)
    page.route(A_CHANGE, lambda route: route.fulfill(status=500, body="Internal Server Error"))
    deal(page)
    expect(notice(page)).to_contain_text(
        "(error 500). Reload the page, and try again. Nothing was dealt here"
    )


@pytest.mark.parametrize("arrives", [False, True], ids=["request held", "answer held"])
@pytest.mark.parametrize("way_out", ["stop", "reload"])
def test_a_hang_is_said_and_can_be_left(page, known_shoe, engine, arrives, way_out):
    page.clock.install()
    sit(page, known_shoe)
    held = []
    if engine:
        page.evaluate(SWALLOW, arrives)
    else:
        page.route(A_CHANGE, lambda route: held.append((route.request, arrives and route.fetch())))
    press(page, "Banker 0.95 to 1")
    page.locator(".deal").click()
    while not (engine or held) or known_shoe.get()["coups"] < arrives:
        page.wait_for_timeout(50)
    page.clock.fast_forward(5000)
    expect(page.locator("#status")).to_contain_text("Still waiting")
    page.reload() if way_out == "reload" else press(page, "Stop waiting")
    expect(page.locator("#status .overdue")).to_have_count(0)
    told = page.locator(".dealer-line") if arrives else notice(page)
    expect(told).to_contain_text("Your net: +23.75" if arrives else "Nothing was dealt")
    for request, _answer in held:  # It reaches the server after all.
        known_shoe.send("PUT", request.url.partition("/table")[2], request.post_data_json)
    assert known_shoe.get()["coups"] == arrives


def test_a_hang_before_the_first_screen_is_said(page, lossy):
    page.route(EVERYTHING, lambda route: None)
    page.goto("./")
    press(page, "Stop waiting")
    expect(page.locator("main")).to_contain_text("You stopped waiting")


def test_a_table_deleted_in_another_tab_says_so(page, known_shoe, faults):
    sit(page, known_shoe)
    known_shoe.send("DELETE")
    deal(page)
    expect(notice(page)).to_contain_text("This table is no longer here")
    expect(page.locator(".dealer-line")).to_contain_text("This table is no longer here")
    page.locator(".deal").click()
    expect(page.locator("h1")).to_have_text("Choose a table")
    faults[:] = [fault for fault in faults if "401" not in str(fault)]


def test_deleting_again_after_a_lost_answer_succeeds(page, known_shoe, lossy):
    sit(page, known_shoe)
    visit(page, "tables")
    press(page, "Delete")
    page.route(EVERYTHING, lose_answer, times=1)
    page.locator("dialog .primary").click()
    expect(page.locator("dialog .complaint")).to_contain_text("does not answer")
    page.locator("dialog .primary").click()
    expect(page.locator("dialog, .mine li")).to_have_count(0)
