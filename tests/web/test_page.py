"""The page in real Chromium. Every test also fails on a console error or a foreign request."""

import os
import re
import secrets
import shutil
from decimal import Decimal
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import baccarat
from baccarat.history import audit
from baccarat.web import verify
from tests.web.servers import Player

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
BROWSERS = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
SEED = "seed 51"  # With a secret of zeros, eight decks open with 7d Ac 3h 4s 5h 2c: Banker wins.

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="Chromium was not found. Install it, or name it in CHROMIUM."
)
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def faults():
    found = []
    yield found
    assert found == []


@pytest.fixture
def page(browser, address, faults):
    context = browser.new_context(
        base_url=address, viewport=DESKTOP, locale="en-GB", reduced_motion="reduce"
    )
    context.on("console", lambda line: line.type == "error" and faults.append(line.text))
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("request", lambda sent: address in sent.url or faults.append(sent.url))
    yield context.new_page()
    context.close()


@pytest.fixture
def known_shoe(api, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(secrets, "token_hex", lambda size: "00" * size)
        player = Player(api, table="standard")
    player.shuffle(SEED)
    return player


def expect_refusal(faults, status):
    """Chromium logs every answer that is not a success, even one that the page handles."""
    assert [str(status) in fault for fault in faults] == [True]
    faults.clear()


def visit(page, place):
    page.evaluate("document.querySelector('main > div')?.setAttribute('data-left', '')")
    page.goto(f"/#/{place}")
    page.wait_for_selector("main > div:not([data-left])")


def sit(page, player, pace="At once"):
    visit(page, f"join/{player.token}")
    page.get_by_label("Pace of dealing").select_option(label=pace)


def press(page, name):
    page.get_by_role("button", name=name).first.press("Enter")
    expect(page.locator(".play[aria-busy=true]")).to_have_count(0)


def cards(page, hand=""):
    return page.locator(f"{hand} .card").evaluate_all("all => all.map(card => card.dataset.card)")


def download(page, name, folder):
    with page.expect_download() as started:
        press(page, name)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_new_visitor_plays_through_a_shoe_change(page, tmp_path):
    page.goto("/")
    commitment = page.locator(".seal .hash").inner_text()
    page.get_by_label("Pace of dealing").select_option(label="At once")
    page.get_by_label("Your seed").fill("<b>mine</b>")
    press(page, "Shuffle")
    expect(page.locator(".shoe")).to_contain_text("<b>mine</b>")
    coups = 0
    while page.locator("[data-phase=betting]").count():
        press(page, "Rebet" if coups else "Banker 0.95 to 1")
        press(page, "Deal · 25")
        coups += 1
        expect(page.locator(".bead_plate g")).to_have_count(coups)
    expect(page.locator(".dealer-line")).to_contain_text("That was the last coup of the shoe.")
    expect(page.locator(".shoe")).to_contain_text(f"shoe-1.json --commitment {commitment}")
    found = verify(download(page, "Download record", tmp_path), commitment=commitment)
    assert (found.verified, found.seed, found.coups) == (True, "<b>mine</b>", coups)

    press(page, "Next shoe")
    expect(page.locator(".seal")).to_contain_text("Shoe 2 is sealed")
    expect(page.locator(".bead_plate g")).to_have_count(0)
    press(page, "Shuffle")
    press(page, "Watch a coup")
    expect(page.locator(".where")).to_contain_text("Shoe 2, coup 1")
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
    expect(page.locator(".bead_plate g, .past-coups tbody tr, .chart [aria-current]")).to_have_count(0)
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
    stale.goto("/")
    press(stale, "Tie 8 to 1")
    press(page, "Banker 0.95 to 1")
    page.locator(".deal").dblclick(delay=150)
    expect(page.locator(".balance")).to_have_text("1,023.75")

    press(stale, "Deal · 25")
    expect(stale.locator("#notice")).to_contain_text("another tab")
    expect(stale.locator(".balance")).to_have_text("1,023.75")
    expect_refusal(faults, 409)
    assert known_shoe.get()["coups"] == 1


def test_a_lost_answer_is_asked_for_again_and_settles_once(page, known_shoe, faults):
    sit(page, known_shoe)
    press(page, "Banker 0.95 to 1")
    known_shoe.deal(banker="25")  # The request got there, and only its answer is lost.
    page.route("**/coups/1", lambda route: route.abort(), times=1)
    press(page, "Deal · 25")
    expect(page.locator("#notice")).to_contain_text("The server does not answer")
    press(page, "Deal · 25")
    expect(page.locator(".balance")).to_have_text("1,023.75")
    expect_refusal(faults, "ERR_FAILED")
    assert known_shoe.get()["coups"] == 1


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


def test_a_table_is_chosen_with_more_side_bets(page):
    visit(page, "tables")
    page.get_by_text("Add side bets").click()
    page.get_by_label("Perfect Pair").check()
    page.get_by_label("Play money to start with").fill("250")
    press(page, re.compile("Sit down ?: EZ"))
    expect(page.locator(".side-bets .pays")).to_have_text(["40 to 1", "25 to 1", "25 to 1"])
    expect(page.locator(".balance")).to_have_text("250.00")
    visit(page, "tables")
    press(page, "Delete")
    page.locator("dialog .primary").click()
    expect(page.locator(".mine li")).to_have_count(0)


def test_the_language_switches_mid_coup_and_is_remembered(page, known_shoe):
    sit(page, known_shoe, "Card by card")
    press(page, "Banker 0.95 to 1")
    press(page, "Deal · 25")
    press(page, "Suomi")
    expect(page.locator(".dealer-line")).to_have_text("Jakaja saa seuraavan kortin.")
    press(page, "Näytä kaikki kortit")
    page.reload()
    expect(page.locator(".balance")).to_have_text("1 023,75")
    expect(page.locator(".notes")).to_contain_text("Muistisääntö")
    expect(page.locator("html")).to_have_attribute("lang", "fi")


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
    expect_refusal(faults, 422)

    visit(page, "learn/banker")
    page.get_by_label("Banker has 0 and Player stood").press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".notes")).to_contain_text(
        "When Player stands, Banker draws on 0–5. Banker has 1"
    )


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


