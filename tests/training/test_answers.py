import shutil
from contextlib import closing

import pytest

from baccarat.storage import Database
from baccarat.training import answers
from baccarat.training.answers import read_answers, totals_of
from baccarat.training.progress import MIGRATIONS, ProgressStore, record_answer
from tests.promises.kept import VERSION_1


def record(progress, *answer, slow):
    with progress.transaction() as sql:
        record_answer(sql, "", *answer, slow)


def log_and_cache(folder):
    database = Database(folder, "training.sqlite3", MIGRATIONS)
    with closing(database), database.transaction() as sql:
        cached = sql.execute("SELECT * FROM results ORDER BY 1, 2, 3").fetchall()
        return read_answers(sql, ""), [row[1:] for row in cached]


@pytest.mark.parametrize("clock", [range(10**18, 10**19, 10**9), range(10**18, 0, -(10**9))])
def test_the_cached_totals_are_those_of_the_log_whatever_the_clock_does(
    tmp_path, monkeypatch, clock
):
    monkeypatch.setattr(answers, "time_ns", iter(clock).__next__)
    with closing(ProgressStore(tmp_path)) as progress:
        for correct in (True, False, True, True):
            record(progress, "totals", "2:5", correct, 1.5, slow=False)
        record(progress, "player", "4", True, 9, slow=True)
    log, cached = log_and_cache(tmp_path)
    assert len(log) == 5
    assert cached == [("player", "4", 1, 1, 9000, 0.25), ("totals", "2:5", 4, 3, 6000, 0.25)]
    assert totals_of(log) == cached


def test_old_totals_start_the_log_with_the_same_rows_in_every_folder(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        shutil.copy(VERSION_1 / "training.sqlite3", tmp_path / name)
    log, cached = log_and_cache(tmp_path / "a")
    assert len(log) == 5
    assert totals_of(log) == cached
    assert log_and_cache(tmp_path / "b") == (log, cached)


def test_a_drill_that_is_started_again_leaves_the_log(tmp_path):
    with closing(ProgressStore(tmp_path)) as progress:
        record(progress, "totals", "2:5", True, 1, slow=False)
        progress.forget("", "totals", list(progress.scores("", "totals")))
    assert log_and_cache(tmp_path) == ([], [])
