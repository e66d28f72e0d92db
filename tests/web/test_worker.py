"""The worker's way to the service, against the server's."""

import json
import sqlite3
from contextlib import closing

import pytest

from baccarat import load_table
from baccarat.web.app import create_api
from baccarat.web.app_state import AppState
from baccarat.web.service.worker import Worker
from hosting.routes import route_table
from tests.history.histories import SAMPLES
from tests.web.servers import client, running


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    app_state = AppState(tmp_path_factory.mktemp("routes"), load_table())
    app_state.close()
    return json.dumps(route_table(create_api(app_state)))


def ask(worker, method, path, body=None, token="", code="fi"):
    content = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
    status, text = worker.answer(method, path, code, token, memoryview(content))
    return status, json.loads(text)


def test_the_worker_answers_as_the_server_does(routes, tmp_path):
    worker = Worker(routes, tmp_path)
    with running(tmp_path) as address, client(address, headers={"Accept-Language": "fi"}) as api:
        token = ask(worker, "POST", "/tables", {"side_bets": ["big"]})[1]["token"]
        ask(worker, "PUT", "/table/shoes/1/seed", {"seed": "x"}, token)
        stakes = {"stakes": {"banker": "15", "big": "5"}}
        assert ask(worker, "PUT", "/table/coups/1", stakes, token)[0] == 201
        for method, path, body in [
            ("GET", "/rules", None),
            ("GET", "/table", None),
            ("PUT", "/table/coups/1", stakes),
            ("PUT", "/table/coups/9", stakes),
            ("GET", "/table/coups?limit=1&until=5", None),
            ("GET", "/table/shoes/1?coups=1", None),
            ("GET", "/table/shoes/1/odds", None),
            ("POST", "/explain", {"cards": "2 2 3 4"}),
            ("POST", "/explain", {"cards": "2 2 X"}),
            ("POST", "/total", {"cards": "5 8"}),
            ("POST", "/roads", {"results": "BBPT"}),
            ("GET", "/training/progress?table=ez&learner=", None),
            ("GET", "/training/learners", None),
            ("POST", "/audit?name_options=false", (SAMPLES / "faults.csv").read_bytes()),
            ("POST", "/audit", (SAMPLES / "results-digits.txt").read_bytes()),
        ]:
            sent = {"content" if isinstance(body, bytes) else "json": body}
            served = api.request(method, path, headers={"Authorization": f"Bearer {token}"}, **sent)
            assert ask(worker, method, path, body, token) == (served.status_code, served.json()), (
                path
            )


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
