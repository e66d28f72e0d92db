"""The built site: a first visit on a slow link and on a fast one, and a long history."""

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
from benchmarks.slow_link import SlowLink, compressed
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
# This resolves once a frame has been painted with an element of each selector in it.
PAINTED = """window.done = new Promise(resolve => {
    const isShown = selector => document.querySelector(selector)?.offsetHeight;
    const look = () => %s.every(isShown)
        ? requestAnimationFrame(() => resolve(performance.now()))
        : requestAnimationFrame(look);
    look();
});"""
PHONE = {"width": 360, "height": 640}


def seconds(browser: Browser, address: str, script: str = "") -> float:
    """Open the address in a new profile, and return the time until `window.done` resolves."""
    with browser.new_context() as context:
        context.add_init_script(script)
        (page := context.new_page()).goto(address)
        return page.evaluate("window.done") / 1000


def on_a_slow_link(browser: Browser, page: str, *selectors: str) -> tuple[float, int]:
    """Return the seconds until a first visit shows these elements, and the bytes sent by then."""
    # Play does not wait for this file, which is asked for as soon as the engine has started.
    link = SlowLink(not_counted="rest.xz")
    with (
        hosted("site", link.handler) as site,
        # The service worker is blocked so that the offline copy is not counted.
        browser.new_context(viewport=PHONE, locale="fi-FI", service_workers="block") as context,
    ):
        context.add_init_script(PAINTED % json.dumps(selectors))
        (tab := context.new_page()).goto(site + page, wait_until="commit")
        return tab.evaluate("window.done") / 1000, link.bytes_sent


def first_seconds(browser: Browser) -> list[tuple[str, str]]:
    files = [path for path in Path("site").absolute().rglob("*") if path.is_file()]
    for path in files:
        compressed(path)  # A host has done this before the visit.
    largest = max(Path("site").glob("learn/*/*"), key=lambda path: path.stat().st_size)

    def typical(page: str, *selectors: str) -> float:
        return median(on_a_slow_link(browser, page, *selectors)[0] for _round in range(ROUNDS))

    first = typical("", "#welcome h1", "progress[value]:not([value='0'])")
    lesson = typical(largest.relative_to("site").as_posix(), ".lesson p", "#footer")
    play, size = on_a_slow_link(browser, "", ".spot.banker")
    return [
        ("On a slow link, the game's name and moving progress", f"{first:.1f} s (target: 2 s)"),
        ("On a slow link, the largest lesson", f"{lesson:.1f} s (target: 3 s)"),
        ("On a slow link, Play", f"{play:.0f} s"),
        ("The download before Play", f"{size / 1e6:.2f} MB (target: at most 6.5, goal 5.5)"),
    ]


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
        slow = first_seconds(browser)
    ratio = median(ours / theirs for ours, theirs in rounds)
    ours, theirs = map(median, zip(*rounds, strict=True))
    figure = f"{ratio:.2f} times as long, {ours:.1f} s against {theirs:.1f} s (target: at most 1.5)"
    return [*slow, ("A first visit's first coup, against bare Pyodide's start-up", figure), dealing]
