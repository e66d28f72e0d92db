"""The built site when the browser's storage, or Python itself, fails."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.promises.kept import VERSION_1
from tests.web.page.engine import InWorker
from tests.web.page.site_visitor import (
    balance,
    bet_on_banker,
    net,
    reopened,
    take_seat,
    with_worker_code,
)
from tests.web.page.visitor import cards, download, press, visit
from tests.web.servers import Player, client, ok, running

TABLES, TRAINING = "tables.sqlite3", "training.sqlite3"
RELEASED = {name: (VERSION_1 / name).read_bytes() for name in (TABLES, TRAINING)}
TOKEN = "version-1"  # Of the table in that file.
REFUSE_STORAGE = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
# Puts `replacement(real, ...values)` in the place of a method, until `mend()` is called.
REPLACE = """const replace = (type, name, replacement) => {
    const real = type.prototype[name];
    type.prototype[name] = function (...values) {
        return replacement.call(this, () => real.apply(this, values), ...values);
    };
    self.mend = () => { type.prototype[name] = real };
};"""


def in_worker(page, code):
    [worker] = page.workers
    return worker.evaluate(f"async () => {{ {REPLACE} {code} }}")


def api_of(page):
    return client("http://worker", transport=InWorker(page))


class ReleasedTab:
    """A tab that stores files with the first release's own code."""

    def __init__(self, context):
        self.page = context.new_page()
        # The site's service worker would otherwise take these requests before the routes below.
        session = context.new_cdp_session(self.page)
        session.send("Network.enable")
        session.send("Network.setBypassServiceWorker", {"bypass": True})
        self.page.route("**/released/", lambda route: route.fulfill(content_type="text/html"))
        self.page.route(
            "**/released/*.js", lambda route: route.fulfill(path=VERSION_1 / "keeping.js")
        )
        self.page.goto("released/")
        self.has_storage = self.page.evaluate("""async () => {
            window.keeping = await import("./keeping.js");
            return Boolean(window.shelf = await keeping.openShelf());
        }""")

    def save(self, files):
        assert self.page.evaluate(
            """async files => {
                const { revision } = await keeping.readIfNewer(shelf, NaN);
                const bytes = files.map(([name, hex]) => [name, Uint8Array.fromHex(hex)]);
                return keeping.save(shelf, revision, bytes);
            }""",
            [[name, content.hex()] for name, content in files.items()],
        )


def left_by_the_release(context, files):
    (tab := ReleasedTab(context)).save(files)
    tab.page.close()


def everything(api):
    player = Player(api, TOKEN)
    progress = ok(api.get("/training/progress"))
    return player.get(), player.get("/coups?limit=100"), progress


@pytest.fixture
def as_released(tmp_path):
    """What a server finds in the release's files."""
    for name, content in RELEASED.items():
        (tmp_path / name).write_bytes(content)
    with running(tmp_path) as address, client(address) as server:
        return everything(server)


def test_what_the_release_stored_opens_whole_once_its_last_tab_closes(page, as_released):
    (released := ReleasedTab(page.context)).save({TRAINING: RELEASED[TRAINING]})
    page.goto("./#/tables")
    expect(page.locator("#status")).to_contain_text("close that tab", timeout=60_000)
    released.save({TABLES: RELEASED[TABLES]})  # It goes on saving while the new tab waits.
    released.page.close()
    api = api_of(page)
    assert everything(api) == as_released
    expect(page.locator("#status")).to_be_empty()
    page.wait_for_function("navigator.serviceWorker.controller", timeout=120_000)
    assert not ReleasedTab(page.context).has_storage
    Player(api, TOKEN).deal(banker="10")
    after = everything(api)
    assert everything(api_of(reopened(page))) == after != as_released


def test_a_store_too_full_to_migrate_is_still_read_and_is_migrated_later(page, as_released):
    left_by_the_release(page.context, RELEASED)
    # Chromium goes on for a while by the free space that it last saw, so a lowered quota is unsure.
    full = "() => { throw new DOMException('', 'QuotaExceededError') }"
    with_worker_code(page, f"{{ {REPLACE} replace(IDBObjectStore, 'put', {full}) }}")
    api = api_of(page)
    assert everything(api) == as_released
    refusal = Player(api, TOKEN).send("PUT", "/top-ups/2", {"amount": "5"}).json()
    assert "storage is full" in refusal["message"]
    assert everything(api) == as_released
    assert len(ok(api.post("/data/export", json={"tokens": [TOKEN]}))["tables"]) == 1
    in_worker(page, "mend()")
    page.context.unroute_all()
    ok(Player(api, TOKEN).send("PUT", "/top-ups/2", {"amount": "5"}))
    after = everything(api)
    assert everything(api_of(reopened(page))) == after != as_released


