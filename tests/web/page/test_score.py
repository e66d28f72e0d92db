"""The Score screen: every press is stored in order, and nothing is shown that is not stored."""

import pytest
from playwright.sync_api import expect

from baccarat import Shoe, load_table
from baccarat.history import audit, read
from baccarat.web import limits
from tests.web.page.score_screen import keep_scorecard
from tests.web.page.visitor import download, expect_refusal, lose_answer, press, visit

CHANGES = "**/scorecard/changes*"


@pytest.fixture
def device():
    return {"viewport": {"width": 320, "height": 568}, "has_touch": True}


def expect_beads(page, beads):
    """Wait until no press is on its way, and the bead plate shows these words."""
    expect(page.locator(".bead_plate text")).to_have_text(beads.split())
    expect(page.locator(".score")).to_have_attribute("aria-busy", "false")


def tap(page, name, within=".pad"):
    page.locator(within).get_by_role("button", name=name, exact=True).tap()


def change_coup(page, number, *buttons, by_bead=False):
    bead = f".bead_plate g:nth-child({number})"
    page.locator(bead if by_bead else f".scored-coups li:nth-last-child({number}) button").tap()
    expect(page.locator("dialog h2")).to_have_text(f"Coup {number}")
    for name in (*buttons, "Save"):
        tap(page, name, "dialog")
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.server
def test_a_whole_shoe_kept_on_a_phone_audits_as_what_was_entered(page, tmp_path):
    shoe = list(Shoe.shuffled(load_table("standard"), seed=23))
    wrong, missed, doubled, reloaded = 5, 12, 20, 40  # Each is the number of a coup.
    with_totals, by_cards = range(30, 34), range(60, 64)
    visit(page, "score")
    # Tapping by position shows that the buttons are in view without scrolling, and never move,
    # even at the end of the page.
    places = {
        winner: page.locator(f".winners .{winner}").bounding_box()
        for winner in ("player", "banker", "tie")
    }

    def tap_result(winner):
        page.touchscreen.tap(places[winner]["x"] + 20, places[winner]["y"] + 20)

    for number, coup in enumerate(shoe, 1):
        if number in by_cards:
            tap(page, "By cards")
            for card in coup.cards:
                tap(page, str(card)[0].replace("T", "10"))
            tap(page, "By result")
        elif number == wrong:
            tap_result("tie" if coup.winner != "tie" else "player")
        elif number != missed:
            if number in with_totals:
                page.get_by_label("Player: Total").select_option(str(coup.player.total))
                page.get_by_label("Banker: Total").select_option(str(coup.banker.total))
            for name, hand in ("Player", coup.player), ("Banker", coup.banker):
                if hand.pair:
                    tap(page, f"{name}: Pair")
            tap_result(coup.winner)
        if number == doubled:
            page.evaluate("scrollTo(0, document.body.scrollHeight)")
            tap_result(coup.winner)
        if number == reloaded:
            tap_result("tie")
            page.reload()
            tap(page, "Undo")

    expect(page.locator(".score")).to_have_attribute("aria-busy", "false")
    change_coup(page, wrong, shoe[wrong - 1].winner.title(), by_bead=True)
    change_coup(page, missed, "Insert one before it", shoe[missed - 1].winner.title())
    change_coup(page, doubled + 1, "Remove it")
    history = download(page, "Download history", tmp_path)

    recorded = list(read(history))
    assert [coup.winner for coup in recorded] == [coup.winner for coup in shoe]
    for number, (found, coup) in enumerate(zip(recorded, shoe, strict=True), 1):
        totals = coup.player.total, coup.banker.total
        known = number in with_totals or number in by_cards
        assert (found.player_total, found.banker_total) == (totals if known else (None, None))
        assert len(found.player_cards.split()) == len(coup.player.cards) * (number in by_cards)
        if number not in (wrong, missed):
            assert (found.player_pair, found.banker_pair) == (coup.player.pair, coup.banker.pair)
    report = audit(history).to_dict()
    assert (report["coups"], report["findings"]) == (len(shoe), [])


