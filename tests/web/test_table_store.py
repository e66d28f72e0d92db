import csv
import itertools
import shutil
import signal
import socket
import sqlite3
import threading
import webbrowser
from contextlib import closing, suppress
from decimal import Decimal
from pathlib import Path

import httpx
import pytest
import uvicorn

from baccarat import load_table
from baccarat.web import verify
from baccarat.web.table_store import StoredTable, TableStore
from tests.promises.kept import VERSION_1
from tests.web.servers import SHORT_SHOE, Player, client, ok, running, served


@pytest.fixture
def stored(tmp_path):
    return Path(shutil.copy(VERSION_1 / "tables.sqlite3", tmp_path))


def change(path, statement):
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute(statement)


def test_after_kill_9_every_acknowledged_coup_is_there(tmp_path, toml):
    table, tokens, acknowledged = toml(SHORT_SHOE), [None] * 4, {}

    def keep_dealing(player, process, kill_at):
        with suppress(httpx.TransportError):
            for _coup in itertools.count():
                coup = player.deal(banker="1.11", tie="1")
                acknowledged[player.token, coup["serial"]] = coup
                if len(acknowledged) >= kill_at:
                    process.kill()  # The other tables are in the middle of their requests.

    for kill_at in (7, 25, 45):
        with served(tmp_path, "--table", table) as (process, address), client(address) as api:
            players = [Player(api, token) for token in tokens]
            tokens = [player.token for player in players]
            threads = [
                threading.Thread(target=keep_dealing, args=[player, process, kill_at])
                for player in players
            ]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()

    assert len(acknowledged) >= 45
    with running(tmp_path) as address, client(address) as api:
        for (token, serial), coup in acknowledged.items():
            assert Player(api, token).get(f"/coups/{serial}") == coup
        for player in (Player(api, token) for token in tokens):
            state = player.get()
            rows = list(csv.DictReader(player.send("GET", "/history.csv").text.splitlines()))
            assert len(rows) == state["coups"]
            assert Decimal(state["balance"]) == 1000 + sum(Decimal(row["net"]) for row in rows)
            for shoe in range(1, state["shoe"]["number"]):
                assert verify(player.get(f"/shoes/{shoe}/record")).verified


def test_a_coup_that_fails_half_way_leaves_nothing(tmp_path, monkeypatch):
    with closing(TableStore(tmp_path)) as store:
        token = store.open_table(load_table(), "100")
        with store.table(token) as at_table:
            at_table.give_seed(1, "seed")
        monkeypatch.setattr(StoredTable, "_save", lambda *_shoe: 1 / 0)
        with pytest.raises(ZeroDivisionError), store.table(token) as at_table:
            at_table.deal(1, {"tie": "10"})
        with store.table(token) as at_table:
            assert (at_table.balance, at_table.coups(1, 1)) == (100, [])


def test_two_servers_on_one_folder_settle_once(tmp_path):
    with running(tmp_path) as one, running(tmp_path) as two, client(one) as a, client(two) as b:
        first = Player(a)
        coup = first.deal(player="5")
        again = Player(b, first.token).send("PUT", "/coups/1", {"stakes": {"player": "5"}})
        assert (again.status_code, again.json()) == (200, coup)


def test_a_table_keeps_its_rules_when_the_file_changes(tmp_path, toml):
    bet = toml('[[lines]]\nwhen = { cards = [4, 5, 6] }\npays = "7:6"\n', "always")
    table = toml('decks = 2\nside_bets = ["always.toml"]\n')
    with running(tmp_path, table) as address, client(address) as api:
        token = Player(api).token
    bet.unlink()
    table.write_text("decks = 6\n")
    with running(tmp_path, table) as address, client(address) as api:
        player = Player(api, token)
        assert player.get()["rules"]["decks"] == 2
        assert player.deal(always="6")["net"] == "7.00"


def test_a_version_1_database_opens_whole(stored):
    with running(stored.parent) as address, client(address) as api:
        player = Player(api, "version-1")
        history = (VERSION_1 / "history.csv").read_text()
        assert player.send("GET", "/history.csv").text == history
        nets = (Decimal(row["net"] or 0) for row in csv.DictReader(history.splitlines()))
        assert Decimal(player.get()["balance"]) == 500 + Decimal("25.50") + sum(nets)
        assert verify(player.get("/shoes/1/record")) == verify(VERSION_1 / "shoe.json")
        player.finish_shoe(banker="5")
        assert verify(player.get("/shoes/2/record")).verified


def overwrite(path, start, content):
    data = path.read_bytes()
    path.write_bytes(data[:start] + content + data[start + len(content) :])


FAULTS = {
    "newer": lambda path: change(path, "PRAGMA user_version = 999"),
    "not a database": lambda path: path.write_text("my notes\n" * 200),
    "one byte": lambda path: path.write_text("x"),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-5000]),
    "a page lost": lambda path: overwrite(path, 3 * 4096, b"\xff" * 4096),
    "another program's": lambda path: change(path, "PRAGMA application_id = 7"),
    "a table dropped": lambda path: change(path, "DROP TABLE top_ups"),
    "a coup lost": lambda path: change(path, "DELETE FROM coups WHERE serial = 2"),
    "a wrong balance": lambda path: change(path, "UPDATE tables SET balance = '9.99'"),
    "changed rules": lambda path: change(path, "UPDATE tables SET rules = rules || ' '"),
    "garbled cards": lambda path: change(path, "UPDATE coups SET cards = 'Zz' WHERE serial = 1"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_newer_or_damaged_database_is_refused_and_left_untouched(cli, stored, monkeypatch, fault):
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_sockets: None)
    FAULTS[fault](stored)
    before = stored.read_bytes()
    run = cli("serve --port 0 --no-browser --data", stored.parent)
    assert run.status == 2
    assert ("schema version 999" if fault == "newer" else "is damaged") in run.err
    assert stored.read_bytes() == before
    assert list(stored.parent.iterdir()) == [stored]


def test_a_busy_port_gets_a_clear_message(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = cli("serve --no-browser --port", port, "--data", tmp_path)
    assert run.status == 2
    assert f"Port {port} is in use" in run.err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--port 70000", "from 0 to 65535"),
        ("--port 0 --allow-origin *", "is not an origin"),
        (f"--port 0 --data {Path(__file__).name}", "Cannot use"),
    ],
)
def test_bad_options_are_refused(cli, monkeypatch, options, words):
    monkeypatch.chdir(Path(__file__).parent)
    run = cli(f"serve --no-browser {options}")
    assert (run.status, run.out) == (2, "")
    assert words in run.err


def test_serve_listens_on_loopback_and_opens_the_page(cli, tmp_path, monkeypatch):
    opened, listening, done = [], [], threading.Event()
    monkeypatch.setattr(webbrowser, "open", lambda page: (opened.append(page), done.set()))
    monkeypatch.setattr(uvicorn.Server, "run", lambda _, on: listening.append(on[0].getsockname()))
    run = cli("serve --port 0 --lang fi --data", tmp_path / "new" / "folder")
    assert done.wait(30)
    [(host, port)] = listening
    assert (run.status, host, opened) == (0, "127.0.0.1", [f"http://127.0.0.1:{port}/?lang=fi"])
    assert f"osoitteessa http://127.0.0.1:{port}/" in run.out


def test_ctrl_c_stops_the_server_cleanly(tmp_path):
    with served(tmp_path) as (process, address), client(address) as api:
        ok(api.get("/rules"))
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
