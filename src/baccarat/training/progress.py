"""Stores learners and their scores in training.sqlite3, and defines that file's migrations.

Each cell has a weakness from 0 to 1, which measures recent mistakes and slow answers. The trainer
asks weak cells more often. A learner's key is their name without case. The first learner, who
always exists, has the empty name.
"""

import unicodedata
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from baccarat.errors import BaccaratError
from baccarat.game.files.documents import parse_name
from baccarat.i18n import LANGUAGES, N_, _, catalogue
from baccarat.storage import Database, Folder, Migrations
from baccarat.training.activity_schema import ACTIVITY_TABLES
from baccarat.training.answers import log_answer, log_old_totals
from baccarat.training.exam_store import exam_summaries

_VERSION_1 = (
    """CREATE TABLE scores (
    drill TEXT NOT NULL,
    cell TEXT NOT NULL,
    asked INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    weakness REAL NOT NULL,
    PRIMARY KEY (drill, cell)
) WITHOUT ROWID""",
)
# Version 1 had no learners, so its scores go to the first learner.
_VERSION_2 = (
    "CREATE TABLE learners (key TEXT PRIMARY KEY, name TEXT NOT NULL)",
    "INSERT INTO learners VALUES ('', '')",
    """CREATE TABLE results (
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    drill TEXT NOT NULL,
    cell TEXT NOT NULL,
    asked INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    weakness REAL NOT NULL,
    PRIMARY KEY (learner, drill, cell)
) WITHOUT ROWID""",
    "INSERT INTO results SELECT '', * FROM scores",
    "DROP TABLE scores",
    """CREATE TABLE exams (
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    day TEXT NOT NULL,
    seed TEXT NOT NULL,
    correct INTEGER NOT NULL,
    asked INTEGER NOT NULL,
    passed INTEGER NOT NULL
)""",
)
_VERSION_3 = (
    """CREATE TABLE answers (
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    drill TEXT NOT NULL,
    cell TEXT NOT NULL,
    time INTEGER NOT NULL,
    id TEXT NOT NULL,
    asked INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    weakness REAL NOT NULL,
    PRIMARY KEY (learner, drill, cell, time, id)
) WITHOUT ROWID""",
    log_old_totals,
    *ACTIVITY_TABLES,
)
MIGRATIONS: Migrations = [_VERSION_1, _VERSION_2, _VERSION_3]
MOST_LEARNERS = 1_000
# A right answer halves a cell's weakness, so three quick right answers clear a miss.
WEAKNESS_AFTER_MISS = 1.0  # The weakness after a wrong answer.
WEAKNESS_AFTER_SLOW = 0.25  # The lowest weakness after a slow right answer.
WEAK_THRESHOLD = 0.2  # A cell is weak while its weakness is above this.


@dataclass(frozen=True, slots=True)
class Score:
    """A learner's score on one cell. `seconds` is the mean time to answer."""

    asked: int
    correct: int
    seconds: float
    weakness: float

    @property
    def accuracy(self) -> float:
        return self.correct / self.asked

    @property
    def weak(self) -> bool:
        """Return whether the cell is asked more often, after a recent miss or slow answer."""
        return self.weakness > WEAK_THRESHOLD


class ExamScore(NamedTuple):
    """The result of a finished exam."""

    day: str
    seed: str
    correct: int
    asked: int
    passed: bool


def learner_name(name: object) -> str:
    """Validate a learner's name. The empty name means the first learner."""
    return "" if name == "" else parse_name(name, _("A learner's name"))


def _normalise_name(name: str) -> str:
    """Return a form of `name` that ignores case, extra spaces and variants of characters."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_first_learners_title(name: str) -> bool:
    """Return whether `name` is "First learner" in any language, as the unnamed learner is shown."""
    titles = (catalogue(code).gettext(N_("First learner")) for code in LANGUAGES)
    return _normalise_name(name) in map(_normalise_name, titles)


def _enrol(sql: Connection, name: str) -> None:
    sql.execute("INSERT OR IGNORE INTO learners VALUES (?, ?)", (name.casefold(), name))
    if sql.execute("SELECT count(*) FROM learners").fetchone()[0] > MOST_LEARNERS:
        raise BaccaratError(_("A data folder holds at most {most} learners.", most=MOST_LEARNERS))


def enrol_and_get_key(sql: Connection, name: str) -> str:
    """Add the learner if they are new, and return their key."""
    _enrol(sql, name)
    return name.casefold()


def record_answer(
    sql: Connection, key: str, drill: str, cell: str, correct: bool, seconds: float, slow: bool
) -> None:
    weakness = WEAKNESS_AFTER_SLOW * slow if correct else WEAKNESS_AFTER_MISS
    log_answer(sql, key, drill, cell, correct, round(seconds * 1000), weakness)


class ProgressStore:
    """The open training.sqlite3. Names that differ only in case refer to the same learner."""

    def __init__(self, data: Folder) -> None:
        self.database = Database(data, "training.sqlite3", MIGRATIONS)
        self.transaction, self.close = self.database.transaction, self.database.close

    def learners(self) -> list[str]:
        with self.database.transaction() as sql:
            return [name for (name,) in sql.execute("SELECT name FROM learners ORDER BY key")]

    def find_learner(self, name: str) -> str | None:
        """Return the name of the existing learner that `name` could be taken for, if any."""
        first = "" if is_first_learners_title(name) else None
        return next(
            (known for known in self.learners() if _normalise_name(known) == _normalise_name(name)),
            first,
        )

    def enrol(self, learner: str) -> None:
        with self.database.transaction() as sql:
            _enrol(sql, learner)

    def scores(self, learner: str, drill: str) -> dict[str, Score]:
        query = """SELECT cell, asked, correct, milliseconds / 1000.0 / asked, weakness
            FROM results WHERE learner = ? AND drill = ?"""
        with self.database.transaction() as sql:
            rows = sql.execute(query, (learner.casefold(), drill))
            return {cell: Score(*figures) for cell, *figures in rows}

    def exams(self, learner: str) -> list[ExamScore]:
        """Return the learner's finished exams, oldest first."""
        with self.database.transaction() as sql:
            rows = exam_summaries(sql, learner.casefold())
        return [
            ExamScore(*(row[name] for name in ExamScore._fields)) for row in rows if row["finished"]
        ]

    def forget(self, learner: str, drill: str, cells: list[str]) -> None:
        with self.database.transaction() as sql:
            for table in ("answers", "results"):
                query = f"DELETE FROM {table} WHERE learner = ? AND drill = ? AND cell = ?"
                sql.executemany(query, [(learner.casefold(), drill, cell) for cell in cells])

    def forget_learner(self, learner: str) -> None:
        with self.database.transaction() as sql:
            sql.execute("DELETE FROM learners WHERE key = ?", (learner.casefold(),))
            _enrol(sql, "")  # The first learner must always exist.