def test_quick_presses_survive_a_reload_and_come_out_as_a_history(page, tmp_path):
    visit(page, "score")
    page.keyboard.type("bb.ptpu")
    page.reload()
    expect_beads(page, "B B P T")
    tap(page, "By cards")
    page.keyboard.type("92k3")
    expect_beads(page, "B B P T P9")
    expect(page.locator(".bead_plate .natural")).to_have_count(1)
    recorded = list(read(download(page, "Download history", tmp_path)))
    assert [coup.winner[0] for coup in recorded] == list("bbptp")
    assert [coup.coup for coup in recorded if coup.player_pair] == [3]


@pytest.mark.parametrize("fail", [lose_answer, lambda route: route.abort()], ids=["lost", "unsent"])
def test_presses_without_an_answer_are_not_shown_and_are_stored_once_later(page, lossy, fail):
    visit(page, "score")
    page.route(CHANGES, fail)
    page.keyboard.type("bpt")
    expect(page.locator(".unsaved.stalled")).to_contain_text("waiting to be saved: 3")
    expect_beads(page, "")
    page.unroute_all(behavior="wait")
    page.reload()
    expect_beads(page, "B P T")
    expect(page.locator(".unsaved")).to_be_hidden()


@pytest.mark.server
def test_a_refused_press_changes_nothing_and_says_what_else_was_left_out(page, faults):
    visit(page, "score")
    page.get_by_label("Banker: Total").select_option("0")
    tap(page, "Banker")
    expect(page.locator(".pad [role=alert]")).to_contain_text("Banker cannot win")
    expect_refusal(faults, 422)
    # The total is still chosen. All three buttons are pressed before the first is answered.
    page.locator(".winners button").evaluate_all("all => all.reverse().forEach(one => one.click())")
    expect(page.locator(".pad [role=alert]")).to_contain_text("not recorded either: 2.")
    expect_refusal(faults, 422)
    expect_beads(page, "")


@pytest.mark.server
def test_a_press_made_on_an_old_scorecard_is_refused_and_the_page_catches_up(page, api, faults):
    headers = {"Authorization": f"Bearer {keep_scorecard(page, api, ['b'])}"}
    api.post("/scorecard/changes", json={"revision": 1, "entry": {"line": "p"}}, headers=headers)
    tap(page, "Undo")
    expect(page.locator(".pad [role=alert]")).to_contain_text("changed elsewhere")
    expect_beads(page, "B P")
    expect_refusal(faults, 409)


