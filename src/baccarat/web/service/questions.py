"""Asking and answering: single questions, a drill's round of ten, and a lesson's quiz.

A stored question can have several steps, such as the calls of a whole coup, and an exam is read as
one question of many steps. The `key` names the stored question or the exam. The `id` that clients
see names one step: it is the key, then a dot and the number of earlier steps. A step is open until
it is answered.
"""

import hashlib
import re
from sqlite3 import Connection
from typing import Annotated

from baccarat.errors import BaccaratError, choice
from baccarat.game.fairness.commitment import rules_text
from baccarat.game.files.bet_drafts import Name
from baccarat.game.files.variant_format import variant_document
from baccarat.i18n import _
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.training import DRILLS, Question, Trainer, Verdict, exam_store, question_store
from baccarat.training.exam_documents import exam_document
from baccarat.training.full_table import ShoeState
from baccarat.training.marking import VerdictContent, mark, verdict_content
from baccarat.training.progress import enrol_and_get_key, learner_name
from baccarat.training.question_store import Round, StoredQuestion
from baccarat.training.questions import Drill, QuestionContent, question_data
from baccarat.training.trainer import record_verdict
from baccarat.web import limits
from baccarat.web.app_state import AppState
from baccarat.web.limits import Refusal
from baccarat.web.service.arguments import Learner, Seconds, TableName

QUESTIONS_PER_ROUND = 10
LESSONS = ("game", "totals", "player", "banker", "pays", "roads", "hand")


Level = Annotated[
    Annotated[int, Field(ge=1, le=3)] | None, Field("The difficulty of the drill `settle`.")
]
Replaces = Annotated[Name | None, Field("The id of an open question to give up.")]


class QuestionData(QuestionContent):
    id: str


class VerdictData(VerdictContent):
    follow_up: Annotated[QuestionData | None, Field("The next question about the same coup.")]


class AskedQuestionData(QuestionData):
    verdict: VerdictData | None


def question_with_id(question: Question, id: str) -> QuestionData:
    return {**question_data(question), "id": id}


def _id(key: str, step: int) -> str:
    return f"{key}.{step}" if step else key


def _no_longer_open() -> Refusal:
    return Refusal(404, "not_found", _("That question is no longer open. Take a new one."))


def _key_and_step(id: str) -> tuple[str, int]:
    if not (parts := re.fullmatch(r"(\w+)(?:\.([0-9]{1,4}))?", id)):
        raise _no_longer_open()
    return parts[1], int(parts[2] or 0)


def _find(sql: Connection, key: str) -> StoredQuestion:
    """Load the stored question or the exam that has this key."""
    if stored := question_store.load_question(sql, key):
        return stored
    if not (found := exam_store.load_exam(sql, key)):
        raise _no_longer_open()
    verdicts = [verdict for verdict, _seconds in found.exam._steps]
    return StoredQuestion(key, found.exam.learner.casefold(), verdicts, found.exam.question)


def _verdict_data(verdict: Verdict, key: str, step: int) -> VerdictData:
    next_id = _id(key, step + 1)
    follow_up = question_with_id(verdict.follow_up, next_id) if verdict.follow_up else None
    return {**verdict_content(verdict), "follow_up": follow_up}


def _step_data(stored: StoredQuestion, step: int) -> AskedQuestionData:
    id = _id(stored.key, step)
    if step < len(stored.verdicts):
        verdict = stored.verdicts[step]
        marked = _verdict_data(verdict, stored.key, step)
        return {**question_with_id(verdict.question, id), "verdict": marked}
    if step > len(stored.verdicts) or not stored.open_step:
        raise _no_longer_open()
    return {**question_with_id(stored.open_step, id), "verdict": None}


def _new_question(app_state: AppState, trainer: Trainer, drill: str, level: int | None) -> Question:
    """Make a new question. The caller must hold the training lock, and then call `_store`."""
    if drill == "settle":
        # Seats owe commission from one coup to the next, so go on from the learner's saved shoe.
        with app_state.progress.transaction() as sql:
            shoes = question_store.load_shoes(sql, trainer.learner.casefold())
        trainer._full_table.shoe = shoes.get(trainer.table.name, ShoeState())
    return trainer.ask(drill, level)


