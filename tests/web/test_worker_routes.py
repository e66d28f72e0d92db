"""The site's worker must answer every route as the server does.

The same requests go to each, with the same random numbers. The worker returns what the service
built, so this also notices a key that the server drops because the response's shape lacks it.
"""

import json
import re
import secrets
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from baccarat import load_table
from baccarat.training import trainer
from baccarat.web.app import create_api
from baccarat.web.app_state import AppState
from baccarat.web.service.worker import Worker
from hosting.routes import route_table
from tests.history.histories import SAMPLES
from tests.web.devices import first_choice
from tests.web.servers import client, running

DATE_AND_TIME = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:[\d:.+Z]+)?")


def use_the_table(ask):
    ask("POST /tables", {"side_bets": ["big"]})
    ask("PUT /table/shoes/1/seed?change_id=a", {"seed": "x"})
    stakes = {"stakes": {"banker": "15", "big": "5"}}
    ask("PUT /table/coups/1", stakes, status=201)
    ask("PUT /table/coups/1", stakes, status=200)
    ask("PUT /table/coups/9", stakes, status=409)
    ask("PUT /table/coups/2", {})
    ask("PUT /table/top-ups/1", {"amount": "5"}, status=201)
    ask("PUT /table/top-ups/1", {"amount": "5"}, status=200)
    ask("POST /table/changes/a/withdraw")
    for path in ("", "/coups", "/coups?limit=1&until=1", "/coups/1", "/history.csv"):
        ask(f"GET /table{path}")
    ask("GET /table/shoes/1?coups=1")
    ask("GET /table/shoes/1/odds")
    ask("POST /table/shoes/1/end")
    ask("GET /table/shoes/1/record")


def use_a_scorecard(ask):
    token = ask("POST /scorecards", {"name": "Friday"})["token"]
    ask("PATCH /scorecard", {"decks": 6})
    ask("GET /scorecard/odds")
    first = {"revision": 0, "entry": {"winner": "banker", "banker_pair": True, "banker_total": 7}}
    ask("POST /scorecard/changes?change_id=a", first, status=201)
    ask("POST /scorecard/changes?change_id=a", first, status=200)
    ask("POST /scorecard/changes?change_id=b", first, status=409)
    changes = [
        {"entry": {"cards": "2 2 3 4"}},
        {"entry": {"cards": "5"}},
        {"action": "insert", "coup": 1, "entry": {"line": "t: 6"}},
        {"action": "remove", "coup": 2},
        {"action": "undo"},
        {
            "action": "correct",
            "coup": 1,
            "entry": {"player": "2 3", "banker": "K 7", "misdeal": True},
        },
    ]
    for revision, change in enumerate(changes, 1):
        ask("POST /scorecard/changes", {"revision": revision, **change})
    ask("GET /scorecard")
    ask("GET /scorecard/history.csv")
    ask("POST /scorecards/list", {"tokens": [token, "unknown"]})
    ask("POST /scorecards/history.csv", {"tokens": [token]})
    export = ask("POST /data/export", {"scorecards": [token]})
    ask("DELETE /scorecard")
    ask("POST /data/import", json.dumps(export).encode())


def use_the_stateless_routes(ask):
    ask("GET /rules")
    ask("GET /rules/why")
    ask("POST /total", {"cards": "5 8"})
    ask("POST /explain", {"cards": "2 2 3 4"})
    ask("POST /explain", {"cards": "2 2 3 4 5", "stakes": {"banker": "20"}})
    ask("POST /explain", {"cards": "2 2 X"}, status=422)
    own = {"name": "tied", "lines": [{"when": {"winner": "tie"}, "pays": 8}]}
    ask("POST /odds", {"bets": ["banker", own], "remove": "4h"})
    ask("POST /roads", {"results": "TBBPTPBPBB"})
    ask("POST /audit?name_options=false&try_tables=true", (SAMPLES / "faults.csv").read_bytes())
    digits = (SAMPLES / "results-digits.txt").read_bytes()
    ask("POST /audit", digits, status=422)
    ask("POST /audit?code=0%3DP&code=1%3DB&code=2%3DT", digits)


