"""The built site on a host whose files arrive cut, late or from two versions."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.history.histories import SAMPLES
from tests.web.page.site_visitor import (
    balance,
    bet_on_banker,
    expect_offline_copy,
    net,
    reopened,
    take_seat,
    with_worker_code,
)
from tests.web.page.visitor import press, visit
from tests.web.servers import StaticFiles, hosted

NOT_FETCHED = "A part of the program could not be fetched."


@contextmanager
def on_a_bad_line(browser, site, **options):
    """Gives a page and a dict. A file named in the dict arrives as its value says."""
    faults = {}

    class Cutting(StaticFiles):
        def fault(self):
            return faults.get(self.path.rpartition("/")[2])

        def send_header(self, name, value):
            if (name, self.fault()) != ("Content-Length", "cut, with no length stated"):
                super().send_header(name, value)

        def copyfile(self, source, target):
            content = source.read()
            if self.fault() == "garbled":
                content = bytes(len(content))
            elif self.fault():
                content = content[: len(content) // 2]
            target.write(content)
            if self.fault() == "stalled":
                self.rfile.read()  # Until the browser gives up.

    with hosted(site, Cutting) as home, browser.new_context(base_url=home, **options) as context:
        context.set_default_timeout(60_000)
        yield context.new_page(), faults


def try_again(page):
    page.evaluate("document.querySelector('main > div').setAttribute('data-left', '')")
    page.locator("main").get_by_role("button", name="Try again").click()
    page.wait_for_selector("main > div:not([data-left])")


def expect_play_to_work(page):
    page.get_by_label("Pace of dealing").select_option(label="At once")
    bet_on_banker(page)
    assert balance(page) == 1000 + net(page)


@pytest.mark.parametrize(
    "name", ["pyodide.asm.wasm", "python_stdlib.zip", "engine.xz", "pyodide.asm.mjs"]
)
def test_a_cut_in_a_large_file_is_said_and_can_be_tried_again(browser, site, name):
    with on_a_bad_line(browser, site) as (page, faults):
        faults[name] = "cut"
        visit(page, "play")
        expect(page.locator("main")).to_contain_text(NOT_FETCHED)
        faults[name] = "cut, with no length stated"
        try_again(page)
        expect(page.locator("main")).to_contain_text(NOT_FETCHED)
        faults.clear()
        try_again(page)
        expect_play_to_work(page)
        expect(page.locator("#status")).to_be_empty()


@pytest.mark.parametrize("name", ["worker.js", "plan.json", "pyodide-lock.json", "pyodide.mjs"])
def test_a_cut_in_a_small_file_of_the_engine_is_said(browser, site, name):
    with on_a_bad_line(browser, site) as (page, faults):
        faults[name] = "cut"
        visit(page, "play")
        expect(page.locator("main")).to_contain_text(NOT_FETCHED)


def test_a_download_that_stops_coming_is_given_up(browser, site):
    with on_a_bad_line(browser, site) as (page, faults):
        faults["pyodide.asm.wasm"] = "stalled"
        sooner = "const wait = self.setTimeout; self.setTimeout = (act, ms) => wait(act, ms / 10);"
        with_worker_code(page, sooner)
        visit(page, "play")
        expect(page.locator("main")).to_contain_text(NOT_FETCHED)


def test_webassembly_that_does_not_compile_is_not_waited_for(browser, site):
    with on_a_bad_line(browser, site) as (page, faults):
        faults["pyodide.asm.wasm"] = "garbled"
        visit(page, "play")
        expect(page.locator("main")).to_contain_text("The engine could not start. (WebAssembly")


def test_a_lesson_gets_its_example_once_the_engine_is_tried_again(browser, site):
    with on_a_bad_line(browser, site) as (page, faults):
        faults["engine.xz"] = "cut"
        visit(page, "learn/game")
        expect(page.locator("#status")).to_contain_text("The engine has not started.")
        faults.clear()
        page.locator("#status").get_by_role("button", name="Try again").click()
        expect(page.locator(".example .card")).to_have_count(5)


def test_a_cut_in_a_later_library_stops_only_what_needs_it(browser, site):
    with on_a_bad_line(browser, site) as (page, faults):
        faults.update(dict.fromkeys(["numpy.xz", "audit.xz", "reports.xz"], "cut"))
        visit(page, "lab")
        expect(page.locator("body")).to_contain_text(NOT_FETCHED)
        expect_offline_copy(page, "Not ready for use offline.")
        take_seat(page)
        expect_play_to_work(page)
        visit(page, "audit")
        del faults["numpy.xz"]
        page.locator(".dropzone input").set_input_files(SAMPLES / "faults.csv")
        expect(page.locator("body")).to_contain_text(NOT_FETCHED)
        faults.clear()
        page.locator(".dropzone input").set_input_files(SAMPLES / "faults.csv")
        expect(page.locator(".report")).to_be_visible()
        visit(page, "lab")
        expect(page.locator(".lab")).to_be_visible()
        page.locator(".offline-line button").click()
        expect_offline_copy(page)


@pytest.mark.parametrize("name", ["main.js", "dom.js", "messages.fi.json", "site.css"])
def test_a_cut_in_the_page_itself_does_not_leave_it_blank(browser, site, name):
    with on_a_bad_line(browser, site, locale="fi-FI") as (page, faults):
        faults[name] = "cut"
        page.goto("./#/learn/game")
        expect(page.locator("#unloaded")).to_contain_text("Tarkista yhteys")
        faults.clear()
        page.locator("#unloaded button").click()
        expect(page.locator("#unloaded")).to_have_count(0)
        expect(page.locator(".prose").first).to_be_visible()
        assert page.url.endswith("#/learn/game")


UPDATE = """async () => {
    const { installing: next } = await (await navigator.serviceWorker.ready).update();
    await new Promise(done => next.onstatechange = done);
    return next.state;
}"""


def test_an_update_is_kept_only_once_the_host_has_all_of_it(browser, site, tmp_path):
    site = Path(shutil.copytree(site, tmp_path / "site"))
    [assets] = site.glob("assets-*")

    def upload(name):
        text = (site / name).read_text("utf-8")
        (site / name).write_text(text.replace(assets.name, "assets-new"), "utf-8")

    with on_a_bad_line(browser, site) as (page, faults):
        take_seat(page)
        expect_offline_copy(page)
        assets.rename(site / "assets-new")
        upload("offline.js")
        assert page.evaluate(UPDATE) == "redundant"  # The host's index.html is stale.
        upload("index.html")
        faults["main.js"] = "cut, with no length stated"
        assert page.evaluate(UPDATE) == "redundant"
        take_seat(page := reopened(page))
        expect_play_to_work(page)
        assert assets.name in page.locator("script[src]").get_attribute("src")
        faults.clear()
        assert page.evaluate(UPDATE) == "installed"


def test_a_cleared_offline_copy_is_fetched_again(browser, site):
    with on_a_bad_line(browser, site) as (page, faults):
        visit(page, "learn")
        expect_offline_copy(page)
        page.evaluate("async () => { for (const key of await caches.keys()) caches.delete(key) }")
        faults["index.html"] = "cut"
        page.reload()
        expect_offline_copy(page, "Not ready for use offline.")
        faults.clear()
        press(page, "Try again")
        expect_offline_copy(page)
