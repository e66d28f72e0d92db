"""The tables for exams, open questions, rounds and quizzes, which came with version 3."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from sqlite3 import Connection
from typing import Any

from baccarat.game.shuffling import LARGEST_SEED

# The terms of every exam that version 2 recorded.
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
    """Version 2's rows of day, seed, correct, asked and passed, each with an id.

    The id comes from the row and its place among equal rows, so every folder gives the same one.
    """
    seen: Counter[str] = Counter()
    for row in rows:
        text = json.dumps([learner, *row])
        seen[text] += 1
        yield hashlib.sha256(f"{text} {seen[text]}".encode()).hexdigest()[:32], row


def _copy_old_exams(sql: Connection) -> None:
    """Version 2 imported edited files unchecked. What no exam could have given is not copied:
    such a day or seed is left blank, and such a count becomes the nearest possible one."""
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
    # An exam keeps its `id` in every folder. If it was continued differently in two of them, an
    # import leaves two rows with that id, so this folder finds each by its `key`.
    # `sheet` is JSON, and null for an exam from version 2, which kept only the score.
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
    # The rest of the shoe at a learner's full table, and its commission boxes.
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
