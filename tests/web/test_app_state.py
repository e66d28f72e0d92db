"""Tests when `AppState` opens its databases."""

from contextlib import closing

import pytest

from baccarat import load_table
from baccarat.errors import StorageError
from baccarat.web.app_state import AppState
from baccarat.web.service.table import open_table
from baccarat.web.service.training import list_learners


@pytest.mark.parametrize(
    ("damaged", "stopped", "working"),
    [
        ("tables.sqlite3", open_table, list_learners),
        ("training.sqlite3", list_learners, open_table),
    ],
)
def test_a_lazy_app_state_works_without_a_damaged_database(damaged, stopped, working, tmp_path):
    (tmp_path / damaged).write_text("not a database")
    with pytest.raises(StorageError, match="damaged"):
        AppState(tmp_path, load_table())
    with closing(AppState(tmp_path, load_table(), lazy=True)) as app_state:
        assert working(app_state)
        with pytest.raises(StorageError, match="damaged"):
            stopped(app_state)