def drop_history(page):
    text = "player_cards,banker_cards,winner\n2 K 4,6 K,player\n"
    script = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "<i>mine.csv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, text)
    return page.frame_locator(".report")


def test_a_file_dropped_anywhere_gets_its_report(page, tmp_path):
    visit(page, "learn")
    report = drop_history(page)
    expect(report.locator("h1")).to_have_text("Audit of <i>mine.csv")
    expect(report.locator("body")).to_have_css("margin", "0px")  # The policy lets its style in.
    assert "Audit of &lt;i&gt;mine.csv" in download(page, "Download report", tmp_path).read_text()
    (tmp_path / "large.csv").write_bytes(bytes(10_000_001))
    page.locator("input[type=file]").set_input_files(tmp_path / "large.csv")
    expect(page.locator(".complaint")).to_contain_text("over 10 MB")


@pytest.mark.parametrize("lang", ["en", "fi"])
def test_the_cards_the_explanation_and_the_deal_button_share_the_view(page, known_shoe, lang):
    known_shoe.deal(banker="25", tie="5")
    page.goto(f"/?lang={lang}#/join/{known_shoe.token}")
    expect(page.locator(".card")).to_have_count(6)
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        parts = ".card, .shortcut-note, .payout-note, .chart [aria-current], .spot, .deal"
        for part in page.locator(parts).all():
            expect(part).to_be_in_viewport(ratio=0.98)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


@pytest.mark.skipif(not AXE.exists(), reason="axe-core was not found. Run npm ci.")
@pytest.mark.parametrize(("size", "lang"), [(DESKTOP, "en"), (PHONE, "fi")], ids=["en", "fi"])
def test_axe_finds_nothing_on_any_screen(page, known_shoe, size, lang):
    def check(screen):
        violations = page.evaluate("axe.run({ iframes: false, resultTypes: ['violations'] })")
        found = [(v["id"], v["nodes"][0]["html"]) for v in violations["violations"]]
        assert found == [], screen
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"], screen

    known_shoe.deal(banker="25", tie="5")
    page.set_viewport_size(size)
    page.goto(f"/?lang={lang}")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    page.wait_for_selector(".seal")
    check("sealed")
    lessons = (f"learn/{name}" for name in ("game", "totals", "player", "banker", "pays", "roads"))
    for screen in (f"join/{known_shoe.token}", "tables", *lessons, "hand/2-2-3-4", "audit"):
        visit(page, screen)
        check(screen)
    visit(page, "train/player")
    page.locator(".answers .primary").click()
    page.locator(".choice").first.click()
    page.wait_for_selector(".heat [aria-current]")
    check("train")
