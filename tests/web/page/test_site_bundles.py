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
from tests.web.page.visitor import download, switch_language, top_up, visit
from tests.web.servers import client, hosted, ok
from tests.web.test_worker_routes import use_every_route


@pytest.fixture
def device():
    # The service worker is blocked, because it would download every bundle.
    return {"service_workers": "block"}


@pytest.fixture
def held_back(page):
    """The requests for the "rest" bundle, which get no answer until a test lets them go on."""
    requests = []
    page.context.route("**/rest.xz", lambda route: requests.append(route))
    return requests


def test_play_needs_only_the_first_bundle_in_any_language(page, held_back):
    take_seat(page)
    bet_on_banker(page)
    assert balance(page) == 1000 + net(page)
    top_up(page, 50)
    for code in reversed(LANGUAGES):
        switch_language(page, code)
    expect(page.locator(".spot.banker")).to_be_visible()
    expect(page.locator("#notice")).to_be_empty()
    assert len(held_back) == 1


def test_a_request_that_needs_more_is_answered_once_it_has_come(page, held_back):
    with client("http://worker", transport=InWorker(page)) as api:
        for code in LANGUAGES:
            answer = api.post("/total", json={"cards": "5 8"}, headers={"Accept-Language": code})
            with language(code):
                assert ok(answer) == add_hand("5 8")
        [request] = held_back
        request.continue_()
        # The suggestion comes from a module of the standard library that Play does not import.
        assert "standard" in api.post("/tables", json={"table": "standart"}).json()["message"]
        # Python starts with the package `encodings`, but this codec is in the "rest" bundle.
        history = (SAMPLES / "faults.csv").read_bytes()
        assert api.post("/audit?encoding=cp1252", content=history).is_success


def test_a_fault_in_python_is_reported_before_the_rest_has_come(page, held_back):
    with client("http://worker", transport=InWorker(page)) as api:
        answer = api.post("/total", json={"unknown": 1}).json()
    assert answer["code"] == "fault"
    assert "TypeError" in answer["message"]


def test_without_an_offline_copy_an_export_needs_no_connection(page, tmp_path):
    with page.context.expect_event("requestfinished", lambda sent: sent.url.endswith("rest.xz")):
        take_seat(page)
    page.context.route("**/engine/*", lambda route: route.abort())
    visit(page, "data")
    assert json.loads(download(page, "Export", tmp_path).read_text("utf-8"))["tables"]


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
