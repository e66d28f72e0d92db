"""The routes of the drills."""

from typing import Annotated

from fastapi import APIRouter, Query

from baccarat.game.files.documents import LONGEST_NAME
from baccarat.presentation.data import Json
from baccarat.web.routes import requests
from baccarat.web.routes import training_responses as responses
from baccarat.web.routes.common import TheHouse, problems
from baccarat.web.service import training

router = APIRouter(prefix="/training", tags=["training"])
Learner = Annotated[str, Query(max_length=LONGEST_NAME, description="Empty for the first.")]


@router.post("/questions", status_code=201, response_model=responses.Question)
def ask_question(house: TheHouse, body: requests.NewQuestion) -> Json:
    """A question, leaning toward the learner's weak cells."""
    return training.ask_question(house, **dict(body))


@router.get("/questions/{id}", response_model=responses.AskedQuestion, responses=problems(404))
def get_question(house: TheHouse, id: str) -> Json:
    """A question again, such as in another language, with its verdict if it has one."""
    return training.get_question(house, id)


@router.put("/questions/{id}/answer", response_model=responses.Verdict, responses=problems(404))
def answer_question(house: TheHouse, id: str, body: requests.Answer) -> Json:
    """Mark an answer. Only the first counts; a repeat gets the same verdict."""
    return training.answer_question(house, id, **dict(body))


@router.get("/progress", response_model=responses.Progress)
def get_progress(house: TheHouse, table: str | None = None, learner: Learner = "") -> Json:
    """Each drill's accuracy and speed, cell by cell. `table` picks the payout drill's bets."""
    return training.get_progress(house, table, learner)


@router.delete("/progress/{drill}", status_code=204)
def reset_progress(house: TheHouse, drill: requests.Drill, learner: Learner = "") -> None:
    """Forget a drill's progress."""
    training.reset_progress(house, drill, learner)


@router.get("/learners", response_model=responses.Learners)
def list_learners(house: TheHouse) -> Json:
    """Every learner, side by side."""
    return training.list_learners(house)


@router.post("/learners", response_model=responses.Learners)
def add_learner(house: TheHouse, body: requests.NewLearner) -> Json:
    """Add a learner, unless there is one of that name."""
    return training.add_learner(house, body.name)


@router.delete("/learners", status_code=204)
def forget_learner(
    house: TheHouse, learner: Annotated[str, Query(max_length=LONGEST_NAME)]
) -> None:
    """Forget a learner, with all their progress and exams."""
    training.forget_learner(house, learner)


@router.post("/exams", status_code=201, response_model=responses.Exam)
def start_exam(house: TheHouse, body: requests.NewExam) -> Json:
    """Start an exam. Answer its question, and then get the exam again for the next."""
    return training.start_exam(house, **dict(body))


@router.get("/exams/{id}", response_model=responses.Exam, responses=problems(404))
def get_exam(house: TheHouse, id: str) -> Json:
    """Its open question, or else its result."""
    return training.get_exam(house, id)


@router.post("/exams/{id}/end", response_model=responses.Exam, responses=problems(404))
def end_exam(house: TheHouse, id: str, body: requests.Time) -> Json:
    """Hand it in. What is unanswered is wrong."""
    return training.end_exam(house, id, body.seconds)
