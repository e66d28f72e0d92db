"""The drills. Progress is the data folder's, and `baccarat train` shares it."""

import secrets

from fastapi import APIRouter

from baccarat.i18n import _
from baccarat.presentation.data import Json
from baccarat.training import Question
from baccarat.web import limits
from baccarat.web.limits import Refusal
from baccarat.web.routes import requests, responses
from baccarat.web.routes.common import TheHouse, problems

router = APIRouter(prefix="/training", tags=["training"])


@router.post("/questions", status_code=201, response_model=responses.Question)
def ask_question(house: TheHouse, body: requests.NewQuestion) -> Json:
    """A question, leaning toward the learner's weak cells."""
    trainer, key = house.trainer(body.table), secrets.token_hex(16)
    with house.training_lock:
        question = trainer.ask(body.drill)
        house.questions[key] = trainer, question
        while len(house.questions) > limits.OPEN_QUESTIONS:
            house.questions.popitem(last=False)
    return question.to_dict() | {"id": key}


@router.put("/questions/{id}/answer", response_model=responses.Verdict, responses=problems(404))
def answer_question(house: TheHouse, id: str, body: requests.Answer) -> Json:
    """Mark an answer. Only the first counts; a repeat gets the same verdict."""
    following = f"{id}n"
    with house.training_lock:
        if id not in house.questions:
            raise Refusal(404, "not_found", _("That question is no longer open. Take a new one."))
        trainer, verdict = house.questions[id]
        if isinstance(verdict, Question):
            verdict = trainer.answer(verdict, body.answer, body.seconds)
            house.questions[id] = trainer, verdict
            if verdict.follow_up:
                house.questions[following] = trainer, verdict.follow_up
    data = verdict.to_dict()
    if data["follow_up"]:
        data["follow_up"]["id"] = following
    return data


@router.get("/progress", response_model=responses.Progress)
def get_progress(house: TheHouse, table: str | None = None) -> Json:
    """Each drill's accuracy and speed, cell by cell. `table` picks the payout drill's bets."""
    return house.trainer(table).to_dict()
