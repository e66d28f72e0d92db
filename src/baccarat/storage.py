"""The SQLite files in the user's data folder."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import platformdirs

from baccarat.errors import StorageError, using_file
from baccarat.i18n import _, printable, quoted

Folder: TypeAlias = str | PathLike[str] | None

APPLICATION_ID = int.from_bytes(b"bacc")
SCHEMA_VERSION = 1


class Database:
    """One file, shared by threads and by processes. `schema` is its CREATE TABLE statements."""

    def __init__(self, folder: Folder, name: str, schema: Sequence[str]) -> None:
        default = platformdirs.user_data_path("baccarat", appauthor=False)
        self.path = (default if folder is None else Path(folder)) / name
        with using_file(self.path.parent):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = threading.Lock()
        with self._reporting():
            # The rollback journal stays: opening a write-ahead log would alter a refused file.
            self._connection = sqlite3.connect(
                self.path, timeout=10, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare(schema)
        except StorageError:
            self.close()
            raise

    def _prepare(self, schema: Sequence[str]) -> None:
        with self._reporting():
            self._connection.execute("PRAGMA synchronous = EXTRA")
            self._connection.execute("PRAGMA foreign_keys = ON")
        with self.transaction() as sql:
            owner, version = (
                sql.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version")
            )
            found = {text for (text,) in sql.execute("SELECT sql FROM sqlite_master") if text}
            # SQLite takes a file of one byte for an empty one.
            if not (owner or version or found or self.path.stat().st_size):
                for statement in schema:
                    sql.execute(statement)
                sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                sql.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            elif owner == APPLICATION_ID and version > SCHEMA_VERSION:
                message = _(
                    "{path} has schema version {version}, and this program reads version {known}. "
                    "It is left as it is. Upgrade baccarat, or choose another folder with --data.",
                    path=quoted(self.path),
                    version=version,
                    known=SCHEMA_VERSION,
                )
                raise StorageError(message, self.path)
            elif (
                (owner, version) != (APPLICATION_ID, SCHEMA_VERSION)
                or not found.issuperset(schema)
                or sql.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",)
            ):
                raise self.damaged()

    def damaged(self) -> StorageError:
        message = _(
            "{path} is damaged, or is not this program's database. It is left as it is. "
            "Restore a copy, move it away, or choose another folder with --data.",
            path=quoted(self.path),
        )
        return StorageError(message, self.path)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            message = _("Cannot use {path}: {reason}.")
            raise StorageError(
                message.format(path=quoted(self.path), reason=printable(error)), self.path
            ) from error
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self.damaged() from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of it is on disk when the block ends, or none of it is."""
        with self._lock, self._reporting(), self._connection as sql:
            sql.execute("BEGIN IMMEDIATE")
            yield sql

    def close(self) -> None:
        with self._lock:
            self._connection.close()
