"""The first download holds only what Play needs, and everything else works once it is fetched."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from baccarat import language
from baccarat.i18n import LANGUAGES
from baccarat.web.service.stateless import add_hand
from tests.history.histories import SAMPLES
from tests.web.page.engine import InWorker
from tests.web.page.site_visitor import balance, bet_on_banker, expect_offline_copy, net, take_seat
from tests.web.page.visitor import switch_language, top_up
from tests.web.servers import client, hosted, ok
from tests.web.test_worker_routes import use_every_route


@pytest.fixture
def device():
    # The service worker is blocked, because it would download every bundle.
    return {"service_workers": "block"}


def bundles_fetched(page):
    """Return a list that grows with the name of each bundle that is requested from now on."""
    names = []
    page.context.on(
        "request", lambda sent: sent.url.endswith(".xz") and names.append(sent.url.split("/")[-1])
    )
    return names


def test_play_needs_only_the_first_bundle_in_any_language(page):
    fetched = bundles_fetched(page)
    take_seat(page)
    bet_on_banker(page)
    assert balance(page) == 1000 + net(page)
    top_up(page, 50)
    for code in reversed(LANGUAGES):
        switch_language(page, code)
    expect(page.locator(".spot.banker")).to_be_visible()
    expect(page.locator("#notice")).to_be_empty()
    assert fetched == ["engine.xz"]


def test_a_request_that_needs_more_fetches_it_and_is_answered(page):
    fetched = bundles_fetched(page)
    with client("http://worker", transport=InWorker(page)) as api:
        for code in LANGUAGES:
            answer = api.post("/total", json={"cards": "5 8"}, headers={"Accept-Language": code})
            with language(code):
                assert ok(answer) == add_hand("5 8")
        assert fetched == ["engine.xz"]
        # The suggestion comes from a module of the standard library that Play does not import.
        assert "standard" in api.post("/tables", json={"table": "standart"}).json()["message"]
        assert fetched == ["engine.xz", "rest.xz"]
        # The codec's package is one that Python started with, but the codec came later.
        history = (SAMPLES / "faults.csv").read_bytes()
        assert api.post("/audit?encoding=cp1252", content=history).is_success


def test_a_fault_in_python_is_reported_before_the_rest_has_come(page):
    with client("http://worker", transport=InWorker(page)) as api:
        answer = api.post("/total", json={"unknown": 1}).json()
    assert answer["code"] == "fault"
    assert "TypeError" in answer["message"]


def test_every_route_answers_offline(browser, site, monkeypatch):
    with hosted(site) as home:
        context = browser.new_context(base_url=home)
        context.set_default_timeout(120_000)
        (page := context.new_page()).goto("./#/learn")
        expect_offline_copy(page)
    page.close()
    # The host is gone, and the engine starts again with only its first bundle.
    with closing(context), client("http://worker", transport=InWorker(context.new_page())) as api:

        def send(method, path, token, content):
            headers = {"Authorization": f"Bearer {token}", "Accept-Language": "fi"}
            response = api.request(method, path, headers=headers, content=content)
            return response.status_code, response.text

        # This fails at the first request whose status is not the expected one.
        exchanges = use_every_route(send, monkeypatch)
    assert "Pelaaja" in json.dumps(exchanges)
