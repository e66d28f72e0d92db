"""The site's worker and its databases. `test_worker_routes.py` compares it with the server."""

import json
import sqlite3
from contextlib import closing

import pytest

from baccarat import load_table
from baccarat.web.app import create_api
from baccarat.web.app_state import AppState
from baccarat.web.service.worker import Worker
from hosting.routes import route_table


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    app_state = AppState(tmp_path_factory.mktemp("routes"), load_table())
    app_state.close()
    return json.dumps(route_table(create_api(app_state)))


def ask(worker, method, path, body=None, token="", code="fi"):
    content = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
    status, text = worker.answer(method, path, code, token, memoryview(content))
    return status, json.loads(text)


def test_a_file_that_is_replaced_after_closing_is_read_again(routes, tmp_path):
    worker = Worker(routes, tmp_path)
    token = ask(worker, "POST", "/tables")[1]["token"]
    kept = (tmp_path / "tables.sqlite3").read_bytes()
    ask(worker, "PUT", "/table/top-ups/1", {"amount": "5"}, token)
    worker.close()
    (tmp_path / "tables.sqlite3").write_bytes(kept)
    assert ask(worker, "GET", "/table", token=token)[1]["balance"] == "1000.00"


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def from_a_later_release(path):
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA user_version = 999")


NEEDS = {"tables.sqlite3": ("POST", "/tables"), "training.sqlite3": ("GET", "/training/learners")}


@pytest.mark.parametrize("name", NEEDS)
@pytest.mark.parametrize(
    ("spoil", "reason", "while_open"),
    [
        (cut_short, "damaged", False),
        (cut_short, "damaged", True),
        (from_a_later_release, "newer", False),
    ],
)
def test_an_unusable_database_stops_only_what_needs_it(
    routes, tmp_path, name, while_open, spoil, reason
):
    worker = Worker(routes, tmp_path)
    assert worker.open() == {}
    spoil(tmp_path / name)
    before = (tmp_path / name).read_bytes()
    if while_open:
        # As another process would, so that SQLite does not answer from its cache.
        (tmp_path / name).write_bytes(before := before[:24] + b"\xff" * 4 + before[28:])
    else:
        worker.close()
    status, refusal = ask(worker, *NEEDS[name], code="en")
    assert (status, refusal["code"]) == (503, reason)
    assert "--data" not in refusal["message"]
    assert ("damaged" in refusal["message"]) == (reason == "damaged")
    assert worker.open() == {name: reason}
    [other] = set(NEEDS) - {name}
    assert ask(worker, *NEEDS[other])[0] in (200, 201)
    assert ask(worker, "POST", "/total", {"cards": "5 8"})[0] == 200
    assert (tmp_path / name).read_bytes() == before
