"""The part of migration 3 of training.sqlite3 that adds exams, questions, rounds and quizzes.

Version 2 stored only an exam's score. The helpers for converting those rows are also used for
importing the export files of that time.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from sqlite3 import Connection
from typing import Any

from baccarat.game.shuffling import LARGEST_SEED

# Every exam in version 2 had this many questions and this pass mark.
OLD_ASKED, OLD_PASS_MARK = 20, 18


def is_day(text: object) -> bool:
    try:
        return isinstance(text, str) and date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def is_seed(text: object) -> bool:
    written = isinstance(text, str) and re.fullmatch(r"0|[1-9][0-9]{0,38}", text)
    return bool(written and int(written[0]) <= LARGEST_SEED)


def with_old_ids(
    learner: str, rows: Iterable[Sequence[Any]]
) -> Iterator[tuple[str, Sequence[Any]]]:
    """Give an id to each of version 2's exam rows (day, seed, correct, asked, passed).

    The id is a hash of the row and of how many equal rows came before it. The same exam therefore
    gets the same id on every device, and an import does not duplicate it.
    """
    seen: Counter[str] = Counter()
    for row in rows:
        text = json.dumps([learner, *row])
        seen[text] += 1
        yield hashlib.sha256(f"{text} {seen[text]}".encode()).hexdigest()[:32], row


def _copy_old_exams(sql: Connection) -> None:
    """Copy version 2's exams to the new table, repairing any impossible values.

    Version 2 imported files without checking them. An invalid day or seed becomes blank, and an
    impossible score becomes the nearest possible one.
    """
    old = "SELECT day, seed, correct FROM old_exams WHERE learner = ?"
    new = """INSERT INTO exams
        (key, id, learner, started, day, seed, correct, asked, passed, finished)
        VALUES (?, ?, ?, '', ?, ?, ?, ?, ?, 1)"""
    for (learner,) in sql.execute("SELECT DISTINCT learner FROM old_exams").fetchall():
        rows = []
        for day, seed, count in sql.execute(old, (learner,)):
            correct = min(max(count, 0), OLD_ASKED)
            figures = correct, OLD_ASKED, int(correct >= OLD_PASS_MARK)
            rows.append((day if is_day(day) else "", seed if is_seed(seed) else "", *figures))
        sql.executemany(new, [(id, id, learner, *row) for id, row in with_old_ids(learner, rows)])


ACTIVITY_TABLES = (
    "ALTER TABLE exams RENAME TO old_exams",
    # An exam has the same `id` on every device. If it was continued differently on two devices, an
    # import leaves two rows with that id, so each row also has a unique local `key`. `sheet` is the
    # questions and answers as JSON, or null for an exam from version 2.
    """CREATE TABLE exams (
    key TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    started TEXT NOT NULL,
    day TEXT NOT NULL,
    seed TEXT NOT NULL,
    correct INTEGER NOT NULL,
    asked INTEGER NOT NULL,
    passed INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    answered INTEGER,
    seconds_on_question REAL NOT NULL DEFAULT 0,
    sheet TEXT
)""",
    "CREATE INDEX exams_by_learner ON exams (learner, id)",
    _copy_old_exams,
    "DROP TABLE old_exams",
    # `round` is the drill whose current round the question is part of, if there is one.
    """CREATE TABLE questions (
    number INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    round TEXT,
    document TEXT NOT NULL
)""",
    "CREATE INDEX questions_by_round ON questions (round, learner)",
    """CREATE TABLE rounds (
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    drill TEXT NOT NULL,
    table_name TEXT NOT NULL,
    level INTEGER,
    PRIMARY KEY (learner, drill)
) WITHOUT ROWID""",
    # This holds the state of the full table drill: the coups left and the commission owed.
    """CREATE TABLE shoes (
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    table_name TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (learner, table_name)
) WITHOUT ROWID""",
    """CREATE TABLE quizzes (
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    question TEXT NOT NULL,
    answer TEXT,
    PRIMARY KEY (learner, lesson)
) WITHOUT ROWID""",
)
