"""The service inside the page's worker, where there is no server to route a request."""

import json
import re
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote

from baccarat.errors import BaccaratError
from baccarat.game.files.tables import load_table
from baccarat.i18n import _, number
from baccarat.languages import language
from baccarat.presentation.data import Json
from baccarat.web.house import House
from baccarat.web.limits import Refusal, refused
from baccarat.web.service import Repeat

# Where an SQLite file's header counts its changes, and where it has the schema's version.
_CHANGES, _VERSION = slice(24, 28), slice(60, 64)
_READERS: dict[str, Any] = {
    "array": list,
    "boolean": lambda given: given[-1] == "true",
    "integer": lambda given: int(given[-1]),
    "string": lambda given: given[-1],
}


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


class Worker:
    """`routes` is the server's own table of them. The browser keeps the files in `data`."""

    def __init__(self, routes: str, data: str) -> None:
        self._routes: list[Json] = json.loads(routes)
        self._data = Path(data)
        self._data.mkdir(exist_ok=True)
        self._house: House | None = None
        self._kept: dict[str, bytes] = {}

    def unkept(self) -> list[str]:
        """The files that differ from what the browser has."""
        return [
            path.name
            for path in self._data.glob("*.sqlite3")
            if _header(path)[_CHANGES] != self._kept.get(path.name, b"")[_CHANGES]
        ]

    def mark_kept(self) -> None:
        self._kept = {path.name: _header(path) for path in self._data.glob("*.sqlite3")}

    def restore(self, files: dict[str, memoryview]) -> None:
        """Take the browser's files. SQLite notices, as it would another process's changes."""
        migrated = any(
            bytes(files.get(name, b"")[_VERSION]) != old[_VERSION]
            for name, old in self._kept.items()
        )
        if self._house and (migrated or self.unkept()):
            self._house.close()
            self._house = None
            for path in self._data.iterdir():
                path.unlink()
        for name, content in files.items():
            (self._data / name).write_bytes(content)
        self.mark_kept()

    def _call(self, method: str, address: str, token: str, body: bytes) -> tuple[int, Any]:
        path, _mark, query = address.partition("?")
        for route in self._routes:
            if route["method"] == method and (found := re.fullmatch(route["pattern"], path)):
                break
        else:
            raise Refusal(404, "not_found", address)
        if len(body) > route["largest"]:
            raise Refusal(
                413,
                "too_large",
                _("This can take at most {most} bytes.", most=number(route["largest"])),
            )
        given = parse_qs(query, keep_blank_values=True)
        given |= {name: [unquote(text)] for name, text in found.groupdict().items()}
        values = {
            name: _READERS[kind](given[name])
            for name, kind in route["values"].items()
            if name in given
        }
        self._house = self._house or House(self._data, load_table())
        context = {"house": self._house, "token": token, "file": body}
        if body and "file" not in route["takes"]:
            values |= json.loads(body)
        call = getattr(import_module(route["module"]), route["name"])
        answer = call(**values, **{name: context[name] for name in route["takes"]})
        return 200 if isinstance(answer, Repeat) else route["status"], answer

    def answer(
        self, method: str, address: str, code: str, token: str, body: memoryview
    ) -> tuple[int, str]:
        """A status and a body. Status 0 names a library that has to be fetched first."""
        with language(code):
            try:
                status, answer = self._call(method, address, token, bytes(body))
            except BaccaratError as error:
                status, answer = refused(error)
            except ModuleNotFoundError as error:
                return 0, str(error.name).partition(".")[0]
            if isinstance(answer, dict):
                return status, json.dumps(answer)
            return status, "".join(answer or ())
