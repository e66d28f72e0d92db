"""Marking an answer."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

from baccarat.errors import BaccaratError, choice
from baccarat.game.money import Amount, parse_amount
from baccarat.i18n import _
from baccarat.presentation.data import Json, Rows, plain
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.training.questions import (
    NATURAL,
    PLAYERS_DRAW,
    Question,
    answer_words,
    coup_question,
    explanation,
    question_data,
    task_question,
)
from baccarat.training.tasks import SeatData

# Seconds past which a right answer still leaves its cell weak.
SLOW_AFTER = {
    "totals": 4,
    "player": 4,
    "banker": 6,
    "coup": 15,
    "payouts": 20,
    "errors": 30,
    "settle": 180,
}
LONGEST_ANSWER = 60  # Seconds. A learner who walks away does not spoil a cell's mean.
_FULL_STOP = re.compile(r"[.。](?=\W?$)")  # Also inside a closing quotation mark.


def longest_answer(drill: str) -> int:
    return max(LONGEST_ANSWER, 2 * SLOW_AFTER[drill])


@dataclass(frozen=True, slots=True)
class Verdict:
    """A marked answer. Until a whole coup is called or miscalled, `follow_up` carries it on."""

    question: Question
    given: str
    correct: bool
    seconds: float
    follow_up: Question | None

    def to_dict(self) -> Json:
        """What the API answers with."""
        return plain(verdict_data(self))

    def to_rows(self) -> Rows:
        asked = {key: getattr(self.question, key) for key in ("drill", "cell", "solution")}
        return [asked | {"given": self.given, "correct": self.correct, "seconds": self.seconds}]


def mark(question: Question, given: Amount, seconds: float) -> Verdict:
    if not seconds >= 0:
        raise BaccaratError(_("{name} cannot be {value}.", name="seconds", value=seconds))
    task, drill, cell = question._task, question.drill, question.cell
    # Any payout question can be answered with what the stake wins.
    as_amount = question.settlement and re.match(r"\s*[\d.,]", str(given))
    if question.choices and not as_amount:
        read = choice(str(given), _("The answer"), question.choices)
    else:
        read = (
            "0.00" if re.fullmatch(r"0([.,]00?)?", str(given).strip()) else str(parse_amount(given))
        )
    plain_question = replace(question, _task=None) if as_amount else question
    correct = read in (
        task.right_answers() if task and not as_amount else [plain_question.solution]
    )
    spent = min(question._seconds + seconds, longest_answer(drill))
    follow_up = None
    if correct and task and (following := task.next_step(read)):
        follow_up = task_question(drill, cell, following, spent)
    if correct and drill == "coup" and (coup := question.coup) and coup.next:
        follow_up = coup_question(drill, cell, question._cards, len(coup.cards) + 1, spent)
    opening = len(question.player.cards + question.banker.cards) == 4 and cell != NATURAL
    if drill == "coup" and opening and not correct and "card-player" in (read, question.solution):
        plain_question = replace(question, cell=PLAYERS_DRAW)
    return Verdict(plain_question, read, correct, spent, follow_up)


def verdict_sentence(verdict: Verdict) -> str:
    question = verdict.question
    solution, given = (
        _FULL_STOP.sub("", answer_words(question, x)) for x in (question.solution, verdict.given)
    )
    if verdict.correct:
        return _("Right: {answer}.", answer=given)
    return _("Wrong. You said: {given}. The answer is: {answer}.", given=given, answer=solution)


class VerdictContent(TypedDict):
    """A verdict without the question that follows it."""

    correct: bool
    given: str
    solution: str
    seconds: float
    message: str
    explanation: list[str]
    cell: Annotated[str | None, Field("Its place on the heat map; null while a coup goes on.")]
    seats: Annotated[list[SeatData], Field("The full table as its coup ends; otherwise empty.")]


def verdict_content(verdict: Verdict) -> VerdictContent:
    question, seats = verdict.question, []
    if task := question._task:
        seats = task.seats_at_end() if verdict.correct else task.seats()
    return {
        "correct": verdict.correct,
        "given": verdict.given,
        "solution": question.solution,
        "seconds": verdict.seconds,
        "message": verdict_sentence(verdict),
        "explanation": explanation(question),
        "cell": None if verdict.follow_up else question.cell,
        "seats": [] if verdict.follow_up else seats,
    }


def verdict_data(verdict: Verdict) -> Json:
    follow_up = verdict.follow_up and question_data(verdict.follow_up)
    return {**verdict_content(verdict), "follow_up": follow_up}
