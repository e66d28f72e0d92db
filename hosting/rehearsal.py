"""Make the Play screen's requests, so that the build can see which modules they import.

This runs inside Pyodide, called by pack.py. A request that is missing here still works on the site,
but may have to wait for a download.
"""

import json
from contextlib import closing

from baccarat.i18n import LANGUAGES
from baccarat.web.service.worker import Worker


def _play(worker: Worker, language: str) -> None:
    token = ""

    def ask(request: str, body: object = None, *, refused: bool = False) -> str:
        content = b"" if body is None else json.dumps(body).encode()
        status, text = worker.answer(*request.split(), language, token, memoryview(content))
        # The status is 0 if the request needed a module that is not installed.
        if status == 0 or (status >= 400) != refused:
            raise RuntimeError(f"{request} was answered with status {status}: {text}")
        return text

    token = json.loads(ask("POST /tables", {}))["token"]
    ask("PUT /table/shoes/1/seed", {"seed": "seed"})
    ask("PUT /table/coups/1", {"stakes": {"banker": "25", "tie": "5"}})
    ask("PUT /table/coups/2", {"stakes": {"banker": "99999999"}}, refused=True)
    ask("PUT /table/top-ups/1", {"amount": "5"})
    for path in ("", "/coups", "/coups/1", "/shoes/1", "/shoes/1/odds"):
        ask(f"GET /table{path}")
    ask("POST /table/shoes/1/end")
    # The odds at these tables are left out, because the cards are shown without waiting for them.
    for table in ("multiplier", "7-up"):
        token = json.loads(ask("POST /tables", {"table": table}))["token"]
        ask("PUT /table/shoes/1/seed", {"seed": "seed"})
        ask("PUT /table/coups/1", {"stakes": {"player": "25", "banker": "25", "tie": "5"}})
        ask("GET /table/shoes/1")
    # A visitor may be reading a lesson when the engine starts.
    ask("POST /explain", {})
    ask("POST /odds", {})
    ask("GET /rules/why")
    ask("GET /training/quizzes/game")


def rehearse(routes: str, data: str) -> None:
    """Play in each language. `routes` is the route table as JSON, and `data` is a new folder."""
    with closing(Worker(routes, data)) as worker:
        for language in LANGUAGES:
            _play(worker, language)
