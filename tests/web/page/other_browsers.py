"""A coup, a drill and an audit in Firefox and in WebKit. Only `.ci/run` runs these."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.history.histories import SAMPLES
from tests.web.servers import client


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield driver


def find(driver, selector):
    return WebDriverWait(driver, 60).until(
        lambda _driver: driver.find_element("css selector", selector)
    )


def test_a_coup(driver, home):
    driver.get(f"{home}?lang=en#/play")
    find(driver, ".spot.banker").click()
    find(driver, ".deal").click()
    assert "25.00 on Banker" in find(driver, ".payout-note").get_attribute("textContent")
    assert find(driver, ".bead_plate g").is_displayed()


def test_a_drill(driver, home, request):
    if not request.config.getoption("site"):
        # The browsers share one server, where the other's round would go on.
        with client(home.rstrip("/")) as api:
            api.delete("/training/learners?learner=")
    driver.get(f"{home}?lang=en#/train/banker")
    find(driver, ".answers .primary").click()
    find(driver, ".choice").click()
    assert "Banker has" in find(driver, ".feedback .notes").text


def test_an_audit(driver, home):
    driver.get(f"{home}?lang=en#/audit")
    find(driver, ".dropzone input").send_keys(str(SAMPLES / "faults.csv"))
    assert "faults" in find(driver, ".report").get_attribute("srcdoc")
