"""The exams. Each request loads its exam from the data folder, and saves what it changed."""

from sqlite3 import Connection
from typing import Annotated

from baccarat.game.files.bet_drafts import Name
from baccarat.i18n import _
from baccarat.presentation.data import Json
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.training import exam_store
from baccarat.training.exam_documents import exam_document
from baccarat.training.exam_store import StoredExam
from baccarat.training.exams import Exam, ExamTermsData, exam_html, exam_sentence, exam_terms
from baccarat.training.progress import learner_name
from baccarat.web.app_state import AppState
from baccarat.web.limits import Refusal
from baccarat.web.service.arguments import Learner, Seconds, TableName
from baccarat.web.service.questions import QuestionData, question_with_id


def _load_or_refuse(sql: Connection, id: str) -> StoredExam:
    if not (stored := exam_store.load_exam(sql, id)):
        raise Refusal(404, "not_found", _("There is no such exam. It may have been deleted."))
    return stored


def _open_question_id(id: str, exam: Exam) -> str:
    return f"{id}.{len(exam._steps)}"


class ExamResultData(TypedDict):
    passed: bool
    message: str
    html: Annotated[str, Field("A page to print.")]


def _result_data(exam: Exam) -> ExamResultData:
    return {"passed": exam.passed, "message": exam_sentence(exam), "html": exam_html(exam)}


class ExamData(TypedDict):
    id: str
    learner: str
    seed: int
    asked: int
    answered: int
    pass_mark: int
    time_limit: int
    seconds: Annotated[float, Field("The sum of the answers' times.")]
    seconds_on_question: Annotated[float, Field("The saved time spent on the open question.")]
    question: QuestionData | None
    result: ExamResultData | None


def _exam_data(id: str, stored: StoredExam) -> ExamData:
    exam, paper = stored.exam, stored.exam._paper
    question_id = _open_question_id(id, exam)
    question = question_with_id(exam.question, question_id) if exam.question else None
    return {
        "id": id,
        "learner": exam.learner,
        "seed": exam.seed,
        "asked": len(paper.questions),
        "answered": len(exam.verdicts),
        "pass_mark": paper.pass_mark,
        "time_limit": paper.time_limit,
        "seconds": exam.seconds,
        "seconds_on_question": stored.seconds_on_question,
        "question": question,
        "result": None if question else _result_data(exam),
    }


def start_exam(
    app_state: AppState,
    seed: Annotated[int, Field(ge=0, lt=2**53)] | None = None,
    table: TableName = None,
    learner: Learner = "",
) -> ExamData:
    """Start an exam. Answer its question, and then get the exam again for the next."""
    return get_exam(app_state, app_state.trainer(table, learner).exam(seed)._paper.id)


def get_exam(app_state: AppState, id: str) -> ExamData:
    """Return an exam with its open question, or with its result once it is over."""
    with app_state.progress.transaction() as sql:
        stored = _load_or_refuse(sql, id)
    return _exam_data(id, stored)


class ExamSummaryData(TypedDict):
    id: str
    day: str
    seed: str
    asked: int
    answered: Annotated[int | None, Field("Null where an earlier release kept only the score.")]
    finished: bool
    correct: Annotated[int | None, Field("Null until the exam is finished.")]
    passed: bool


def _summary_data(row: Json) -> ExamSummaryData:
    return {
        "id": row["key"],
        "day": row["day"],
        "seed": row["seed"],
        "asked": row["asked"],
        "answered": row["answered"],
        "finished": row["finished"],
        # The learner must not see the score while the exam is in progress.
        "correct": row["correct"] if row["finished"] else None,
        "passed": row["passed"],
    }


class ExamsData(TypedDict):
    exams: list[ExamSummaryData]
    terms: Annotated[ExamTermsData, Field("The terms that a new exam would have.")]


def list_exams(app_state: AppState, learner: Learner = "") -> ExamsData:
    """List the learner's exams, finished or not, newest first."""
    with app_state.progress.transaction() as sql:
        rows = exam_store.exam_summaries(sql, learner_name(learner).casefold())
    return {"exams": [_summary_data(row) for row in reversed(rows)], "terms": exam_terms()}


def save_exam_clock(
    app_state: AppState,
    id: str,
    question: Annotated[Name, Field("The open question's id.")],
    seconds: Annotated[Seconds, Field("The time spent on that question so far.")],
) -> ExamData:
    """Save the time spent on the open question, so that the clock goes on from there."""
    with app_state.progress.transaction() as sql:
        stored = _load_or_refuse(sql, id)
        exam = stored.exam
        if exam.question and question == _open_question_id(id, exam):
            seconds = min(seconds, exam._paper.time_limit - exam.seconds)
            exam_store.save_clock(sql, id, seconds)
            stored = StoredExam(exam, max(stored.seconds_on_question, seconds))
    return _exam_data(id, stored)


def end_exam(
    app_state: AppState,
    id: str,
    seconds: Annotated[Seconds, Field("The time since the last answer.")] = 0,
) -> ExamData:
    """Hand the exam in. Unanswered questions count as wrong."""
    with app_state.progress.transaction() as sql:
        exam = _load_or_refuse(sql, id).exam
        exam.finish(seconds)
        exam_store.save_exam(sql, exam.learner.casefold(), exam_document(exam))
    return _exam_data(id, StoredExam(exam, 0))


def delete_exam(app_state: AppState, id: str) -> None:
    """Delete an exam, with its result."""
    with app_state.progress.transaction() as sql:
        exam_store.remove_exam(sql, id)
