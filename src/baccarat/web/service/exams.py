"""The exams. Each request rebuilds its exam from the data folder, and saves what it changed."""

from sqlite3 import Connection

from baccarat.i18n import _
from baccarat.presentation.data import Json
from baccarat.training import exam_store
from baccarat.training.exam_documents import exam_document
from baccarat.training.exam_store import StoredExam
from baccarat.training.exams import exam_html, exam_sentence, exam_terms
from baccarat.training.progress import learner_name
from baccarat.web.app_state import AppState
from baccarat.web.limits import Refusal


def _stored(sql: Connection, id: str) -> StoredExam:
    if not (stored := exam_store.load_exam(sql, id)):
        raise Refusal(404, "not_found", _("There is no such exam. It may have been deleted."))
    return stored


def _exam_data(id: str, stored: StoredExam) -> Json:
    exam, facts = stored.exam, stored.exam.to_dict()
    shared = ("learner", "seed", "asked", "pass_mark", "time_limit", "seconds")
    data = {name: facts[name] for name in shared} | {
        "id": id,
        "answered": len(exam.verdicts),
        "seconds_on_question": stored.seconds_on_question,
        "question": None,
        "result": None,
    }
    if exam.question:
        return data | {"question": exam.question.to_dict() | {"id": f"{id}.{len(exam._steps)}"}}
    result = {"passed": exam.passed, "message": exam_sentence(exam), "html": exam_html(exam)}
    return data | {"result": result}


def start_exam(
    app_state: AppState, seed: int | None = None, table: str | None = None, learner: str = ""
) -> Json:
    return get_exam(app_state, app_state.trainer(table, learner).exam(seed)._paper.id)


def get_exam(app_state: AppState, id: str) -> Json:
    with app_state.progress.transaction() as sql:
        stored = _stored(sql, id)
    return _exam_data(id, stored)


def list_exams(app_state: AppState, learner: str = "") -> Json:
    with app_state.progress.transaction() as sql:
        rows = exam_store.exam_summaries(sql, learner_name(learner).casefold())
    shared = ("day", "seed", "asked", "answered", "finished", "passed")
    return {
        "exams": [
            {name: row[name] for name in shared}
            # An exam in progress does not tell how it is going.
            | {"id": row["key"], "correct": row["correct"] if row["finished"] else None}
            for row in reversed(rows)
        ],
        "terms": exam_terms(),
    }


def save_exam_clock(app_state: AppState, id: str, question: str, seconds: float) -> Json:
    with app_state.progress.transaction() as sql:
        exam, before = stored = _stored(sql, id)
        if exam.question and question == f"{id}.{len(exam._steps)}":
            seconds = min(seconds, exam._paper.time_limit - exam.seconds)
            exam_store.save_clock(sql, id, seconds)
            stored = StoredExam(exam, max(before, seconds))
    return _exam_data(id, stored)


def end_exam(app_state: AppState, id: str, seconds: float = 0) -> Json:
    with app_state.progress.transaction() as sql:
        exam = _stored(sql, id).exam
        exam.finish(seconds)
        exam_store.save_exam(sql, exam.learner.casefold(), exam_document(exam))
    return _exam_data(id, StoredExam(exam, 0))


def delete_exam(app_state: AppState, id: str) -> None:
    with app_state.progress.transaction() as sql:
        exam_store.remove_exam(sql, id)
