"""The drills. Progress is the data folder's, and `baccarat train` shares it."""

import secrets

from fastapi import APIRouter

from baccarat.i18n import _
from baccarat.training import DRILLS, Question
from baccarat.training import words as drills
from baccarat.training.heat_map import progress_data
from baccarat.web import limits
from baccarat.web.documents import Json
from baccarat.web.limits import Refusal
from baccarat.web.routes import requests, responses
from baccarat.web.routes.common import TheHouse, problems

router = APIRouter(prefix="/training", tags=["training"])


def _question_data(key: str, question: Question) -> Json:
    return {
        "id": key,
        "drill": question.drill,
        "prompt": drills.prompt(question),
        "player": list(map(str, question.player.cards)),
        "banker": list(map(str, question.banker.cards)),
        "choices": [
            {"answer": c, "label": drills.answer_words(question, c), "key": drills.answer_key(c)}
            for c in question.choices
        ],
    }


@router.post("/questions", status_code=201, response_model=responses.Question)
def ask_question(house: TheHouse, body: requests.NewQuestion) -> Json:
    """A question, leaning toward the learner's weak cells."""
    trainer, key = house.trainer(body.table), secrets.token_hex(16)
    with house.training_lock:
        question = trainer.ask(body.drill)
        house.questions[key] = trainer, question
        while len(house.questions) > limits.OPEN_QUESTIONS:
            house.questions.popitem(last=False)
    return _question_data(key, question)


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
    question = verdict.question
    return {
        "correct": verdict.correct,
        "given": verdict.given,
        "solution": question.solution,
        "seconds": verdict.seconds,
        "message": drills.verdict_sentence(verdict),
        "explanation": drills.working(question),
        "cell": None if verdict.follow_up else question.cell,
        "follow_up": verdict.follow_up and _question_data(following, verdict.follow_up),
    }


@router.get("/progress", response_model=responses.Progress)
def get_progress(house: TheHouse, table: str | None = None) -> Json:
    """Each drill's accuracy and speed, cell by cell. `table` picks the payout drill's bets."""
    return {"drills": [progress_data(house.trainer(table), drill) for drill in DRILLS]}
