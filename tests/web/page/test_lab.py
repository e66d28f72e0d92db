import re

import pytest
from playwright.sync_api import expect

from baccarat.game.files.bets import load_bet
from tests.web.page.visitor import AXE, download, press, switch_language, visit

TIE = '# mine\nname = "constructor"\ntitle = "<i>庄</i>"\n'
TIE += '[[lines]]\nwhen = { winner = "tie" }\npays = 9'


@pytest.fixture
def refused(faults):
    """Chromium logs a server's refusals, even those that the page shows."""
    yield
    faults[:] = [fault for fault in faults if "422" not in str(fault)]


def idle(page):
    page.wait_for_selector(".lab[data-busy=false]")


def enter(page, tool="bet", text=None):
    visit(page, f"lab/{tool}")
    page.get_by_label("Table").select_option("standard")
    if text is not None:
        page.locator("textarea").fill(text)
    idle(page)


def edge(page):
    return page.locator(".lab-strip dd").first


def group(place, name):
    return place.get_by_role("group", name=name, exact=True)


def test_the_file_and_the_odds_follow_the_menus(page):
    enter(page)
    page.get_by_label("Start from a catalogue bet").select_option(label="Dragon 7")
    expect(edge(page)).to_have_text("7.61%")
    line = group(page, "Payline 1")
    eight = group(line, "Banker's total is …").get_by_role("button", name="8")
    eight.press("Enter")
    expect(eight).to_be_focused()
    line.get_by_label("Pays, to 1").fill("7:6")
    line.get_by_label("Add a condition").select_option(label="Player has a pair")
    press(page, "Ask for certain cards")
    line.get_by_label("Narrow it down").select_option(label="Suit")
    idle(page)
    text = page.locator("textarea").input_value()
    for part in ("[7, 8]", '"7:6"', "player_pair = true", '{ in = "player", suit = "s" }'):
        assert part in text
    expect(page.locator(".lab-results")).to_contain_text("with a total of 7 or 8")
    page.go_back()
    expect(page.locator(".bet-title")).to_have_text("My Lucky 6")


def test_paylines_are_added_moved_and_removed(page):
    enter(page, text=TIE)
    press(page, "Add a payline")
    press(page, "Move up: Payline 2")
    rows = page.locator(".lab-results tbody th")
    expect(rows).to_have_text(["Player wins", "The hands tie", "Anything else"])
    press(page, "Remove: Payline 1")
    expect(rows).to_have_text(["The hands tie", "Anything else"])


def test_the_menus_follow_the_file_and_a_bad_one_loses_nothing(page, refused):
    enter(page, text=TIE)
    expect(edge(page)).to_have_text("4.84%")
    expect(page.locator(".bet-title")).to_have_text("<i>庄</i>")
    expect(page.locator(".bet-menus [aria-pressed=true]")).to_have_text("The hands tie")
    page.locator("textarea").fill(bad := TIE.replace("winner", "winer"))
    expect(page.locator(".lab-strip")).to_contain_text("Did you mean “winner”?")
    expect(page.get_by_label("Pays, to 1")).to_be_disabled()
    switch_language(page)
    idle(page)
    expect(page.locator("textarea")).to_have_value(bad)
    switch_language(page)
    press(page, "Put the file back")
    expect(page.locator("textarea")).to_have_value(TIE)
    expect(page.get_by_label("Pays, to 1")).to_be_enabled()
    page.go_back()
    expect(page.locator("textarea")).to_have_value(bad)


def test_a_bet_is_downloaded_and_played(page, tmp_path):
    enter(page, text=TIE)
    assert load_bet(download(page, "Download file", tmp_path)).title == "<i>庄</i>"
    assert "4.8440%" in download(page, "Download par sheet", tmp_path).read_text(encoding="utf-8")
    press(page, "Play it at a table")
    page.get_by_label("Pace of dealing").select_option(label="At once")
    page.locator(".side-bets button", has_text="<i>庄</i>").click()
    press(page, re.compile("^Deal"))
    expect(page.locator(".why")).to_contain_text("<i>庄</i>")
    page.get_by_role("link", name="Lab").click()
    expect(page.locator("textarea")).to_have_value(TIE)


def test_the_cards_seen_change_every_edge(page):
    enter(page, "shoe", "4h 5h 6h")
    press(page, "♠")
    for name in ("7", "K", "Undo"):
        page.get_by_role("button", name=name, exact=True).click()
    idle(page)
    expect(page.locator("textarea")).to_have_value("4h 5h 6h 7s")
    expect(page.get_by_role("row", name="Dragon 7")).to_contain_text(
        re.compile(r"[89]\.\d\d%7.61%")
    )
    page.locator("textarea").fill("4")
    expect(page.locator(".lab-results")).to_contain_text(re.compile("Not priced: .*Perfect Pair"))
    press(page, "No suit")
    page.get_by_label("takes out all such cards").check()
    page.get_by_role("button", name="4", exact=True).click()
    expect(edge(page)).to_have_text("32")


