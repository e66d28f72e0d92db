"""A drill's questions and verdicts, in words."""

import re
from decimal import Decimal
from typing import Annotated, cast

from baccarat.game.drawing import Side
from baccarat.game.output.data import CardText
from baccarat.game.words.explanations import (
    coup_sentences,
    payout_sentence,
    result_sentence,
    shown_sentences,
    sum_words,
)
from baccarat.game.words.names import faces, side_name
from baccarat.i18n import N_, _, key_for, labelled, money
from baccarat.presentation.data import Json
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.training.dealer_calls import DEALER_CALLS, call_words
from baccarat.training.marking import Verdict
from baccarat.training.questions import DRAW_OR_STAND, Drill, Question
from baccarat.training.tasks import SeatData, has_commission

_FULL_STOP = re.compile(r"[.。](?=\W?$)")  # Also inside a closing quotation mark.


def drill_words() -> dict[str, tuple[str, str]]:
    """Each drill's title, and what it practises."""
    return {
        "totals": (_("Totals"), _("Add up a hand at a glance.")),
        "player": (_("Player's draw"), _("Decide whether Player takes a third card.")),
        "banker": (_("Banker's draw"), _("Decide for Banker, on every cell of the chart.")),
        "coup": (_("Whole coup"), _("Deal and call a coup with no prompts.")),
        "payouts": (_("Payouts"), _("Pay bets, with commission and side bets.")),
        "errors": (
            _("Spot the error"),
            _("Watch another dealer, and find the slip if there is one."),
        ),
        "settle": (_("Full table"), _("Deal, take and pay for up to seven seats.")),
    }


def learner_words(name: str) -> str:
    return name or _("First learner")


def cards_words(question: Question) -> str:
    if not question.banker.cards:
        return faces(question.player.cards)
    hands = {"player": question.player, "banker": question.banker}
    return "     ".join(
        labelled(side_name(side), faces(hand.cards)) for side, hand in hands.items()
    )


def prompt(question: Question) -> str:
    if question._task:
        return question._task.prompt()
    if placed := question.settlement:
        message = (
            _("{stake} on {bet}. What does it win, less commission? Answer 0 for a push.")
            if has_commission(placed.bet)
            else _("{stake} on {bet}. What does it win? Answer 0 for a push.")
        )
        return message.format(stake=money(placed.stake), bet=placed.bet.title)
    return {
        "totals": _("What is the total?"),
        "player": _("Does Player draw or stand?"),
        "banker": _("Does Banker draw or stand?"),
        "coup": _("Your call."),
    }[question.drill]


def answer_words(question: Question, answer: str) -> str:
    if not question.choices:
        return money(Decimal(answer))
    return {
        "draw": _("Draw"),
        "stand": _("Stand"),
        **(question._task.choices() if question._task else call_words()),
    }.get(answer, answer)


def answer_key(answer: str) -> str:
    """What is typed for a choice: its number for a dealer's call, or else its first letter."""
    if answer in DEALER_CALLS:
        return str(DEALER_CALLS.index(answer) + 1)
    numbered = {
        "take": "1",
        "leave": "2",
        "pay": "3",
        "deal": "1",
        "close": "2",
        "done": "0",
        "right": "0",
    }
    if answer in DRAW_OR_STAND:
        return key_for(N_("Draw") if answer == "draw" else N_("Stand"))
    return numbered.get(answer) or answer.replace("take ", "-").replace("pay ", "+")


def verdict_sentence(verdict: Verdict) -> str:
    question = verdict.question
    solution, given = (
        _FULL_STOP.sub("", answer_words(question, x)) for x in (question.solution, verdict.given)
    )
    if verdict.correct:
        return _("Right: {answer}.", answer=given)
    return _("Wrong. You said: {given}. The answer is: {answer}.", given=given, answer=solution)


def explanation(question: Question) -> list[str]:
    """Why the solution is what it is."""
    if question._task:
        return question._task.explanation()
    coup = question.coup
    if coup is None:
        return [
            _(
                "{cards}: {sum}.",
                cards=faces(question.player.cards),
                sum=sum_words(question.player.cards),
            )
        ]
    if question.settlement:
        return [result_sentence(coup), payout_sentence(question.settlement)]
    if question.drill == "player":
        return [
            s.text
            for s in shown_sentences(coup)
            if s.step.action == "deal" or s.step.side is Side.PLAYER
        ]
    return coup_sentences(coup) + ([result_sentence(coup)] if question.drill == "coup" else [])


class ChoiceData(TypedDict):
    answer: str
    label: str
    key: Annotated[str, Field("What to type for it.")]


class QuestionContent(TypedDict):
    """What a learner is shown. The HTTP API adds the question's id."""

    drill: Drill
    prompt: str
    player: Annotated[list[CardText], Field("In the totals drill, the one hand.")]
    banker: list[CardText]
    choices: Annotated[list[ChoiceData], Field("Empty where the answer is an amount.")]
    seats: Annotated[list[SeatData], Field("Only in the drill `settle`.")]


def question_data(question: Question) -> QuestionContent:
    return {
        "drill": cast(Drill, question.drill),
        "prompt": prompt(question),
        "player": list(map(str, question.player.cards)),
        "banker": list(map(str, question.banker.cards)),
        "choices": [
            {"answer": c, "label": answer_words(question, c), "key": answer_key(c)}
            for c in question.choices
        ],
        "seats": question._task.seats() if question._task else [],
    }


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