def test_a_deal_writes_a_few_blocks_and_two_tabs_keep_the_same_sound_file(page, tmp_path):
    first = Player(api_of(page), bankroll="100000")
    second = Player(api_of(page.context.new_page()), first.token)
    for coup in range(30):
        (first if coup % 3 else second).deal(banker="10", player="10", tie="10")
    for _table in range(80):
        Player(first.api)
    count = "(real, value) => { self.written += value.bytes?.length ?? 0; return real() }"
    in_worker(page, f"self.written = 0; replace(IDBObjectStore, 'put', {count})")
    first.deal(banker="10")
    written = in_worker(page, "return self.written")
    assert first.get("/coups?limit=100") == second.get("/coups?limit=100")
    visit(page, "files")
    stored = download(page, f"Download {TABLES}", tmp_path)
    assert 0 < written <= 12 * 4096 < stored.stat().st_size / 2
    with running(tmp_path) as address, client(address) as server:
        assert Player(server, first.token).get() == second.get()


def test_a_save_of_both_databases_is_all_or_nothing(page):
    api = api_of(page)
    export = (VERSION_1 / "export.json").read_bytes()

    def contents():
        table = Player(api, json.loads(export)["tables"][0]["token"]).send("GET")
        return table.status_code, ok(api.get("/training/learners"))

    before = contents()
    # The blocks of one database are put, and then the first block of the other fails.
    in_worker(
        page,
        """let first;
        replace(IDBObjectStore, "put", (real, { name }) => {
            if (name !== (first ??= name)) throw new DOMException("", "QuotaExceededError");
            return real();
        })""",
    )
    assert api.post("/data/import", content=export).json()["code"] == "full"
    assert contents() == before
    in_worker(page, "mend()")
    ok(api.post("/data/import", content=export))
    assert all(now != then for now, then in zip(contents(), before, strict=True))


def test_a_failed_save_gives_its_true_reason_and_deals_nothing(page):
    take_seat(page)
    bet_on_banker(page)
    before = cards(page), balance(page)
    for error in ("QuotaExceededError", "UnknownError"):
        fail = f"() => {{ throw new DOMException('No luck', '{error}') }}"
        in_worker(page, f"replace(IDBObjectStore, 'put', {fail})")
        press(page, "Same bet")
        full = error == "QuotaExceededError"
        notice = page.locator("#notice")
        expect(notice).to_contain_text("storage is full" if full else "UnknownError: No luck")
        assert ("full" in notice.inner_text()) == full
        assert (cards(page), balance(page)) == before
        in_worker(page, "mend()")
    press(page, "Same bet")
    assert balance(page) == before[1] + net(page)


def test_a_closed_connection_is_opened_again_and_nothing_is_done_twice(page):
    api = api_of(page)
    player = Player(api)
    player.deal(banker="10")
    close_once = "function (real) { mend(); this.close(); return real() }"
    in_worker(page, f"replace(IDBDatabase, 'transaction', {close_once})")
    player.deal(banker="10")
    # The save is committed, but the worker is told that it failed.
    in_worker(
        page,
        """replace(IDBDatabase, "transaction", (real, _stores, mode) => {
            const transaction = real();
            if (mode !== "readwrite") return transaction;
            mend();
            transaction.addEventListener("complete", () => transaction.onabort());
            return transaction;
        })""",
    )
    assert player.send("PUT", "/top-ups/1", {"amount": "5"}).status_code == 201
    table = player.get()
    assert table["coups"] == 2
    assert Player(api_of(reopened(page)), player.token).get() == table


