"""The worker's way to the service, against the server's."""

import json

import pytest

from baccarat import load_table
from baccarat.web.app import create_api
from baccarat.web.house import House
from baccarat.web.service.worker import Worker
from hosting.routes import route_table
from tests.history.histories import SAMPLES
from tests.web.servers import client, running


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    house = House(tmp_path_factory.mktemp("routes"), load_table())
    house.close()
    return json.dumps(route_table(create_api(house)))


def ask(worker, method, path, body=None, token=""):
    content = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
    status, text = worker.answer(method, path, "fi", token, memoryview(content))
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


def test_a_change_that_was_not_kept_is_undone(routes, tmp_path):
    worker = Worker(routes, tmp_path)
    token = ask(worker, "POST", "/tables")[1]["token"]
    kept = {name: (tmp_path / name).read_bytes() for name in worker.unkept()}
    worker.mark_kept()
    ask(worker, "PUT", "/table/top-ups/1", {"amount": "5"}, token)
    assert worker.unkept() == ["tables.sqlite3"]
    worker.restore(kept)
    assert ask(worker, "GET", "/table", token=token)[1]["balance"] == "1000.00"
