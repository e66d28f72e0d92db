"""The built site's first coup, against bare Pyodide's start-up in the same browser."""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from hosting.bundles import PYODIDE
from tests.web.page.conftest import CHROMIUM
from tests.web.servers import hosted

ROUNDS = 5
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
BARE_PAGE = """<script>window.done = new Promise(resolve => {
    new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now());
});</script>"""
# Inside the page, so that none of the driver's delays are counted.
FIRST_COUP = """const shown = selector => new Promise(resolve => {
    const look = () => document.querySelectorAll(selector).forEach(resolve);
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
});
window.done = shown(".spot.banker").then(spot => {
    spot.click();
    document.querySelector(".deal").click();
    return shown(".hand .card").then(() => performance.now());
});"""


def seconds(browser: Browser, address: str, script: str = "") -> float:
    """From the start of a first visit."""
    with browser.new_context() as context:
        context.add_init_script(script)
        (page := context.new_page()).goto(address)
        return page.evaluate("window.done") / 1000


def run() -> list[tuple[str, str]]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        bare = Path(shutil.copytree(PYODIDE, Path(folder, "bare")))
        (bare / "bare.js").write_text(BARE_WORKER)
        (bare / "index.html").write_text(BARE_PAGE)
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        with hosted("site") as site, hosted(bare) as baseline:
            rounds = [
                (seconds(browser, site, FIRST_COUP), seconds(browser, baseline))
                for _round in range(ROUNDS)
            ]
    ratio = median(ours / theirs for ours, theirs in rounds)
    ours, theirs = map(median, zip(*rounds, strict=True))
    figure = f"{ratio:.2f} times as long, {ours:.1f} s against {theirs:.1f} s (target: at most 1.5)"
    return [("A first visit's first coup, against bare Pyodide's start-up", figure)]
