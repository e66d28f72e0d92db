"""Migrations, tried on the files that the first release wrote."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from baccarat.errors import StorageError
from baccarat.storage import Database
from baccarat.training import progress
from baccarat.web import table_schema
from tests.promises.kept import VERSION_1

KEPT = {"tables.sqlite3": table_schema.MIGRATIONS, "training.sqlite3": progress.MIGRATIONS}
NOTES = ["CREATE TABLE notes (text TEXT)", lambda sql: sql.execute("INSERT INTO notes VALUES (1)")]


@pytest.fixture(params=KEPT)
def kept(request, tmp_path):
    return Path(shutil.copy(VERSION_1 / request.param, tmp_path))


def opened(path, *later, **options):
    Database(path.parent, path.name, [*KEPT[path.name], *later], **options).close()


def contents(path):
    with closing(sqlite3.connect(path)) as sql:
        tables = sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = {name: sql.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}
        return sql.execute("PRAGMA user_version").fetchone()[0], rows


def test_pending_migrations_run_once_and_keep_every_row(kept):
    assert all(contents(kept)[1].values())
    opened(kept)
    _version, before = contents(kept)
    for _time in range(2):
        opened(kept, NOTES, ["INSERT INTO notes VALUES (2)"])
        assert contents(kept) == (len(KEPT[kept.name]) + 2, before | {"notes": [("1",), ("2",)]})


@pytest.mark.parametrize(
    "failing",
    [
        "DELETE FROM nothing",
        "INSERT INTO notes (rowid) VALUES (1)",
        lambda sql: int("a row that is not as expected"),
    ],
)
def test_a_failed_migration_leaves_the_old_file_whole(kept, failing):
    before = kept.read_bytes()
    with pytest.raises(StorageError):
        opened(kept, NOTES, [failing])
    assert kept.read_bytes() == before
    assert list(kept.parent.iterdir()) == [kept]
    opened(kept)


def test_a_migration_whose_result_does_not_add_up_is_undone(kept):
    before = kept.read_bytes()
    with pytest.raises(StorageError, match="left as it is"):
        opened(kept, NOTES, is_consistent=lambda sql: False)
    assert kept.read_bytes() == before


def test_a_process_that_dies_in_a_migration_loses_nothing(kept):
    before = contents(kept)
    script = f"""
import os, pathlib
from tests.test_storage import opened
# Write more than SQLite's cache holds, so that the file itself is modified.
big = "CREATE TABLE big AS SELECT zeroblob(9e6)"
opened(pathlib.Path({str(kept)!r}), [big, lambda sql: os._exit(9)])
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=VERSION_1.parents[2]).returncode == 9
    assert contents(kept) == before
    opened(kept)


def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(tmp_path):
    kept = Path(shutil.copy(VERSION_1 / "tables.sqlite3", tmp_path))
    opened(kept)
    _version, before = contents(kept)
    with closing(sqlite3.connect(kept)) as sql:
        [create] = sql.execute("SELECT sql FROM sqlite_master WHERE name = 'tables'").fetchone()
    copy = create.replace("TABLE tables", "TABLE copy")
    rebuild = [copy, "INSERT INTO copy SELECT * FROM tables", "DROP TABLE tables"]
    opened(kept, [*rebuild, "ALTER TABLE copy RENAME TO tables"])
    assert contents(kept)[1] == before
    with pytest.raises(StorageError, match="schema version"):
        opened(kept)


def test_a_migration_may_not_leave_rows_that_refer_to_nothing(tmp_path):
    kept = Path(shutil.copy(VERSION_1 / "tables.sqlite3", tmp_path))
    with pytest.raises(StorageError, match="could not be brought up"):
        opened(kept, ["DELETE FROM tables"])
    assert kept.read_bytes() == (VERSION_1 / kept.name).read_bytes()


def test_a_commit_asks_macos_to_reach_the_disk_itself(tmp_path):
    database = Database(tmp_path, "any.sqlite3", [["CREATE TABLE marks (mark)"]])
    with database.transaction() as sql:
        assert sql.execute("PRAGMA fullfsync").fetchone() == (1,)
    database.close()