@pytest.mark.server
def test_cards_say_whose_turn_it_is_give_the_odds_and_can_be_a_misdeal(page):
    visit(page, "score")
    tap(page, "By cards")
    expect(page.locator(".pad")).to_contain_text("Next coup: Player 44.62%; Banker 45.86%")
    page.keyboard.type("2234")
    expect(page.locator(".pad")).to_contain_text("Player has 5, so it draws.")
    expect(page.locator(".pad")).not_to_contain_text("Next coup")
    tap(page, "Misdeal")
    tap(page, "Save", "dialog")
    expect_beads(page, "B6 !")
    expect(page.locator(".odds")).to_contain_text("412 cards")
    # The scorecard ends this coup after four cards, so a fifth is added by correcting it.
    page.keyboard.type("92k3")
    tap(page, "Misdeal")
    page.get_by_label("Banker's cards").fill("2 3 4")
    tap(page, "Save", "dialog")
    expect_beads(page, "B6 ! T9 !")
    tap(page, "By result")
    tap(page, "Tie")
    expect(page.locator(".odds")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.server
def test_the_board_follows_another_tab_into_a_new_shoe_and_the_old_one_is_kept(page):
    visit(page, "score")
    board = page.context.new_page()
    visit(board, "score/board")
    page.keyboard.type("bbbbbbbb")
    expect_beads(board, "B " * 8)
    expect(board.locator(".pad .run")).to_contain_text("Eight in a row")
    press(page, "New shoe")
    page.keyboard.type("<Friday>\n")
    expect(board.locator("h1")).to_have_text("<Friday>")
    expect_beads(page, "")
    visit(page, "shoes")
    page.locator("li", has_text="Coups: 8").get_by_role("button", name="Open").tap()
    expect_beads(page, "B " * 8)


@pytest.mark.slow
@pytest.mark.server
def test_scorecards_are_exported_in_several_files_and_come_back_after_deletion(
    page, api, lossy, tmp_path, monkeypatch
):
    tokens = [keep_scorecard(page, api, "bp", name) for name in ("One", "Two", "Three")]
    whole = api.post("/data/export", json={"scorecards": tokens})
    monkeypatch.setattr(limits, "LARGEST_EXPORT", len(whole.content) - 1)
    visit(page, "data")
    press(page, "Export")
    files = [download(page, f"baccarat-data-{n}-of-2.json", tmp_path) for n in (1, 2)]
    visit(page, "shoes")
    for name in ("One", "Two", "Three"):
        tap(page, f"Delete : {name}", "main")
        tap(page, "Delete", "dialog")
    expect(page.locator(".shoe-list li")).to_have_count(0)
    visit(page, "data")
    for count, file in enumerate(files):
        page.locator("input[type=file]").set_input_files(file)
        expect(page.locator("main [role=status]")).to_contain_text(f"Scorecards added: {2 - count}")
        expect(page.locator("main [role=status]")).not_to_contain_text("Scorecards already here")
    page.locator("input[type=file]").set_input_files(files[0])
    expect(page.locator("main [role=status]")).to_contain_text("Scorecards already here: 2")
    expect(page.locator("main [role=status]")).not_to_contain_text("Scorecards added")
    visit(page, "shoes")
    expect(page.locator(".shoe-list .small")).to_contain_text(["Coups: 2"] * 3)


@pytest.mark.server
def test_keys_record_nothing_behind_a_dialog_that_was_refused(page, api, faults):
    keep_scorecard(page, api, ["b"])
    tap(page, "Rename", "main")
    page.get_by_label("Decks").fill("99")
    tap(page, "Save", "dialog")
    expect(page.locator("dialog [role=alert]")).not_to_be_empty()
    expect_refusal(faults, 422)
    expect(page.get_by_role("button", name="Save")).to_be_focused()
    page.evaluate("document.activeElement.blur()")
    page.keyboard.type("p")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.type("t")
    expect_beads(page, "B T")


@pytest.mark.server
def test_a_double_tap_in_a_dialog_does_not_reach_the_button_behind_it(page, api):
    keep_scorecard(page, api, ["b"])
    # The clock stands still, so the taps count as a double tap however slow the machine is.
    page.evaluate("() => { performance.now = () => 0; }")
    tap(page, "Rename", "main")
    banker = page.locator(".winners .banker").bounding_box()
    x, y = banker["x"] + 20, banker["y"] + 20
    page.get_by_role("button", name="Cancel").evaluate(
        "(button, style) => button.style = style",
        f"position: fixed; left: {x - 10}px; top: {y - 10}px",
    )
    page.touchscreen.tap(x, y)
    expect(page.locator("dialog")).to_have_count(0)
    page.touchscreen.tap(x, y)
    tap(page, "Player")
    expect_beads(page, "B P")


@pytest.mark.server
def test_a_correction_that_can_no_longer_be_saved_closes_and_shows_the_shoe(page, api, faults):
    headers = {"Authorization": f"Bearer {keep_scorecard(page, api, ['b', 'p'])}"}
    page.locator(".bead_plate g").first.tap()
    expect(page.locator("dialog h2")).to_have_text("Coup 1")
    removal = {"revision": 2, "action": "remove", "coup": 1}
    api.post("/scorecard/changes", json=removal, headers=headers)
    tap(page, "Save", "dialog")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".pad [role=alert]")).to_contain_text("changed elsewhere")
    expect_beads(page, "P")
    expect_refusal(faults, 409)


@pytest.mark.server
def test_a_long_name_takes_one_line(page, api):
    keep_scorecard(page, api, ["b"], "W" * 100)
    title = page.locator(".score h1")
    expect(title).to_have_text("W" * 100)
    # A second line would make the title at least twice as high as its letters.
    assert title.evaluate("h => h.offsetHeight / parseFloat(getComputedStyle(h).fontSize)") < 2
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
