"""What a visitor does on any screen."""

from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
SMALL_PHONE = {"width": 375, "height": 667}
SIZES = {"small": (320, 640), "on its side": (740, 360), "laptop": (1280, 800)}


def expect_refusal(faults, status):
    """Chromium logs every answer that is not a success, if it came over the network."""
    assert [str(status) in fault for fault in faults] == ([] if faults.on_site else [True])
    faults.clear()


def leave_screen(page):
    """Mark the screen as the old one, and press outside it as a visitor does in the masthead.

    Without that press, the page could take the next one for a late repeat of the one before.
    """
    page.evaluate("""() => {
        document.querySelector("main > div")?.setAttribute("data-left", "");
        dispatchEvent(new PointerEvent("pointerdown"));
    }""")


def visit(page, place):
    leave_screen(page)
    page.goto(f"./#/{place}")
    page.wait_for_selector("main > div:not([data-left])")


def sit(page, player, pace="At once"):
    visit(page, f"join/{player.token}")
    page.get_by_label("Pace of dealing").select_option(label=pace)
    page.locator("main").focus()


def settle(page):
    expect(page.locator("main[aria-busy=true], .play[aria-busy=true]")).to_have_count(0)


def press(page, name):
    page.get_by_role("button", name=name).first.press("Enter")
    settle(page)


def switch_language(page, code=None):
    """To `code`, or else between English and Finnish."""
    before = page.locator("html").get_attribute("lang")
    leave_screen(page)
    page.locator("[data-key=language]").select_option(code or ("fi" if before == "en" else "en"))
    page.wait_for_selector("main > div:not([data-left])")
    assert page.locator("html").get_attribute("lang") != before
    settle(page)


def lose_answer(route):
    """The server does what was asked, and the page never hears of it."""
    route.fetch()
    route.abort()


def top_up(page, amount):
    page.locator(".bar .round").click()
    page.keyboard.type(f"{amount}\n")
    expect(page.locator("dialog")).to_have_count(0)
    settle(page)


def cards(page, hand=""):
    return page.locator(f"{hand} .card").evaluate_all("all => all.map(card => card.dataset.card)")


def download(page, name, folder):
    with page.expect_download() as started:
        press(page, name)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path
