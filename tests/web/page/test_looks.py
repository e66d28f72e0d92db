"""Every screen can be read: in each state of a control, by day and by night, and at each size."""

import pytest
from playwright.sync_api import expect

from tests.history.histories import SAMPLES
from tests.web.page.visitor import AXE, SIZES, visit
from tests.web.servers import Player

LESSONS = ("game", "totals", "player", "banker", "pays", "roads")
EXTRAS = ["dragon-7", "panda-8", "perfect-pair", "either-pair", "big", "small"]
CONTROLS = "button, a, summary"
FAINT_WORDS = """controls => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const lightness = colours => {
        for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(level => level / 255)
            .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const under = node =>
        node ? [...under(node.parentElement), getComputedStyle(node).backgroundColor] : [];
    const parts = [...document.querySelectorAll(`:is(${controls}), :is(${controls}) *`)];
    return parts.filter(part => {
        const worded = [...part.childNodes].some(node => node.nodeType === 3 && node.data.trim());
        const exempt = !part.checkVisibility() || part.closest("[aria-disabled=true], .spoken");
        if (!worded || exempt) return false;
        const [ground, words] = [lightness(under(part)), lightness([getComputedStyle(part).color])];
        return Math.max(ground / words, words / ground) < 4.5;
    }).map(part => part.outerHTML.slice(0, 100));
}"""
COVERED = """selector => [...document.querySelectorAll(selector)].filter(part => {
    part.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { left, right, top, bottom, width } = part.getBoundingClientRect();
    const on = x => part.contains(document.elementFromPoint(x, (top + bottom) / 2));
    return part.checkVisibility() && !(on(left + width / 5) && on(right - width / 5));
}).map(part => part.outerHTML.slice(0, 100))"""
ANSWER_UNTIL_JUDGED = """() => document.querySelector(".verdict")
    || [...document.querySelectorAll(".choice:not([aria-disabled])")].at(-1)?.click()"""


@pytest.fixture
def busy_table(api):
    """A coup on which many side bets were staked."""
    player = Player(api, table="standard", side_bets=EXTRAS)
    player.deal(**{bet["name"]: "25" for bet in player.get()["rules"]["bets"]})
    return player


def answer_a_question(page, drill):
    visit(page, f"train/{drill}")
    page.locator(".answers .primary").click()
    page.locator(".choice").first.wait_for()
    yield f"{drill} question"
    page.wait_for_function(ANSWER_UNTIL_JUDGED, polling=200)
    page.wait_for_selector(".heat [aria-current]")
    yield f"{drill} verdict"


def every_screen(page, player):
    page.wait_for_selector(".play")
    yield "first visit"
    player.api.delete("/training/learners?learner=")  # Or an earlier test's rounds would go on.
    for screen in (
        "tables",
        *(f"learn/{name}" for name in LESSONS),
        "hand/2-2-3-4",
        "class",
        "exam",
        "data",
        "audit",
    ):
        visit(page, screen)
        yield screen
    for name, shown in (("results-digits.txt", ".asking"), ("faults.csv", ".report")):
        page.locator(".dropzone input").set_input_files(SAMPLES / name)
        page.wait_for_selector(shown)
        yield name
    yield from answer_a_question(page, "banker")
    yield from answer_a_question(page, "coup")
    for drill in ("errors", "settle"):
        visit(page, f"train/{drill}")
        page.locator(".answers .primary").click()
        page.locator(".choice").first.wait_for()
        yield drill
    visit(page, f"join/{player.token}")
    yield "play"
    for opener in (".bar .round", ".layout .round"):
        page.locator(opener).click()
        yield opener
        page.keyboard.press("Escape")
    page.locator(".preferences select").select_option("squeeze")
    page.locator(".deal").click()
    page.wait_for_selector(".squeezed")
    yield "squeeze"


@pytest.fixture(autouse=True)
def questions_are_refusals(faults):
    yield
    faults[:] = [fault for fault in faults if "422" not in str(fault)]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_controls_are_readable_under_the_pointer_in_focus_and_pressed(page, busy_table, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto("./")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    for screen in every_screen(page, busy_table):
        root = tools.send("DOM.getDocument")["root"]["nodeId"]
        found = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": CONTROLS})
        for state in (["hover"], ["focus", "focus-visible"], ["hover", "active"], []):
            for node in found["nodeIds"]:
                tools.send("CSS.forcePseudoState", {"nodeId": node, "forcedPseudoClasses": state})
            assert page.evaluate(FAINT_WORDS, CONTROLS) == [], (screen, state)


@pytest.mark.skipif(not AXE.exists(), reason="axe-core was not found. Run npm ci.")
@pytest.mark.parametrize(("scheme", "lang"), [("light", "en"), ("dark", "fi")])
@pytest.mark.slow
def test_axe_finds_nothing_on_any_screen_dialog_or_report(page, busy_table, scheme, lang):
    def violations(frame):
        frame.evaluate(AXE.read_text(encoding="utf-8"))
        found = frame.evaluate("axe.run({ iframes: false, resultTypes: ['violations'] })")
        return [(fault["id"], fault["nodes"][0]["html"]) for fault in found["violations"]]

    page.emulate_media(color_scheme=scheme)
    page.goto(f"./?lang={lang}")
    for screen in every_screen(page, busy_table):
        assert violations(page) == [], screen
        if screen == "faults.csv":
            report = page.context.new_page()
            report.set_content(page.locator(".report").get_attribute("srcdoc"))
            assert violations(report) == []
            report.close()


@pytest.mark.parametrize("size", SIZES)
def test_nothing_overflows_or_is_covered(page, busy_table, size):
    width, height = SIZES[size]
    page.set_viewport_size({"width": width, "height": height})
    page.goto("./?lang=fi")
    spills = "all => all.filter(p => p.scrollWidth > p.clientWidth + 1).map(p => p.outerHTML)"
    for screen in every_screen(page, busy_table):
        assert page.evaluate("document.documentElement.scrollWidth") == width, screen
        assert page.locator("#masthead, .heat td, .button").evaluate_all(spills) == [], screen
        if screen.endswith("question"):
            for part in page.locator(".card, .choice").all():
                expect(part).to_be_in_viewport(ratio=0.98)
        if screen == "play":
            for part in page.locator(".card, .main-bets .spot, .chip, .deal").all():
                expect(part).to_be_in_viewport(ratio=0.98)
            expect(page.locator(".rule-note").last).to_be_in_viewport(ratio=0.9)
            assert page.locator(".notes-box").bounding_box()["height"] > 90
            assert page.evaluate(COVERED, ".chip, .controls .button, .spot .name") == []


@pytest.mark.parametrize("size", SIZES)
def test_a_drills_next_question_comes_into_view(page, api, size):
    api.delete("/training/learners?learner=")  # Or an earlier test's round would go on.
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
    list(answer_a_question(page, "banker"))
    page.locator(".heat").scroll_into_view_if_needed()
    page.locator(".verdict .button").click()
    expect(page.locator(".verdict")).to_have_count(0)
    for part in page.locator(".card, .choice").all():
        expect(part).to_be_in_viewport(ratio=0.98)


@pytest.mark.parametrize("size", [(1280, 1100), (1024, 900), (320, 900)])
def test_the_hands_lie_evenly_about_their_line(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    visit(page, "play")
    hands, player, banker = (
        page.locator(part).bounding_box() for part in (".hands", ".player .cards", ".banker .cards")
    )
    left, right = player["x"] - hands["x"], hands["x"] + hands["width"] - banker["x"]
    assert left == pytest.approx(right - banker["width"], abs=2)
