"""A walk through every screen in its main states, for the tests that must hold on all of them."""

from tests.history.histories import SAMPLES
from tests.web.devices import player_at
from tests.web.page.score_screen import keep_scorecard
from tests.web.page.visitor import settle, visit
from tests.web.servers import Player

LESSONS = ("game", "totals", "player", "banker", "pays", "roads")
SIDE_BETS = ["dragon-7", "panda-8", "perfect-pair", "either-pair", "big", "small"]
EVERY_FEATURE = {
    "name": "own",
    "player": "player-multiplied",
    "side_bets": ["player-insurance", "banker-streak"],
    "printed": {"b1": "Kh"},
    "drawing": {"player": 4},
    "multipliers": {"cards": {52: 1}, "values": {2: 199, 100: 1}},
}
LAB_TABLE = (
    'printed = { p1 = "7h" }\nmultipliers = { cards = { 8 = 1 }, values = { 2 = 9, 3 = 1 } }'
)
_TIE = '[[lines]]\nwhen = { winner = "tie" }\n'
LAB_BETS = {
    "multiplied insurance": "fee = 0.2\noffered = [{ banker_start = 5 }]\n"
    f'{_TIE}pays = 5\nmultiplied_by = "coup"',
    "meter": f"{_TIE}meter = 0.1",
}
LONG_NAME = "W" * 40
ANSWER_UNTIL_JUDGED = """() => document.querySelector(".verdict")
    || [...document.querySelectorAll(".choice:not([aria-disabled])")].at(-1)?.click()"""


def busy_table(api):
    """A table whose last coup took six cards, with a stake on each of many bets."""
    player = Player(api, table="standard", side_bets=SIDE_BETS, bankroll="100000")
    stakes = {bet["name"]: "25" for bet in player.get()["rules"]["bets"]}
    while len(player.deal(**stakes)["cards"]) < 6:
        pass
    return player


def dialog(page, opener, name):
    page.locator(opener).first.click()
    page.wait_for_selector("dialog[open]")
    yield name
    page.keyboard.press("Escape")


def start_drill(page, drill):
    visit(page, f"train/{drill}")
    page.locator(".answers .primary").click()
    page.wait_for_selector(".choice, .answers input")


def answer_a_question(page, drill):
    start_drill(page, drill)
    yield f"{drill} question"
    page.wait_for_function(ANSWER_UNTIL_JUDGED, polling=200)
    page.wait_for_selector(".heat [aria-current]")
    yield f"{drill} verdict"


def answer_anyhow(page):
    page.locator(".answers > *").first.evaluate("part => part.dataset.old = ''")
    if page.locator(".answers input").count():
        page.locator(".answers input").fill("1")
        page.keyboard.press("Enter")
    else:
        page.locator(".answers .choice").first.dispatch_event("click")
    page.wait_for_selector("main:not(:has([data-old])), .verdict")


def learning(page):
    for lesson in LESSONS:
        visit(page, f"learn/{lesson}")
        yield f"lesson {lesson}"
    visit(page, "hand/2-2-3-4")
    yield "any cards"
    page.locator(".quiz .button").click()
    page.wait_for_selector(".quiz .choice")
    yield "quiz"
    for table, lesson in ("7-up", "game"), ("gold", "banker"), ("multiplier", "pays"):
        visit(page, f"learn/{lesson}")
        page.locator(".lesson h1").evaluate("heading => heading.dataset.old = ''")
        page.locator(".lessons-top select").select_option(table)
        page.wait_for_selector(".lesson:not(:has([data-old])) .example .card")
        yield f"lesson {lesson} at {table}"
    page.evaluate("localStorage.removeItem('baccarat.1.drill-table')")


def auditing(page):
    visit(page, "audit")
    yield "audit"
    page.locator(".dropzone input").set_input_files(SAMPLES / "results-digits.txt")
    page.wait_for_selector(".asking")
    yield "audit question"
    page.locator(".dropzone input").set_input_files(SAMPLES / "faults.csv")
    page.frame_locator(".report").locator("h1").wait_for()
    yield "audit report"


def lab(page):
    for tool in ("bet", "shoe", "evening"):
        visit(page, f"lab/{tool}")
        page.wait_for_selector(".lab[data-busy=false] .lab-results")
        yield f"lab {tool}"
    visit(page, "lab/bet")
    table = page.locator(".lab-head select").first
    default = table.input_value()
    table.select_option("")
    page.locator(".table-file textarea").fill(LAB_TABLE)
    for name, bet in LAB_BETS.items():
        page.locator(".lab-column textarea").fill(bet)
        page.wait_for_selector(".lab[data-busy=false] .lab-results:not(.outdated)")
        for summary in page.locator(".bet-details summary").all():
            summary.click()
        yield f"lab {name}"
    table.select_option(default)


