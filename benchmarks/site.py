"""The built site: its first coup against bare Pyodide, and a long history against a new table."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from baccarat import load_table
from baccarat.web.app_state import AppState
from baccarat.web.service.data import export_data
from benchmarks.tables import BANKROLL, PAST_COUPS, STAKES, TIMED_COUPS, open_table
from hosting.bundles import PYODIDE
from tests.web.page.conftest import CHROMIUM
from tests.web.page.engine import InWorker
from tests.web.servers import Player, client, hosted, ok

ROUNDS = 5
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
BARE_PAGE = """<script>window.done = new Promise(resolve => {
    new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now());
});</script>"""
# This runs inside the page, so that Playwright's own delays are not counted.
FIRST_COUP = """const shown = selector => new Promise(resolve => {
    const look = () => document.querySelectorAll(selector).forEach(resolve);
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
});
window.done = shown(".spot.banker").then(spot => {
    spot.click();
    document.querySelector(".deal").click();
    return shown(".hand .card").then(() => performance.now());
});"""
# This times fetching the table, dealing a coup and storing it. Shuffling a new shoe is not timed.
TIMED_DEAL = """async ([token, stakes]) => {
    const main = document.querySelector("script[src]").src;
    const { api } = await import(new URL("lib/api.js", main));
    const { shoe } = await api("GET", "/table", undefined, token);
    if (shoe.seed === null)
        await api("PUT", `/table/shoes/${shoe.number}/seed`, { seed: "seed" }, token);
    const started = performance.now();
    const { coups } = await api("GET", "/table", undefined, token);
    await api("PUT", `/table/coups/${coups + 1}`, { stakes }, token);
    return performance.now() - started;
}"""


def seconds(browser: Browser, address: str, script: str = "") -> float:
    """Open the address in a new profile, and return the time until `window.done` resolves."""
    with browser.new_context() as context:
        context.add_init_script(script)
        (page := context.new_page()).goto(address)
        return page.evaluate("window.done") / 1000


def long_history(browser: Browser, site: str) -> tuple[str, str]:
    """Each table has a browser profile of its own, so that the new one's database is small."""
    with TemporaryDirectory() as data, closing(AppState(data, load_table())) as app_state:
        export = json.dumps(export_data(app_state, [open_table(app_state.store, PAST_COUPS)]))
    with browser.new_context(base_url=site) as first, browser.new_context(base_url=site) as second:
        tabs = first.new_page(), second.new_page()
        for tab in tabs:
            tab.set_default_timeout(120_000)
        old, new = (client("http://worker", transport=InWorker(tab)) for tab in tabs)
        tokens = [
            *ok(old.post("/data/import", content=export))["tokens"],
            Player(new, bankroll=BANKROLL).token,
        ]
        # In turns, so that both meet the same load on the machine.
        rounds = [
            [
                tab.evaluate(TIMED_DEAL, [token, STAKES])
                for tab, token in zip(tabs, tokens, strict=True)
            ]
            for _coup in range(TIMED_COUPS)
        ]
    slow, fast = map(median, zip(*rounds, strict=True))
    return (
        f"Dealing on the site after {PAST_COUPS:,} coups, against a new table",
        f"{slow / fast:.2f} times as long, {slow:.1f} ms against {fast:.1f} ms "
        "(target: at most 1.5)",
    )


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
            dealing = long_history(browser, site)
    ratio = median(ours / theirs for ours, theirs in rounds)
    ours, theirs = map(median, zip(*rounds, strict=True))
    figure = f"{ratio:.2f} times as long, {ours:.1f} s against {theirs:.1f} s (target: at most 1.5)"
    return [("A first visit's first coup, against bare Pyodide's start-up", figure), dealing]
