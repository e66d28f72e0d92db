"""The drills. Progress is the data folder's, and `baccarat train` shares it."""

import secrets

from baccarat.i18n import _
from baccarat.presentation.data import Json
from baccarat.training import Exam, Question, Trainer, Verdict
from baccarat.training.classes import class_csv, class_grid
from baccarat.training.exams import exam_html, exam_sentence
from baccarat.web import limits
from baccarat.web.house import House
from baccarat.web.limits import Refusal


def _gone() -> Refusal:
    return Refusal(404, "not_found", _("That question is no longer open. Take a new one."))


def _keep(house: House, key: str, marker: Trainer | Exam, asked: Question | Verdict) -> None:
    house.questions[key] = marker, asked
    while len(house.questions) > limits.OPEN_QUESTIONS:
        house.questions.popitem(last=False)


def _following(id: str) -> str:
    first, _dot, step = id.partition(".")
    return f"{first}.{int(step or 0) + 1}"


def _verdict_data(verdict: Verdict, id: str) -> Json:
    data = verdict.to_dict()
    if data["follow_up"]:
        data["follow_up"]["id"] = _following(id)
    return data


def ask_question(
    house: House, drill: str, table: str | None = None, learner: str = "", level: int | None = None
) -> Json:
    key = secrets.token_hex(16)
    with house.training_lock:
        question = (trainer := house.trainer(table, learner)).ask(drill, level)
        _keep(house, key, trainer, question)
    return question.to_dict() | {"id": key}


def get_question(house: House, id: str) -> Json:
    if not (kept := house.questions.get(id)):
        raise _gone()
    if isinstance(asked := kept[1], Question):
        return asked.to_dict() | {"id": id, "verdict": None}
    return asked.question.to_dict() | {"id": id, "verdict": _verdict_data(asked, id)}


def answer_question(house: House, id: str, answer: str, seconds: float) -> Json:
    with house.training_lock:
        if id not in house.questions:
            raise _gone()
        marker, verdict = house.questions[id]
        if isinstance(verdict, Question):
            _keep(house, id, marker, verdict := marker.answer(verdict, answer, seconds))
            if verdict.follow_up:
                _keep(house, _following(id), marker, verdict.follow_up)
    return _verdict_data(verdict, id)


def get_progress(house: House, table: str | None = None, learner: str = "") -> Json:
    return house.trainer(table, learner).to_dict()


def reset_progress(house: House, drill: str, learner: str = "") -> None:
    house.trainer(None, learner).forget(drill)


def forget_learner(house: House, learner: str) -> None:
    house.trainer(None, learner).forget_learner()


def list_learners(house: House) -> Json:
    rows = house.trainer(None).learners()
    return {"learners": rows, "csv": class_csv(rows), **class_grid(rows)._asdict()}


def add_learner(house: House, name: str) -> Json:
    house.trainer(None, name).enrol()
    return list_learners(house)


def start_exam(
    house: House, seed: int | None = None, table: str | None = None, learner: str = ""
) -> Json:
    key = secrets.token_hex(16)
    with house.training_lock:
        house.exams[key] = house.trainer(table, learner).exam(seed)
        while len(house.exams) > limits.OPEN_EXAMS:
            house.exams.popitem(last=False)
    return get_exam(house, key)


def get_exam(house: House, id: str) -> Json:
    with house.training_lock:
        if not (exam := house.exams.get(id)):
            raise _gone()
        terms = {
            key: exam.to_dict()[key]
            for key in ("seed", "asked", "pass_mark", "time_limit", "seconds")
        }
        data = terms | {"id": id, "answered": len(exam.verdicts), "question": None, "result": None}
        if not exam.question:
            return data | {
                "result": {
                    "passed": exam.passed,
                    "message": exam_sentence(exam),
                    "html": exam_html(exam),
                }
            }
        _keep(house, key := secrets.token_hex(16), exam, exam.question)
        return data | {"question": exam.question.to_dict() | {"id": key}}


def end_exam(house: House, id: str, seconds: float = 0) -> Json:
    with house.training_lock:
        if exam := house.exams.get(id):
            exam.finish(seconds)
    return get_exam(house, id)