def use_the_training(ask):
    ask("POST /training/learners", {"name": "Aino"})
    for drill in ("coup", "settle"):
        question = ask("POST /training/questions", {"drill": drill, "learner": "Aino"})
        answer = {"answer": first_choice(question), "seconds": 2}
        ask(f"PUT /training/questions/{question['id']}/answer", answer)
        ask(f"GET /training/questions/{question['id']}")
    ask("POST /training/rounds/totals/next", {})
    ask("GET /training/rounds/totals")
    ask("PUT /training/quizzes/hand", {"question": "2 3"})
    ask("GET /training/quizzes/hand")
    ask("GET /training/progress?table=ez&learner=Aino")
    exam = ask("POST /training/exams", {"seed": 1})
    path = f"/training/exams/{exam['id']}"
    ask(f"PUT {path}/clock", {"question": exam["question"]["id"], "seconds": 3.5})
    ask(f"GET {path}")
    ask(f"POST {path}/end", {})
    ask("GET /training/exams")
    ask("GET /training/learners")
    ask(f"DELETE {path}")
    ask("DELETE /training/progress/coup?learner=Aino")
    ask("DELETE /training/learners?learner=Aino")


def use_the_lab(ask):
    ask("GET /lab/menus")
    ask("POST /lab/table", {"table_toml": "[drawing]\nplayer = 4"})
    toml = ask("GET /lab/catalogue/dragon-7")["toml"]
    draft = ask("POST /lab/bet", {"toml": toml, "decks": 6})["draft"]
    ask("POST /lab/file", {"draft": draft})
    ask("POST /lab/file", {"draft": draft | {"name": ""}})
    ask("POST /lab/par-sheet", {"toml": toml})
    ask("POST /lab/shoe", {"seen": "4h", "toml": "not a bet"})
    stakes = [{"bet": "banker", "amount": "10"}, {"amount": "1"}]
    ask("POST /lab/trip", {"stakes": stakes, "coups": 5, "toml": toml})


def use_every_route(send, monkeypatch):
    """Return each request with its status and answer. `send` returns the status and the text."""
    random, exchanges, tokens = Random(1), [], [""]
    monkeypatch.setattr(secrets, "token_bytes", random.randbytes)

    def ask(request, body=None, status=None):
        content = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        answered, text = send(*request.split(), tokens[-1], content or b"")
        assert answered == status if status else answered < 300, (request, text)

        def parse(text):
            return json.loads(text) if text.startswith("{") else text

        exchanges.append((request, answered, parse(DATE_AND_TIME.sub("TIME", text))))
        if request in ("POST /tables", "POST /scorecards"):
            tokens.append(parse(text)["token"])
        return parse(text)

    use_a_scorecard(ask)
    for use in (use_the_table, use_the_stateless_routes, use_the_training, use_the_lab):
        use(ask)
    export = ask("POST /data/export", {"tokens": tokens[-1:]})
    ask("DELETE /table")
    ask("POST /data/import", json.dumps(export).encode())
    return exchanges


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    with closing(AppState(tmp_path_factory.mktemp("routes"), load_table())) as app_state:
        return route_table(create_api(app_state))


def test_the_worker_answers_every_route_as_the_server_does(routes, tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "Random", lambda seed: Random(1))

    with closing(Worker(json.dumps(routes), tmp_path / "worker")) as worker:

        def to_worker(method, path, token, content):
            return worker.answer(method, path, "fi", token, memoryview(content))

        from_worker = use_every_route(to_worker, monkeypatch)

    with running(tmp_path / "server") as address, client(address) as api:
        api.headers.update({"Accept-Language": "fi", "Content-Type": "application/json"})

        def to_server(method, path, token, content):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            response = api.request(method, path, headers=headers, content=content)
            return response.status_code, response.text

        from_server = use_every_route(to_server, monkeypatch)

    for ours, theirs in zip(from_worker, from_server, strict=True):
        assert ours == theirs

    succeeded = [request.partition("?")[0] for request, status, _ in from_worker if status < 300]
    without_a_case = [
        route["name"]
        for route in routes
        if not any(re.fullmatch(f"{route['method']} {route['pattern']}", r) for r in succeeded)
    ]
    assert without_a_case == [], "Add a request for each of these routes to this file."


def test_every_route_can_be_imported_without_the_servers_libraries(routes):
    # As on the site, the package is empty, because the real one imports the server.
    script = """if True:
        import sys, types, importlib, baccarat
        sys.modules.update(dict.fromkeys(["pydantic", "fastapi", "starlette"]))
        sys.modules["baccarat.web"] = web = types.ModuleType("baccarat.web")
        web.__path__ = [baccarat.__path__[0] + "/web"]
        for module in ["baccarat.web.service.worker", *sys.argv[1:]]:
            importlib.import_module(module)
    """
    modules = {route["module"] for route in routes}
    subprocess.run([sys.executable, "-c", script, *modules], check=True)
