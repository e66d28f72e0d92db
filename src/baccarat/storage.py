"""Opens, checks and migrates the SQLite files in the user's data folder.

A file's schema is defined by its list of migrations. The first migration creates version 1, and
each later one upgrades the file by one version. Never edit a migration that has been released: a
file is checked against the schema that its version's migrations produce.
"""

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

# This is stored in each file's header, to tell our databases from those of other programs.
APPLICATION_ID = int.from_bytes(b"bacc")
# The exceptions that parsing raises when stored or imported rows are damaged.
BAD_DATA_ERRORS = (ValueError, ArithmeticError, LookupError, TypeError)
# A step of a migration is one SQL statement, or a function for what SQL alone cannot do.
MigrationStep: TypeAlias = str | Callable[[sqlite3.Connection], object]
Migrations: TypeAlias = Sequence[Sequence[MigrationStep]]


class NewerDatabase(StorageError):
    """The file is not damaged, but a later release wrote it and this one cannot read it."""


def typed_rows(rows: Any, types: Sequence[type | UnionType]) -> list[list[Any]]:
    """Return imported `rows` after checking that each column's values have the given type.

    Raises `TypeError` or `ValueError` otherwise. SQLite would store any value in any column.
    """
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
    for step in chain.from_iterable(migrations):
        if isinstance(step, str):
            sql.execute(step)
        else:
            step(sql)


def _schema_of(sql: sqlite3.Connection) -> set[str]:
    return {text for (text,) in sql.execute("SELECT sql FROM sqlite_master") if text}


def _schema_after(migrations: Migrations) -> set[str]:
    """Return the CREATE statements of a new database that has had these migrations."""
    with closing(sqlite3.connect(":memory:")) as sql:
        _migrate(sql, migrations)
        return _schema_of(sql)


class Database:
    """A connection to one SQLite file, which several threads and processes may use at once.

    Opening the file creates or migrates it. `is_consistent` then checks what SQLite cannot, such as
    that each balance matches its history. If it returns false, the migrations are rolled back and
    the file is refused as damaged.
    """

    def __init__(
        self,
        folder: Folder,
        name: str,
        migrations: Migrations,
        is_consistent: Callable[[sqlite3.Connection], bool] = lambda sql: True,
    ) -> None:
        default = platformdirs.user_data_path("baccarat", appauthor=False)
        self.path = (default if folder is None else Path(folder)) / name
        with using_file(self.path.parent):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = threading.Lock()
        with self._translating_errors():
            # Keep SQLite's default rollback journal. Switching to a write-ahead log would modify
            # the file, and a file that we refuse must stay untouched.
            self._connection = sqlite3.connect(
                self.path, timeout=10, isolation_level=None, check_same_thread=False
            )
        try:
            with self._translating_errors():
                self._connection.execute("PRAGMA synchronous = EXTRA")
                # On macOS a plain fsync leaves the data in the drive's cache.
                self._connection.execute("PRAGMA fullfsync = ON")
                with self.transaction() as sql:
                    self._upgrade(sql, migrations)
                    if not is_consistent(sql):
                        raise self._damage_error()
                # Enable foreign keys only after migrating. A migration that rebuilds a table would
                # otherwise delete the rows that refer to it.
                self._connection.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            self.close()
            raise

    def _version(self, sql: sqlite3.Connection, migrations: Migrations) -> int:
        """Return the schema version, or 0 for a new file. Raise if the file is damaged or newer."""
        owner, version = (
            sql.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version")
        )
        found = _schema_of(sql)
        # Check the size as well, because SQLite treats a file of one byte as an empty database.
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
            raise self._damage_error()
        return int(version)

    def _upgrade(self, sql: sqlite3.Connection, migrations: Migrations) -> None:
        if not (pending := migrations[self._version(sql, migrations) :]):
            return
        try:
            _migrate(sql, pending)
            if sql.execute("PRAGMA foreign_key_check").fetchone():
                raise self._damage_error()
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

    def _damage_error(self) -> StorageError:
        message = _(
            "{path} is damaged, or is not this program's database. It is left as it is. "
            "Restore a copy, move it away, or choose another folder with --data.",
            path=quoted(self.path),
        )
        return StorageError(message, self.path)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        """Turn SQLite's exceptions in the block into `StorageError`."""
        try:
            yield
        except sqlite3.OperationalError as error:
            message = _("Cannot use the database {path}.", path=quoted(self.path))
            raise StorageError(detailed(message, error), self.path) from error
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._damage_error() from error

    @contextmanager
    def _attach(self, other: "Database") -> Iterator[None]:
        self._connection.execute("ATTACH ? AS other", (fsencode(other.path),))
        try:
            self._connection.execute("PRAGMA other.synchronous = EXTRA")
            yield
        finally:
            self._connection.execute("DETACH other")

    @contextmanager
    def transaction(self, also: "Database | None" = None) -> Iterator[sqlite3.Connection]:
        """Run the block in a transaction, which is on disk when the block ends or else rolled back.

        With `also`, the transaction covers that database too, and commits both files atomically.
        SQLite guarantees this with rollback journals, but not with write-ahead logs. If both files
        have a table of the same name, the name refers to this file's table.
        """
        attached = self._attach(also) if also else nullcontext()
        with self._lock, self._translating_errors(), attached, self._connection as sql:
            sql.execute("BEGIN IMMEDIATE")
            yield sql

    @contextmanager
    def snapshot(self, also: "Database") -> Iterator[sqlite3.Connection]:
        """Read this database and `also` in one transaction.

        It ends with a rollback so that it works on a full disk. A commit would write a journal
        file.
        """
        with self.transaction(also) as sql:
            yield sql
            sql.rollback()

    def close(self) -> None:
        with self._lock:
            self._connection.close()
