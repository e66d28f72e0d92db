"""Answering the API's requests on the static site, where there is no server.

This runs in Pyodide, in a web worker. It finds a request's route in a table that the site's build
takes from the OpenAPI document, and calls the service's function of the same name.
"""

import json
import re
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote

from baccarat.errors import BaccaratError, StorageError, detailed
from baccarat.game.files.tables import load_table
from baccarat.i18n import _, number, quoted
from baccarat.languages import language
from baccarat.presentation.data import Json
from baccarat.storage import NewerDatabase
from baccarat.web.app_state import AppState
from baccarat.web.limits import Refusal, error_response
from baccarat.web.service import Repeat

# Each database's file, and the attribute of `AppState` that opens it.
_DATABASES = {"tables.sqlite3": "store", "training.sqlite3": "progress"}
# For each JSON Schema type, a function that parses the values that a URL gives for one parameter.
_PARSERS: dict[str, Any] = {
    "array": list,
    "boolean": lambda given: given[-1] == "true",
    "integer": lambda given: int(given[-1]),
    "string": lambda given: given[-1],
}


def _unusable_words(name: str, reason: str) -> str:
    """Say why a database cannot be used.

    The usual messages mention folders and command-line options, which the site does not have.
    """
    if reason == "newer":
        return _(
            "A later version of this site has saved your data. "
            "Close all of the site's tabs, and open it again."
        )
    if name == "tables.sqlite3":
        return _("Your tables cannot be opened, because their file in this browser is damaged.")
    return _("Training progress cannot be opened, because its file in this browser is damaged.")


class Worker:
    """Answers requests. `routes` is the route table as JSON, and `data` is the data folder."""

    def __init__(self, routes: str, data: str) -> None:
        self._routes: list[Json] = json.loads(routes)
        self._data = Path(data)
        self._data.mkdir(exist_ok=True)
        self._app_state: AppState | None = None
        self._unusable: dict[str, str] = {}

    def open(self) -> dict[str, str]:
        """Open and migrate the databases. Return "damaged" or "newer" for each unusable file."""
        if self._app_state is None:
            self._app_state, self._unusable = AppState(self._data, load_table(), lazy=True), {}
            for name, part in _DATABASES.items():
                try:
                    getattr(self._app_state, part)
                except StorageError as error:
                    newer = isinstance(error, NewerDatabase)
                    self._unusable[name] = "newer" if newer else "damaged"
        return self._unusable

    def close(self) -> None:
        """Close the databases. Do so before replacing a file, or SQLite keeps its old cache."""
        if self._app_state:
            self._app_state.close()
        self._app_state = None

    def _storage_refusal(self, error: StorageError) -> Refusal:
        name = Path(str(error.given)).name
        if name not in self._unusable:
            # Reopen the databases, because only the checks on opening show that one is damaged.
            self.close()
        if reason := self.open().get(name):
            return Refusal(503, reason, _unusable_words(name, reason))
        message = _("Cannot use the database {path}.", path=quoted(name))
        return Refusal(503, "storage", detailed(message, error.__cause__ or name))

    def _call(self, method: str, address: str, token: str, body: bytes) -> tuple[int, Any]:
        path, _mark, query = address.partition("?")
        for route in self._routes:
            if route["method"] == method and (found := re.fullmatch(route["pattern"], path)):
                break
        else:
            message = _("There is nothing at this address. Check the link, or start from the menu.")
            raise Refusal(404, "not_found", message)
        if len(body) > route["largest"]:
            message = _(
                "That is too large. Shorten the text, or choose a smaller file. "
                "The limit is {most} bytes."
            )
            raise Refusal(413, "too_large", message.format(most=number(route["largest"])))
        given = parse_qs(query, keep_blank_values=True)
        given |= {name: [unquote(text)] for name, text in found.groupdict().items()}
        values = {
            name: _PARSERS[kind](given[name])
            for name, kind in route["values"].items()
            if name in given
        }
        self.open()
        context = {"app_state": self._app_state, "token": token, "file": body}
        if body and "file" not in route["takes"]:
            values |= json.loads(body)
        call = getattr(import_module(route["module"]), route["name"])
        answer = call(**values, **{name: context[name] for name in route["takes"]})
        return 200 if isinstance(answer, Repeat) else route["status"], answer

    def answer(
        self, method: str, address: str, code: str, token: str, body: memoryview
    ) -> tuple[int, str]:
        """Return the status and the body of the response, in the language `code`.

        Status 0 means that a library is missing. The body then names it, so that the caller can
        fetch it and ask again.
        """
        with language(code):
            try:
                status, answer = self._call(method, address, token, bytes(body))
            except StorageError as error:
                status, answer = error_response(self._storage_refusal(error))
            except BaccaratError as error:
                status, answer = error_response(error)
            except ModuleNotFoundError as error:
                return 0, str(error.name).partition(".")[0]
            if isinstance(answer, dict):
                return status, json.dumps(answer)
            return status, "".join(answer or ())
