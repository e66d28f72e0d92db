"""The routes of the drills."""

from typing import Annotated

from fastapi import APIRouter, Query

from baccarat.game.files.documents import LONGEST_NAME
from baccarat.presentation.data import Json
from baccarat.web.routes import requests
from baccarat.web.routes import training_responses as responses
from baccarat.web.routes.common import AppStateDep, problems
from baccarat.web.service import exams, questions, training

router = APIRouter(prefix="/training", tags=["training"])
Learner = Annotated[str, Query(max_length=LONGEST_NAME, description="Empty for the first.")]


@router.post("/questions", status_code=201, response_model=responses.Question)
def ask_question(app_state: AppStateDep, body: requests.NewQuestion) -> Json:
    """A question, leaning toward the learner's weak cells."""
    return questions.ask_question(app_state, **dict(body))


@router.get("/questions/{id}", response_model=responses.AskedQuestion, responses=problems(404))
def get_question(app_state: AppStateDep, id: str) -> Json:
    """A question again, such as in another language, with its verdict if it has one."""
    return questions.get_question(app_state, id)


@router.put(
    "/questions/{id}/answer", response_model=responses.Verdict, responses=problems(404, 409)
)
def answer_question(app_state: AppStateDep, id: str, body: requests.Answer) -> Json:
    """Mark an answer. Only the first counts; a repeat gets the same verdict."""
    return questions.answer_question(app_state, id, **dict(body))


@router.get("/rounds/{drill}", response_model=responses.Round)
def get_round(app_state: AppStateDep, drill: requests.Drill, learner: Learner = "") -> Json:
    """The learner's latest round of a drill: its score so far, and its latest question."""
    return questions.get_round(app_state, drill, learner)


@router.post("/rounds/{drill}/next", response_model=responses.Round, responses=problems(404))
def continue_round(
    app_state: AppStateDep, drill: requests.Drill, body: requests.NextQuestion
) -> Json:
    """Ask the round's next question, unless one is open. After the last, a new round begins."""
    return questions.continue_round(app_state, drill, **dict(body))


@router.get("/quizzes/{lesson}", response_model=responses.Quiz)
def get_quiz(app_state: AppStateDep, lesson: str, learner: Learner = "") -> Json:
    """The learner's latest question in a lesson, and its answer."""
    return questions.get_quiz(app_state, lesson, learner)


@router.put("/quizzes/{lesson}", response_model=responses.Quiz)
def put_quiz(app_state: AppStateDep, lesson: str, body: requests.QuizChange) -> Json:
    """Keep a new question unless one is open, or the open one's answer. Gives what is kept."""
    return questions.put_quiz(app_state, lesson, **dict(body))


@router.get("/progress", response_model=responses.Progress)
def get_progress(app_state: AppStateDep, table: str | None = None, learner: Learner = "") -> Json:
    """Each drill's accuracy and speed, cell by cell. `table` picks the payout drill's bets."""
    return training.get_progress(app_state, table, learner)


@router.delete("/progress/{drill}", status_code=204)
def reset_progress(app_state: AppStateDep, drill: requests.Drill, learner: Learner = "") -> None:
    """Forget a drill's progress."""
    training.reset_progress(app_state, drill, learner)


@router.get("/learners", response_model=responses.Learners)
def list_learners(app_state: AppStateDep) -> Json:
    """Every learner, side by side."""
    return training.list_learners(app_state)


@router.post("/learners", response_model=responses.AddedLearner)
def add_learner(app_state: AppStateDep, body: requests.NewLearner) -> Json:
    """Add a learner, unless there is one of that name."""
    return training.add_learner(app_state, body.name)


@router.delete("/learners", status_code=204)
def forget_learner(
    app_state: AppStateDep, learner: Annotated[str, Query(max_length=LONGEST_NAME)]
) -> None:
    """Forget a learner, with all their progress and exams."""
    training.forget_learner(app_state, learner)


@router.post("/exams", status_code=201, response_model=responses.Exam)
def start_exam(app_state: AppStateDep, body: requests.NewExam) -> Json:
    """Start an exam. Answer its question, and then get the exam again for the next."""
    return exams.start_exam(app_state, **dict(body))


@router.get("/exams", response_model=responses.Exams)
def list_exams(app_state: AppStateDep, learner: Learner = "") -> Json:
    """The learner's exams, finished or not, newest first."""
    return exams.list_exams(app_state, learner)


@router.delete("/exams/{id}", status_code=204)
def delete_exam(app_state: AppStateDep, id: str) -> None:
    """Delete an exam, with its result."""
    exams.delete_exam(app_state, id)


@router.put("/exams/{id}/clock", response_model=responses.Exam, responses=problems(404))
def save_exam_clock(app_state: AppStateDep, id: str, body: requests.Clock) -> Json:
    """Save the time spent on the open question, so that the clock goes on from there."""
    return exams.save_exam_clock(app_state, id, **dict(body))


@router.get("/exams/{id}", response_model=responses.Exam, responses=problems(404))
def get_exam(app_state: AppStateDep, id: str) -> Json:
    """Its open question, or else its result."""
    return exams.get_exam(app_state, id)


@router.post("/exams/{id}/end", response_model=responses.Exam, responses=problems(404))
def end_exam(app_state: AppStateDep, id: str, body: requests.Time) -> Json:
    """Hand it in. What is unanswered is wrong."""
    return exams.end_exam(app_state, id, body.seconds)
