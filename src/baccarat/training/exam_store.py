"""The learners' exams in training.sqlite3. Each function works in its caller's transaction.

`learner` is always the key of a learner who is enrolled.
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

MOST_EXAMS = 5_000  # In a data folder, not counting those from version 2, which have no sheet.
# Of one exam. Each is compared with all the others, so a file of thousands would take hours.
MOST_COPIES = 50
_FIGURES = ("id", "started", "day", "seed", "correct", "asked", "passed", "finished", "answered")
_COLUMNS = (*_FIGURES, "seconds_on_question", "sheet")
_SELECT = f"SELECT key, {', '.join(_COLUMNS)} FROM exams"
# Nothing in this order is particular to one folder.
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
    """By key."""
    documents = {}
    for key, *row in sql.execute(f"{_SELECT} WHERE {where} {_OLDEST_FIRST}", values):
        document = _row_data(_COLUMNS, row)
        documents[key] = document | {"sheet": document["sheet"] and json.loads(document["sheet"])}
    return documents


def _events(document: Json) -> list[Any]:
    """What was set, and then what the learner did. Going on with an exam only adds to the end."""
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
    """Keep the furthest state of each way in which the exam went on. No answer is overwritten.

    "copied" means that it went on differently here, and that both are kept.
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
    """The time spent on the open question so far. It never goes back."""
    update = "UPDATE exams SET seconds_on_question = ? WHERE key = ? AND seconds_on_question < ?"
    sql.execute(update, (seconds, key, seconds))


def load_exam(sql: Connection, key: str) -> StoredExam | None:
    """None if there is no such exam, or if only its score was kept."""
    document = _documents(sql, "key = ? AND sheet IS NOT NULL", key).get(key)
    if not document:
        return None
    owner = "SELECT name FROM learners JOIN exams ON learner = learners.key WHERE exams.key = ?"
    [name] = sql.execute(owner, (key,)).fetchone()
    return StoredExam(exam_from(document, name), document["seconds_on_question"])


def exam_summaries(sql: Connection, learner: str) -> Rows:
    """Oldest first. `answered` is None for an exam that has no sheet."""
    columns = ("key", *_FIGURES)
    query = f"SELECT {', '.join(columns)} FROM exams WHERE learner = ? {_OLDEST_FIRST}"
    return [_row_data(columns, row) for row in sql.execute(query, (learner,))]


def remove_exam(sql: Connection, key: str) -> None:
    sql.execute("DELETE FROM exams WHERE key = ?", (key,))


def export_exams(sql: Connection, learner: str) -> list[Json]:
    """The finished exams with their sheets, and those in progress, for `merge_exams`."""
    return list(_documents(sql, "learner = ?", learner).values())


def merge_exams(sql: Connection, learner: str, exams: Any) -> Counter[str]:
    """Check and add what `export_exams` gave, or the rows of scores that an older export has.

    Gives the count of each outcome of `save_exam`. Merging in any order, and any number of times,
    gives the same exams. Data that this program would not have written raises ValueError or
    BaccaratError, and the caller must roll back.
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
