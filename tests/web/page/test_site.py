"""What only the built site does. `make site-test` runs these."""

import json
import shutil
from decimal import Decimal
from pathlib import Path

from playwright.sync_api import expect

from baccarat.history import audit
from tests.history.histories import SAMPLES
from tests.web.page.site_visitor import (
    balance,
    bet_on_banker,
    expect_offline_copy,
    net,
    reopened,
    take_seat,
)
from tests.web.page.visitor import cards, download, settle, visit
from tests.web.servers import Player, client, hosted, ok, running


def test_a_coup_survives_going_offline_and_closing_the_tab_in_its_middle(page, request, tmp_path):
    with hosted(request.config.getoption("site")) as home:
        context = page.context.browser.new_context(base_url=home)
        context.set_default_timeout(60_000)
        take_seat(page := context.new_page(), "Card by card")
        expect_offline_copy(page)
    # The host is gone for good.
    bet_on_banker(page)
    [first] = cards(page)
    take_seat(page := reopened(page))
    expect_offline_copy(page)
    assert cards(page, ".hand.player")[0] == first
    assert balance(page) == 1000 + net(page)
    found = audit(download(page, "Download history", tmp_path))
    assert (found.coups, found.verdict) == (1, "clean")
    visit(page, "audit")
    page.locator(".dropzone input").set_input_files(SAMPLES / "faults.csv")
    expect(page.locator(".report")).to_be_visible()
    context.close()


def wait_for_update(page, home):
    """Wait outside the site's folder, because a tab inside it would keep the old version in use."""
    page.goto("../")
    page.evaluate(
        """async home => {
            const { waiting: next } = await navigator.serviceWorker.getRegistration(home);
            while (next && !["activated", "redundant"].includes(next.state))
                await new Promise(done => next.onstatechange = done);
        }""",
        home,
    )


def test_a_coup_survives_an_update_of_the_site(browser, request, tmp_path):
    site = Path(shutil.copytree(request.config.getoption("site"), tmp_path / "site"))
    with hosted(site) as home, browser.new_context(base_url=home) as context:
        context.set_default_timeout(60_000)
        take_seat(page := context.new_page())
        expect_offline_copy(page)
        bet_on_banker(page)
        before = cards(page), balance(page)
        [assets] = site.glob("assets-*")
        assets.rename(site / "assets-new")
        for path in (site / "index.html", site / "offline.js"):
            path.write_text(path.read_text("utf-8").replace(assets.name, "assets-new"), "utf-8")
        page.evaluate("""async () => {
            const { installing: next } = await (await navigator.serviceWorker.ready).update();
            await new Promise(done => next.onstatechange = done);
        }""")
        page.close()
        wait_for_update(page := context.new_page(), home)
        take_seat(page)
        assert "assets-new" in page.locator("script[src]").get_attribute("src")
        assert (cards(page), balance(page)) == before


def test_two_tabs_cannot_settle_a_coup_twice(page, tmp_path):
    take_seat(page)
    take_seat(other := page.context.new_page())
    page.locator(".spot.banker").click()
    other.locator(".spot.player").click()
    at = page.evaluate("Date.now()") + 1000
    for tab in (page, other):
        tab.evaluate(
            "at => { setTimeout(() => document.querySelector('.deal').click(), at - Date.now()) }",
            at,
        )
    for tab in (page, other):
        tab.wait_for_selector(".hand .badge:not(:empty)")
        settle(tab)
    assert (cards(page), balance(page)) == (cards(other), balance(other))
    notices = [tab.locator("#notice").inner_text() for tab in (page, other)]
    assert sorted("another tab" in notice for notice in notices) == [False, True]
    assert audit(download(page, "Download history", tmp_path)).coups == 1


def test_data_goes_to_a_server_and_comes_back(page, tmp_path):
    take_seat(page)
    bet_on_banker(page)
    expect(page.locator(".shoe")).not_to_contain_text("ommitment")
    visit(page, "data")
    exported = download(page, "Export", tmp_path)
    with running(tmp_path / "data") as address, client(address) as server:
        [token] = ok(server.post("/data/import", content=exported.read_bytes()))["tokens"]
        coup = Player(server, token).deal(player="10")
        exported.write_text(json.dumps(ok(server.post("/data/export", json={"tokens": [token]}))))
    page.locator("input[type=file]").set_input_files(exported)
    expect(page.locator("main [role=status]")).to_contain_text("Tables brought up to date: 1")
    take_seat(page)
    assert balance(page) == Decimal(coup["balance"])


def test_a_lesson_is_read_while_the_engine_loads(page):
    held = []
    page.context.route("**/engine.xz", lambda route: held.append(route))
    visit(page, "learn/game")
    expect(page.locator(".prose").first).to_contain_text("Two hands are dealt")
    expect(page.get_by_role("progressbar")).to_be_visible()
    while not held:
        page.wait_for_timeout(100)
    held[0].continue_()
    expect(page.locator(".example .card")).to_have_count(5)
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_the_browser_would_install_it(page, tmp_path):
    take_seat(page)
    expect_offline_copy(page)
    found = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in found["installabilityErrors"]} <= {"in-incognito"}
