"""The page in real Chromium. Every test also fails on a console error or a foreign request."""

import os
import secrets
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.page.engine import InWorker
from tests.web.page.visitor import DESKTOP, visit
from tests.web.servers import Player, client, hosted

BROWSERS = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
SEED = "seed 51"  # With a secret of zeros, eight decks open with 7d Ac 3h 4s 5h 2c: Banker wins.

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium was not found. Install it, or name it in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


class Faults(list):
    on_site = False


@pytest.fixture
def faults(request):
    found = Faults()
    found.on_site = bool(request.config.getoption("site"))
    yield found
    assert found == []


@pytest.fixture
def lossy(faults):
    """Chromium logs each request that fails or is refused."""
    yield
    faults[:] = [fault for fault in faults if "Failed to load resource" not in str(fault)]


def needs_a_server(test):
    """The site has none to hold up or cut off, no data folder, and no checkable shoe."""
    return {"finish", "lossy", "cli"} & set(test.fixturenames) or test.get_closest_marker("server")


def needs_the_site(test):
    return test.path.name.startswith("test_site")


def pytest_collection_modifyitems(config, items):
    unfit = needs_a_server if config.getoption("site") else needs_the_site
    left = list(filter(unfit, items))
    config.hook.pytest_deselected(items=left)
    items[:] = [test for test in items if test not in left]


@pytest.fixture(scope="module")
def home(request):
    """The page's address."""
    if site := request.config.getoption("site"):
        with hosted(site) as address:
            yield address
    else:
        yield request.getfixturevalue("address") + "/"


@pytest.fixture
def device():
    """A test file may override this, to have a touch screen for example."""
    return {"viewport": DESKTOP}


@pytest.fixture
def page(browser, home, faults, device, request):
    context = browser.new_context(base_url=home, locale="en-GB", reduced_motion="reduce", **device)
    context.set_default_timeout(60_000)
    context.on("console", lambda line: line.type == "error" and faults.append(line.text))
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("request", lambda sent: home in sent.url or faults.append(sent.url))
    if "lossy" in request.fixturenames:
        # A page's first route takes effect a moment after `route` returns, so a request could slip
        # past it. With interception on from the start, later routes take effect at once.
        context.route("**/never-requested", lambda route: route.abort())
    yield context.new_page()
    context.close()


@pytest.fixture
def site(request):
    """The built site's folder."""
    return Path(request.config.getoption("site"))


@pytest.fixture
def engine(page, request):
    """On the site, a tab of its own through which a test sets tables up and looks into them."""
    return InWorker(page.context.new_page()) if request.config.getoption("site") else None


@pytest.fixture
def api(home, engine):
    with client("http://worker" if engine else home.rstrip("/"), transport=engine) as api:
        yield api


@pytest.fixture
def known_shoe(api, engine, monkeypatch):
    with monkeypatch.context() as patch, engine.drawing_zeros() if engine else nullcontext():
        patch.setattr(secrets, "token_hex", lambda size: "00" * size)
        player = Player(api, table="standard")
    player.shuffle(SEED)
    return player


@pytest.fixture
def choose(page, tmp_path):
    """Open the Audit screen, and return a function that gives it a file."""

    def choose(text, name="mine.csv"):
        (tmp_path / name).write_text(text)
        page.locator(".dropzone input").set_input_files(tmp_path / name)

    visit(page, "audit")
    return choose
