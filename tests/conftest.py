import io
import json
import signal
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from baccarat.cli.main import main

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_works():
    """Handle SIGINT even in a background job, which a shell starts with the signal ignored.

    The processes that tests start would otherwise ignore it too.
    """
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.fixture(autouse=True)
def english_locale(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status in (0, 1), self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `baccarat` in this process. Text is split at spaces; other arguments are kept whole."""

    def run(command, *more, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        try:
            status = main([*command.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def toml(tmp_path):
    def write(text, name="mine"):
        path = tmp_path / f"{name}.toml"
        path.write_text(text, encoding="utf-8")
        return path

    return write


def pytest_addoption(parser):
    parser.addoption("--site", help="run the page's tests against this built site, not the server")
    parser.addoption("--pictures", help="save the layout sweep's screenshots in this folder")
