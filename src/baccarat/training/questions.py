"""The `Question` class, and the words and data that present a question to the learner.

`question_generator` makes up new questions, and `marking` marks the answers.
"""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Literal, cast, get_args

from baccarat.game.coup import Coup, Hand, first_cards
from baccarat.game.drawing import STANDARD_CHART, Chart, Side
from baccarat.game.output.data import CardText
from baccarat.game.settlement import Settlement
from baccarat.game.words.explanations import (
    coup_sentences,
    result_sentence,
    shown_sentences,
    sum_words,
)
from baccarat.game.words.names import faces, side_name
from baccarat.game.words.payouts import payout_sentence
from baccarat.i18n import N_, _, key_for, labelled, money
from baccarat.presentation.data import Json, plain
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.training.dealer_calls import DEALER_CALLS, call_for, call_words
from baccarat.training.tasks import SeatData, Task, has_commission

Drill = Literal["totals", "player", "banker", "coup", "payouts", "errors", "settle"]
DRILLS: tuple[Drill, ...] = get_args(Drill)
# These are the names of special cells. They are stored with the scores, so they cannot change.
TAKE_LEAVE_PAY = "take, leave or pay"  # In the payouts drill: what to do with a stake.
NATURAL = "natural"  # A coup in which nobody draws, because a hand has a natural.
PLAYERS_DRAW = "player"  # In the whole coup drill: the call of whether Player draws.
DRAW_OR_STAND = ("draw", "stand")


@dataclass(frozen=True, slots=True)
class Question:
    """One step of a question, made by `Trainer.ask`. The totals drill shows only `player`."""

    drill: str
    cell: str
    player: Hand
    banker: Hand
    settlement: Settlement | None = None  # In the payouts drill: the bet, its stake and the answer.
    _whole_coup: Coup | None = None  # This includes the cards that are not shown yet.
    _seconds: float = 0  # The time spent on the question's earlier steps.
    _task: Task | None = None  # If set, it supplies the choices, the solution and the wording.

    @property
    def coup(self) -> Coup | None:
        """Return the coup with the cards shown so far, or None in the totals drill."""
        shown = len(self.player.cards) + len(self.banker.cards)
        return self._whole_coup and first_cards(self._whole_coup, shown)

    @property
    def choices(self) -> tuple[str, ...]:
        """Return the possible answers. There are none if the answer is an amount."""
        if self._task:
            return tuple(self._task.choices())
        if self.drill == "totals":
            return tuple(map(str, range(10)))
        return {"coup": DEALER_CALLS, "payouts": ()}.get(self.drill, DRAW_OR_STAND)

    @property
    def solution(self) -> str:
        if self._task:
            return self._task.right_answers()[0]
        coup = self.coup
        if coup is None:
            return str(self.player.total)
        if self.settlement:
            return str(max(self.settlement.net, Decimal("0.00")))
        if self.drill != "coup":
            return "draw" if coup.next == self.drill else "stand"
        return call_for(coup)

    def to_dict(self) -> Json:
        """Return the question as the HTTP API gives it, without its solution."""
        return plain(question_data(self))


def coup_question(drill: str, cell: str, coup: Coup, count: int, seconds: float) -> Question:
    """Return a question that shows the first `count` of a coup's cards."""
    shown = first_cards(coup, count)
    return Question(drill, cell, shown.player, shown.banker, None, coup, seconds)


def chart_of(question: Question) -> Chart:
    """Return the chart under which the question was asked. A lone hand counts as standard."""
    coup = question._task.whole_coup() if question._task else question._whole_coup
    return coup.chart if coup else STANDARD_CHART


def task_question(drill: str, cell: str, task: Task, seconds: float = 0) -> Question:
    return Question(drill, cell, *task.hands(), _seconds=seconds, _task=task)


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
    """Return the key to type for a choice: a number, a first letter, or -N or +N for stack N."""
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


def explanation(question: Question) -> list[str]:
    """Return the sentences that explain the solution."""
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
    key: Annotated[str, Field("What to type to pick this choice.")]


class QuestionContent(TypedDict):
    """What a learner is shown. The HTTP API adds the question's id."""

    drill: Drill
    prompt: str
    player: Annotated[list[CardText], Field("Player's cards, or the totals drill's only hand.")]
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
