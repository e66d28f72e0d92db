"""Stores learners' exams in training.sqlite3, and merges imported ones.

Each function runs in its caller's transaction. `learner` is the key of an enrolled learner. An exam
has the same `id` on every device, and a `key` that is unique in this database.
"""

import json
import secrets
from collections import Counter
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from baccarat.errors import BaccaratError
from baccarat.i18n import _, number
from baccarat.presentation.data import Json, Rows
from baccarat.training.activity_schema import with_old_ids
from baccarat.training.exam_documents import checked_exam, exam_from, score_document
from baccarat.training.exams import Exam

# This is the limit for a data folder. Exams from version 2 have only a score, and do not count.
MOST_EXAMS = 5_000
# Each copy of an exam is compared with all the others, so importing thousands would take hours.
MOST_COPIES = 50
_FIGURES = ("id", "started", "day", "seed", "correct", "asked", "passed", "finished", "answered")
_COLUMNS = (*_FIGURES, "seconds_on_question", "sheet")
_SELECT = f"SELECT key, {', '.join(_COLUMNS)} FROM exams"
# This order does not use `key`, so it is the same on every device.
_OLDEST_FIRST = "ORDER BY day, started, id, sheet"


class TooManyExams(BaccaratError):
    code = "limit"


class StoredExam(NamedTuple):
    exam: Exam
    seconds_on_question: float


def _row_data(columns: Sequence[str], row: Sequence[Any]) -> Json:
    data = dict(zip(columns, row, strict=True))
    return data | {flag: bool(data[flag]) for flag in ("passed", "finished")}


def _documents(sql: Connection, where: str, *values: str) -> dict[str, Json]:
    """Return the documents of the exams that match the SQL condition `where`, by key."""
    documents = {}
    for key, *row in sql.execute(f"{_SELECT} WHERE {where} {_OLDEST_FIRST}", values):
        document = _row_data(_COLUMNS, row)
        documents[key] = document | {"sheet": document["sheet"] and json.loads(document["sheet"])}
    return documents


def _events(document: Json) -> list[Any]:
    """Return an exam as a list: its questions and terms, each answer, and any handing in.

    Continuing an exam only appends to this list, so an earlier state is a prefix of a later one.
    """
    if not (sheet := document["sheet"]):
        return [document]
    paper = sheet | {"answers": None, "handed_in_after": None}
    start = [paper, *(document[name] for name in ("started", "day", "seed"))]
    end = [] if sheet["handed_in_after"] is None else [sheet["handed_in_after"]]
    return [start, *sheet["answers"], *end]


def _write(sql: Connection, key: str, learner: str, document: Json) -> None:
    sheet = document["sheet"] and json.dumps(document["sheet"], separators=(",", ":"))
    values = [key, learner, *(document[name] for name in _COLUMNS[:-1]), sheet]
    columns, places = ", ".join(_COLUMNS), ", ".join("?" * len(values))
    sql.execute(f"INSERT OR REPLACE INTO exams (key, learner, {columns}) VALUES ({places})", values)


def _check_room(sql: Connection) -> None:
    if sql.execute("SELECT count(answered) FROM exams").fetchone()[0] >= MOST_EXAMS:
        message = _(
            "A data folder holds at most {most} exams. Delete an old one, or forget a learner.",
            most=number(MOST_EXAMS),
        )
        raise TooManyExams(message)


def save_exam(
    sql: Connection, learner: str, document: Json
) -> Literal["added", "continued", "copied", "already_here"]:
    """Store an exam without overwriting any answer, and return what happened.

    The result is "already_here" if a stored exam has all of its answers, and "continued" if it
    replaced an earlier state of itself. It is "copied" if the stored exam was continued
    differently, so that both are kept, and "added" if the exam is new.
    """
    events = _events(document)
    stored = _documents(sql, "learner = ? AND id = ?", learner, document["id"])
    for key, other in stored.items():
        known = _events(other)
        if known == events:
            save_clock(sql, key, document["seconds_on_question"])
        if known[: len(events)] == events:
            return "already_here"
        if events[: len(known)] == known:
            _write(sql, key, learner, document)
            return "continued"
    if len(stored) >= MOST_COPIES:
        message = _("At most {most} copies of one exam are kept.", most=MOST_COPIES)
        raise TooManyExams(message)
    if document["sheet"]:
        _check_room(sql)
    taken = sql.execute("SELECT 1 FROM exams WHERE key = ?", (document["id"],)).fetchone()
    _write(sql, secrets.token_hex(16) if taken else document["id"], learner, document)
    return "copied" if stored else "added"


def save_clock(sql: Connection, key: str, seconds: float) -> None:
    """Save the time spent on the open question so far, unless a longer time is already saved."""
    update = "UPDATE exams SET seconds_on_question = ? WHERE key = ? AND seconds_on_question < ?"
    sql.execute(update, (seconds, key, seconds))


def load_exam(sql: Connection, key: str) -> StoredExam | None:
    """Return the exam, or None if there is no such exam or only its score was kept."""
    document = _documents(sql, "key = ? AND sheet IS NOT NULL", key).get(key)
    if not document:
        return None
    owner = "SELECT name FROM learners JOIN exams ON learner = learners.key WHERE exams.key = ?"
    [name] = sql.execute(owner, (key,)).fetchone()
    return StoredExam(exam_from(document, name), document["seconds_on_question"])


def exam_summaries(sql: Connection, learner: str) -> Rows:
    """Return a learner's exams, oldest first. `answered` is None if only the score was kept."""
    columns = ("key", *_FIGURES)
    query = f"SELECT {', '.join(columns)} FROM exams WHERE learner = ? {_OLDEST_FIRST}"
    return [_row_data(columns, row) for row in sql.execute(query, (learner,))]


def remove_exam(sql: Connection, key: str) -> None:
    sql.execute("DELETE FROM exams WHERE key = ?", (key,))


def export_exams(sql: Connection, learner: str) -> list[Json]:
    """Return all of a learner's exams, finished or not, in the form that `merge_exams` takes."""
    return list(_documents(sql, "learner = ?", learner).values())


def merge_exams(sql: Connection, learner: str, exams: Any) -> Counter[str]:
    """Validate and store imported exams, and return the count of each result of `save_exam`.

    `exams` comes from `export_exams`, or is the rows of scores in an older export. Merging in any
    order and any number of times gives the same exams. Invalid data raises `ValueError`, and the
    caller must then roll back.
    """
    outcomes: Counter[str] = Counter()
    try:
        if not isinstance(exams, list):
            raise TypeError(exams)
        if exams and isinstance(exams[0], list):
            exams = [score_document(id, *row) for id, row in with_old_ids(learner, exams)]
        for document in exams:
            outcomes[save_exam(sql, learner, checked_exam(document))] += 1
    except (ArithmeticError, AttributeError, LookupError, TypeError) as error:
        raise ValueError("exams") from error
    return outcomes
