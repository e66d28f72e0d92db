"""The log of a learner's answers, from which their scores are derived.

Each answer is a row with a random id, so the logs of two data folders merge as a union. The
`results` table caches the totals of each cell, so that asking for scores never reads the log.
"""

import hashlib
import secrets
from collections.abc import Iterable
from sqlite3 import Connection
from time import time_ns
from typing import NamedTuple

_ADD = "INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
_SAVE_TOTALS = "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)"


class Totals(NamedTuple):
    """All of a learner's answers on one cell."""

    drill: str
    cell: str
    asked: int
    correct: int
    milliseconds: int
    weakness: float


class LoggedAnswer(NamedTuple):
    """One answer, or at time 0 the totals of a cell from a release that kept no log."""

    drill: str
    cell: str
    time: int  # Milliseconds since 1970.
    id: str
    asked: int
    correct: int
    milliseconds: int
    weakness: float


def from_old_totals(totals: Totals) -> LoggedAnswer:
    """The id comes from the figures, so the same totals are one row however they arrive."""
    drill, cell, asked, correct, milliseconds, weakness = totals
    figures = f"{asked} {correct} {milliseconds} {float(weakness)}"
    digest = hashlib.sha256(figures.encode()).hexdigest()
    return LoggedAnswer(drill, cell, 0, digest[:16], asked, correct, milliseconds, weakness)


def _after(totals: Totals | None, answer: LoggedAnswer) -> Totals:
    """Each answer halves the weakness that came before it."""
    before = totals or Totals(answer.drill, answer.cell, 0, 0, 0, 0.0)
    return Totals(
        answer.drill,
        answer.cell,
        before.asked + answer.asked,
        before.correct + answer.correct,
        before.milliseconds + answer.milliseconds,
        max(before.weakness * 0.5**answer.asked, answer.weakness),
    )


def totals_of(answers: Iterable[LoggedAnswer]) -> list[Totals]:
    cells: dict[tuple[str, str], Totals] = {}
    for answer in sorted(answers):
        cell = answer.drill, answer.cell
        cells[cell] = _after(cells.get(cell), answer)
    return list(cells.values())


def read_answers(sql: Connection, learner: str) -> list[LoggedAnswer]:
    columns = ", ".join(LoggedAnswer._fields)
    query = f"SELECT {columns} FROM answers WHERE learner = ? ORDER BY 1, 2, 3, 4"
    return list(map(LoggedAnswer._make, sql.execute(query, (learner,))))


def add_answers(sql: Connection, learner: str, answers: Iterable[LoggedAnswer]) -> None:
    """They may be older than those that are here, so the totals are worked out afresh."""
    sql.executemany(_ADD, ((learner, *answer) for answer in answers))
    totals = totals_of(read_answers(sql, learner))
    sql.executemany(_SAVE_TOTALS, ((learner, *cell) for cell in totals))


def log_answer(
    sql: Connection,
    learner: str,
    drill: str,
    cell: str,
    correct: bool,
    milliseconds: int,
    weakness: float,
) -> None:
    where, key = "WHERE learner = ? AND drill = ? AND cell = ?", (learner, drill, cell)
    [latest] = sql.execute(f"SELECT max(time) FROM answers {where}", key).fetchone()
    # A new answer is the last of its cell, even if this clock is behind another device's.
    time = max(time_ns() // 10**6, (latest or 0) + 1)
    answer = LoggedAnswer(
        drill, cell, time, secrets.token_hex(8), 1, correct, milliseconds, weakness
    )
    cached = sql.execute(f"SELECT {', '.join(Totals._fields)} FROM results {where}", key).fetchone()
    sql.execute(_ADD, (learner, *answer))
    sql.execute(_SAVE_TOTALS, (learner, *_after(cached and Totals(*cached), answer)))


def log_old_totals(sql: Connection) -> None:
    """The migration that starts the log."""
    rows = sql.execute("SELECT * FROM results").fetchall()
    sql.executemany(_ADD, ((learner, *from_old_totals(Totals(*rest))) for learner, *rest in rows))
