"""Converts questions and answers to and from JSON documents, for storage and export.

A document holds the cards and stakes that were shown, and no sentences. It can therefore be shown
in any language, and it stays valid if the way of generating questions changes. Amounts are in
cents. Documents also come from imported files, so parsing validates them.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, get_args, get_type_hints

from baccarat.errors import choice, whole_number
from baccarat.game.bets import Bet
from baccarat.game.cards import parse_cards, write_cards
from baccarat.game.coup import Coup, Hand
from baccarat.game.drawing import Side
from baccarat.game.fairness.commitment import table_from_rules
from baccarat.game.files.bets import load_bet
from baccarat.game.files.documents import parse_name
from baccarat.game.files.tables import load_table
from baccarat.game.money import LARGEST_AMOUNT, from_cents, to_cents
from baccarat.game.settlement import Settlement
from baccarat.game.table import Table, coup_at, settle_unchecked
from baccarat.game.table_bets import MOST_BETS
from baccarat.presentation.data import Json
from baccarat.training.error_drill import DealerAction, ErrorTask
from baccarat.training.full_table import SEATS_AT_LEVEL, FullTableTask, Stack
from baccarat.training.marking import Verdict
from baccarat.training.questions import (
    DRILLS,
    TAKE_LEAVE_PAY,
    Question,
    coup_question,
    task_question,
)
from baccarat.training.tasks import TakeLeavePayTask

# The format version of stored questions, exams and shoes. Never make a parser stricter for a
# version that has been released, because stored documents must keep loading.
VERSION = 1
# A stored time is capped at this many seconds, because JSON cannot hold infinity.
LONGEST_WAIT = 10**9
_SEATS = max(SEATS_AT_LEVEL.values())
_MOST_ACTIONS = 8
_ACTION_KINDS = get_args(get_type_hints(DealerAction)["kind"])


def _action_document(action: DealerAction) -> Json:
    if action.bet:
        amounts = {"stake": to_cents(action.stake), "paid": to_cents(action.paid)}
        return {"kind": action.kind, "bet": action.bet.name, **amounts}
    card = {"card": str(action.card)} if action.card else {}
    return {"kind": action.kind, "side": str(action.side), "figures": list(action.figures), **card}


def _stake_document(settled: Settlement) -> Json:
    return {"bet": settled.name, "stake": to_cents(settled.stake)}


def question_document(question: Question) -> Json:
    """Return the document of a question's first step. Later steps follow from the answers."""
    task, document = question._task, {"drill": question.drill, "cell": question.cell}
    if isinstance(task, FullTableTask):
        return document | {
            "cards": write_cards(task.coup.cards),
            "stacks": [{"seat": s.seat, **_stake_document(s.settled)} for s in task.stacks],
            "boxes": list(map(to_cents, task.boxes)),
            "ends_shoe": task.ends_shoe,
        }
    if isinstance(task, ErrorTask):
        return document | {
            "cards": write_cards(task.correct_coup.cards),
            "player": write_cards(task.player.cards),
            "banker": write_cards(task.banker.cards),
            "deeds": list(map(_action_document, task.actions)),
            "wrong": task.wrong,
        }
    if not (question.coup and question._whole_coup):
        return document | {"player": write_cards(question.player.cards)}
    document |= {"cards": write_cards(question._whole_coup.cards)}
    if question.settlement:
        return document | _stake_document(question.settlement)
    return document | {"shown": len(question.coup.cards)}


def _amount(cents: object) -> Decimal:
    return from_cents(whole_number(cents, "cents", 0, to_cents(LARGEST_AMOUNT) * 10**6))


def _list(given: object, least: int, most: int) -> list[Any]:
    if not (isinstance(given, list) and least <= len(given) <= most):
        raise ValueError(given)
    return given


def _hand(text: str) -> Hand:
    return Hand(tuple(_list(list(parse_cards(text)), 2, 3)))


def _parse_settlement(document: Json, coup: Coup, table: Table) -> Settlement:
    name = document["bet"]
    return settle_unchecked(table, name, table.bets[name], _amount(document["stake"]), coup)


def _error_drill_bet(name: str, table: Table) -> Bet:
    """Look up a bet. Earlier releases used Player pair even at tables without it, so allow it."""
    return {bet.name: bet for bet in (load_bet("player-pair"), *table.bets.values())}[name]


def _parse_action(document: Json, table: Table) -> DealerAction:
    kind = choice(document["kind"], "kind", _ACTION_KINDS)
    if kind in ("take", "leave", "pay"):
        stake, paid = _amount(document["stake"]), _amount(document["paid"])
        return DealerAction(
            kind, bet=_error_drill_bet(document["bet"], table), stake=stake, paid=paid
        )
    figures = tuple(whole_number(n, "total", 0, 9) for n in _list(document["figures"], 0, 2))
    [card] = parse_cards(document["card"]) if kind == "card" else [None]
    return DealerAction(kind, Side(document["side"]), figures, card)


def _parse_error_task(document: Json, coup: Coup, table: Table) -> ErrorTask:
    actions = tuple(
        _parse_action(action, table) for action in _list(document["deeds"], 1, _MOST_ACTIONS)
    )
    wrong = document["wrong"]
    if wrong is not None:
        whole_number(wrong, "wrong", 0, len(actions) - 1)
    return ErrorTask(
        table, _hand(document["player"]), _hand(document["banker"]), coup, actions, wrong
    )


def _parse_full_table_task(document: Json, coup: Coup, table: Table) -> FullTableTask:
    stacks = tuple(
        Stack(whole_number(stack["seat"], "seat", 1, _SEATS), _parse_settlement(stack, coup, table))
        for stack in _list(document["stacks"], 1, MOST_BETS)
    )
    boxes = tuple(map(_amount, _list(document["boxes"], _SEATS, _SEATS)))
    return FullTableTask(coup, stacks, boxes, document["ends_shoe"] is True)


def question_from(document: Json, rules: str) -> Question:
    """Parse a question. `rules` is the `rules_text` of the table at which it was asked.

    Earlier releases had only the standard chart, and left `rules` empty unless there were stakes.
    """
    drill, cell = choice(document["drill"], "drill", DRILLS), parse_name(document["cell"], "cell")
    if drill == "totals":
        return Question(drill, cell, _hand(document["player"]), Hand(()))
    table = table_from_rules(rules) if rules else load_table()
    coup = coup_at(table, document["cards"])
    if coup.next:
        raise ValueError(coup)
    if drill == "settle":
        return task_question(drill, cell, _parse_full_table_task(document, coup, table))
    if drill == "errors":
        return task_question(drill, cell, _parse_error_task(document, coup, table))
    if drill == "payouts":
        settled = _parse_settlement(document, coup, table)
        task = TakeLeavePayTask(settled) if cell == TAKE_LEAVE_PAY else None
        return Question(drill, cell, coup.player, coup.banker, settled, coup, 0, task)
    shown = whole_number(document["shown"], "shown", 4, len(coup.cards))
    return coup_question(drill, cell, coup, shown, 0)


def answer_document(verdict: Verdict, seconds: float) -> list[Any]:
    """Return the answer given, the seconds spent on this one step, and whether it was right."""
    return [verdict.given, float(min(seconds, LONGEST_WAIT)), verdict.correct]


def answer_from(document: Sequence[Any], question: Question) -> tuple[str | Decimal, float]:
    """Return a stored answer and its seconds, as arguments for `mark`.

    An amount becomes a Decimal, because text would be parsed in the current language's format.
    """
    given, seconds, _correct = document
    return given if given in question.choices else Decimal(given), seconds