def test_storage_that_is_cleared_or_upgraded_under_an_open_tab(page, home):
    player = Player(api := api_of(page))
    cleared = {"origin": "/".join(home.split("/")[:3]), "storageTypes": "indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    assert player.send("GET").json()["code"] == "unknown_token"
    player = Player(api)
    player.deal(banker="10")
    assert Player(api_of(page.context.new_page()), player.token).get() == player.get()
    page.evaluate("new Promise(done => { indexedDB.open('baccarat', 99).onsuccess = done })")
    assert "A later version" in player.send("GET").json()["message"]
    visit(page := reopened(page), "play")
    expect(page.locator("main")).to_contain_text("A later version")


def test_refused_storage_is_said_and_play_goes_on(page):
    with_worker_code(page, REFUSE_STORAGE)
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('') };")
    take_seat(page)
    bet_on_banker(page)
    assert balance(page) == 1000 + net(page)
    expect(page.locator("#status")).to_contain_text("refuses storage")


@pytest.mark.parametrize("storage", ["", REFUSE_STORAGE], ids=["kept", "refused"])
def test_a_fatal_error_restarts_the_engine_and_loses_nothing(browser, home, storage):
    with browser.new_context(base_url=home, service_workers="block") as context:
        context.set_default_timeout(60_000)
        with_worker_code(page := context.new_page(), storage)
        player = Player(api_of(page))
        player.deal(banker="10")
        before = player.get()
        crashed, behind_it = page.evaluate("""async () => {
            const main = document.querySelector("script[src]").src;
            const { askEngine } = await import(new URL("lib/engine.js", main));
            const ask = async (path, body) =>
                (await askEngine({ method: "POST", path, language: "en", token: "" }, body)).json();
            const nested = ask("/total", "[".repeat(65_000));
            await new Promise(done => setTimeout(done, 5));
            return Promise.all([nested, ask("/total", '{"cards": "5 8"}')]);
        }""")
        assert "The engine crashed" in crashed["message"]
        assert behind_it["total"] == 3
        assert player.get() == before
        player.deal(banker="10")


def spoiled(content):
    return content[:4096] + b"\xff" * 4096 + content[8192:]


def test_damaged_tables_can_be_downloaded_and_replaced_while_training_goes_on(
    page, tmp_path, as_released
):
    left_by_the_release(page.context, RELEASED | {TABLES: spoiled(RELEASED[TABLES])})
    page.add_init_script(f"""localStorage["baccarat.1.tables"] ??= '["{TOKEN}"]' """)
    visit(page, "play")
    expect(page.locator("main")).to_contain_text("Your tables cannot be opened")
    expect(page.locator("main")).not_to_contain_text("--data")
    api = api_of(other := page.context.new_page())
    assert ok(api.get("/training/progress")) == as_released[2]
    ok(api.post("/training/learners", json={"name": "Learner"}))
    visit(other, "files")
    page.locator("main").get_by_role("link", name="stored files").click()
    expect(page.get_by_role("button", name="Start afresh")).to_have_count(1)
    (saved := tmp_path / "saved").mkdir()
    assert download(page, f"Download {TABLES}", saved).read_bytes() == spoiled(RELEASED[TABLES])
    assert download(page, "Download table-tokens", saved).read_text() == f"{TOKEN}\n"
    with closing(sqlite3.connect(download(page, f"Download {TRAINING}", saved))) as sql:
        assert ("Learner",) in sql.execute("SELECT name FROM learners")

    def start_afresh(tab):
        press(tab, "Start afresh")
        press(tab, "Delete and start afresh")
        expect(tab.get_by_text("This file opens normally.")).to_have_count(2)
        expect(tab.locator("#status")).to_be_empty()

    start_afresh(page)
    take_seat(page)
    bet_on_banker(page)
    before = cards(page), balance(page)
    start_afresh(other)  # It has not heard that the file is sound now, and must not delete it.
    take_seat(page := reopened(page))
    assert (cards(page), balance(page)) == before
    assert ok(api.get("/training/progress")) == as_released[2]


def test_play_goes_on_beside_damaged_training_progress(page):
    left_by_the_release(page.context, RELEASED | {TRAINING: b"not a database"})
    take_seat(page)
    bet_on_banker(page)
    assert balance(page) == 1000 + net(page)
    expect(page.locator("#status")).to_contain_text("A stored file is damaged.")
    visit(page, "train")
    expect(page.locator("main")).to_contain_text("Training progress cannot be opened")