def test_an_evening_is_charted(page):
    enter(page, "evening")
    expect(edge(page)).to_have_text("−52.90")
    assert page.locator(".spread rect").count() > 20
    page.get_by_label("Money in hand").fill("500")
    expect(page.locator(".lab-strip")).to_contain_text("17.43%")
    page.reload()
    expect(page.locator(".lab-summary")).to_contain_text("your 500.00 runs out is 17.4%")
    page.get_by_label("Number of coups").fill("10001")
    expect(page.locator(".lab-strip")).to_contain_text("from 1 to 10,000")
    page.get_by_role("textbox", name="Stake").fill("ten")
    faults = page.locator(".lab-entry .complaint")
    expect(faults).to_contain_text(["“ten” is not an amount", "from 1 to 10,000"])


def test_the_address_carries_all_the_work(page):
    enter(page, text=TIE)
    page.get_by_label("Pays, to 1").fill("7")
    page.get_by_role("link", name="Shoe").click()
    page.get_by_role("textbox", name="Cards seen").fill("K Q")
    page.get_by_role("link", name="Evening").click()
    press(page, "Add a stake")
    page.get_by_label("Decks").select_option("6")
    idle(page)
    mean = edge(page).inner_text()
    press(page, "Link")
    link = page.locator("dialog input").input_value()
    assert link == page.url
    other = page.context.new_page()
    other.goto(link)
    expect(edge(other)).to_have_text(mean)
    other.get_by_role("link", name="Shoe").click()
    expect(other.locator("textarea")).to_have_value("K Q")
    other.get_by_role("link", name="Your bet").click()
    expect(other.get_by_label("Pays, to 1")).to_have_value("7")


@pytest.mark.parametrize("work", ["%%%", "bnVsbA", "eyJzdGFrZXMiOltudWxsXSwiZGVja3MiOjh9"])
def test_a_damaged_link_says_so(page, work):
    visit(page, f"lab/bet/{work}")
    expect(page.locator("#notice")).to_contain_text("damaged")
    expect(page.locator(".bet-title")).to_have_text("My Lucky 6")


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed. Run npm ci.")
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_tool_is_accessible_and_fits_a_small_phone(page, scheme):
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme=scheme)
    for tool in ("bet", "shoe", "evening"):
        enter(page, tool)
        page.evaluate(AXE.read_text(encoding="utf-8"))
        assert page.evaluate("axe.run().then(found => found.violations.map(v => v.id))") == []
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def change_the_pay_in_an_outage(page):
    enter(page, text=TIE)
    page.route("**/api/**", lambda route: route.abort())
    page.get_by_label("Pays, to 1").fill("7")
    expect(page.locator(".lab-strip")).to_contain_text("does not answer")


def test_a_pay_changed_in_an_outage_is_never_handed_on_as_the_old_one(page, lossy, tmp_path):
    change_the_pay_in_an_outage(page)
    for name in ("Link", "Download file", "Download par sheet", "Play it at a table"):
        press(page, name)
        expect(page.locator("#notice")).to_contain_text("does not answer")
    expect(page.locator("dialog")).to_have_count(0)
    page.unroute("**/api/**")
    assert "23.8752%" in download(page, "Download par sheet", tmp_path).read_text(encoding="utf-8")
    press(page, "Link")
    (other := page.context.new_page()).goto(page.locator("dialog input").input_value())
    expect(other.get_by_label("Pays, to 1")).to_have_value("7")
    press(page, "Close")
    press(page, "Play it at a table")
    expect(page.locator(".side-bets button", has_text="<i>庄</i>")).to_contain_text("7 to 1")


@pytest.mark.parametrize("meanwhile", ["nothing", "reload", "leave"])
def test_the_lab_catches_up_with_the_menus_after_an_outage(page, lossy, meanwhile):
    change_the_pay_in_an_outage(page)
    if meanwhile == "reload":
        page.reload()
    if meanwhile == "leave":
        page.get_by_role("link", name="Shoe").click()
    if meanwhile != "nothing":
        expect(page.locator("h1")).to_have_text("This screen cannot be shown")
    page.unroute("**/api/**")
    if meanwhile != "nothing":
        visit(page, "lab")
    expect(edge(page)).to_have_text("23.88%")
    expect(page.locator("textarea")).to_have_value(re.compile("pays = 7"))


def test_an_outage_is_not_blamed_on_the_file(page, lossy):
    enter(page)
    page.route("**/api/**", lambda route: route.abort())
    page.locator("textarea").fill(TIE)
    expect(page.locator(".lab-strip")).to_contain_text("does not answer")
    expect(page.get_by_text("until the file is a valid bet")).to_be_hidden()


def test_a_reload_straight_after_a_change_in_the_menus_keeps_it(page):
    enter(page, text=TIE)
    page.get_by_label("Pays, to 1").evaluate(
        "box => { box.value = 7; box.dispatchEvent(new Event('input')); location.reload() }"
    )
    expect(edge(page)).to_have_text("23.88%")