def _store(sql: Connection, trainer: Trainer, question: Question, *, in_round: bool) -> str:
    """Store a new question, and return its key."""
    learner = enrol_and_get_key(sql, trainer.learner)
    if question.drill == "settle":
        question_store.save_shoe(sql, learner, trainer.table.name, trainer._full_table.shoe)
    return question_store.add_question(sql, learner, question, trainer.table, in_round=in_round)


def ask_question(
    app_state: AppState,
    drill: Drill,
    table: TableName = None,
    learner: Learner = "",
    level: Level = None,
) -> QuestionData:
    """Ask a question. Cases that the learner finds hard come up more often."""
    with app_state.training_lock:
        trainer = app_state.trainer(table, learner)
        question = _new_question(app_state, trainer, drill, level)
        with app_state.progress.transaction() as sql:
            key = _store(sql, trainer, question, in_round=False)
            question_store.keep_latest_questions(sql, limits.OPEN_QUESTIONS)
    return question_with_id(question, key)


def get_question(app_state: AppState, id: str) -> AskedQuestionData:
    """Return a question again, such as in another language, with its verdict if it has one."""
    key, step = _key_and_step(id)
    with app_state.progress.transaction() as sql:
        stored = _find(sql, key)
    return _step_data(stored, step)


def _mark_and_save(sql: Connection, stored: StoredQuestion, answer: str, seconds: float) -> Verdict:
    """Mark the open step of an exam or of a single question, and save the answer."""
    assert stored.open_step
    if found := exam_store.load_exam(sql, stored.key):
        exam = found.exam
        assert exam.question
        verdict = exam.answer(exam.question, answer, seconds)
        exam_store.save_exam(sql, stored.learner, exam_document(exam))
    else:
        verdict = mark(stored.open_step, answer, seconds)
        question_store.add_answer(sql, stored.key, verdict, seconds)
        record_verdict(sql, stored.learner, verdict)
        if verdict.follow_up and verdict.question.drill == "settle":
            for table_name, shoe in question_store.load_shoes(sql, stored.learner).items():
                shoe.follow(verdict.follow_up._task)
                question_store.save_shoe(sql, stored.learner, table_name, shoe)
    return verdict


def answer_question(
    app_state: AppState,
    id: str,
    answer: Annotated[Name, Field("One of the choices, or an amount.", examples=["draw"])],
    seconds: Annotated[Seconds, Field("How long the learner took.")],
    must_be_open: Annotated[bool, Field("Refuse a second answer with 409.")] = False,
) -> VerdictData:
    """Mark an answer. Only the first counts; a repeat gets the same verdict."""
    key, step = _key_and_step(id)
    with app_state.progress.transaction() as sql:
        stored = _find(sql, key)
        if step > len(stored.verdicts):
            raise _no_longer_open()
        if step == len(stored.verdicts) and stored.open_step:
            verdict = _mark_and_save(sql, stored, answer, seconds)
        elif step == len(stored.verdicts):
            raise BaccaratError(_("That question is no longer open. Take a new one."), id)
        elif must_be_open:
            message = _("That question had been answered already. Only the first answer counts.")
            raise Refusal(409, "out_of_turn", message)
        else:
            verdict = stored.verdicts[step]
    return _verdict_data(verdict, key, step)


def _round(app_state: AppState, drill: str, learner: str) -> Round:
    drill, learner = choice(drill, "drill", DRILLS), learner_name(learner).casefold()
    with app_state.progress.transaction() as sql:
        return question_store.load_round(sql, learner, drill)


class RoundMarkData(TypedDict):
    correct: bool
    seconds: float


class RoundData(TypedDict):
    table: Annotated[str | None, Field("Null until the first question.")]
    level: int | None
    length: Annotated[int, Field("How many questions make a round.")]
    marks: Annotated[list[RoundMarkData], Field("One for each question that has been answered.")]
    question: Annotated[
        AskedQuestionData | None, Field("The round's latest question, at its latest step.")
    ]


