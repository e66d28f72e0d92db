"""Real servers on loopback, and a client that sits at one table."""

import re
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import uvicorn

from baccarat import load_table
from baccarat.web.app import create_app
from baccarat.web.app_state import AppState
from baccarat.web.server import _listen

# Two or three coups a shoe.
SHORT_SHOE = 'name = "short"\ndecks = 1\nburn = 0\ncut_card = 42\nside_bets = ["player-pair"]\n'


@contextmanager
def running(data, table="standard", origins=(), port=0):
    """Run a server in a thread of this process, and yield its address."""
    with _listen(port) as listener, closing(AppState(data, load_table(table))) as app_state:
        config = uvicorn.Config(create_app(app_state, origins), log_level="error", lifespan="off")
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]])
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def served(data, *options):
    """Run `baccarat serve` in a new process, and yield the process and its address."""
    command = [sys.executable, "-m", "baccarat", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        [*command, "--data", data, *options], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process, re.search(r"http://[\d.:]+", process.stdout.readline())[0]
        finally:
            process.kill()


class StaticFiles(SimpleHTTPRequestHandler):
    def log_message(self, *message):
        pass


@contextmanager
def hosted(site, handler=StaticFiles):
    """Serve the folder as static files under a subpath, and yield its address."""
    site = Path(site).absolute()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=site.parent)) as server:
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()
            thread.join()


def client(address, **options):
    return httpx.Client(
        base_url=f"{address}/api/v1", trust_env=False, verify=False, timeout=60, **options
    )


def ok(response):
    assert response.is_success, response.text
    return response.json()


class Player:
    def __init__(self, api, token=None, **options):
        self.api = api
        self.token = token or ok(api.post("/tables", json=options))["token"]

    def send(self, method, path="", body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.api.request(method, f"/table{path}", json=body, headers=headers)

    def get(self, path=""):
        return ok(self.send("GET", path))

    def shuffle(self, seed="seed"):
        return ok(self.send("PUT", f"/shoes/{self.get()['shoe']['number']}/seed", {"seed": seed}))

    def deal(self, **stakes):
        table = self.get()
        if table["shoe"]["seed"] is None:
            self.shuffle()
        return ok(self.send("PUT", f"/coups/{table['coups'] + 1}", {"stakes": stakes}))

    def finish_shoe(self, **stakes):
        coups = [self.deal(**stakes)]
        while self.get()["shoe"]["seed"] is not None:
            coups.append(self.deal(**stakes))
        return coups
