"""The drills. Progress is the data folder's, and `baccarat train` shares it."""

import secrets

from fastapi import APIRouter

from baccarat.i18n import _
from baccarat.presentation.data import Json
from baccarat.training import Question, Trainer, Verdict
from baccarat.web import limits
from baccarat.web.house import House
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


def _asked(house: House, id: str) -> tuple[Trainer, Question | Verdict]:
    if id not in house.questions:
        raise Refusal(404, "not_found", _("That question is no longer open. Take a new one."))
    return house.questions[id]


def _verdict_data(verdict: Verdict, id: str) -> Json:
    data = verdict.to_dict()
    if data["follow_up"]:
        data["follow_up"]["id"] = f"{id}n"
    return data


@router.get("/questions/{id}", response_model=responses.AskedQuestion, responses=problems(404))
def get_question(house: TheHouse, id: str) -> Json:
    """A question again, such as in another language, with its verdict if it has one."""
    _trainer, asked = _asked(house, id)
    if isinstance(asked, Question):
        return asked.to_dict() | {"id": id, "verdict": None}
    return asked.question.to_dict() | {"id": id, "verdict": _verdict_data(asked, id)}


@router.put("/questions/{id}/answer", response_model=responses.Verdict, responses=problems(404))
def answer_question(house: TheHouse, id: str, body: requests.Answer) -> Json:
    """Mark an answer. Only the first counts; a repeat gets the same verdict."""
    with house.training_lock:
        trainer, verdict = _asked(house, id)
        if isinstance(verdict, Question):
            verdict = trainer.answer(verdict, body.answer, body.seconds)
            house.questions[id] = trainer, verdict
            if verdict.follow_up:
                house.questions[f"{id}n"] = trainer, verdict.follow_up
    return _verdict_data(verdict, id)


@router.delete("/progress/{drill}", status_code=204)
def reset_progress(house: TheHouse, drill: requests.Drill) -> None:
    """Forget a drill's progress."""
    house.trainer(None).forget(drill)


@router.get("/progress", response_model=responses.Progress)
def get_progress(house: TheHouse, table: str | None = None) -> Json:
    """Each drill's accuracy and speed, cell by cell. `table` picks the payout drill's bets."""
    return house.trainer(table).to_dict()