def get_round(app_state: AppState, drill: Drill, learner: Learner = "") -> RoundData:
    """Return the learner's latest round of a drill, with its marks and its latest question."""
    table, level, questions = _round(app_state, drill, learner)
    final_verdicts = [stored.verdicts[-1] for stored in questions if not stored.open_step]
    latest = None
    if questions:
        last = questions[-1]
        latest = _step_data(last, len(last.verdicts) - (0 if last.open_step else 1))
    return {
        "table": table,
        "level": level,
        "length": QUESTIONS_PER_ROUND,
        "marks": [
            {"correct": verdict.correct, "seconds": verdict.seconds} for verdict in final_verdicts
        ],
        "question": latest,
    }


def continue_round(
    app_state: AppState,
    drill: Drill,
    table: TableName = None,
    learner: Learner = "",
    level: Level = None,
    replaces: Replaces = None,
) -> RoundData:
    """Ask the round's next question, unless one is open. After the last, a new round begins."""
    with app_state.training_lock:
        trainer, before = app_state.trainer(table, learner), _round(app_state, drill, learner)
        still_open = [stored.key for stored in before.questions if stored.open_step]
        if still_open and not (replaces and _key_and_step(replaces)[0] in still_open):
            return get_round(app_state, drill, learner)
        question = _new_question(app_state, trainer, drill, level)
        with app_state.progress.transaction() as sql:
            learner_key = enrol_and_get_key(sql, trainer.learner)
            # Store the question only if no other process or tab has changed the round meanwhile.
            if question_store.load_round(sql, learner_key, drill) == before:
                round_over = not still_open and len(before.questions) >= QUESTIONS_PER_ROUND
                dropped = [stored.key for stored in before.questions] if round_over else still_open
                for key in dropped:
                    question_store.remove_question(sql, key)
                _store(sql, trainer, question, in_round=True)
                name = trainer.table.name
                question_store.save_round_settings(sql, learner_key, drill, name, level)
    return get_round(app_state, drill, learner)


class QuizData(TypedDict):
    question: str | None
    answer: str | None


def _quiz_data(quiz: question_store.Quiz) -> QuizData:
    return {"question": quiz.question, "answer": quiz.answer}


def _quiz_name(app_state: AppState, lesson: str, table: str | None) -> str:
    """Return the name under which a lesson's quiz is stored.

    A question may make no sense under other rules, so each table's rules have their own quizzes.
    The plain name is for the default table if it deals the standard game, as in earlier releases.
    """
    lesson, rules = choice(lesson, "lesson", LESSONS), app_state.table(table)
    if rules is app_state.table(None) and not variant_document(rules):
        return lesson
    return f"{lesson} {hashlib.sha256(rules_text(rules).encode()).hexdigest()[:16]}"


def get_quiz(
    app_state: AppState, lesson: str, learner: Learner = "", table: TableName = None
) -> QuizData:
    """Return the learner's latest question in a lesson at a table, and its answer."""
    lesson, learner = _quiz_name(app_state, lesson, table), learner_name(learner).casefold()
    with app_state.progress.transaction() as sql:
        return _quiz_data(question_store.load_quiz(sql, learner, lesson))


def put_quiz(
    app_state: AppState,
    lesson: str,
    question: Annotated[Name, Field("A question's id, or the cards or results on show.")],
    answer: Name | None = None,
    replaces: Replaces = None,
    learner: Learner = "",
    table: TableName = None,
) -> QuizData:
    """Store a new question unless one is open, or store the open question's answer.

    Either way, return the quiz as it is now stored.
    """
    lesson = _quiz_name(app_state, lesson, table)
    with app_state.progress.transaction() as sql:
        learner_key = enrol_and_get_key(sql, learner_name(learner))
        quiz = question_store.load_quiz(sql, learner_key, lesson)
        if answer is None:
            accepted = quiz.answer is not None or quiz.question in (None, replaces)
        else:
            accepted = quiz == (question, None)
        if accepted:
            quiz = question_store.Quiz(question, answer)
            question_store.save_quiz(sql, learner_key, lesson, quiz)
    return _quiz_data(quiz)
