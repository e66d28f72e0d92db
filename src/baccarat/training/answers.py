"""The log of a learner's answers, from which their scores are derived.

Each answer is a row with a random id, so the logs of two devices can be merged as a union. The
`results` table caches the totals of each cell, so that reading scores never scans the log.

Earlier releases kept only totals. Each cell's old totals are one row of the log, with time 0.
"""

import hashlib
import secrets
from collections.abc import Iterable
from sqlite3 import Connection
from time import time_ns
from typing import NamedTuple

_INSERT_ANSWER = "INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
_SAVE_TOTALS = "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)"


class Totals(NamedTuple):
    """The totals of a learner's answers on one cell. `progress` explains `weakness`."""

    drill: str
    cell: str
    asked: int
    correct: int
    milliseconds: int
    weakness: float


class LoggedAnswer(NamedTuple):
    """A row of the log: one answer, or a cell's old totals if `time` is 0.

    The first four fields identify the row, and sort the log by cell and then by time.
    """

    drill: str
    cell: str
    time: int  # Milliseconds since 1970.
    id: str
    asked: int
    correct: int
    milliseconds: int
    weakness: float


def from_old_totals(totals: Totals) -> LoggedAnswer:
    """Convert old totals to a row of the log.

    The id is a hash of the figures, so migrating and importing the same totals gives only one row.
    """
    drill, cell, asked, correct, milliseconds, weakness = totals
    figures = f"{asked} {correct} {milliseconds} {float(weakness)}"
    digest = hashlib.sha256(figures.encode()).hexdigest()
    return LoggedAnswer(drill, cell, 0, digest[:16], asked, correct, milliseconds, weakness)


def _updated_totals(totals: Totals | None, answer: LoggedAnswer) -> Totals:
    """Add an answer to a cell's totals. Each answer halves the cell's earlier weakness."""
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
        cells[cell] = _updated_totals(cells.get(cell), answer)
    return list(cells.values())


def read_answers(sql: Connection, learner: str) -> list[LoggedAnswer]:
    columns = ", ".join(LoggedAnswer._fields)
    query = f"SELECT {columns} FROM answers WHERE learner = ? ORDER BY 1, 2, 3, 4"
    return list(map(LoggedAnswer._make, sql.execute(query, (learner,))))


def add_answers(sql: Connection, learner: str, answers: Iterable[LoggedAnswer]) -> None:
    """Add imported answers, and recompute the totals, since they may predate the stored ones."""
    sql.executemany(_INSERT_ANSWER, ((learner, *answer) for answer in answers))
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
    """Append an answer that was just given, and update its cell's cached totals."""
    where, key = "WHERE learner = ? AND drill = ? AND cell = ?", (learner, drill, cell)
    [latest] = sql.execute(f"SELECT max(time) FROM answers {where}", key).fetchone()
    # A new answer must sort last in its cell, even if this device's clock is behind another's.
    time = max(time_ns() // 10**6, (latest or 0) + 1)
    answer = LoggedAnswer(
        drill, cell, time, secrets.token_hex(8), 1, correct, milliseconds, weakness
    )
    cached = sql.execute(f"SELECT {', '.join(Totals._fields)} FROM results {where}", key).fetchone()
    sql.execute(_INSERT_ANSWER, (learner, *answer))
    sql.execute(_SAVE_TOTALS, (learner, *_updated_totals(cached and Totals(*cached), answer)))


def log_old_totals(sql: Connection) -> None:
    """Copy each cell's totals into the new log. This is a step of migration 3."""
    rows = sql.execute("SELECT * FROM results").fetchall()
    sql.executemany(
        _INSERT_ANSWER, ((learner, *from_old_totals(Totals(*rest))) for learner, *rest in rows)
    )
