"""Every screen can be read: in each state of a control, by day and by night, and at each size."""

import pytest
from playwright.sync_api import expect

from baccarat.history import audit
from tests.history.histories import SAMPLES
from tests.web.page.screens import answer_a_question, busy_table, every_screen
from tests.web.page.visitor import AXE, SIZES, visit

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


@pytest.fixture(autouse=True)
def questions_are_refusals(faults):
    yield
    faults[:] = [fault for fault in faults if "422" not in str(fault)]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
@pytest.mark.server
def test_controls_are_readable_under_the_pointer_in_focus_and_pressed(page, api, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto("./")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    for screen in every_screen(page, api):
        root = tools.send("DOM.getDocument")["root"]["nodeId"]
        found = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": CONTROLS})
        for state in (["hover"], ["focus", "focus-visible"], ["hover", "active"], []):
            for node in found["nodeIds"]:
                tools.send("CSS.forcePseudoState", {"nodeId": node, "forcedPseudoClasses": state})
            assert page.evaluate(FAINT_WORDS, CONTROLS) == [], (screen, state)


@pytest.mark.skipif(not AXE.exists(), reason="axe-core was not found. Run npm ci.")
@pytest.mark.parametrize(("scheme", "lang"), [("light", "en"), ("dark", "fi")])
@pytest.mark.slow
@pytest.mark.server
def test_axe_finds_nothing_on_any_screen_dialog_or_report(page, api, scheme, lang):
    def violations(frame):
        frame.evaluate(AXE.read_text(encoding="utf-8"))
        found = frame.evaluate("axe.run({ iframes: false, resultTypes: ['violations'] })")
        return [(fault["id"], fault["nodes"][0]["html"]) for fault in found["violations"]]

    page.emulate_media(color_scheme=scheme)
    page.goto(f"./?lang={lang}")
    for screen in every_screen(page, api):
        assert violations(page) == [], screen
        if screen in ("audit report", "exam result"):
            report = page.context.new_page()
            report.emulate_media(color_scheme=scheme)
            report.set_content(page.locator(".report").get_attribute("srcdoc"))
            assert violations(report) == []
            report.close()


@pytest.mark.parametrize("size", SIZES)
def test_a_coup_and_its_controls_share_the_first_view(page, api, size):
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
    page.goto(f"./?lang=fi#/join/{busy_table(api).token}")
    expect(page.locator(".card")).to_have_count(6)
    for part in page.locator(".card, .main-bets .spot, .chip, .deal").all():
        expect(part).to_be_in_viewport(ratio=0.98)
    expect(page.locator(".rule-note").last).to_be_in_viewport(ratio=0.9)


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


@pytest.mark.server
def test_a_report_is_dark_by_night_and_prints_on_white(page, tmp_path):
    page.emulate_media(color_scheme="dark")
    audit(SAMPLES / "faults.csv").write_report(report := tmp_path / "report.html")
    page.set_content(report.read_text(encoding="utf-8"))
    expect(page.locator("body")).to_have_css("background-color", "rgb(26, 35, 32)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
