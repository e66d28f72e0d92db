"""What holds on every screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import baccarat
from tests.web.page.visitor import DESKTOP, PHONE, press, sit, visit

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
STATIC = Path(baccarat.__file__).parent / "web/static"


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


def test_every_style_sheet_is_linked(page):
    visit(page, "audit")
    linked = page.evaluate("[...document.styleSheets].map(sheet => sheet.href)")
    sheets = {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.css")}
    assert {address.split("/static/")[1] for address in linked} == sheets


def show_screen(page, name):
    """Open a screen apart from the router. `drawAgain()` then draws the same state anew."""
    script = """async name => {
        const screen = (await import(`/static/screens/${name}/${name}.js`))[`${name}Screen`];
        const rules = await (await fetch("/api/v1/rules")).json();
        const visit = { rules, path: [name, "player"], signal: new AbortController().signal };
        const state = await screen.open(visit);
        window.drawAgain = () =>
            document.querySelector("main").replaceChildren(screen.view(state, visit));
        drawAgain();
    }"""
    visit(page, "audit")
    page.evaluate(script, name)


@pytest.mark.parametrize(
    ("screen", "label"),
    [("play", "Your seed"), ("lobby", "Play money to start with"), ("audit", "Sheet")],
)
def test_typed_text_outlives_its_drawing(page, screen, label):
    show_screen(page, screen)
    page.evaluate("document.querySelector('details')?.setAttribute('open', '')")
    page.get_by_label(label).fill("77")
    page.evaluate("drawAgain()")
    expect(page.get_by_label(label)).to_have_value("77")


def test_a_round_outlives_its_drawing(page):
    show_screen(page, "train")
    press(page, "Start")
    page.locator(".choice").first.click()
    page.wait_for_selector(".heat [aria-current]")
    before = page.locator(".train").inner_html()
    page.evaluate("drawAgain()")
    assert page.locator(".train").inner_html() == before
