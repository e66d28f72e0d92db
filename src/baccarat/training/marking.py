"""Marks an answer, and words the verdict."""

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

# A right answer that takes more than this many seconds is slow, and leaves its cell weak.
SLOW_AFTER = {
    "totals": 4,
    "player": 4,
    "banker": 6,
    "coup": 15,
    "payouts": 20,
    "errors": 30,
    "settle": 180,
}
# An answer's time is capped, in seconds, so that a break does not spoil the cell's mean time.
LONGEST_ANSWER = 60
_FULL_STOP = re.compile(r"[.。](?=\W?$)")  # At the end, or before a closing quotation mark.


def longest_answer(drill: str) -> int:
    """Return the most seconds that one answer in `drill` can count as."""
    return max(LONGEST_ANSWER, 2 * SLOW_AFTER[drill])


@dataclass(frozen=True, slots=True)
class Verdict:
    """A marked answer.

    If the answer was right and the question has more steps, `follow_up` is the next step. `seconds`
    includes the earlier steps.
    """

    question: Question
    given: str
    correct: bool
    seconds: float
    follow_up: Question | None

    def to_dict(self) -> Json:
        """Return the verdict as the HTTP API gives it."""
        return plain(verdict_data(self))

    def to_rows(self) -> Rows:
        asked = {key: getattr(self.question, key) for key in ("drill", "cell", "solution")}
        return [asked | {"given": self.given, "correct": self.correct, "seconds": self.seconds}]

    def __repr__(self) -> str:
        return f"<Verdict on {self.given!r}: {'right' if self.correct else 'wrong'}>"

    def _repr_html_(self) -> str:
        from baccarat.training.notebook import verdict_html

        return verdict_html(self)


def _parse_answer(given: Amount, choices: tuple[str, ...]) -> str:
    """Return one of `choices` or, if there are none, an amount with two decimals."""
    if choices:
        return choice(str(given), _("The answer"), choices)
    if re.fullmatch(r"0([.,]00?)?", str(given).strip()):
        return "0.00"  # `parse_amount` accepts only positive amounts.
    return str(parse_amount(given))


def _next_step(question: Question, answer: str, spent: float) -> Question | None:
    """Return the step that follows a right answer, or None if the question is finished."""
    task, drill, cell = question._task, question.drill, question.cell
    if task and (following := task.next_step(answer)):
        return task_question(drill, cell, following, spent)
    if drill == "coup" and (coup := question.coup) and coup.next:
        assert question._whole_coup
        return coup_question(drill, cell, question._whole_coup, len(coup.cards) + 1, spent)
    return None


def _is_about_players_draw(question: Question, wrong_answer: str) -> bool:
    """Return whether a wrong call in a whole coup was about Player's draw, and not Banker's."""
    return (
        question.drill == "coup"
        and question.cell != NATURAL
        and len(question.player.cards + question.banker.cards) == 4
        and "card-player" in (wrong_answer, question.solution)
    )


def mark(question: Question, given: Amount, seconds: float) -> Verdict:
    """Mark one step's answer without recording it. An unreadable answer raises `BaccaratError`."""
    if not seconds >= 0:  # This rejects NaN too.
        raise BaccaratError(_("{name} cannot be {value}.", name="seconds", value=seconds))
    if question.settlement and re.match(r"\s*[\d.,]", str(given)):
        # "Take, leave or pay?" may also be answered with the amount that the stake wins.
        question = replace(question, _task=None)
    answer = _parse_answer(given, question.choices)
    correct = answer in (question._task.right_answers() if question._task else [question.solution])
    spent = min(question._seconds + seconds, longest_answer(question.drill))
    if correct:
        return Verdict(question, answer, True, spent, _next_step(question, answer, spent))
    if _is_about_players_draw(question, answer):
        # Score the miss on its own cell, because it says nothing about Banker's chart.
        question = replace(question, cell=PLAYERS_DRAW)
    return Verdict(question, answer, False, spent, None)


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
    cell: Annotated[str | None, Field("The question's heat-map cell; null in mid-coup.")]
    seats: Annotated[list[SeatData], Field("In `settle`, the seats once the coup is over.")]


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
