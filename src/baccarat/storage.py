"""The SQLite files in the user's data folder."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from itertools import chain
from os import PathLike, fsencode
from pathlib import Path
from types import UnionType
from typing import Any, TypeAlias, get_args

import platformdirs

from baccarat.errors import StorageError, detailed, using_file
from baccarat.i18n import _, quoted

Folder: TypeAlias = str | PathLike[str] | None

APPLICATION_ID = int.from_bytes(b"bacc")
# What code raises when it meets rows that are not as it wrote them.
BAD_DATA_ERRORS = (ValueError, ArithmeticError, LookupError, TypeError)
# One statement, or a function for what SQL alone cannot do.
MigrationStep: TypeAlias = str | Callable[[sqlite3.Connection], object]
# The first makes version 1 out of nothing, and each later one the next version out of the last.
# One that has been released is never edited: a file is recognised by the schema that it gave.
Migrations: TypeAlias = Sequence[Sequence[MigrationStep]]


class NewerDatabase(StorageError):
    """A later release wrote the file, so it is not damaged, though it cannot be opened."""


def typed_rows(rows: Any, types: Sequence[type | UnionType]) -> list[list[Any]]:
    """Rows from outside, checked. SQLite itself would keep any value in any column."""
    # JSON may write the float 1.0 as 1.
    allowed = [(int, float) if kind is float else get_args(kind) or (kind,) for kind in types]
    if type(rows) is not list:
        raise TypeError(rows)
    for row in rows:
        for value, kinds in zip(row, allowed, strict=True):
            if type(value) not in kinds:
                raise TypeError(value)
    return rows


def _migrate(sql: sqlite3.Connection, migrations: Migrations) -> None:
    for change in chain.from_iterable(migrations):
        sql.execute(change) if isinstance(change, str) else change(sql)


def _schema_of(sql: sqlite3.Connection) -> set[str]:
    return {text for (text,) in sql.execute("SELECT sql FROM sqlite_master") if text}


def _schema_after(migrations: Migrations) -> set[str]:
    with closing(sqlite3.connect(":memory:")) as sql:
        _migrate(sql, migrations)
        return _schema_of(sql)


class Database:
    """One file, shared by threads and by processes, and brought up to date when it is opened.

    `adds_up` checks what SQLite cannot, before any migration is kept.
    """

    def __init__(
        self,
        folder: Folder,
        name: str,
        migrations: Migrations,
        adds_up: Callable[[sqlite3.Connection], bool] = lambda sql: True,
    ) -> None:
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
            with self._reporting():
                self._connection.execute("PRAGMA synchronous = EXTRA")
                # On macOS a plain fsync leaves the data in the drive's cache.
                self._connection.execute("PRAGMA fullfsync = ON")
                with self.transaction() as sql:
                    self._upgrade(sql, migrations)
                    if not adds_up(sql):
                        raise self._damaged()
                # Only now, or a migration that rebuilds a table would delete what refers to it.
                self._connection.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            self.close()
            raise

    def _version(self, sql: sqlite3.Connection, migrations: Migrations) -> int:
        """The version of a sound file, or 0 for a new one."""
        owner, version = (
            sql.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version")
        )
        found = _schema_of(sql)
        # SQLite takes a file of one byte for an empty one.
        if not (owner or version or found or self.path.stat().st_size):
            return 0
        if owner == APPLICATION_ID and version > len(migrations):
            message = _(
                "{path} has schema version {version}, and this program reads version {known}. "
                "It is left as it is. Upgrade baccarat, or choose another folder with --data.",
                path=quoted(self.path),
                version=version,
                known=len(migrations),
            )
            raise NewerDatabase(message, self.path)
        if (
            owner != APPLICATION_ID
            or version < 1
            or not found >= _schema_after(migrations[:version])
            or sql.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",)
        ):
            raise self._damaged()
        return int(version)

    def _upgrade(self, sql: sqlite3.Connection, migrations: Migrations) -> None:
        if not (pending := migrations[self._version(sql, migrations) :]):
            return
        try:
            _migrate(sql, pending)
            if sql.execute("PRAGMA foreign_key_check").fetchone():
                raise self._damaged()
        except (sqlite3.IntegrityError, *BAD_DATA_ERRORS) as error:
            message = _(
                "{path} could not be brought up to version {known}. It is left as it is, and the "
                "release that wrote it can still open it.",
                path=quoted(self.path),
                known=len(migrations),
            )
            raise StorageError(message, self.path) from error
        sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        sql.execute(f"PRAGMA user_version = {len(migrations)}")

    def _damaged(self) -> StorageError:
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
            message = _("Cannot use the database {path}.", path=quoted(self.path))
            raise StorageError(detailed(message, error), self.path) from error
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._damaged() from error

    @contextmanager
    def _attached(self, other: "Database") -> Iterator[None]:
        self._connection.execute("ATTACH ? AS other", (fsencode(other.path),))
        try:
            self._connection.execute("PRAGMA other.synchronous = EXTRA")
            yield
        finally:
            self._connection.execute("DETACH other")

    @contextmanager
    def transaction(self, also: "Database | None" = None) -> Iterator[sqlite3.Connection]:
        """All of it is on disk when the block ends, or none of it is.

        With `also`, that holds for both files together, which SQLite promises for rollback
        journals but not for write-ahead logs. A table name that both have means this file's table.
        """
        attached = self._attached(also) if also else nullcontext()
        with self._lock, self._reporting(), attached, self._connection as sql:
            sql.execute("BEGIN IMMEDIATE")
            yield sql

    @contextmanager
    def snapshot(self, also: "Database") -> Iterator[sqlite3.Connection]:
        """For reading both files, on a full disk too. A commit would write a journal file."""
        with self.transaction(also) as sql:
            yield sql
            sql.rollback()

    def close(self) -> None:
        with self._lock:
            self._connection.close()