def training(page, api):
    api.delete("/training/learners?learner=")  # Or an earlier test's rounds would go on.
    visit(page, "train/player")
    yield "drill start"
    for drill in ("totals", "banker", "coup"):
        yield from answer_a_question(page, drill)
    for drill in ("payouts", "errors"):
        start_drill(page, drill)
        yield f"{drill} question"
    visit(page, "train/settle")
    page.locator("main select").last.select_option("3")
    settle(page)
    page.locator(".answers .primary").click()
    page.locator(".seat").nth(6).wait_for()
    yield "full table"


def examining(page, api):
    visit(page, "class")
    page.locator("main input[type=text], main input:not([type])").fill(LONG_NAME)
    page.keyboard.press("Enter")
    page.locator(".learners", has_text=LONG_NAME).wait_for()
    visit(page, "exam/7")
    yield "exam start"
    page.locator("main .primary").click()
    page.wait_for_selector(".clock")
    yield "exam question"
    while not page.locator(".report").count():
        answer_anyhow(page)
    page.frame_locator(".report").locator("h1").wait_for()
    yield "exam result"
    visit(page, "class")
    yield "class"
    api.delete("/training/learners", params={"learner": LONG_NAME})


def playing(page, api):
    visit(page, f"join/{busy_table(api).token}")
    yield "play"
    yield from dialog(page, ".bar .round", "adding money")
    yield from dialog(page, ".layout .round", "side bets")
    page.locator(".preferences select").select_option("squeeze")
    page.locator(".deal").click()
    page.wait_for_selector(".squeezed")
    yield "squeeze"
    for screen in ("tables", "data"):
        visit(page, screen)
        yield screen


def playing_other_games(page, api):
    visit(page, f"join/{Player(api, table='7-up').token}")
    yield "printed card"
    page.locator(".preferences select").select_option("instant")
    player = Player(api, table="multiplier", bankroll="1000000")
    visit(page, f"join/{player.token}")
    page.locator(".spot.banker").click()
    yield "stake with a fee"
    yield from dialog(page, ".layout .round", "multiplied bets")
    stakes = {"player": "1234.56", "banker": "1234.56", "tie": "5"}
    while all(bet.get("multiplier", 1) == 1 for bet in player.deal(**stakes)["bets"]):
        pass
    page.locator("[aria-keyshortcuts=U]").click()
    page.reload()
    page.wait_for_selector(".past-coups .working")
    yield "multiplied win"
    visit(page, f"join/{player_at(api, EVERY_FEATURE).token}")
    page.locator(".watch").click()
    page.wait_for_selector(".multipliers .lit")
    page.wait_for_selector(".odds .figures")
    yield "52 multipliers"


def scoring(page, api):
    visit(page, "score")
    yield "empty scorecard"
    # A long shoe with a pair, totals, a natural, a misdeal and a run at its end.
    lines = [*"bpbbpptbp" * 6, "b: 7-5", "9 2 K 3", "2 3 / 2 4 !", *"bbbbbbb"]
    keep_scorecard(page, api, lines, name=LONG_NAME)
    yield "scorecard"
    yield from dialog(page, ".scored-coups li button", "correcting a coup")
    yield from dialog(page, ".score-bar button", "new shoe")
    visit(page, "score/board")
    yield "board"
    keep_scorecard(page, api, ["9 2 K 3"])
    page.locator(".pad .segments button").last.click()
    page.wait_for_selector(".odds .figures")
    yield "scorecard with odds"
    page.keyboard.type("22346")
    page.locator(".cards-so-far .banker.due", has_text="2 4").wait_for()
    yield "entering cards"
    yield from dialog(page, ".ranks .button", "misdeal")
    visit(page, "score/board")
    yield "board with cards"
    visit(page, "shoes")
    yield "all shoes"


def every_screen(page, api):
    """Yields each state's name while it is on show. It starts from the first screen."""
    page.wait_for_selector(".play")
    yield "first visit"
    yield from learning(page)
    yield from auditing(page)
    yield from lab(page)
    yield from training(page, api)
    yield from examining(page, api)
    yield from scoring(page, api)
    yield from playing(page, api)
    yield from playing_other_games(page, api)