@pytest.mark.parametrize("copies", [True, False])
def test_a_link_is_said_to_be_copied_only_if_it_was(page, copies):
    page.add_init_script("delete Navigator.prototype.clipboard")  # As on plain HTTP.
    if not copies:
        page.add_init_script("document.execCommand = () => false")
    enter(page, text=f"{TIE} # {copies}")  # The clipboard outlives a test, so the links differ.
    press(page, "Link")
    link = page.locator("dialog input").input_value()
    press(page, "Copy")
    expect(page.locator("dialog [role=status]")).to_contain_text("is copied" if copies else "not")
    press(page, "Close")
    page.evaluate("document.body.appendChild(document.createElement('input')).focus()")
    page.keyboard.press("ControlOrMeta+V")
    assert (page.locator("body > input").input_value() == link) == copies


@pytest.mark.server
def test_the_strip_never_covers_the_buttons_for_good(page):
    enter(page)
    switch_language(page, "fi")
    idle(page)
    can_be_hit = """button => {
        for (let top = 0; top < document.body.scrollHeight; top += 20) {
            scrollTo(0, top);
            const { x, width, bottom } = button.getBoundingClientRect();
            if (document.elementFromPoint(x + width / 2, bottom - 2) === button) return true;
        }
        return false;
    }"""
    for width, height in ((1366, 768), (1280, 720), (320, 568), (568, 320), (932, 430)):
        page.set_viewport_size({"width": width, "height": height})
        hits = [button.evaluate(can_be_hit) for button in page.locator(".bet-odds button").all()]
        assert hits == [True] * 3, (width, height)


@pytest.mark.server
def test_the_name_follows_the_title_until_it_is_chosen(page, tmp_path):
    enter(page)
    page.get_by_label("Title").fill("Six")
    page.get_by_label("Title").fill("Kesän Six!")
    assert download(page, "Download file", tmp_path).name == "kesän-six.toml"
    page.get_by_label("Name in files").fill("my-own")
    page.get_by_label("Title").fill("Other")
    expect(page.get_by_label("Name in files")).to_have_value("my-own")


@pytest.mark.server
@pytest.mark.slow
def test_a_fault_stands_beside_its_menu_over_a_reload_and_in_another_language(page):
    enter(page, text=TIE)
    page.get_by_label("Pays, to 1").fill("1,000")
    expect(page.locator(".lab-results")).to_contain_text("1,000 to 1")
    page.get_by_label("Pays, to 1").fill("1.000")
    expect(page.locator(".pay-fields")).to_contain_text("could mean 1000 or 1.")
    press(page, "The hands tie")
    expect(page.locator(".clause")).to_contain_text("Choose at least one")
    page.reload()
    expect(page.locator(".clause")).to_contain_text("Choose at least one")
    press(page, "Play it at a table")
    expect(page.locator("#notice")).to_contain_text("Your bet is not finished")
    switch_language(page, "fi")
    expect(page.locator(".clause")).to_contain_text("Valitse ainakin yksi")


@pytest.mark.server
def test_a_bet_that_the_menus_cannot_show_is_edited_in_its_file(page):
    enter(page)
    page.get_by_label("Start from a catalogue bet").select_option(label="Dragon Dragon")
    expect(page.locator(".lab-strip")).to_contain_text("Edge without the meter")
    expect(page.locator(".bet-menus")).to_be_hidden()
    expect(page.get_by_role("button", name="Play it at a table")).to_have_count(0)
    expect(page.locator(".bet-odds")).to_contain_text("no table here keeps a meter")
    page.get_by_label("Meter, in stakes").fill("100 000")
    expect(edge(page)).to_have_text("-13.80%")
    page.reload()
    expect(edge(page)).to_have_text("-13.80%")
    page.get_by_label("The bet as TOML").fill(TIE)
    expect(group(page, "Payline 1")).to_be_visible()
    expect(page.get_by_label("Meter, in stakes")).to_be_hidden()


@pytest.mark.server
def test_a_table_file_is_priced_in_every_tool_and_played(page, refused):
    enter(page, text=TIE)
    page.locator(".lab-head select").first.select_option(label="Your table")
    page.get_by_label("Your own rules as TOML").fill("[drawing]\nplayer = 9")
    expect(page.locator(".table-file .complaint")).to_contain_text("drawing.player")
    gold = "[drawing]\nagainst = [3, 3, 3, 5, 5, 5, 5, 5, 3, 3]"
    page.get_by_label("Your own rules as TOML").fill(gold)
    expect(edge(page)).to_have_text("4.91%")
    page.get_by_role("link", name="Shoe", exact=True).click()
    expect(page.locator(".shoe-odds tbody tr").first).to_contain_text("4.91%")
    page.get_by_role("link", name="Your bet").click()
    press(page, "Play it at a table")
    expect(page.locator(".why")).to_contain_text("has its own drawing rules")
